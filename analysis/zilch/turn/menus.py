"""Throws as a solver sees them.

Faces stop mattering once a throw is scored. What is left is a *menu* of (points, dice left)
options, and thousands of throws share a few hundred menus. Points here are in the rules' units.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from analysis.core.dice import Throw, throws
from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules
from analysis.zilch.scoring import scorer

Option = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Menus:
    """Arrays indexed [option, menu]. Option 0 has the most points; short menus repeat it."""

    points: Integers
    left: Integers
    thrown: Integers  # [menu]: how many dice were thrown
    chance: Floats  # [menu]: given that many dice
    zilch: Floats  # [dice]: the chance of no menu at all
    of_throw: dict[Throw, int]  # the menu of each throw that scores

    @property
    def longest(self) -> int:
        """The most that one throw can add."""
        return int(self.points.max())

    def weights(self) -> Floats:
        """A [menu, dice] matrix that averages a value for each menu over a throw of the dice."""
        return self.chance[:, None] * (self.thrown[:, None] == np.arange(len(self.zilch)))


@lru_cache(maxsize=16)
def menus(rules: Rules, every_keep: bool = False) -> Menus:
    """Menus of `every_keep`, or only of the best keep for each number of dice."""
    keeps, weights, unit = scorer(rules).keeps, rules.whole_weights, rules.unit
    numbers: dict[tuple[int, tuple[Option, ...]], int] = {}
    ways: list[int] = []
    zilch = np.zeros(rules.dice + 1)
    of_throw = {}
    for dice in range(1, rules.dice + 1):
        zilches = 0
        for throw, count in throws(dice, weights):
            if not count:
                continue
            options = list(dict.fromkeys((keep.points // unit, keep.left) for keep in keeps(throw)))
            if not options:
                zilches += count
                continue
            if not every_keep:
                most = {left: points for points, left in reversed(options)}
                options = [(points, left) for points, left in options if most[left] == points]
            number = of_throw[throw] = numbers.setdefault((dice, tuple(options)), len(numbers))
            if number == len(ways):
                ways.append(0)
            ways[number] += count
        zilch[dice] = zilches / sum(weights) ** dice

    width = max(len(options) for _, options in numbers)
    padded = np.array([options + options[:1] * (width - len(options)) for _, options in numbers])
    thrown = [dice for dice, _ in numbers]
    chance = [count / sum(weights) ** dice for count, dice in zip(ways, thrown, strict=True)]
    points, left = np.ascontiguousarray(padded.T)
    return Menus(points, left, np.array(thrown), np.array(chance), zilch, of_throw)
