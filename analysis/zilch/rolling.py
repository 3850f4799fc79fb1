"""Rolling many handfuls of dice at once.

A handful is held as one integer whose digits count each face of each kind of die. Adding two such
codes pools their dice, so several dice can be rolled with one random number and one look-up.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np

from analysis.core.distribution import tally
from analysis.core.estimate import Integers, Sample, Seed, sample
from analysis.zilch.dice import Pool
from analysis.zilch.rolls import Roll, shown
from analysis.zilch.rules import Rules
from analysis.zilch.scoring import counts_as, scorer

_LARGEST_TABLE = 70_000


class Cup:
    """Rolls any pool of one set of dice, and reads the codes that come out."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._places: dict[str, tuple[int, ...]] = {}  # what each face of a kind adds to a code
        place = 1
        for name, count in Counter(rules.pool(rules.dice)).items():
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


@lru_cache(maxsize=8)
def _best_by_code(rules: Rules) -> Callable[[int], int]:
    cup, score = Cup(rules), scorer(rules)

    @cache
    def best(code: int) -> int:
        return score.best(tuple(sorted(counts_as(rules, cup.read(code)))))

    return best


def simulate_throws(rules: Rules, dice: int | Iterable[str], times: int, seed: Seed) -> Sample:
    """Throw `dice` (a number of dice, or their names) `times` times, and tally the best scores."""
    cup, pool = Cup(rules), rules.pool(dice)
    rng, best = np.random.default_rng(seed), _best_by_code(rules)
    codes = sample(lambda size: cup.roll(pool, size, rng), times, long=times > 30_000_000)
    return Sample(tally((best(code), count) for code, count in codes.counts.items()))
