"""The Ship, Captain & Crew adviser: the tables that crew.js looks up."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import comb
from typing import Any

from analysis.core.chance import Throw, progress
from studies.at_the_table.advisers import MAX_NUMBERS, ON_EVERY_PAGE, adviser_page, no_adviser_page
from studies.crew_strategy.to_win import Round
from studies.crew_strategy.words import has_choices, round_summary
from studies.shared.words import faces

CREW_TITLE = "Ship, Captain & Crew adviser"
_CREW_PARTS = 1_000_000  # of a pot
_NOTES = [
    "A share of the pot is a mean, with everyone playing to win, and counts any replay. Between "
    "choices that are exactly as good, the one that keeps most dice comes first.",
    "Tap in each player's turn, or skip to your own by setting the seat and the score to beat.",
    ON_EVERY_PAGE,
]

Situation = tuple[int, int, int, int]
"""Seat, score to beat, players tied on it, and the limit on rolls."""


def crew_adviser(table: Round) -> bytes:
    """A page that ranks the re-rolls of any cargo in this round, or says why it cannot."""
    game, rules = table.game, round_summary(table)
    if not has_choices(table):
        reason = "This game never lets a cargo be re-rolled, so there is nothing to decide."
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
        "ties": table.ties,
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
