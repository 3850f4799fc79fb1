"""Rolling many handfuls of dice at once.

A handful is held as one integer whose digits, in base dice + 1, count each face. Adding two such
codes pools their dice, so several fair dice can be rolled with one random number and one look-up.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from analysis.core.dice import Throw
from analysis.core.distribution import tally
from analysis.core.estimate import Integers, Sample, Seed, sample
from analysis.zilch.rules import Rules
from analysis.zilch.scoring import check_dice, scorer

_LARGEST_TABLE = 70_000


def roll(rules: Rules, dice: int, times: int, rng: np.random.Generator) -> Integers:
    """The codes of `times` throws of `dice` dice."""
    places, weights = _places(rules), rules.whole_weights
    codes = np.zeros(times, dtype=np.int64)
    if sum(weights) > _LARGEST_TABLE:
        chances = np.array(rules.weights) / sum(rules.weights)
        return sum((rng.choice(places, times, p=chances) for _ in range(dice)), codes)
    while dice:
        together = max(n for n in range(1, dice + 1) if sum(weights) ** n <= _LARGEST_TABLE)
        table = _ordered_throws(places, tuple(weights), together)
        codes += table[rng.integers(len(table), size=times)]
        dice -= together
    return codes


def faces_of(rules: Rules, code: int) -> Throw:
    counts = [code // place % (rules.dice + 1) for place in _places(rules)]
    return tuple(face for face, count in enumerate(counts, start=1) for _ in range(count))


def code_of(rules: Rules, throw: Throw) -> int:
    return sum((rules.dice + 1) ** (face - 1) for face in throw)


def _places(rules: Rules) -> tuple[int, ...]:
    return tuple((rules.dice + 1) ** face for face in range(rules.sides))


@lru_cache(maxsize=32)
def _ordered_throws(places: tuple[int, ...], weights: tuple[int, ...], dice: int) -> Integers:
    """One code for each equally likely way that the dice can fall."""
    table = die = np.repeat(places, weights)
    for _ in range(dice - 1):
        table = np.add.outer(table, die).ravel()
    return table


@lru_cache(maxsize=8)
def _best_by_code(rules: Rules) -> Callable[[int], int]:
    best = scorer(rules).best
    return lru_cache(maxsize=None)(lambda code: best(faces_of(rules, code)))


def simulate_throws(rules: Rules, dice: int, times: int, seed: Seed) -> Sample:
    """Throw `dice` dice `times` times and tally each throw's best score."""
    check_dice(rules, dice)
    rng, best = np.random.default_rng(seed), _best_by_code(rules)
    codes = sample(lambda size: roll(rules, dice, size, rng), times)
    return Sample(tally((best(code), count) for code, count in codes.counts.items()))
