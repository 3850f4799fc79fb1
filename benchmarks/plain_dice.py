"""A plain numpy solver for one turn that enumerates every die: each subset, each ordered throw."""

from functools import cache
from itertools import combinations, product
from math import prod

import numpy as np

from analysis import zilch
from analysis.core.chance import Floats, Integers
from studies.shared.keeps import scorer


def _throws(rules: zilch.Rules, held: tuple[int, ...]) -> tuple[Floats, Integers, Integers]:
    """For the dice numbered `held`: each throw's chance, and each keep's points and dice left.

    A keep that does not score has -1 points. Dice are the bits of a number.
    """
    dice = [rules.all_dice[number] for number in held]
    sizes = range(1, len(held) + 1)
    keeps = [kept for size in sizes for kept in combinations(range(len(held)), size)]
    scores = cache(scorer(rules).scores)
    chances, points = [], []
    for faces in product(range(1, rules.sides + 1), repeat=len(held)):
        shown = list(zip(dice, faces, strict=True))
        chances.append(prod(die.weights[face - 1] / sum(die.weights) for die, face in shown))
        values = [die.counts_as(face) for die, face in shown]
        parts = scores(tuple(sorted(values)))
        points.append([parts.get(tuple(sorted(values[at] for at in kept)), -1) for kept in keeps])
    left = [sum(1 << die for at, die in enumerate(held) if at not in kept) for kept in keeps]
    return np.array(chances), np.array(points) // rules.unit, np.array(left)


def expected_points(rules: zilch.Rules, top: int) -> float:
    """For rules with no minimum, told for free that the turn may be cut off at `top`."""
    every = 2**rules.dice - 1
    longest, tables = 0, {}
    for bits in range(1, every + 1):
        held = tuple(number for number in range(rules.dice) if bits >> number & 1)
        chances, points, left = _throws(rules, held)
        longest = max(longest, int(points.max()))
        # Where each keep leads, from the row of the total before it. Place 0 is for no score.
        places = np.where(points > 0, points * (every + 1) + left, 0)
        tables[bits] = chances, places.T.copy()
    steps = top // rules.unit
    worth = np.repeat(np.arange(steps + longest + 1.0)[:, None], every + 1, axis=1)
    for total in range(steps - 1, -1, -1):
        worth[total, 0] = 0
        ahead = worth[total:].ravel()
        for bits, (chances, places) in tables.items():
            worth[total, bits] = max(total, ahead[places].max(axis=0) @ chances)
        worth[total, 0] = worth[total, every]  # hot dice
    return float(worth[0, every]) * rules.unit
