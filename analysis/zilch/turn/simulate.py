"""Turns played with rolled dice. Whoever calls supplies the way of playing."""

from functools import lru_cache

import numpy as np

from analysis.core.estimate import Integers, Sample, Seed, sample
from analysis.zilch.rolling import code_of, roll
from analysis.zilch.rules import Rules
from analysis.zilch.turn.menus import menus
from analysis.zilch.turn.policy import Policy, Position, decide


@lru_cache(maxsize=8)
def _menu_by_code(rules: Rules, every_keep: bool) -> tuple[Integers, Integers]:
    """The sorted codes of the throws that score, and the menu of each."""
    of_throw = menus(rules, every_keep).of_throw
    codes, numbers = np.array(sorted((code_of(rules, t), menu) for t, menu in of_throw.items())).T
    return codes.copy(), numbers.copy()


def play_turns(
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
        return play_turns(rules, policy, np.zeros(size, dtype=np.int64), every_keep, rng)

    return sample(play, turns)
