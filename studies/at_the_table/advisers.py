"""Advisers: one self-contained page for a game's rules, which looks up tables computed here."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape
from itertools import combinations_with_replacement, product
from math import comb
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from analysis.core.distribution import Throw
from analysis.core.effort import progress
from analysis.core.errors import InputError
from analysis.report.words import decimals, faces
from analysis.zilch.rules import Rules
from analysis.zilch.words import conditions, dice_words
from studies.crew_strategy.to_win import Round
from studies.crew_strategy.words import round_summary
from studies.zilch_turn.horizon import horizon
from studies.zilch_turn.open_sets import open_sets, pool_numbers, scorer_after
from studies.zilch_turn.solve import Turn, solve_turn

MAX_NUMBERS = 200_000  # in a page's tables; about a megabyte
_ON_EVERY_PAGE = (
    "Tap a die to take it back. This browser keeps the game until you start a new one, and needs "
    "no connection. Made by Tabletop Odds."
)


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def adviser_page(title: str, rules: str, notes: Sequence[str], game: str, tables: Any) -> bytes:
    """The script `game`.js, with `tables` to look things up in. The words are plain text."""
    data = json.dumps(tables, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    scripts = [f"const tables = {data};\n", _part("shell.js"), _part(f"{game}.js")]
    digest = hashlib.sha256("".join(scripts).encode()).hexdigest()[:12]  # names the stored game
    scripts[0] += f'const digest = "{digest}";\n'
    body = _part("controls.html") + "".join(f"<script>\n{code}</script>\n" for code in scripts)
    return _page(title, rules, body, notes)


def no_adviser_page(title: str, rules: str, reason: str) -> bytes:
    """Stands in for an adviser that cannot be made, and says why."""
    return _page(title, rules, f'<p id="no-adviser">{escape(reason)}</p>', [])


def _page(title: str, rules: str, body: str, notes: Sequence[str]) -> bytes:
    paragraphs = "\n".join(f"<p>{escape(note)}</p>" for note in notes)
    parts = {"title": escape(title), "rules": escape(rules), "body": body, "notes": paragraphs}
    return Template(_part("shell.html")).substitute(parts, style=_part("shell.css")).encode()


ZILCH_TITLE = "Zilch adviser"
_ZILCH_PARTS = 10_000  # of the rules' unit of score
_MOST_PAST_THE_SOLVE = 2_000  # totals, since each is looked up by itself
_INSTEAD = "The command “odds advise” ranks the choices for any one roll."


def zilch_adviser(turn: Turn) -> bytes:
    """A page that ranks the choices of any roll as `advise` does, or says why it cannot."""
    rules = turn.rules
    about = f"{rules.name}: {dice_words(rules)}, to {rules.target:,}."
    try:
        tables = _tables(turn)
    except InputError as reason:
        return no_adviser_page(ZILCH_TITLE, about, f"{reason} {_INSTEAD}")
    if rules.zilch_penalty and not turn.zilch_cost:
        about += " The advice leaves out the zilch penalty."
    if rules.ending == "equal_turns":
        about += " The last round is played out; the advice leaves out your seat."
    notes = [
        " ".join(conditions(rules)),
        "Choices are ranked by the mean points that the turn ends with, and a bank that wins comes "
        "first. The other players' scores and the order of play are left out: when far behind, "
        "risk more, and in a last turn, bank only once you pass the leader.",
        "If you keep other dice than these, set the turn's points and the dice to roll yourself.",
        _ON_EVERY_PAGE,
    ]
    return adviser_page(ZILCH_TITLE, about, notes, "zilch", tables)


def _tables(turn: Turn) -> dict[str, object]:
    rules, die = turn.rules, turn.rules.all_dice[0]
    if rules.mixed:
        raise InputError("This page is for identical dice, and these rules have a mixed set.")
    keeps = {_spelt(opened): _keeps(rules, opened) for opened in open_sets(rules)}
    opening = int(rules.least_bank(0))
    room = MAX_NUMBERS - 2 * sum(map(len, keeps.values()))
    totals = _totals_to_cover(turn, max(keeps[""].values()), opening, room)
    unopened = []  # from the opening on, these would be the same as the others
    if opening > rules.min_bank:
        to_open = solve_turn(rules.changed(min_bank=opening), zilch_cost=turn.zilch_cost)
        unopened = _gains(to_open, rules.steps_to(opening))
    return {
        "dice": rules.dice,
        "faces": die.faces,
        "wild": die.wild,
        "unit": rules.unit,
        "decimals": decimals(rules.unit) - 1,
        "target": rules.target,
        "ending": rules.ending,
        "minBank": rules.min_bank,
        "opening": opening,
        "forcedHotDice": rules.forced_hot_dice,
        "penalty": rules.zilch_penalty,
        "zilchRun": rules.zilch_run,
        "floor": rules.floor,
        "addToTriples": rules.add_to_triples,
        "takeOver": turn.take_over_at,
        "needsOpening": rules.opening > 0,
        "keeps": keeps,
        "columns": _columns(rules),
        "parts": _ZILCH_PARTS,
        "gains": _gains(turn, totals),
        "gainsUnopened": unopened,
    }


def _spelt(dice: Throw) -> str:
    return "".join(map(str, dice))


def _keeps(rules: Rules, opened: Throw) -> dict[str, int]:
    """The points of every set of dice that may be kept, by its faces, with 0 for a wild."""
    die, scores = rules.all_dice[0], scorer_after(rules, opened).scores
    counted = sorted({die.counts_as(face) for face in die.faces})
    found = {}
    for throw in combinations_with_replacement(counted, rules.dice - len(opened)):
        found.update(scores(throw))
    return {_spelt(kept): found[kept] for kept in sorted(found)}


def _columns(rules: Rules) -> dict[str, int]:
    """Where `_gains` has each pool but the empty one, by its dice and open sets: "3 444"."""
    pools = pool_numbers(rules).items()
    return {f"{len(dice)} {_spelt(opened)}": at - 1 for (dice, opened), at in pools if dice}


def _solved_totals(turn: Turn) -> int:
    """How many totals, from 0 up, are too far below the cut-off to feel it."""
    return turn.cutoff // turn.rules.unit - horizon(turn.rules).steps - 1


def _totals_to_cover(turn: Turn, best_throw: int, opening: int, room: int) -> int:
    """Past the target and as far as a turn has a real chance of going, if there is room."""
    rules = turn.rules
    most = room // len(_columns(rules)) - rules.steps_to(opening)
    needed = rules.steps_to(opening + best_throw + 5 * round(max(0, turn.expected_points)))
    if needed > most:
        raise InputError(
            "These rules are too large for a page, which would have to hold more than "
            f"{MAX_NUMBERS:,} numbers. Rounder scores need fewer."
        )
    solved = _solved_totals(turn)
    past_the_target = rules.steps_to(rules.target + best_throw) + 1
    wanted = min(past_the_target, solved + _MOST_PAST_THE_SOLVE)
    return min(most, max(needed, solved, wanted))


def _gains(turn: Turn, totals: int) -> list[list[int]]:
    """[total, column]: what rolling gains over the total, in whole parts of a unit."""
    rules, solved = turn.rules, _solved_totals(turn)
    pools = np.arange(1, len(pool_numbers(rules)))
    at_stake = rules.unit * np.arange(totals)[:, None]
    values = turn.roll_values(pools, at_stake)
    for step in range(solved, totals):
        values[step] = [turn.pool_value(pool, step * rules.unit) for pool in pools.tolist()]
    parts = (values - at_stake) / rules.unit * _ZILCH_PARTS
    # Rounding twice keeps noise in the last bits from deciding a value that ends in a half.
    return parts.round(3).round().astype(np.int64).tolist()


CREW_TITLE = "Ship, Captain & Crew adviser"
_CREW_PARTS = 1_000_000  # of a pot
_NOTES = [
    "A share of the pot is a mean, with ties splitting it and everyone playing to win. Between "
    "choices that are exactly as good, the one that keeps most dice comes first.",
    "Tap in each player's turn, or skip to your own by setting the seat and the score to beat.",
    _ON_EVERY_PAGE,
]

Situation = tuple[int, int, int, int]
"""Seat, score to beat, players tied on it, and the limit on rolls."""


def crew_adviser(table: Round) -> bytes:
    """A page that ranks the re-rolls of any cargo in this round, or says why it cannot."""
    game, rules = table.game, round_summary(table, table.reroll)
    if not game.cargo_dice or game.rolls == 1:
        reason = "This game never has a cargo with a roll to spare, so there is nothing to decide."
        return no_adviser_page(CREW_TITLE, rules, reason)
    situations = list(_situations(table))
    if (size := _size(table, situations)) > MAX_NUMBERS:
        reason = (
            f"This game is too large for a page: it has {size:,} keeps to rank, and a page holds "
            f"{MAX_NUMBERS:,}. The notebook ship_captain_crew_strategy advises on any one position."
        )
        return no_adviser_page(CREW_TITLE, rules, reason)
    settings = {
        "sides": game.sides,
        "sequence": faces(game.sequence),
        "cargoDice": game.cargo_dice,
        "rolls": game.rolls,
        "players": table.players,
        "firstSetsRolls": table.first_sets_rolls,
    }
    return adviser_page(CREW_TITLE, rules, _NOTES, "crew", settings | _rankings(table, situations))


def _situations(table: Round) -> Iterator[Situation]:
    game = table.game
    limits = range(2, game.rolls + 1) if table.first_sets_rolls else [game.rolls]
    scores = range(game.cargo_dice, game.cargo_dice * game.sides + 1)
    yield 1, 0, 1, game.rolls
    for seat, limit in product(range(2, table.players + 1), limits):
        yield seat, 0, 1, limit
        for to_beat, tied in product(scores, range(1, seat)):
            yield seat, to_beat, tied, limit


def _size(table: Round, situations: list[Situation]) -> int:
    dice, sides = table.game.cargo_dice, table.game.sides
    keeps = comb(dice + sides, dice) if table.reroll == "any" else len(table.cargoes) + 1
    return keeps * sum(limit - 1 for *_, limit in situations)


def _rankings(table: Round, situations: list[Situation]) -> dict[str, Any]:
    """Sets of dice and rankings are each written once, and then go by number."""
    sets: dict[Throw, int] = {}
    rankings: dict[tuple[tuple[int, ...], ...], int] = {}
    positions = {}
    for situation in progress(situations, "Adviser", long=table.is_large):
        for rolls_left, shares in table.shares_of_keeps(*situation).items():
            order = tuple(sets.setdefault(kept, len(sets)) for kept in shares)
            ranking = order, tuple(map(_in_parts, shares.values()))
            position = " ".join(map(str, [*situation, rolls_left]))
            positions[position] = rankings.setdefault(ranking, len(rankings))
    return {"sets": list(sets), "rankings": list(rankings), "positions": positions}


def _in_parts(share: Fraction) -> int:
    """Rounded, but never to none or all of the pot."""
    parts = round(share * _CREW_PARTS)
    return parts if share.denominator == 1 else min(max(parts, 1), _CREW_PARTS - 1)
