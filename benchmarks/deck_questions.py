"""Thirty ordinary questions about decks, each as a whole report"""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from benchmarks.measure import ODDS, Process, process
from benchmarks.notebooks import IMPORTS
from studies.deck_lists import Card, Deck

_WRITTEN = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
EFFECTS, QUESTIONS = _WRITTEN["effects"], _WRITTEN["questions"]
LANDS = _WRITTEN["lands"]
PLAIN = 20  # the questions that come first, which have no colours


def deck_of(size: int, copies: dict[str, int]) -> Deck:
    cards = [Card(name, n, tags=("Land",) * (name in LANDS)) for name, n in copies.items()]
    return Deck((*cards, Card("Other", size - sum(copies.values()))))


def asked(number: int) -> tuple[Deck, dict[str, Any]]:
    """The deck and the settings of one question."""
    question = QUESTIONS[number]
    copies = {name: int(n) for n, name in map(str.split, question["cards"].split(", "))}
    effects = {name: EFFECTS[name] for name in copies if name in EFFECTS}
    return deck_of(question["size"], copies), {"effects": effects, **question["settings"]}


def _on_the_cpu(*command: str | Path) -> Process:
    """Its seconds are those of the processor, which a busy machine inflates less."""
    before, run, after = os.times(), process(*command), os.times()
    return replace(run, seconds=sum(after[2:4]) - sum(before[2:4]))


def report(number: int, folder: Path) -> tuple[Process, bool]:
    """The run of a question's report, and whether its answer is exact."""
    deck, settings = asked(number)
    listed, given, out = folder / "deck.txt", folder / "settings.json", folder / str(number)
    lines = (" #".join([f"{card.copies} {card.name}", *card.tags]) for card in deck.cards)
    listed.write_text("\n".join(lines))
    given.write_text(json.dumps({"deck_list": str(listed), **settings}))
    run = _on_the_cpu(ODDS, "run", "draw_two_turns", "-f", given, "--out", out)
    return run, json.loads((out / "draw_two_turns/results.json").read_text())["results"]["is_exact"]


def _span(values: list[float]) -> str:
    return f"{min(values):.1f} to {max(values):.1f}"


def rows() -> Iterator[str]:
    imports = min(_on_the_cpu(sys.executable, "-c", IMPORTS).seconds for _ in range(3))
    groups: dict[str, list[Process]] = {}
    for number in range(len(QUESTIONS)):
        with TemporaryDirectory() as folder:
            run, is_exact = report(number, Path(folder))
        kind = "plain" if number < PLAIN else "with colours or prizes"
        groups.setdefault(f"{kind}, {'exact' if is_exact else 'simulated'}", []).append(run)
    for case, runs in groups.items():
        seconds = [run.seconds for run in runs]
        yield (
            f"| {len(runs)} {case} | {_span(seconds)} s, "
            f"up to {max(run.megabytes for run in runs):.0f} MB "
            f"| {_span([each / imports for each in seconds])}× the imports |"
        )
