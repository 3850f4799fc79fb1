"""The table that every solver reads, and the one step back through a turn that they all take.

A turn's state is its total and the *pool* of dice to roll. Pools are numbered by `pool_numbers`:
0 has no dice, and its column is free for other uses; the last is the whole set. Points here are
in the rules' units.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.errors import InputError
from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules
from studies.zilch_turn.menus import Chances, menus, value_chances
from studies.zilch_turn.open_sets import pool_numbers
from studies.zilch_turn.policy import padded

_SMALL = 2_000  # menus; past this, padding and dense matrices cost more than they save


@dataclass(frozen=True, eq=False, repr=False)
class Menus:
    """Every pool's menus, in order of pool. Option 0 has the most points; short menus repeat it."""

    points: Integers  # [option, menu]
    leads_to: Integers  # [option, menu]: the pool to roll next
    options: Integers  # [menu]: how many it has
    thrown: Integers  # [menu]: the pool that was thrown
    chance: Floats  # [menu]: given that pool
    zilch: Floats  # [pool]: the chance of no menu at all
    size: Integers  # [pool]: its number of dice

    @classmethod
    def of(cls, rules: Rules, chances: Chances, every_keep: bool = False) -> "Menus":
        """If `chances` are arrays, `chance` and `zilch` get a last axis of that length."""
        found = menus(rules, chances, every_keep)
        scoring = {menu: chance for menu, chance in found.items() if menu[1]}
        if not scoring:
            raise InputError(
                "score: no throw can score. List a combination that the dice can show."
            )
        chance = np.array(list(scoring.values()))
        never = np.zeros(chance.shape[1:])
        numbers = pool_numbers(rules)
        zilch = np.array([found.get((pool, ()), never) for pool in numbers.values()])

        lengths = np.array([len(options) for _, options in scoring])
        every_option = chain.from_iterable(options for _, options in scoring)
        flat = np.fromiter(chain.from_iterable(every_option), np.int64).reshape(-1, 2)
        points, leads_to = flat.T[:, padded(np.cumsum(lengths) - lengths, lengths, lengths.max())]
        thrown = np.array([pool for pool, _ in scoring])
        size = np.array([len(pool) for pool, _ in numbers])
        return cls(points, leads_to, lengths, thrown, chance, zilch, size)

    @property
    def whole_set(self) -> int:
        """The pool that starts a turn, and that hot dice bring back."""
        return len(self.size) - 1

    @property
    def plain(self) -> NDArray[np.bool_]:
        """[pool]: whether it has no open set. Such pools come in order of size."""
        return self.size == np.maximum.accumulate(self.size)

    @cached_property
    def longest(self) -> int:
        """The most that one throw can add."""
        return int(self.points.max())

    @cached_property
    def shortest(self) -> int:
        """The least that one throw can add: so many totals in a row do not depend on each other."""
        return int(self.points.min())

    @cached_property
    def one_throw(self) -> Floats:
        """[pool]: the mean of the most points that one throw offers."""
        return np.bincount(self.thrown, self.chance * self.points[0], len(self.size)).astype(float)

    def roll(self, worth: Floats, totals: Integers, *, plus_points: bool = False) -> Floats:
        """[total, pool]: the mean of the best option of a throw, a zilch counting 0.

        An option is worth `worth[total + its points, its pool]`, and with `plus_points` its points
        as well. Further axes of `worth` are carried along.
        """
        points, places, shelves, average = self._plan
        entries = worth.reshape(-1, *worth.shape[2:])
        reached = places + totals * worth.shape[1]
        value = entries.take(reached, axis=0)  # [distinct option, total, ...]
        shape = value.shape[1:]
        value = value.reshape(len(value), -1)
        if plus_points:
            value += points
        best = [np.maximum.reduce(value.take(shelf, axis=0)) for shelf in shelves]
        mean = average.dot(np.concatenate(best) if len(best) > 1 else best[0])
        return mean.reshape(-1, *shape).swapaxes(0, 1)

    @cached_property
    def shelves(self) -> list[Integers]:
        """The menus, put on shelves by length if they are many, so that few need much padding."""
        if len(self.options) <= _SMALL:
            return [np.arange(len(self.options))]
        shelf_of = np.ceil(np.log2(self.options) * 2)
        return [np.flatnonzero(shelf_of == shelf) for shelf in np.unique(shelf_of)]

    @cached_property
    def _plan(self) -> tuple[Floats, Integers, list[Integers], Any]:
        """For `roll`: the distinct options, each shelf in their terms, and a matrix of chances."""
        count, pools = len(self.chance), len(self.size)
        # An option's place is where it leads in a table, from the row of the total before it.
        cuts = [(slice(self.options[shelf].max()), shelf) for shelf in self.shelves]
        shelved = [self.points[cut] * pools + self.leads_to[cut] for cut in cuts]
        places = np.unique(np.concatenate(shelved, axis=None))
        shelves = [np.ascontiguousarray(places.searchsorted(shelf)) for shelf in shelved]
        order = np.concatenate(self.shelves)
        if count <= _SMALL:
            average: Any = self.chance * (self.thrown == np.arange(pools)[:, None])
        else:
            from scipy.sparse import csr_array  # slow to import, and few rules need it

            cells = self.thrown[order], np.arange(count)
            average = csr_array((self.chance[order], cells), (pools, count))
        return (places[:, None] // pools).astype(float), places[:, None], shelves, average


@lru_cache(maxsize=16)
def _menus(throwing: Rules, every_keep: bool) -> Menus:
    chances = {name: value_chances(die) for name, die in throwing.kinds.items()}
    return Menus.of(throwing, chances, every_keep)


@dataclass(frozen=True, eq=False, repr=False)
class Pools:
    """A game's pools: their menus, what those lead to, and where banking is allowed."""

    rules: Rules
    menus: Menus

    def may_bank(self, totals: ArrayLike, score: ArrayLike = 1) -> NDArray[np.bool_]:
        """[total, pool]: whether a player on `score` points may bank so many units."""
        points = np.asarray(totals)[..., None] * self.rules.unit
        return self.rules.may_bank(self.menus.size, points, score)

    @cached_property
    def free(self) -> NDArray[np.bool_]:
        """[pool]: whether a large enough total may be banked in place of rolling it."""
        return self.rules.may_bank(self.menus.size, self.rules.min_bank)

    @cached_property
    def escapes(self) -> Floats:
        """`escape`, along any last axis that the menus' chances have."""
        menu = self.menus
        if self.free[menu.whole_set]:
            return np.ones(menu.chance.shape[1:])
        not_all_hot = (menu.leads_to != menu.whole_set).any(axis=0)
        ways_out = menu.chance[(menu.thrown == menu.whole_set) & not_all_hot].sum(axis=0)
        ways_to_end = ways_out + menu.zilch[menu.whole_set]
        return ways_out / np.where(ways_out > 0, ways_to_end, 1.0)

    @property
    def escape(self) -> float:
        """The best chance of getting from hot dice to a legal bank, with enough points in hand."""
        return float(self.escapes)

    def play_for(self, prizes: Floats, zilch: ArrayLike = 0.0, score: int = 1) -> Floats:
        """[total, pool]: the worth of rolling, for one who gets `prizes[total]` for banking.

        The last prize holds for any higher total, and must be one that may be banked. A further
        axis of `prizes` and `zilch` solves many turns side by side.
        """
        menu, top = self.menus, len(prizes) - 1
        lanes = (1,) * (prizes.ndim - 1)
        allowed = self.may_bank(np.arange(top + 1), score).reshape(top + 1, -1, *lanes)
        banking = np.where(allowed, prizes[:, None], -np.inf)
        zilching = np.multiply.outer(menu.zilch, np.broadcast_to(zilch, prizes.shape[1:]))

        worth = np.empty((top + 1 + menu.longest, *banking.shape[1:]))
        worth[top:] = prizes[top]
        caught = (1 - self.escape) * np.asarray(zilch)
        worth[top:, menu.whole_set] = self.escape * prizes[top] + caught
        rolling = np.empty_like(banking)
        for last in range(top, -1, -menu.shortest):
            totals = np.arange(max(0, last + 1 - menu.shortest), last + 1)
            rolling[totals] = menu.roll(worth, totals) + zilching
            worth[totals] = np.maximum(rolling[totals], banking[totals])
        return rolling


def pools(rules: Rules, every_keep: bool = False) -> Pools:
    """The table for these rules; with `every_keep`, or only the best keep for each next pool."""
    return Pools(rules, _menus(rules.throwing, every_keep))
