"""The choices that one roll offers, ranked by the chance of winning."""

from collections.abc import Iterable
from typing import Any

from analysis.zilch.game.match import Match
from analysis.zilch.rolls import as_roll
from analysis.zilch.scoring import best_score
from analysis.zilch.turn.advice import Choice, ranked


def advise_to_win(
    match: Match, roll: Iterable[Any] | str, turn_points: int, me: int, them: int
) -> list[Choice]:
    """As `advise`, but by the chance of winning from the banked scores `me` and `them`."""
    rules = match.rules
    thrown = as_roll(rules, roll)
    chances = match.roll_chances(me, them, turn_points, best_score(rules, thrown) // rules.unit + 1)

    def value(total: int, pool: int) -> float:
        return float(chances[(total - turn_points) // rules.unit, pool])

    return ranked(rules, thrown, turn_points, me, value)
