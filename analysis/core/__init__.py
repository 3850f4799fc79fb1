"""What every game needs: exact distributions, estimates and checked input."""

from analysis.core.distribution import mean, total_variation
from analysis.core.errors import InputError
from analysis.core.estimate import Estimate
from analysis.core.values import Checked

__all__ = ["Checked", "Estimate", "InputError", "mean", "total_variation"]
