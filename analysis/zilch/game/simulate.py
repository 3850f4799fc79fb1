"""Whole games played with rolled dice. Whoever calls supplies the players."""

from collections.abc import Callable

import numpy as np

from analysis.core.estimate import Estimate, Integers, Seed, batches
from analysis.core.values import refuse
from analysis.zilch.rules import Rules
from analysis.zilch.turn.policy import Policy
from analysis.zilch.turn.simulate import play_turns

Player = Callable[[Integers, Integers], Policy]
"""Given their own and their opponent's score in each game, a player's policy for this turn."""


def simulate_games(rules: Rules, first: Player, second: Player, games: int, seed: Seed) -> Estimate:
    """Play whole games and count the first player's wins, a tie as half."""
    if rules.zilch_penalty:
        raise refuse("zilch_penalty", rules.zilch_penalty, "0 in a two-player game")
    rng, final_round = np.random.default_rng(seed), rules.ending == "final_round"
    wins = 0.0
    for size in batches(games, 2_500):
        scores, live, seat = np.zeros((2, size), dtype=np.int64), np.arange(size), 0
        while len(live):
            mine, theirs = scores[seat, live], scores[1 - seat, live]
            policy = (first, second)[seat](mine, theirs)
            scores[seat, live] += play_turns(rules, policy, mine, final_round, rng)
            live = live[(theirs if final_round else scores[seat, live]) < rules.target]
            seat = 1 - seat
        wins += float((1 + np.sign(scores[0] - scores[1])).sum()) / 2
    return Estimate(wins, games)
