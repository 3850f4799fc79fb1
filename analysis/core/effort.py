"""Keeping long work bearable: a progress bar, and a cap on the time that simulations take."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

from analysis.core.values import Simulated

Item = TypeVar("Item")


def progress(items: Iterable[Item], what: str, *, long: bool, total: int = 0) -> Iterable[Item]:
    """`items`, with a bar if the work is `long`: about five seconds or more.

    Judge that by the size of the work, not by the clock, so that a notebook's output repeats.
    """
    return tqdm(items, desc=what, total=total or None, leave=False) if long else items


MAX_SECONDS = 180


class Capped(Simulated):
    """The parameters of a notebook that plays `trials`, which may be fewer than `simulations`."""

    @property
    def seconds_a_trial(self) -> float:
        """Judged by the size of the work, so that `trials` is the same on every machine."""
        raise NotImplementedError

    @property
    def trials(self) -> int:
        most = float(f"{MAX_SECONDS / self.seconds_a_trial:.2g}")  # a round number
        return min(self.simulations, int(most))

    @property
    def warnings(self) -> list[str]:
        """What to say beside the answer, in plain text."""
        if self.trials == self.simulations:
            return []
        return [
            f"To finish in a few minutes, simulations is cut from {self.simulations:,} to "
            f"{self.trials:,}. The exact results are the same."
        ]
