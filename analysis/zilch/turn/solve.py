"""The turn that earns the most points on average.

The solver works back from high turn totals to low ones. It stores what rolling is worth *over*
the total in hand, which keeps its precision however large the total.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.estimate import Floats, Integers
from analysis.core.values import refuse
from analysis.zilch.rules import Rules
from analysis.zilch.turn.horizon import horizon
from analysis.zilch.turn.menus import menus
from analysis.zilch.turn.policy import Outcome, Position, evaluate, may_bank

TIE = 1e-9  # in units of score: choices closer than this are equally good


@dataclass(frozen=True, eq=False)
class Turn:
    """A solved turn. Values are the mean points that the turn ends with."""

    rules: Rules
    zilch_cost: float  # what a zilch costs beyond the turn's points
    _edge: Floats  # [total, dice]: what rolling gains over the total, in units

    @property
    def expected_points(self) -> float:
        return self.roll_value(self.rules.dice, 0)

    @property
    def cutoff(self) -> int:
        """The turn total at which the solver makes the player bank."""
        return len(self._edge) * self.rules.unit

    @property
    def error_bound(self) -> float:
        """The most points by which a cut-off can put any value wrong."""
        reach = horizon(self.rules)
        if not self.rules.forced_hot_dice and not self.zilch_cost:
            return reach.error * self.rules.unit
        # The player cut off may also be spared a zilch that the real rules would have risked.
        spared = reach.survival[-1].max() * (self.cutoff + self.zilch_cost)
        return reach.error * self.rules.unit + float(spared)

    @cached_property
    def outcome(self) -> Outcome:
        """The distribution of the turn's score under best play."""
        return evaluate(self.rules, self.policy)

    @cached_property
    def bank_at(self) -> list[int | None]:
        """For 1, 2, … dice to roll, the least total at which to bank; None for never."""
        return [self._threshold(dice) for dice in range(1, self.rules.dice + 1)]

    def roll_value(self, dice: int, total: int) -> float:
        """The worth of rolling `dice` dice with `total` at stake, and playing on perfectly."""
        if not 1 <= dice <= self.rules.dice:
            raise refuse("dice", dice, f"from 1 to {self.rules.dice}")
        step = self.rules.steps(total, "turn_points")
        return total + float(self._around(step)[0, dice]) * self.rules.unit

    def roll_values(self, dice: Integers, totals: Integers) -> Floats:
        """`roll_value` for arrays of states that a turn from 0 has any real chance of reaching."""
        rows = np.minimum(totals // self.rules.unit, len(self._edge) - 1)
        return totals + self._edge[rows, dice] * self.rules.unit

    def policy(self, position: Position) -> tuple[ArrayLike, ArrayLike]:
        """Best play. Between equal choices it takes more points, and banks."""
        totals, tie = position.total + position.points, TIE * self.rules.unit
        roll = self.roll_values(position.left, totals)
        banks = may_bank(self.rules, position.left, totals) & (roll <= totals + tie)
        worth = np.where(banks, totals, roll)
        keep = (worth >= worth.max(axis=0) - tie).argmax(axis=0)
        return keep, banks[keep, np.arange(len(keep))]

    def _around(self, step: int) -> Floats:
        """The table from `step` on, as far as it is within the error bound; solved anew if not."""
        unsound = horizon(self.rules).steps
        if step < len(self._edge) - unsound - 1:
            return self._edge[step:-unsound]
        return _edges(self.rules, self.zilch_cost, step)[:-unsound]

    def _threshold(self, dice: int) -> int | None:
        rules = self.rules
        if not menus(rules).zilch[dice] or (rules.forced_hot_dice and dice == rules.dice):
            return None
        step = rules.steps_to(rules.min_bank)
        while True:
            edge = self._around(step)[:, dice]
            if edge[-1] <= TIE:
                return (step + int(np.argmax(edge <= TIE))) * rules.unit
            # The edge is convex and falling, so its secant never overshoots the crossing.
            slope = (edge[0] - edge[-1]) / (len(edge) - 1)
            step += len(edge) - 1 + math.floor(0.999999 * edge[-1] / slope)


def _edges(rules: Rules, zilch_cost: float, start: int) -> Floats:
    """What rolling gains at each total from `start` up to a cut-off."""
    menu, width, reach = menus(rules), rules.dice + 1, horizon(rules).steps
    block = int(menu.points.min())  # this many totals in a row do not depend on one another
    sound = max(0, rules.steps_to(rules.min_bank) - start) + reach // 2 + menu.longest + 2
    totals = start + np.arange(-(-(sound + reach) // block) * block)
    floor = np.where(may_bank(rules, np.arange(width), totals[:, None] * rules.unit), 0, -np.inf)
    edge = -np.outer(totals + zilch_cost / rules.unit, menu.zilch)
    best = np.zeros((len(totals) + menu.longest, width))  # past the cut-off, bank: no further gain
    points, weights = menu.points[:, None].astype(float), menu.weights()
    offsets = (np.arange(block)[:, None] + menu.points[:, None]) * width + menu.left[:, None]
    for first in range(len(totals) - block, -1, -block):
        rows = slice(first, first + block)
        edge[rows] += (points + best[first:].ravel()[offsets]).max(axis=0) @ weights
        best[rows] = np.maximum(edge[rows], floor[rows])
    return edge


def solve_turn(rules: Rules, *, zilch_cost: float = 0.0) -> Turn:
    """Solve one turn for points, with `min_bank` but no `opening` and no penalty.

    `zilch_cost` is charged for a zilch on top of the turn's points; `long_run` finds the right one.
    """
    return Turn(rules, zilch_cost, _edges(rules, zilch_cost, 0))


@dataclass(frozen=True, eq=False)
class LongRun:
    """Turn after turn, under a penalty for a run of zilches."""

    points: float  # a turn, on average
    turns: list[Turn]  # how to play after 0, 1, … zilches in a row
    residual: float


def long_run(rules: Rules) -> LongRun:
    """The best mean points a turn when a run of zilches is penalised, by policy iteration."""
    turns = [solve_turn(rules)] * rules.zilch_run
    if not rules.zilch_penalty:
        return LongRun(turns[0].expected_points, turns, 0.0)
    run = np.arange(rules.zilch_run)
    after_zilch, penalty = (run + 1) % len(run), rules.zilch_penalty * (run == run[-1])
    for _ in range(50):
        zilch = np.array([turn.outcome.p_zilch for turn in turns])
        earned = np.array([turn.outcome.expected_points for turn in turns]) - zilch * penalty
        # rate + standing[k] = earned[k] + zilch[k] * standing[after_zilch[k]], with standing[0] = 0
        system = np.eye(len(run))
        system[run, after_zilch] -= zilch
        system[:, 0] = 1
        rate, *others = np.linalg.solve(system, earned)
        costs = penalty - np.array([0, *others])[after_zilch]
        residual = float(np.abs(costs - [turn.zilch_cost for turn in turns]).max())
        if residual <= TIE * (rules.unit + rules.zilch_penalty / 1000):
            return LongRun(float(rate), turns, residual)
        turns = [solve_turn(rules, zilch_cost=float(cost)) for cost in costs]
    raise ArithmeticError(f"The long-run value did not settle: the residual is {residual:.1e}.")
