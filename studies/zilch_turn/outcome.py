"""The exact consequences of following a policy.

The chance of rolling each pool at a total is the sum, over the throws and choices that lead there,
of the chance of the state before. Totals only rise, so one pass upward finds them all. It stops
when the chance that the turn is still going is `NEGLIGIBLE`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.chance import Floats, Integers, mean
from analysis.core.errors import InputError
from analysis.core.policies import batched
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
    width = menu.options[numbers].max()
    pool = menu.leads_to[:width].take(numbers, axis=1)
    points = menu.points[:width].take(numbers, axis=1) * rules.unit
    return Position(points, menu.size[pool], totals * rules.unit, np.zeros_like(totals), pool)


def follow(
    rules: Rules, policy: Policy, every_keep: bool = False, to_go: Integers | None = None
) -> Iterator[tuple[int, Floats, Floats, Floats]]:
    """Push the chance of each state forward, a turn total at a time, in units of score.

    Yields the total, the chance of rolling each pool with it, the chance of banking each further
    gain from those rolls, and the chance of a zilch on them. Each has a last axis of players: just
    one, or one for each of `to_go`, who banks so much as soon as possible whatever the policy says.
    """

    @batched
    def bank_the_most(position: Position) -> tuple[ArrayLike, ArrayLike]:
        return rules.may_bank(position.left, position.total + position.points).argmax(axis=0), True

    menu, players = pools(rules, every_keep).menus, 1 if to_go is None else len(to_go)
    ahead = np.zeros((menu.longest + 1, len(menu.size), players))  # [gain, pool]; pool 0 banks
    ahead[0, menu.whole_set] = 1
    greatest_banks = destinations(rules, menu, bank_the_most)
    for total, usual in enumerate(destinations(rules, menu, policy)):
        rolling, places = ahead[0].copy(), usual[:, None]
        live = rolling.any(axis=0).nonzero()[0]
        if to_go is not None:
            greatest = next(greatest_banks)[:, None]
            gain, pool = np.divmod(greatest, len(menu.size))
            finishes = (pool == 0) & (total + gain >= to_go[live])
            places = np.where(finishes, greatest, places) * players + live
        if len(live):
            chances = rolling.take(live, axis=1).take(menu.thrown, axis=0) * menu.chance[:, None]
            arriving = np.bincount(places.ravel(), chances.ravel(), ahead.size)
            flow = np.asarray(arriving, dtype=float).reshape(ahead.shape)
            ahead[:, 1:] += flow[:, 1:]
            yield total, rolling, flow[:, 0], menu.zilch @ rolling
        ahead[:-1], ahead[-1] = ahead[1:], 0
        if total % 32 == 31 and ahead.sum() < NEGLIGIBLE:
            return
    raise InputError(f"The policy was still rolling at {total * rules.unit:,} points.")


def destinations(rules: Rules, menu: Menus, policy: Policy) -> Iterator[Integers]:
    """For totals of 0, 1, … units: where in `ahead` the policy takes each menu."""
    count = len(menu.chance)
    chunk = max(1, min(32, 100_000 // count))  # ask the policy about this many totals at once
    offered = [
        positions(rules, menu, np.tile(group, chunk), np.repeat(np.arange(chunk), len(group)))
        for group in menu.shelves
    ]
    for first in range(0, 2 * step_limit(rules) + 1, chunk):
        targets = np.empty((chunk, count), dtype=np.int64)
        for group, position in zip(menu.shelves, offered, strict=True):
            moved = replace(position, total=position.total + first * rules.unit)
            kept, pool, banks = decide(rules, policy, moved)
            places = kept // rules.unit * len(menu.size) + np.where(banks, 0, pool)
            targets[:, group] = places.reshape(chunk, -1)
        yield from targets


def _banked(steps: Iterable[tuple[int, Floats, Floats, Floats]]) -> Floats:
    """[player, total]: the chance of banking each total, from `follow`. Total 0 is a zilch."""
    banked = np.zeros((0, 1))
    for total, _, gains, zilch in steps:
        if total + len(gains) > len(banked):
            banked, earlier = np.zeros((2 * total + len(gains), len(zilch))), banked
            banked[: len(earlier)] = earlier
        banked[total : total + len(gains)] += gains
        banked[0] += zilch
    return np.ascontiguousarray(banked[: np.flatnonzero(banked.any(axis=1))[-1] + 1].T)


def evaluate(rules: Rules, policy: Policy, *, every_keep: bool = False) -> Outcome:
    """Exactly what one fresh turn yields under `policy`.

    The policy is offered the best keep for each pool of dice, or with `every_keep` all of them.
    """
    (banked,) = _banked(follow(rules, policy, every_keep))
    return Outcome({int(at) * rules.unit: float(banked[at]) for at in np.flatnonzero(banked)})


def banked_from(rules: Rules, policy: Policy, scores: Integers) -> Floats:
    """[score, total]: the chance of banking each total, in units. Total 0 is a zilch.

    A bank that reaches the target is always taken. Either all of `scores` have opened, or none.
    """
    rules = rules.changed(min_bank=int(rules.least_bank(scores[0])))
    return _banked(follow(rules, policy, to_go=rules.steps_to(rules.target) - scores // rules.unit))
