"""The exact consequences of following a policy."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from analysis.core.distribution import mean
from analysis.core.errors import InputError
from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules
from studies.zilch_turn.horizon import step_limit
from studies.zilch_turn.policy import Policy, Position, decide
from studies.zilch_turn.pool_table import Menus, pools

NEGLIGIBLE = 1e-15  # a turn is followed until the chance that it is still going is below this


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

    def __repr__(self) -> str:
        return f"<Outcome: {self.expected_points:,.2f} points a turn, {self.p_zilch:.1%} zilches>"


def positions(rules: Rules, menu: Menus, numbers: Integers, totals: Integers) -> Position:
    """Each of the menus `numbers`, offered at its one of `totals`, in units."""
    width = int(menu.options[numbers].max()) if rules.mixed else len(menu.points)
    pool = menu.leads_to[:width].take(numbers, axis=1)
    points = menu.points[:width].take(numbers, axis=1) * rules.unit
    return Position(points, menu.size[pool], totals * rules.unit, np.zeros_like(totals), pool)


def follow(
    rules: Rules, policy: Policy, every_keep: bool = False
) -> Iterator[tuple[int, Floats, Floats, float]]:
    """Push the chance of each state forward, a turn total at a time, in units of score.

    Yields the total, the chance of rolling each pool with it, the chance of banking each further
    gain from those rolls, and the chance of a zilch on them.
    """
    menu = pools(rules, every_keep).menus
    ahead = np.zeros((menu.longest + 1, len(menu.size)))  # [gain, pool]; column 0 is for banking
    ahead[0, menu.whole_set] = 1
    for total, targets in enumerate(destinations(rules, menu, policy)):
        rolling = ahead[0].copy()
        if rolling.any():
            arriving = np.bincount(targets, rolling[menu.thrown] * menu.chance, ahead.size)
            flow = np.asarray(arriving, dtype=float).reshape(ahead.shape)
            ahead[:, 1:] += flow[:, 1:]
            yield total, rolling, flow[:, 0], float(rolling @ menu.zilch)
        ahead[:-1], ahead[-1] = ahead[1:], 0
        if total % 32 == 31 and ahead.sum() < NEGLIGIBLE:
            return
    raise InputError(f"The policy was still rolling at {total * rules.unit:,} points.")


def destinations(rules: Rules, menu: Menus, policy: Policy) -> Iterator[Integers]:
    """For totals of 0, 1, … units: where in `ahead` the policy takes each menu."""
    count = len(menu.chance)
    chunk = max(1, min(32, 100_000 // count))  # ask the policy about this many totals at once
    # A mixed set has a few very long menus, which are asked about apart to spare the rest padding.
    groups = menu.shelves if rules.mixed else [np.arange(count)]
    offered = [
        positions(rules, menu, np.tile(group, chunk), np.repeat(np.arange(chunk), len(group)))
        for group in groups
    ]
    for first in range(0, 2 * step_limit(rules) + 1, chunk):
        targets = np.empty((chunk, count), dtype=np.int64)
        for group, position in zip(groups, offered, strict=True):
            moved = replace(position, total=position.total + first * rules.unit)
            kept, pool, banks = decide(rules, policy, moved)
            places = kept // rules.unit * len(menu.size) + np.where(banks, 0, pool)
            targets[:, group] = places.reshape(chunk, -1)
        yield from targets


def evaluate(rules: Rules, policy: Policy, *, every_keep: bool = False) -> Outcome:
    """Exactly what one turn yields under `policy`.

    The policy is offered the best keep for each pool of dice, or with `every_keep` all of them.
    """
    banked = np.zeros(1)
    for total, _, gains, zilch in follow(rules, policy, every_keep):
        if total + len(gains) > len(banked):
            banked = np.pad(banked, (0, total + len(gains)))
        banked[total : total + len(gains)] += gains
        banked[0] += zilch
    return Outcome({int(at) * rules.unit: float(banked[at]) for at in np.flatnonzero(banked)})
