"""A distribution is a plain mapping from outcome to chance, exact or not."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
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
