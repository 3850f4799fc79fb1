"""The choices that one roll offers, ranked by the chance of winning."""

from collections.abc import Iterable

from analysis.zilch.game.match import Match
from analysis.zilch.scoring import Keep, keeps
from analysis.zilch.turn.advice import Choice, ranked


def advise_to_win(
    match: Match, roll: Iterable[int] | str, turn_points: int, me: int, them: int
) -> list[Choice]:
    """As `advise`, but by the chance of winning from the banked scores `me` and `them`."""
    rules, offered = match.rules, keeps(match.rules, roll)
    most = max((keep.points for keep in offered), default=0)
    chances = match.roll_chances(me, them, turn_points, most // rules.unit + 1)

    def value(keep: Keep, bank: bool) -> float:
        return float(chances[keep.points // rules.unit, 0 if bank else keep.left])

    return ranked(rules, offered, turn_points, 0 if me else rules.opening, value)
