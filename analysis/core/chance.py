"""Chances: exact distributions, each a map from outcome to chance, and simulated estimates.

Intervals are for showing. Agreement is judged at 4.5 standard errors, in Chernoff's form, which
stays valid for a handful of trials or a rare event; a true value fails under once in 10,000.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any, SupportsFloat, TypeVar

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

Z_95 = 1.959963984540054
MOST_SURPRISE = 4.5**2 / 2

Exact = dict[int, Fraction]
Throw = tuple[int, ...]  # faces in rising order, numbered from 1
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Seed = int | np.random.Generator
Item = TypeVar("Item")
Chance = TypeVar("Chance", Fraction, float)


def tally(weighted: Iterable[tuple[Item, Any]]) -> dict[Item, Any]:
    """Add up the weight of each outcome, dropping those that have none."""
    totals: dict[Item, Any] = {}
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


def orderings(dice: Throw) -> int:
    return math.factorial(len(dice)) // math.prod(map(math.factorial, Counter(dice).values()))


def throws(dice: int, weights: Sequence[int]) -> Iterator[tuple[Throw, int]]:
    """Every distinct throw, with the number of ways it falls out of sum(weights) ** dice."""
    for throw in combinations_with_replacement(range(1, len(weights) + 1), dice):
        yield throw, orderings(throw) * math.prod([weights[face - 1] for face in throw])


def one_fewer(throw: Throw) -> list[Throw]:
    """The distinct ways to take one die away."""
    return [throw[:at] + throw[at + 1 :] for at in map(throw.index, dict.fromkeys(throw))]


@dataclass(frozen=True)
class Estimate:
    """A share of `trials`. Successes may be fractions of a trial, as when a tie counts half."""

    successes: float
    trials: int

    @property
    def value(self) -> float:
        return self.successes / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        share = self.value
        pull = Z_95**2 / self.trials  # towards a half
        centre = (share + pull / 2) / (1 + pull)
        half_width = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        # Rounding must not leave the share outside its own interval, or the interval past 0 or 1.
        low = min(share, centre - half_width)
        high = max(share, centre + half_width)
        return max(0.0, low), min(1.0, high)

    def agrees_with(self, exact: SupportsFloat) -> bool:
        """Whether a true chance of `exact` could well have given this share."""
        chance = float(exact)
        each = surprise(self.value, chance) + surprise(1 - self.value, 1 - chance)
        return self.trials * each <= MOST_SURPRISE

    def __float__(self) -> float:
        return self.value

    def __sub__(self, other: SupportsFloat) -> float:
        return self.value - float(other)

    def __rsub__(self, other: SupportsFloat) -> float:
        return float(other) - self.value

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.value:.2%} ({low:.2%} to {high:.2%}) of {self.trials:,}"


def surprise(seen: float, due: float) -> float:
    """One outcome's term in the Kullback-Leibler divergence of what was seen from what was due."""
    if seen <= 0:
        return 0.0
    return seen * math.log(seen / max(due, 1e-300))


@dataclass(frozen=True)
class Sample:
    """How many times each whole-number outcome came up."""

    counts: Mapping[int, int]

    @property
    def trials(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        return sum(outcome * count for outcome, count in self.counts.items()) / self.trials

    @property
    def margin(self) -> float:
        """Half the width of the mean's 95% interval."""
        centre = self.mean
        squares = sum((outcome - centre) ** 2 * count for outcome, count in self.counts.items())
        return Z_95 * math.sqrt(squares) / self.trials

    def share_of(self, outcome: int) -> Estimate:
        return Estimate(self.counts.get(outcome, 0), self.trials)

    def agrees_with(self, exact: Mapping[int, SupportsFloat]) -> bool:
        """Whether the mean, and the mass up to each quartile, fit an exact distribution."""
        outcomes = np.array(sorted(exact))
        chances = np.array([float(exact[outcome]) for outcome in outcomes])
        up_to = np.cumsum(chances)
        for quartile in np.searchsorted(up_to, [0.25, 0.5, 0.75]):
            hits = sum(count for seen, count in self.counts.items() if seen <= outcomes[quartile])
            if not Estimate(hits, self.trials).agrees_with(up_to[quartile]):
                return False
        return self._mean_fits(outcomes, chances)

    def _mean_fits(self, outcomes: Integers, chances: Floats) -> bool:
        """Chernoff's bound on the chance of a mean this far out, at the best of many tilts."""
        spread = max(1, int(np.ptp(outcomes)))
        gaps = (outcomes - self.mean) / spread
        towards_our_mean = -1 if gaps @ chances > 0 else 1
        tilts = towards_our_mean * np.geomspace(1e-6, 600, 400)
        with np.errstate(over="ignore", invalid="ignore"):
            bound = min(float(np.exp(tilt * gaps) @ chances) for tilt in tilts)
        if not bound > 0:
            return False
        return self.trials * -math.log(bound / chances.sum()) <= MOST_SURPRISE

    def __repr__(self) -> str:
        return f"a mean of {self.mean:,.6g} ± {self.margin:,.2g} in {self.trials:,} trials"


def progress(items: Iterable[Item], what: str, *, long: bool, total: int = 0) -> Iterable[Item]:
    """`items`, with a bar if the work is `long`: about five seconds or more.

    Judge that by the size of the work, not by the clock, so that a notebook's output repeats.
    """
    return tqdm(items, desc=what, total=total or None, leave=False) if long else items


def batches(trials: int, size: int, *, long: bool = False) -> Iterable[int]:
    """Split `trials` into batches, so that memory does not grow; with a bar if they take `long`."""
    starts = range(0, trials, size)
    return (min(size, trials - done) for done in progress(starts, "Simulating", long=long))


def sample(
    play: Callable[[int], Integers], trials: int, batch: int = 100_000, *, long: bool = False
) -> Sample:
    """Tally `trials` outcomes from `play`, which returns as many as it is asked for."""
    counts: Counter[int] = Counter()
    for size in batches(trials, batch, long=long):
        outcomes, times = np.unique(play(size), return_counts=True)
        counts.update(dict(zip(outcomes.tolist(), times.tolist(), strict=True)))
    return Sample(dict(sorted(counts.items())))
