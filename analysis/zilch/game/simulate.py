"""Games of two players, played with rolled dice. Whoever calls supplies the players."""

import inspect
from collections.abc import Callable

from analysis.core.estimate import Estimate, Integers, Seed
from analysis.zilch.game.seats import TheirDice, opposite
from analysis.zilch.game.table import TablePlayer, play_games
from analysis.zilch.rules import Rules
from analysis.zilch.turn.policy import Policy

Player = Callable[[Integers, Integers], Policy]
"""Given their own and their opponent's score in each game, a player's policy for this turn.

One with parameters called `my_zilches` or `their_zilches` is also told those runs of zilches.
"""


def seated(player: Player) -> TablePlayer:
    """A player of two, as `play_games` takes them."""
    wanted = inspect.signature(player).parameters

    def at_the_table(scores: Integers, zilches: Integers) -> Policy:
        runs = {"my_zilches": zilches[0], "their_zilches": zilches[1]}
        return player(*scores, **{name: run for name, run in runs.items() if name in wanted})

    return at_the_table


def simulate_games(
    rules: Rules,
    first: Player,
    second: Player,
    games: int,
    seed: Seed,
    their_dice_set: TheirDice = None,
) -> Estimate:
    """Play whole games and count the first player's wins, a tie as half.

    The first player holds the dice of `rules`. So does the second, or else `their_dice_set`.
    """
    seats = [rules, opposite(rules, their_dice_set)]
    return play_games(seats, [seated(first), seated(second)], games, seed).shares[0]
