"""Throws as a solver sees them.

Faces stop mattering once a throw is scored. What is left is a *menu* of options, each of them some
points and the pool of dice to roll next, and thousands of throws share a few hundred menus.

A throw's *live* dice are those whose face is in some keep. The rest add nothing to its menu but
themselves, so throws are taken together that differ only there.

Here a handful of dice is one integer, whose digits count each kind, so that handfuls add up.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement, groupby, product
from math import factorial, prod
from typing import Any

from analysis.core.dice import Throw
from analysis.core.distribution import tally
from analysis.zilch.rules import Rules
from analysis.zilch.scoring import scorer

Option = tuple[int, int]
"""Points, in units, and the number of the pool that they lead to."""

Menu = tuple[int, tuple[Option, ...]]
"""The number of the pool thrown, and its options, most points first. None at all is a zilch."""

Chances = Mapping[str, Mapping[int, Any]]
"""For each kind of die, the chance of whatever it can count as: a number, or an array of them."""

_DIGIT = 32  # above twice the most dice, so that the sum of two handfuls never carries


def chances_of(rules: Rules) -> Chances:
    return {
        name: tally((die.counts_as(face), float(p)) for face, p in die.chances.items())
        for name, die in rules.kinds.items()
    }


def menus(rules: Rules, chances: Chances, every_keep: bool) -> dict[Menu, Any]:
    """The chance of each menu, given its pool; in order of pool.

    A menu has `every_keep`, or only the best keep for each pool that it can lead to.
    """
    dealer = _Dealer(rules, chances)
    found: dict[Menu, Any] = {}
    for live, scores, dead_parts in _throws(rules, chances):
        dead = dealer.showing_any_of(dead_parts)
        for runs, live_weight in dealer.showing(live):
            offers = dealer.offers(live, runs, scores, every_keep)
            for dead_dice, dead_weight in dead.items():
                thrown = sum(runs) + dead_dice
                if thrown in dealer.number:
                    options = tuple(
                        (points, dealer.next_pool[left + dead_dice]) for points, left in offers
                    )
                    menu = dealer.number[thrown], options
                    chance = live_weight * dead_weight * dealer.orders[thrown]
                    found[menu] = found.get(menu, 0) + chance
    return {menu: found[menu] for menu in sorted(found, key=lambda menu: menu[0])}


def _throws(
    rules: Rules, chances: Chances
) -> Iterator[tuple[Throw, dict[Throw, int], list[Throw]]]:
    """For each number of dice: the live part of a throw, its keeps, and what the rest may show."""
    values = sorted({value for die in chances.values() for value in die})
    score = scorer(rules).scores
    for size in range(1, rules.dice + 1):
        groups: dict[Throw, tuple[dict[Throw, int], list[Throw]]] = {}
        for throw in combinations_with_replacement(values, size):
            scores = score(throw)
            in_a_keep = set().union(*scores)
            live = tuple(value for value in throw if value in in_a_keep)
            dead = tuple(value for value in throw if value not in in_a_keep)
            groups.setdefault(live, (scores, []))[1].append(dead)
        for live, (scores, dead_parts) in groups.items():
            yield live, {part: points // rules.unit for part, points in scores.items()}, dead_parts


class _Dealer:
    """Deals the values of a throw out among the kinds of dice.

    A handful's weight is its chance of showing them, divided by its `orders`, so that weights
    multiply when handfuls are put together.
    """

    def __init__(self, rules: Rules, chances: Chances) -> None:
        digit = {name: _DIGIT**place for place, name in enumerate(rules.kinds)}
        self._pools = {sum(digit[name] for name in pool): pool for pool in rules.pools}
        self._chances = chances
        self.number = {dice: rules.pools[pool] for dice, pool in self._pools.items()}
        self.next_pool = self.number | {0: len(rules.pools) - 1}  # hot dice
        self.orders = {
            dice: prod(map(factorial, Counter(pool).values())) for dice, pool in self._pools.items()
        }
        self._dice = rules.dice
        self.showing = cache(self._showing)
        self._all_show = cache(self._all_show_uncached)
        self._parts = cache(self._parts_uncached)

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
        return [
            ((*runs, dice), weight * more)
            for runs, weight in self.showing(throw[:-count])
            for dice, more in self._all_show(throw[-1], count).items()
            if sum(runs) + dice in self.number
        ]

    def showing_any_of(self, throws: list[Throw]) -> dict[int, Any]:
        """Each handful that can show one of `throws`, with its weight."""
        found: dict[int, Any] = {}
        for throw in throws:
            for runs, weight in self.showing(throw):
                found[sum(runs)] = found.get(sum(runs), 0) + weight
        return found

    def _parts_uncached(self, dice: int, fewer: int) -> list[int]:
        """What can be left of a handful after `fewer` dice are taken from it."""
        whole = Counter(self._pools[dice])
        size = whole.total() - fewer
        return [
            part
            for part, pool in self._pools.items()
            if len(pool) == size and Counter(pool) <= whole
        ]

    def offers(
        self, live: Throw, runs: tuple[int, ...], scores: dict[Throw, int], every_keep: bool
    ) -> list[tuple[int, int]]:
        """Each keep's points and the live dice that it leaves, in the order of a menu."""
        values = [value for value, _ in groupby(live)]
        found: set[tuple[int, int]] = set()
        for part, points in scores.items():
            ways = [self._parts(dice, part.count(v)) for v, dice in zip(values, runs, strict=True)]
            found.update((points, sum(left)) for left in product(*ways))
        ranked = sorted(found, key=lambda offer: (-offer[0], -self.number[offer[1]]))
        if every_keep:
            return ranked
        most = {left: points for points, left in reversed(ranked)}
        return [(points, left) for points, left in ranked if most[left] == points]
