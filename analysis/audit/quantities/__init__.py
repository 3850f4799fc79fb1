"""The quantities that claims can name, each at its article's own rules.

The claims in data/claims/NAME.toml name functions of the module NAME here, which is imported only
when that article is checked. `cut_short` and `rest_of` are slips that any article may name.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from importlib import import_module
from typing import Any

from analysis.audit.verdict import Printed
from analysis.core.errors import InputError, quoted


def compute(articles: Iterable[str], quantity: str, at: dict[str, Any]) -> Fraction:
    """The value of a quantity of one of `articles`, for the parameters in `at`."""
    if quantity == "cut_short":
        return _cut_short(articles, **at)
    if quantity == "rest_of":
        return 1 - sum((Printed.read(text).value for text in at["printed"]), Fraction(0))
    return Fraction(_function(articles, quantity)(**at))


def _cut_short(articles: Iterable[str], quantity: str, places: int, **at: Any) -> Fraction:
    scale = 10**places
    return Fraction(math.floor(compute(articles, quantity, at) * scale), scale)


def _function(articles: Iterable[str], quantity: str) -> Callable[..., Any]:
    for name in articles:
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, quantity):
            function: Callable[..., Any] = getattr(module, quantity)
            return function
    raise InputError(f"{quoted(quantity)} is not a quantity in {__name__}.")
