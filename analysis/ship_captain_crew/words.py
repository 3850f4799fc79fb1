"""Ship, Captain & Crew in words."""

from decimal import Decimal

from analysis.report.words import count, dice, faces
from analysis.ship_captain_crew.rules import Game


def summary(game: Game) -> str:
    return (
        f"{dice(game.dice)} of {game.sides} sides, sequence {faces(game.sequence)}, "
        f"{count(game.rolls, 'roll')}"
    )


def ways(how_many: int) -> str:
    """A count in full, or to six figures if it is too long to read."""
    if how_many < 10**15:
        return f"{how_many:,}"
    figures, power = f"{Decimal(how_many):.5e}".split("e+")
    return f"{figures} × 10{power.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
