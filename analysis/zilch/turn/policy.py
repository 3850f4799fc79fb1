"""A way of playing a turn, and the exact consequences of following it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.distribution import mean
from analysis.core.errors import InputError
from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules
from analysis.zilch.turn.horizon import horizon
from analysis.zilch.turn.menus import menus

NEGLIGIBLE = 1e-15  # a turn is followed until the chance that it is still going is below this


@dataclass(frozen=True, eq=False)
class Position:
    """Many throws at once, each waiting for a decision.

    `points[k]` and `left[k]` describe each throw's k-th keep. Keep 0 has the most points.
    """

    points: Integers  # [keep, throw]
    left: Integers  # [keep, throw]: dice to roll next
    total: Integers  # [throw]: the turn's points before this throw
    game: Integers  # [throw]: which of several games played side by side it belongs to


Policy = Callable[[Position], tuple[ArrayLike, ArrayLike]]
"""Returns which keep to take and whether to bank: one answer for all throws, or one for each."""


def may_bank(
    rules: Rules, left: Integers | int, total: Integers | int, opening: Integers | int = 0
) -> NDArray[np.bool_]:
    """Whether a turn total may be banked with `left` dice to roll, given any `opening` to make."""
    free = (np.asarray(left) < rules.dice) | (not rules.forced_hot_dice)
    return free & (np.asarray(total) >= np.maximum(rules.min_bank, opening))


def decide(
    rules: Rules, policy: Policy, position: Position, opening: Integers | int = 0
) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """The points kept, the dice left, and whether the turn is banked.

    A player who would like to bank but may not rolls on.
    """
    keep, wish = policy(position)
    chosen = np.asarray(keep), np.arange(len(position.total))
    points, left = position.points[chosen], position.left[chosen]
    allowed = may_bank(rules, left, position.total + points, opening)
    return points, left, np.asarray(wish, dtype=bool) & allowed


@dataclass(frozen=True, eq=False)
class Outcome:
    """The exact distribution of the points that a turn banks. A zilch is 0."""

    distribution: dict[int, float]

    @property
    def expected_points(self) -> float:
        return float(mean(self.distribution))

    @property
    def p_zilch(self) -> float:
        return self.distribution.get(0, 0.0)


def follow(
    rules: Rules, policy: Policy, every_keep: bool = False
) -> Iterator[tuple[int, Floats, Floats, float]]:
    """Push the chance of each state forward, a turn total at a time, in units of score.

    Yields the total, the chance of rolling each number of dice with it, the chance of banking
    each further gain from those rolls, and the chance of a zilch on them.
    """
    menu, unit, width = menus(rules, every_keep), rules.unit, rules.dice + 1
    count, reach = len(menu.chance), menu.longest + 1
    ahead = np.zeros((reach, width))  # [gain, dice]; column 0 gathers what is banked
    ahead[0, rules.dice] = 1
    chunk = max(1, min(32, 100_000 // count))  # ask the policy about this many totals at once
    points, left = np.tile(menu.points * unit, chunk), np.tile(menu.left, chunk)
    last = horizon(rules).steps * 2
    for first in range(0, last + 1, chunk):
        totals = np.repeat(np.arange(first, first + chunk) * unit, count)
        position = Position(points, left, totals, np.zeros_like(totals))
        kept, dice, banks = decide(rules, policy, position)
        targets = (kept // unit * width + np.where(banks, 0, dice)).reshape(chunk, count)
        for total, target in enumerate(targets, start=first):
            rolling = ahead[0].copy()
            if rolling.any():
                arriving = np.bincount(target, rolling[menu.thrown] * menu.chance, ahead.size)
                flow = np.asarray(arriving, dtype=float).reshape(ahead.shape)
                ahead[:, 1:] += flow[:, 1:]
                yield total, rolling, flow[:, 0], float(rolling @ menu.zilch)
            ahead[:-1], ahead[-1] = ahead[1:], 0
        if ahead.sum() < NEGLIGIBLE:
            return
    raise InputError(f"The policy was still rolling at {last * unit:,} points.")


def evaluate(rules: Rules, policy: Policy, *, every_keep: bool = False) -> Outcome:
    """Exactly what one turn yields under `policy`.

    The policy is offered the best keep for each number of dice, or with `every_keep` all of them.
    """
    banked = np.zeros(1)
    for total, _, gains, zilch in follow(rules, policy, every_keep):
        if total + len(gains) > len(banked):
            banked = np.pad(banked, (0, total + len(gains)))
        banked[total : total + len(gains)] += gains
        banked[0] += zilch
    return Outcome({int(at) * rules.unit: float(banked[at]) for at in np.flatnonzero(banked)})
