"""Throws of several dice, counted exactly."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import factorial, prod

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
