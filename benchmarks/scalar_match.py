"""The baselines of the game solvers: compiled too, but one position at a time, on one thread.

They have the same menus and like tolerances. They know only the ending "first" with no opening.
"""

import numba
import numpy as np

from analysis.core.chance import Floats, Integers
from analysis.zilch import Rules
from studies.zilch_turn.pool_table import pools

Table = tuple[Integers, Integers, Integers, Integers, Floats, Floats]


@numba.njit
def _turn(
    menu: Table, least: int, wins: Floats, me: int, them: int, lost: float, rolled: Floats | None
) -> float:
    """Under `take_over`, rolled[me, them, total, dice] keeps the worth of rolling in every turn."""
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
        if rolled is not None:
            rolled[me, them, total] = worth[total]
        for dice in range(1, width if total >= least else 0):
            loss = wins[them, me + total]
            if rolled is not None:
                taken = rolled[them, me + total, total, dice]
                if them + total >= len(wins):  # any score will do
                    taken = 1 - zilch[dice] * wins[me + total, them]
                loss = max(loss, taken)
            worth[total, dice] = max(worth[total, dice], 1 - loss)
    return worth[0, width - 1]


@numba.njit
def _solve(menu: Table, least: int, target: int, rolled: Floats | None) -> Floats:
    wins = np.full((target, target), 0.5)
    for both in range(2 * target - 2, -1, -1):
        for me in range(max(0, both - target + 1), both // 2 + 1):
            them = both - me
            guess, slope = wins[min(me + 1, target - 1), min(them + 1, target - 1)], 0.8
            last_guess = last_gap = 0.0
            for passes in range(100):
                mirror = _turn(menu, least, wins, them, me, 1 - guess, rolled)
                gap = _turn(menu, least, wins, me, them, 1 - mirror, rolled) - guess
                if abs(gap) < 1e-11:
                    break
                if passes:
                    slope = (last_gap - gap) / (guess - last_guess)
                last_guess, last_gap, guess = guess, gap, guess + gap / slope
            wins[them, me], wins[me, them] = mirror, guess
    return wins


@numba.njit
def _solve_penalty(menu: Table, least: int, size: int, runs: int, penalty: int) -> Floats:
    """Plain sweeps, from the largest sum of scores down. Scores count from the lowest."""
    wins, change = np.full((runs, runs, size, size), 0.5), 1.0
    while change > 1e-9:
        change = 0.0
        for both in range(2 * size - 2, -1, -1):
            for zilches in range(2 * runs - 2, -1, -1):
                for mine in range(max(0, zilches - runs + 1), min(zilches, runs - 1) + 1):
                    theirs = zilches - mine
                    for me in range(max(0, both - size + 1), min(both, size - 1) + 1):
                        them, fallen = both - me, me if mine + 1 < runs else max(0, me - penalty)
                        lost = 1 - wins[theirs, (mine + 1) % runs, them, fallen]
                        chance = _turn(menu, least, wins[theirs, 0], me, them, lost, None)
                        change = max(change, abs(chance - wins[mine, theirs, me, them]))
                        wins[mine, theirs, me, them] = chance
    return wins


@numba.njit
def _turn_of_three(menu: Table, least: int, onward: Floats, me: int, lost: Floats) -> Floats:
    """The chances of the mover and of the next, and that of a zilch.

    `onward[score]` and `lost` are the first two of those after banking, and after a zilch.
    """
    starts, points, left, thrown, chance, zilch = menu
    to_go, width = max(len(onward) - me, least), len(zilch)
    worth = np.zeros((to_go + points.max(), width, 3))
    worth[to_go:, :, 0] = 1.0
    for total in range(to_go - 1, -1, -1):
        for dice in range(1, width):
            worth[total, dice, 0], worth[total, dice, 1] = (
                zilch[dice] * lost[0],
                zilch[dice] * lost[1],
            )
            worth[total, dice, 2] = zilch[dice]
        for at in range(len(chance)):
            best, most = 0, -1.0
            for option in range(starts[at], starts[at + 1]):
                if worth[total + points[option], left[option], 0] > most:
                    best, most = option, worth[total + points[option], left[option], 0]
            for part in range(3):
                kept = worth[total + points[best], left[best], part]
                worth[total, thrown[at], part] += chance[at] * kept
        for dice in range(1, width if total >= least else 0):
            if onward[me + total, 0] >= worth[total, dice, 0]:
                worth[total, dice, 0] = onward[me + total, 0]
                worth[total, dice, 1], worth[total, dice, 2] = onward[me + total, 1], 0.0
    return worth[0, width - 1]


@numba.njit
def _solve_three(menu: Table, least: int, target: int) -> Floats:
    """[mover, next, last]: the chances of the last and of the mover. No ring may cycle."""
    chances = np.full((target, target, target, 2), 1 / 3)
    for total in range(3 * target - 3, -1, -1):
        for first in range(min(target - 1, total // 3) + 1):
            for second in range(first, target):
                third = total - first - second
                if third < target and (third > first or third == second == first):
                    _settle_ring(menu, least, chances, first, second, third)
    return chances


@numba.njit
def _settle_ring(menu: Table, least: int, chances: Floats, a: int, b: int, c: int) -> None:
    """Find each member's best reply, follow those round the ring, and repeat until none changes."""
    ring, plays, change = ((a, b, c), (b, c, a), (c, a, b)), np.empty((3, 3)), 1.0
    for me, second, third in ring:
        for part in range(2):
            chances[me, second, third, part] = chances[
                min(me + 1, len(chances) - 1), second, third, part
            ]
    while change > 1e-11:
        for member, (me, second, third) in enumerate(ring):
            lost = chances[second, third, me]
            mine, following, zilch = _turn_of_three(menu, least, chances[second, third], me, lost)
            plays[member] = mine - zilch * lost[0], following - zilch * lost[1], zilch
        old = chances[a, b, c].copy()
        for _ in range(40):
            for member in 2, 1, 0:
                me, second, third = ring[member]
                mine = plays[member, 0] + plays[member, 2] * chances[second, third, me, 0]
                following = plays[member, 1] + plays[member, 2] * chances[second, third, me, 1]
                chances[me, second, third, 0], chances[me, second, third, 1] = (
                    1 - mine - following,
                    mine,
                )
        change = np.abs(chances[a, b, c] - old).max()


def _table(rules: Rules) -> tuple[Table, int]:
    """The menus, and the least total that may be banked."""
    menu = pools(rules, every_keep=rules.take_over).menus
    options = [
        sorted(set(zip(*pair, strict=True)))
        for pair in zip(menu.points.T, menu.leads_to.T, strict=True)
    ]
    starts = np.cumsum([0, *map(len, options)])
    points, left = np.concatenate(options).T.copy()
    table = starts, points, left, menu.thrown, menu.chance, menu.zilch
    return table, max(1, rules.steps_to(rules.min_bank))


def solve(rules: Rules) -> Floats:
    """The win chance of every pair of scores, in units."""
    steps = rules.steps_to(rules.target)
    rolled = np.zeros((steps, steps, steps, rules.dice + 1)) if rules.take_over else None
    return _solve(*_table(rules), steps, rolled)


def solve_penalty(rules: Rules) -> Floats:
    """The same under a penalty, from 0 up and with no zilches in a row."""
    zero, penalty = -rules.floor // rules.unit, rules.zilch_penalty // rules.unit
    size = zero + rules.steps_to(rules.target)
    return _solve_penalty(*_table(rules), size, rules.zilch_run, penalty)[0, 0, zero:, zero:]


def solve_three(rules: Rules) -> Floats:
    """The mover's chance, for every three scores."""
    return _solve_three(*_table(rules), rules.steps_to(rules.target))[..., 1]
