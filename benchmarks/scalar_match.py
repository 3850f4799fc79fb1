"""The baseline of the two-player solver: the same method, one score pair at a time, compiled.

It has the same menus and the same tolerance. It knows only the ending "first" with no opening.
"""

import numba
import numpy as np

from analysis.core.estimate import Floats, Integers
from analysis.zilch import Rules
from analysis.zilch.turn.pools import pools

Table = tuple[Integers, Integers, Integers, Integers, Floats, Floats]


@numba.njit
def _turn(menu: Table, least: int, wins: Floats, me: int, them: int, lost: float) -> float:
    starts, points, left, thrown, chance, zilch = menu
    to_go, width = max(len(wins) - me, least), len(zilch)
    worth = np.ones((to_go + points.max(), width))
    for total in range(to_go - 1, -1, -1):
        for dice in range(1, width):
            worth[total, dice] = zilch[dice] * lost
        for at in range(len(chance)):
            best = 0.0
            for option in range(starts[at], starts[at + 1]):
                best = max(best, worth[total + points[option], left[option]])
            worth[total, thrown[at]] += chance[at] * best
        if total >= least:
            for dice in range(1, width):
                worth[total, dice] = max(worth[total, dice], 1 - wins[them, me + total])
    return worth[0, width - 1]


@numba.njit
def _solve(menu: Table, least: int, target: int) -> Floats:
    wins = np.full((target, target), 0.5)
    for both in range(2 * target - 2, -1, -1):
        for me in range(max(0, both - target + 1), both // 2 + 1):
            them = both - me
            guess, slope = wins[min(me + 1, target - 1), min(them + 1, target - 1)], 0.8
            last_guess = last_gap = 0.0
            for passes in range(100):
                mirror = _turn(menu, least, wins, them, me, 1 - guess)
                gap = _turn(menu, least, wins, me, them, 1 - mirror) - guess
                if abs(gap) < 1e-11:
                    break
                if passes:
                    slope = (last_gap - gap) / (guess - last_guess)
                last_guess, last_gap, guess = guess, gap, guess + gap / slope
            wins[them, me], wins[me, them] = mirror, guess
    return wins


def solve(rules: Rules) -> Floats:
    """The win chance of every pair of scores, in units."""
    menu = pools(rules).menus
    options = [
        sorted(set(zip(*pair, strict=True)))
        for pair in zip(menu.points.T, menu.leads_to.T, strict=True)
    ]
    starts = np.cumsum([0, *map(len, options)])
    points, left = np.concatenate(options).T.copy()
    table = starts, points, left, menu.thrown, menu.chance, menu.zilch
    return _solve(table, max(1, rules.steps_to(rules.min_bank)), rules.steps_to(rules.target))
