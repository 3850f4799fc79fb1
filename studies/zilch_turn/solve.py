"""The turn that earns the most points on average, alone or turn after turn under a penalty.

With the pool of dice d to roll and the total t at stake, rolling is worth

    R(d, t) = the mean, over throws, of the most that a keep offers: max(B, R)(d', t + its points),

where a zilch counts 0 and a bank is worth B(d, t) = t. Every keep raises t, so one pass from high
totals to low solves it, from the cut-off that `horizon` derives. The model is that of Busche and
Neller, Optimal Play of the Farkle Dice Game (2017). The table holds R(d, t) - t, which keeps its
precision however large the total.

Under `take_over` a bank also helps the next player, by what its dice are worth over a fresh turn,
F. To play for the *lead* over that player is to charge for it:

    B(d, t) = t - max(0, R(d, t) - F), where F = R(all the dice, 0).

The pass is then repeated, by the secant method, until F moves by less than `TIE`. Under a penalty,
a zilch is charged what it costs in the long run, found by policy iteration to the same tolerance.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.chance import Floats, Integers, progress
from analysis.core.errors import InputError
from analysis.core.policies import batched
from analysis.zilch.dice import Pool
from analysis.zilch.rules import Rules
from studies.shared.refusals import unsettled
from studies.zilch_turn.horizon import horizon, is_long
from studies.zilch_turn.open_sets import Kept, closed_pools, pool_number
from studies.zilch_turn.outcome import Outcome, evaluate
from studies.zilch_turn.policy import TIE, Position, best_choice
from studies.zilch_turn.pool_table import pools


@dataclass(frozen=True, eq=False)
class Turn:
    """A solved turn. Values are the mean points that the turn ends with, less any charges."""

    rules: Rules
    zilch_cost: float  # what a zilch costs beyond the turn's points
    _edge: Floats  # [total, pool]: what rolling gains over the total, in units
    _unsound: int  # rows at the end of a table that the cut-off may have spoilt
    fresh: float | None = None  # F, if the turn is played for the lead

    @property
    def expected_points(self) -> float:
        return self.roll_value(self.rules.dice, 0)

    @property
    def cutoff(self) -> int:
        """The turn total at which the solver makes the player bank."""
        return len(self._edge) * self.rules.unit

    @property
    def work(self) -> int:
        """How many options the solver weighed: a measure of the size of these rules."""
        return len(self._edge) * int(pools(self.rules).menus.options.sum())

    @property
    def error_bound(self) -> float:
        """The most points by which a cut-off can put any value wrong."""
        reach = horizon(self.rules)
        lost = reach.most_gain * self.rules.unit
        if self.rules.forced_hot_dice or self.zilch_cost or self.fresh is not None:
            lost += self.cutoff + self.zilch_cost  # the player cut off may also be spared a zilch
        return float(reach.survival[-1].max()) * lost

    @cached_property
    def outcome(self) -> Outcome:
        """The distribution of the turn's score under best play."""
        return evaluate(self.rules, self.policy)

    @cached_property
    def bank_at(self) -> list[int | None]:
        """For 1, 2, … dice to roll, the least total at which to bank; None for never.

        With a mixed set, that is the least at which to bank whichever dice they are. It is for
        dice with no set open: `bank_from` has the others.
        """
        return _by_size(self.bank_at_by_pool)

    @cached_property
    def bank_at_by_pool(self) -> dict[Pool, int | None]:
        """`bank_at` for each choice of dice from the set."""
        return {pool: self.bank_from(pool) for pool in self.rules.pools if pool}

    @cached_property
    def take_over_at(self) -> list[int | None] | None:
        """For 1, 2, … dice, the least total at which taking them is worth a fresh turn.

        With a mixed set it holds whichever dice they are. Without `take_over` there is no list.
        """
        return _by_size(self.take_over_at_by_pool) if self.rules.take_over else None

    @cached_property
    def take_over_at_by_pool(self) -> dict[Pool, int | None]:
        """`take_over_at` for each choice of dice from the set; None for never."""
        pools = self.rules.pools if self.rules.take_over else ()
        return {pool: self._take_over_from(pool) for pool in pools if pool}

    def roll_value(self, dice: int | Iterable[str], total: int, kept: Kept = ()) -> float:
        """The worth of rolling `dice` with `total` at stake, and playing on perfectly.

        `dice` is a number of dice. Of a mixed set it means the first so many, or lists their names.
        Under `add_to_triples`, `kept` gives the dice of the open sets.
        """
        return self.pool_value(pool_number(self.rules, dice, kept), total)

    def pool_value(self, pool: int, total: int) -> float:
        """`roll_value`, by the number of the pool."""
        step = self.rules.steps(total, "turn_points")
        return total + float(self._around(step)[0, pool]) * self.rules.unit

    def roll_values(self, dice: Integers, totals: Integers) -> Floats:
        """`roll_value` for arrays of states that a turn from 0 has any real chance of reaching.

        With a mixed set or `add_to_triples`, `dice` holds the numbers of pools.
        """
        rows = np.minimum(totals // self.rules.unit, len(self._edge) - 1)
        return totals + self._edge[rows, dice] * self.rules.unit

    def bank_values(self, dice: Integers, totals: Integers) -> Floats | Integers:
        """What banking is worth in place of `roll_values`."""
        if self.fresh is None:
            return totals
        handed_on = self.roll_values(closed_pools(self.rules)[dice], totals)
        return totals - np.maximum(0, handed_on - self.fresh)

    def bank_value(self, pool: int, total: int) -> float:
        """What banking is worth in place of `pool_value`."""
        if self.fresh is None:
            return total
        return total - max(0.0, self.pool_value(closed_pools(self.rules)[pool], total) - self.fresh)

    def with_min_bank(self, least: int) -> "Turn":
        return _solved(self.rules.changed(min_bank=least), self.zilch_cost, self.fresh)

    @batched
    def policy(self, position: Position) -> tuple[ArrayLike, ArrayLike]:
        """Best play. Between equal choices it takes more points, and banks."""
        totals = position.total + position.points
        states = position.pool, totals
        return best_choice(
            self.rules, position, self.roll_values(*states), self.bank_values(*states)
        )

    def __repr__(self) -> str:
        return f"<Turn: {self.expected_points:,.2f} points on average>"

    def _around(self, step: int) -> Floats:
        """The table from `step` on, as far as it is within the error bound; solved anew if not."""
        unsound = self._unsound
        if step < len(self._edge) - unsound - 1:
            return self._edge[step:-unsound]
        start = step - step % min(64, unsound // 2 + 1)  # so that nearby totals share a table
        return _edges(self.rules, self.zilch_cost, self.fresh, start)[step - start : -unsound]

    def _take_over_from(self, dice: Pool) -> int | None:
        unit, pool = self.rules.unit, pool_number(self.rules, dice)

        def enough(step: int) -> bool:
            return self.pool_value(pool, step * unit) >= self.expected_points - TIE * unit

        if pools(self.rules).menus.one_throw[pool] == 0:
            return None
        beyond = next(2**power for power in count() if enough(2**power))
        return bisect_left(range(beyond), True, 1, key=enough) * unit

    def bank_from(self, dice: int | Iterable[str], kept: Kept = ()) -> int | None:
        """The least total from which to bank in place of rolling `dice`; None for never."""
        rules, table, pool = self.rules, pools(self.rules), pool_number(self.rules, dice, kept)
        if not table.menus.zilch[pool] or not table.free[pool]:
            return None
        step = rules.steps_to(rules.min_bank)
        if self.fresh is not None:  # the better choice may change back, so look for the last change
            totals = np.arange(step, len(self._edge) - self._unsound) * rules.unit
            states = np.full_like(totals, pool), totals
            rolls = self.roll_values(*states) > self.bank_values(*states) + TIE * rules.unit
            return None if rolls[-1] else int(totals[np.flatnonzero(np.r_[True, rolls])[-1]])
        while True:
            edge = self._around(step)[:, pool]
            if edge[-1] <= TIE:
                return (step + int(np.argmax(edge <= TIE))) * rules.unit
            # The edge is convex and falling, so its secant never overshoots the crossing.
            slope = (edge[0] - edge[-1]) / (len(edge) - 1)
            step += len(edge) - 1 + math.floor(0.999999 * edge[-1] / slope)


def _by_size(by_pool: Mapping[Pool, int | None]) -> list[int | None]:
    """For 1, 2, … dice, the total that is enough for every pool of that size."""
    found: dict[int, list[int | None]] = {}
    for pool, total in by_pool.items():
        found.setdefault(len(pool), []).append(total)
    return [
        None if None in totals else max(filter(None, totals), default=0)
        for totals in found.values()
    ]


@lru_cache(maxsize=4)
def _edges(rules: Rules, zilch_cost: float, fresh: float | None, start: int) -> Floats:
    """What rolling gains at each total from `start` up to a cut-off."""
    table, reach = pools(rules), horizon(rules).steps
    menu = table.menus
    block = np.arange(menu.shortest)
    sound = max(0, rules.steps_to(rules.min_bank) - start) + reach // 2 + menu.longest + 2
    totals = start + np.arange(math.ceil((sound + reach) / len(block)) * len(block))
    banking = np.where(table.may_bank(totals), 0, -np.inf)
    edge = -np.outer(totals + zilch_cost / rules.unit, menu.zilch)
    best = np.zeros((len(totals) + menu.longest, len(menu.size)))  # past the cut-off, bank
    # Once no pool is worth one more throw, none is at any higher total: those rows need no loop.
    worth_a_throw = (edge + menu.one_throw > banking)[:, 1:].any(axis=1) | (fresh is not None)
    undecided = math.ceil(worth_a_throw.sum() / len(block)) * len(block)
    edge[undecided:] += menu.one_throw
    firsts = range(undecided - len(block), -1, -len(block))
    for first in progress(firsts, "Turn totals", long=is_long(menu, undecided)):
        rows = slice(first, first + len(block))
        rolling = edge[rows]
        rolling += menu.roll(best[first:], block, plus_points=True)
        if fresh is not None:
            handed_on = totals[rows, None] + rolling[:, closed_pools(rules)]
            banking[rows] -= np.maximum(0, handed_on - fresh / rules.unit)
        np.maximum(rolling, banking[rows], out=best[rows])
    return edge


def _solved(rules: Rules, zilch_cost: float, fresh: float | None) -> Turn:
    return Turn(rules, zilch_cost, _edges(rules, zilch_cost, fresh, 0), horizon(rules).steps, fresh)


def solve_turn(rules: Rules, *, zilch_cost: float = 0.0) -> Turn:
    """Solve one fresh turn for points, with `min_bank` but no `opening` and no penalty.

    `zilch_cost` is charged for a zilch on top of the turn's points; `long_run` finds the right one.
    """
    return _solved(rules, zilch_cost, None)


def solve_for_lead(rules: Rules, *, zilch_cost: float = 0.0) -> Turn:
    """Solve a turn for its points, less what its bank gives the next player to take over."""
    from scipy.optimize import newton  # slow to import, and few rules need it

    def gap(fresh: float) -> float:
        return _solved(rules, zilch_cost, float(fresh)).expected_points - fresh

    for_points = solve_turn(rules, zilch_cost=zilch_cost).expected_points
    return _solved(rules, zilch_cost, float(newton(gap, for_points, tol=TIE * rules.unit)))


@dataclass(frozen=True, eq=False)
class LongRun:
    """Turn after turn, under a penalty for a run of zilches."""

    points: float  # a turn, on average
    turns: list[Turn]  # how to play after 0, 1, … zilches in a row
    residual: float


def long_run(rules: Rules) -> LongRun:
    """The best mean points a turn when a run of zilches is penalised, by policy iteration."""
    if rules.take_over:
        raise InputError(
            "long_run cannot honour take_over, under which a turn depends on the last player's. "
            "For fresh turns alone, give it rules.changed(take_over=False)."
        )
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
    raise unsettled("The long-run value of a turn", residual)


@lru_cache(maxsize=4)
def table_play(rules: Rules) -> list[Turn]:
    """How to play after 0, 1, … zilches in a row, counting a penalty and `take_over`."""
    if not rules.take_over:
        return long_run(rules).turns
    costs = [turn.zilch_cost for turn in long_run(rules.changed(take_over=False)).turns]
    solved = {cost: solve_for_lead(rules, zilch_cost=cost) for cost in set(costs)}
    return [solved[cost] for cost in costs]
