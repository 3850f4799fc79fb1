"""The examples and figures in the README and the manual are true."""

import json
import re
import shlex
from itertools import pairwise

import pytest
from harness import ROOT, assert_examples_hold
from zilch_twins import best_score

from analysis import zilch
from odds import catalog, cli
from odds.sweep_table import read_rows
from studies.deck_lists import load_deck

MANUAL = ["README.md", *(f"docs/{path.name}" for path in sorted(ROOT.glob("docs/*.md")))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize("name", [name for name in MANUAL if "\n>>> " in page(name)])
def test_the_python_examples(name):
    assert_examples_hold(ROOT / name)


def test_the_rules_file_loads_and_every_setting_is_described(saved):
    text, mixed = examples("docs/rules-files.md", "toml")
    assert zilch.load_rules(saved("mixed.toml", mixed)).dice == 6
    assert best_score(zilch.load_rules(saved("house.toml", text)), "222215") == 550
    names = {*zilch.Rules.model_fields, *zilch.bundled_rules()} - {"score"}
    assert [name for name in names if f"`{name}`" not in page("docs/rules-files.md")] == []


def test_the_typed_deck_list_loads(saved):
    (text,) = examples("docs/deck-lists.md", "text")
    deck = load_deck(saved("mine.txt", text))
    assert (deck.size, deck.tags, deck.warnings) == (20, ["Removal", "Spells", "Lands"], ())


def test_the_commands_name_real_flags_notebooks_and_parameters():
    script = "".join(text for name in MANUAL for text in examples(name, "sh"))
    commands = re.findall(r"(?m)^odds (?!--version).*", script.replace("\\\n", " "))
    assert commands
    for command in commands:
        words = shlex.split(command, comments=True)[1:]
        cli._parser().parse_args(words)
        parameters = [word for flag, word in pairwise(words) if flag == "-p"]
        if words[0] in ("run", "sweep") and not words[1].endswith(".ipynb"):
            notebook = catalog.load(words[1])
            assert [word for word in parameters if not notebook.named(word)] == [], command


def test_the_example_sweeps_are_valid():
    commands = re.findall(r"odds sweep (\w+) (data/\S+)", page("docs/sweeps.md"))
    assert {ROOT / table for _, table in commands} == set(ROOT.glob("data/sweeps/*.csv"))
    assert all(read_rows(catalog.load(name), ROOT / table) for name, table in commands)


@pytest.mark.parametrize(
    ("notebook", "phrase"),
    [
        ("zilch", "Six dice score {p_score[5]:.2%}"),
        ("zilch_turn", "averages {expected_points:.0f} points"),
        ("zilch_match", "wins {p_first_player:.1%} of games"),
        ("ship_captain_crew", "{p_complete:.1%} of turns"),
        ("ship_captain_crew_strategy", "worth {worth_by_crew_roll[0]:.2f} points"),
        ("ship_captain_crew_strategy", "on the third, {worth_by_crew_roll[2]:.2f}"),
        ("draw_two", "{p_after_eager:.1%}, down from {p_before:.1%}"),
    ],
)
def test_the_readme_quotes_the_committed_results(notebook, phrase):
    found = json.loads(page(f"data/results/{notebook}.json"))["results"]
    assert phrase.format(**found) in " ".join(page("README.md").split())
