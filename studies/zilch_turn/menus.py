"""Throws as a solver sees them.

Faces stop mattering once a throw is scored. What is left is a *menu* of options, each of them some
points and the pool of dice to roll next, and thousands of throws share a few hundred menus.

A throw's *live* dice are those whose face is in some keep. The rest add nothing to its menu but
themselves, so throws are taken together that differ only there.

Here a handful of dice is one integer, whose digits count each kind, so that handfuls add up. A
further digit, above those, says which sets are open.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any

from analysis.core.distribution import Throw, tally
from analysis.zilch.dice import Die
from analysis.zilch.rules import Rules
from studies.zilch_turn.open_sets import open_sets, opened_after, pool_numbers, scorer_after

Option = tuple[int, int]
"""Points, in units, and the number of the pool that they lead to."""

Menu = tuple[int, tuple[Option, ...]]
"""The number of the pool thrown, and its options, most points first. None at all is a zilch."""

Chances = Mapping[str, Mapping[int, Any]]
"""For each kind of die, the chance of whatever it can count as: a number, or an array of them."""

_Keeps = dict[int, tuple[int, int]]
"""Points and the digit of the sets then open, by how many are kept from each run of values."""

_DIGIT = 32  # above twice the most dice, so that the sum of two handfuls never carries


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
