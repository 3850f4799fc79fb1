"""The games and positions that the solvers take."""

from math import comb, log2

from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.ship_captain_crew.rules import Game

MAX_PLAYERS = 12
MAX_CARGOES = 5_000
MAX_DECISIONS = 100_000_000
MAX_EFFORT = 1_000_000_000  # decisions, each weighted by the length of its exact numbers
LONG = 100_000_000  # an effort that needs a progress bar
_BITS_A_STEP = 300  # a number this long takes as long to work on as to reach


def check_size(game: Game, reroll: str, problems: int = 1, players: int = 1) -> float:
    """The effort of solving so many problems. Refuses a game that is too large."""
    cargoes = comb(game.cargo_dice + game.sides - 1, game.cargo_dice)
    options = 2**game.cargo_dice if reroll == "any" else 2
    decisions = cargoes * (options + 2 * game.cargo_dice) * game.rolls * problems
    bits = players * game.rolls * game.dice * log2(game.sides)  # of the common denominator
    weight = 1 + bits / _BITS_A_STEP
    most = min(MAX_DECISIONS, int(MAX_EFFORT / weight))
    if cargoes > MAX_CARGOES:
        cause = f"{cargoes:,} different cargoes, where the limit is {MAX_CARGOES:,}"
    elif decisions > most:
        cause = f"{decisions:,} decisions to weigh, where the limit is {most:,}"
    else:
        return decisions * weight
    raise InputError(
        f"dice = {game.dice} and sides = {game.sides} make this game too large: {cause}. "
        "Use fewer dice, sides, rolls or players."
    )


def check_round(game: Game, players: int, reroll: str, first_sets_rolls: bool) -> float:
    """As `check_size`, for a whole round."""
    if not 1 <= players <= MAX_PLAYERS:
        raise refuse("players", players, f"a whole number from 1 to {MAX_PLAYERS}")
    scores = game.cargo_dice * game.sides + 1
    seats_and_ties = players * (players + 1) // 2
    limits = (game.rolls + 1) // 2 if first_sets_rolls else 1  # on average, half as long
    return check_size(game, reroll, scores * seats_and_ties * limits, players)


def check_seat(game: Game, players: int, seat: int, to_beat: int, tied: int) -> None:
    low, high = game.cargo_dice, game.cargo_dice * game.sides
    if not 1 <= seat <= players:
        raise refuse("seat", seat, f"from 1 to players = {players}")
    if to_beat and seat == 1:
        raise refuse("to_beat", to_beat, "0 for the first player, who has no score to beat")
    if to_beat and not low <= to_beat <= high:
        raise refuse("to_beat", to_beat, f"0, or a possible score from {low} to {high}")
    if not 1 <= tied <= max(1, seat - 1):
        raise refuse("tied", tied, f"from 1 to {max(1, seat - 1)} for seat {seat}")
