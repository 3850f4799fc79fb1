"""Rolling many handfuls of dice at once.

A handful is held as one integer whose digits count each face of each kind of die. Adding two such
codes pools their dice, so several dice can be rolled with one random number and one look-up.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from analysis.core.chance import Integers, Seed, Throw, sample, tally
from analysis.zilch.dice import Pool
from analysis.zilch.rolls import Roll, counts_as, shown
from analysis.zilch.rules import Rules

_LARGEST_TABLE = 70_000


class Cup:
    """Rolls any pool of `dice`, by default the whole set, and reads the codes that come out."""

    def __init__(self, rules: Rules, dice: Pool = ()) -> None:
        self._rules = rules
        self._places: dict[str, tuple[int, ...]] = {}  # what each face of a kind adds to a code
        place = 1
        for name, count in Counter(dice or rules.pool(rules.dice)).items():
            self._places[name] = tuple(place * (count + 1) ** face for face in range(rules.sides))
            place *= (count + 1) ** rules.sides

    def roll(self, pool: Pool, times: int, rng: np.random.Generator) -> Integers:
        """The codes of `times` throws of `pool`."""
        codes = np.zeros(times, dtype=np.int64)
        for name, count in Counter(pool).items():
            codes += _roll_alike(
                self._places[name], self._rules.kinds[name].weights, count, times, rng
            )
        return codes

    def read(self, code: int) -> Roll:
        """The roll that a code stands for."""
        found = []
        for name, places in reversed(self._places.items()):
            for face in range(len(places), 0, -1):
                count, code = divmod(code, places[face - 1])
                if count:
                    found += [shown(self._rules, face, name)] * count
        return tuple(sorted(found))


def _roll_alike(
    places: tuple[int, ...],
    weights: tuple[int, ...],
    dice: int,
    times: int,
    rng: np.random.Generator,
) -> Integers:
    codes = np.zeros(times, dtype=np.int64)
    if sum(weights) > _LARGEST_TABLE:
        chances = [weight / sum(weights) for weight in weights]
        return sum((rng.choice(places, times, p=chances) for _ in range(dice)), codes)
    while dice:
        together = max(n for n in range(1, dice + 1) if sum(weights) ** n <= _LARGEST_TABLE)
        table = _ordered_throws(places, weights, together)
        codes += table[rng.integers(len(table), size=times)]
        dice -= together
    return codes


@lru_cache(maxsize=64)
def _ordered_throws(places: tuple[int, ...], weights: tuple[int, ...], dice: int) -> Integers:
    """One code for each equally likely way that the dice can fall."""
    table = die = np.repeat(places, weights)
    for _ in range(dice - 1):
        table = np.add.outer(table, die).ravel()
    return table


@lru_cache(maxsize=16)
def _cup_and_reader(rules: Rules, pool: Pool) -> tuple[Cup, Callable[[int], Throw]]:
    cup = Cup(rules, pool)
    return cup, cache(lambda code: tuple(sorted(counts_as(rules, cup.read(code)))))


def roll(rules: Rules, dice: int, times: int, seed: Seed) -> Counter[Throw]:
    """Throw so many dice `times` times, and tally the throws. A wild is 0."""
    pool, rng = rules.any_pool(dice), np.random.default_rng(seed)
    cup, read = _cup_and_reader(rules, pool)
    codes = sample(lambda size: cup.roll(pool, size, rng), times, long=times > 30_000_000)
    return Counter(tally((read(code), count) for code, count in codes.counts.items()))
