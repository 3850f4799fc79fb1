"""Turns and whole games played with rolled dice. Whoever calls supplies the way of playing."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from analysis.core.estimate import Estimate, Integers, Sample, Seed, batches, sample
from analysis.core.values import refuse
from analysis.zilch.menus import menus
from analysis.zilch.policy import Policy, Position, decide
from analysis.zilch.rolling import code_of, roll
from analysis.zilch.rules import Rules

Player = Callable[[Integers, Integers], Policy]
"""Given their own and their opponent's score in each game, a player's policy for this turn."""


@lru_cache(maxsize=8)
def _menu_by_code(rules: Rules, every_keep: bool) -> tuple[Integers, Integers]:
    """The sorted codes of the throws that score, and the menu of each."""
    of_throw = menus(rules, every_keep).of_throw
    codes, numbers = np.array(sorted((code_of(rules, t), menu) for t, menu in of_throw.items())).T
    return codes.copy(), numbers.copy()


def _play_turns(
    rules: Rules, policy: Policy, opening: Integers, every_keep: bool, rng: np.random.Generator
) -> Integers:
    """The points banked in one turn for each entry of `opening`, which is 0 if none is due."""
    menu, (scoring, numbers) = menus(rules, every_keep), _menu_by_code(rules, every_keep)
    banked, game = np.zeros_like(opening), np.arange(len(opening))
    total, dice = np.zeros_like(opening), np.full_like(opening, rules.dice)
    while len(game):
        codes = np.zeros_like(game)
        for count in np.unique(dice).tolist():
            codes[dice == count] = roll(rules, count, int((dice == count).sum()), rng)
        at = np.searchsorted(scoring, codes) % len(scoring)
        scored = scoring[at] == codes
        game, total, offered = game[scored], total[scored], numbers[at[scored]]
        position = Position(
            menu.points[:, offered] * rules.unit, menu.left[:, offered], total, game
        )
        points, dice, banks = decide(rules, policy, position, opening[game])
        total = total + points
        banked[game[banks]] = total[banks]
        game, total, dice = game[~banks], total[~banks], dice[~banks]
    return banked


def simulate_turns(
    rules: Rules, policy: Policy, turns: int, seed: Seed, *, every_keep: bool = False
) -> Sample:
    """Play `turns` turns and tally the points banked."""
    rng = np.random.default_rng(seed)

    def play(size: int) -> Integers:
        return _play_turns(rules, policy, np.zeros(size, dtype=np.int64), every_keep, rng)

    return sample(play, turns)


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
            opening = rules.opening * (mine == 0)
            policy = (first, second)[seat](mine, theirs)
            scores[seat, live] += _play_turns(rules, policy, opening, final_round, rng)
            live = live[(theirs if final_round else scores[seat, live]) < rules.target]
            seat = 1 - seat
        wins += float((1 + np.sign(scores[0] - scores[1])).sum()) / 2
    return Estimate(wins, games)
