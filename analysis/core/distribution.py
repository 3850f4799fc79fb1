"""Exact distributions, each a plain mapping from outcome to chance, and the throws of dice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")
Chance = TypeVar("Chance", Fraction, float)

Exact = dict[int, Fraction]


def tally(weighted: Iterable[tuple[Outcome, Any]]) -> dict[Outcome, Any]:
    """Add up the weight of each outcome, dropping those that have none."""
    totals: dict[Outcome, Any] = {}
    for outcome, weight in weighted:
        if weight:
            totals[outcome] = totals.get(outcome, 0) + weight
    return totals


def normalised(weighted: Iterable[tuple[int, int | Fraction]]) -> Exact:
    """The exact distribution in proportion to these weights, in rising order of outcome."""
    weights = tally(weighted)
    total = sum(weights.values())
    return {outcome: Fraction(weights[outcome], total) for outcome in sorted(weights)}


def mean(distribution: Mapping[int, Chance]) -> Chance:
    total: Any = sum(outcome * chance for outcome, chance in distribution.items())
    return total


def total_variation(first: Mapping[int, Fraction], second: Mapping[int, Fraction]) -> Fraction:
    """The most by which two distributions disagree on the chance of any event."""
    none = Fraction(0)
    return sum((abs(first.get(x, none) - second.get(x, none)) for x in {*first, *second}), none) / 2


Throw = tuple[int, ...]
"""Faces in rising order, numbered from 1."""


def orderings(dice: Throw) -> int:
    return factorial(len(dice)) // prod(map(factorial, Counter(dice).values()))


def throws(dice: int, weights: Sequence[int]) -> Iterator[tuple[Throw, int]]:
    """Every distinct throw, with the number of ways it falls out of sum(weights) ** dice."""
    for throw in combinations_with_replacement(range(1, len(weights) + 1), dice):
        yield throw, orderings(throw) * prod([weights[face - 1] for face in throw])


def one_fewer(throw: Throw) -> list[Throw]:
    """The distinct ways to take one die away."""
    return [throw[:at] + throw[at + 1 :] for at in map(throw.index, dict.fromkeys(throw))]
