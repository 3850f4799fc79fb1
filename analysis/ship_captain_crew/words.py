"""Ship, Captain & Crew in words."""

from decimal import Decimal

from analysis.report.words import count, dice, faces, listing, pct
from analysis.ship_captain_crew.exact import Odds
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


def odds_answer(game: Game, odds: Odds) -> str:
    early = [f"{pct(odds.held[1][-1])} on the first roll (Royal)"]
    if game.rolls > 2:
        early.append(f"{pct(odds.held[2][-1])} by the second (Gallant)")
    return (
        f"With {summary(game)}, **{pct(odds.p_complete)}** of turns find a crew (Course): "
        f"{listing(early)}."
    )
