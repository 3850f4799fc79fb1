"""The scores that a player can hold, numbered from the lowest: each has a *place* on the ladder.

Banks come in whole units. A penalty or a `lowest_score` need not, and then leads to scores between
them. So a unit is `stride` places: one for each remainder that a score can leave.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.estimate import Integers
from analysis.core.values import refuse
from analysis.zilch.rules import Rules


class Ladder:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        step = math.gcd(rules.zilch_penalty, rules.unit)
        after_penalties = np.arange(0, rules.unit, step)
        self._remainders = np.union1d(after_penalties, after_penalties + rules.floor % step)
        self.stride = len(self._remainders)
        self.zero = -int(self._places_above_zero(rules.floor))  # the place of a score of 0
        self.size = int(self.places(rules.target))  # how many are short of the target

    def _places_above_zero(self, points: ArrayLike) -> Integers:
        units, remainder = np.divmod(points, self._rules.unit)
        return units * self.stride + np.searchsorted(self._remainders, remainder)

    def places(self, points: ArrayLike) -> Integers:
        """The first place with at least so many points. The ladder goes on past the target."""
        return self.zero + self._places_above_zero(points)

    def place(self, points: int, name: str) -> int:
        """The place of a score; `name` is what to call it if nobody can hold it."""
        rules = self._rules
        if not rules.floor and self.stride == 1:
            return rules.steps(points, name)
        if points < rules.floor:
            raise refuse(name, points, f"at least the lowest_score of {rules.floor:,}")
        if points % rules.unit not in self._remainders:
            penalties = ", give or take penalties" * (self.stride > 1)
            raise refuse(name, points, f"like every score, a multiple of {rules.unit}{penalties}")
        return int(self.places(int(points)))

    @cached_property
    def scores(self) -> Integers:
        """[place]: its points, for each place short of the target."""
        units, remainder = np.divmod(np.arange(self.size) - self.zero, self.stride)
        return units * self._rules.unit + self._remainders[remainder]

    @cached_property
    def fallen(self) -> Integers:
        """[place]: where a penalty leads."""
        return self.places(np.maximum(self.scores - self._rules.zilch_penalty, self._rules.floor))

    def units_to(self, goal: ArrayLike, place: ArrayLike) -> Integers:
        """The least total that leads from `place` to the place `goal`, or beyond."""
        return -(np.subtract(place, goal) // self.stride)
