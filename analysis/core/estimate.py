"""Monte Carlo estimates: their 95% intervals, and whether an exact value is in keeping with them.

Intervals are for showing. Agreement is judged at 4.5 standard errors, in Chernoff's form, which
stays valid for a handful of trials or a rare event; a true value fails under once in 10,000.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

Z_95 = 1.959963984540054
MOST_SURPRISE = 4.5**2 / 2

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Seed = int | np.random.Generator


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
        share, pull = self.value, Z_95**2 / self.trials
        centre = (share + pull / 2) / (1 + pull)
        half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))

    def agrees_with(self, exact: SupportsFloat) -> bool:
        pairs = [(self.value, float(exact)), (1 - self.value, 1 - float(exact))]
        surprise = sum(seen * math.log(seen / max(due, 1e-300)) for seen, due in pairs if seen > 0)
        return self.trials * surprise <= MOST_SURPRISE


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

    def share(self, event: Callable[[int], bool]) -> Estimate:
        hits = sum(count for outcome, count in self.counts.items() if event(outcome))
        return Estimate(hits, self.trials)

    def share_of(self, outcome: int) -> Estimate:
        return Estimate(self.counts.get(outcome, 0), self.trials)

    def agrees_with(self, exact: Mapping[int, SupportsFloat]) -> bool:
        """Whether the mean, and the mass below each quartile, fit an exact distribution."""
        outcomes = np.array(sorted(exact))
        chances = np.array([float(exact[outcome]) for outcome in outcomes])
        below = np.cumsum(chances)
        quartiles = np.searchsorted(below, [0.25, 0.5, 0.75])
        return self._mean_fits(outcomes, chances) and all(
            self.share(int(outcomes[at]).__ge__).agrees_with(below[at]) for at in quartiles
        )

    def _mean_fits(self, outcomes: Integers, chances: Floats) -> bool:
        gaps = (outcomes - self.mean) / max(1, int(np.ptp(outcomes)))
        tilts = np.geomspace(1e-6, 600, 400) * (-1 if gaps @ chances > 0 else 1)
        with np.errstate(over="ignore", invalid="ignore"):
            bound = min(float(np.exp(tilt * gaps) @ chances) for tilt in tilts)
        return bound > 0 and -self.trials * math.log(bound / chances.sum()) <= MOST_SURPRISE


def batches(trials: int, size: int) -> Iterator[int]:
    """Split `trials` into batches, so that memory does not grow with the number of trials."""
    return (min(size, trials - done) for done in range(0, trials, size))


def sample(play: Callable[[int], Integers], trials: int, batch: int = 100_000) -> Sample:
    """Tally `trials` outcomes from `play`, which returns as many as it is asked for."""
    counts: Counter[int] = Counter()
    for size in batches(trials, batch):
        outcomes, times = np.unique(play(size), return_counts=True)
        counts.update(dict(zip(outcomes.tolist(), times.tolist(), strict=True)))
    return Sample(dict(sorted(counts.items())))
