"""The quantities of "Ship, Captain & Crew – A Statistical Voyage"."""

from fractions import Fraction

from analysis import ship_captain_crew as crew
from analysis.core.distribution import mean

_GAME = crew.Game()
_ODDS = crew.by_chain(_GAME)


def crew_throws() -> int:
    return int(_GAME.sides**_GAME.dice)


def crew_on_roll(roll: int) -> Fraction:
    return _ODDS.p_complete_on_roll[roll - 1]


def crew_by_roll(roll: int) -> Fraction:
    return _ODDS.held[roll][-1]


def turns_per_royal() -> Fraction:
    return 1 / crew_on_roll(1)


def parts_held(parts: int) -> Fraction:
    return _ODDS.p_parts_held[parts]


def cargo_on_roll(roll: int) -> Fraction:
    return mean(crew.cargo_on_roll(_GAME, roll))


def faces_due(sides: int, outcome: int) -> Fraction:
    return sides * _ODDS.outcomes[outcome]
