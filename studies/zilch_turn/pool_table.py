"""The table that every solver reads, and the one step back through a turn that they all take.

A turn's state is its total and the *pool* of dice to roll. Pools are numbered by `pool_numbers`:
0 has no dice, and its column is free for other uses; the last is the whole set. Points here are
in the rules' units.

Faces stop mattering once a throw is scored. What is left is a *menu* of options, each of them some
points and the pool of dice to roll next, and thousands of throws share a few hundred menus.

A throw's *live* dice are those whose face is in some keep. The rest add nothing to its menu but
themselves, so throws are taken together that differ only there.

A *shelf* is a group of menus of like length, padded to one width so that numpy takes them at once.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, combinations_with_replacement
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers, Throw, tally
from analysis.core.errors import InputError
from analysis.zilch.dice import Die
from analysis.zilch.rules import Rules
from studies.zilch_turn.open_sets import open_sets, opened_after, pool_numbers, scorer_after
from studies.zilch_turn.policy import padded

Option = tuple[int, int]
"""Points, in units, and the number of the pool that they lead to."""

Menu = tuple[int, tuple[Option, ...]]
"""The number of the pool thrown, and its options, most points first. None at all is a zilch."""

Chances = Mapping[str, Mapping[int, Any]]
"""For each kind of die, the chance of whatever it can count as: a number, or an array of them."""

_Keeps = dict[int, tuple[int, int]]
"""Points and the digit of the sets then open, by how many are kept from each run of values."""

_DIGIT = 32  # above twice the most dice, so that the sum of two handfuls never carries
_SMALL = 2_000  # menus; past this, padding and dense matrices cost more than they save


def value_chances(die: Die) -> dict[int, float]:
    """The chance of whatever a die can count as."""
    return tally((die.counts_as(face), float(chance)) for face, chance in die.chances.items())


def menus(rules: Rules, chances: Chances, every_keep: bool) -> dict[Menu, Any]:
    """The chance of each menu, given its pool; in order of pool.

    A menu has `every_keep`, or only the best keep for each pool that it can lead to.
    """
    dealer = _Dealer(rules, chances)
    next_pool = dealer.number | dict.fromkeys(dealer.sets.values(), len(dealer.number) - 1)  # hot
    found: dict[Menu, Any] = {}
    sets_of = dealer.sets
    throws = (part for opened in sets_of for part in _throws(rules, chances, opened, sets_of))
    for sets, live, keeps, dead_parts in throws:
        dead = dealer.showing_any_of(tuple(dead_parts))
        for runs, live_weight in dealer.showing(live):
            offers, live_dice = dealer.offers(runs, keeps, every_keep), sum(runs)
            for dead_dice, dead_weight in dead.items():
                thrown = live_dice + dead_dice
                if thrown not in dealer.number:  # the set has no such handful
                    continue
                options = [(points, next_pool[left + dead_dice]) for left, points in offers]
                options.sort(reverse=True)
                menu = dealer.number[thrown + sets], tuple(options)
                chance = live_weight * dead_weight * dealer.orders[thrown]
                found[menu] = found.get(menu, 0) + chance
    dealer.forget()
    return {menu: found[menu] for menu in sorted(found, key=lambda menu: menu[0])}


def _throws(
    rules: Rules, chances: Chances, opened: Throw, sets: Mapping[Throw, int]
) -> Iterator[tuple[int, Throw, _Keeps, list[Throw]]]:
    """The digit of `opened`, each live part of a throw, its keeps, and what the rest may show."""
    values = sorted({value for die in chances.values() for value in die})
    score = scorer_after(rules, opened)
    dead_parts: dict[Throw, list[Throw]] = {}
    for size in range(1, rules.dice - len(opened) + 1):
        for throw in combinations_with_replacement(values, size):
            in_a_keep = score.live_values(throw)
            live = tuple([value for value in throw if value in in_a_keep])
            dead = tuple([value for value in throw if value not in in_a_keep])
            dead_parts.setdefault(live, []).append(dead)
    for live, rests in dead_parts.items():
        digit = {value: _DIGIT**place for place, value in enumerate(sorted(set(live))[::-1])}
        keeps = {}
        for part, points in score.scores(live).items():
            then_open = sets.get(opened_after(rules, opened, part), 0)  # none, if no die is left
            keeps[sum(map(digit.__getitem__, part))] = points // rules.unit, then_open
        yield sets[opened], live, keeps, rests


class _Dealer:
    """Deals the values of a throw out among the kinds of dice.

    A handful of dice is one integer, whose digits count each kind, so that handfuls add up. A
    further digit, above those, says which sets are open.

    A handful's weight is its chance of showing them, divided by its `orders`, so that weights
    multiply when handfuls are put together.
    """

    def __init__(self, rules: Rules, chances: Chances) -> None:
        digit = {name: _DIGIT**place for place, name in enumerate(rules.kinds)}
        self._pools = {sum(digit[name] for name in pool): pool for pool in rules.pools}
        self._chances = chances
        self.sets = {
            opened: at * _DIGIT ** len(digit) for at, opened in enumerate(open_sets(rules))
        }
        self.number = {
            sum(digit[name] for name in pool) + self.sets[opened]: number
            for (pool, opened), number in pool_numbers(rules).items()
        }
        self.orders = {
            dice: prod(map(factorial, Counter(pool).values())) for dice, pool in self._pools.items()
        }
        self.showing = cache(self._showing)
        self.showing_any_of = cache(self._showing_any_of)
        self._all_show = cache(self._all_show_uncached)
        self._parts = cache(self._parts_uncached)
        self._splits = cache(self._splits_uncached)

    def forget(self) -> None:
        """Free the weights, which may be large arrays, without waiting for the collector."""
        for remembered in self.showing, self.showing_any_of, self._all_show:
            remembered.cache_clear()

    def _all_show_uncached(self, value: int, count: int) -> dict[int, Any]:
        """Each handful of `count` dice that can all show `value`, with its weight."""
        found = {}
        for dice, pool in self._pools.items():
            if len(pool) == count and all(value in self._chances[name] for name in pool):
                found[dice] = prod(self._chances[name][value] for name in pool) / self.orders[dice]
        return found

    def _showing(self, throw: Throw) -> list[tuple[tuple[int, ...], Any]]:
        """Each way to show `throw`, as a handful for each run of equal values, with its weight."""
        if not throw:
            return [((), 1.0)]
        count = throw.count(throw[-1])
        last_runs = self._all_show(throw[-1], count).items()
        found = []
        for runs, weight in self.showing(throw[:-count]):
            so_far = sum(runs)
            for dice, more in last_runs:
                if so_far + dice in self.number:
                    found.append(((*runs, dice), weight * more))
        return found

    def _showing_any_of(self, throws: tuple[Throw, ...]) -> dict[int, Any]:
        """Each handful that can show one of `throws`, with its weight."""
        found: dict[int, Any] = {}
        for throw in throws:
            for runs, weight in self.showing(throw):
                dice = sum(runs)
                found[dice] = found.get(dice, 0) + weight
        return found

    def _parts_uncached(self, dice: int) -> list[tuple[int, int]]:
        """Each way to take dice from a handful: how many are taken, and what is left."""
        whole = Counter(self._pools[dice])
        parts = [part for part, pool in self._pools.items() if Counter(pool) <= whole]
        return [(whole.total() - len(self._pools[part]), part) for part in parts]

    def _splits_uncached(self, runs: tuple[int, ...]) -> list[tuple[int, int]]:
        """Each way to take dice from some runs: the digits of how many, and what is left."""
        if not runs:
            return [(0, 0)]
        last = self._parts(runs[-1])
        return [
            (digits * _DIGIT + taken, left + rest)
            for digits, left in self._splits(runs[:-1])
            for taken, rest in last
        ]

    def offers(
        self, runs: tuple[int, ...], keeps: _Keeps, every_keep: bool
    ) -> Collection[tuple[int, int]]:
        """The live dice that each keep leaves, with the digit of its open sets, and its points."""
        splits = self._splits_uncached(runs)  # only the beginnings of runs come up again
        found = [
            (left + keep[1], keep[0]) for digits, left in splits if (keep := keeps.get(digits))
        ]
        return set(found) if every_keep else dict(sorted(found)).items()  # the last is the best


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
        further_axes = (1,) * (prizes.ndim - 1)
        allowed = self.may_bank(np.arange(top + 1), score).reshape(top + 1, -1, *further_axes)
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
