"""What every game needs: exact distributions, estimates and checked input."""

from analysis.core.chance import Estimate, Sample, batches, mean, normalised, tally, throws
from analysis.core.errors import InputError
from analysis.core.values import Checked

__all__ = [
    "Checked",
    "Estimate",
    "InputError",
    "Sample",
    "batches",
    "mean",
    "normalised",
    "tally",
    "throws",
]
