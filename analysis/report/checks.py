"""Asserting that two routes to a result agree, and saying what disagreed if they do not."""

import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import Any

from analysis.core.chance import Estimate, Sample, mean


class Disagreement(AssertionError):
    """Two routes to one result gave different values."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [f"Disagreement: {self}"]


def assert_agree(what: str, *, tolerance: float = 1e-9, **routes: Any) -> None:
    """Assert that every later route gives what the first, exact one gives for `what`.

    Fractions must be equal, and floats within `tolerance`. An Estimate of a chance, or a Sample of
    a distribution, must be within 4.5 standard errors. Lists and maps are compared item by item.
    """
    if len(routes) < 2:
        raise TypeError("assert_agree needs two routes, as in formula=…, simulation=….")
    (first, expected), *others = routes.items()
    for other, found in others:
        for place, one, two in _differences(expected, found, tolerance, ""):
            raise Disagreement(
                f"{what}{place}: {first.replace('_', ' ')} gives {one}, "
                f"but {other.replace('_', ' ')} gives {two}."
            )


def beside(exact: Any, hits: Any, trials: Any) -> Any:
    """A DataFrame of exact chances beside their simulated shares, once they are seen to agree.

    `exact` and `hits` are maps or Series, and `trials` is one too, or a number for every row.
    The columns are `exact`, `simulated`, and the `low` and `high` ends of a 95% interval.
    """
    import pandas as pd  # late, so that the `odds` command starts without it

    table = pd.DataFrame({"exact": pd.Series(exact, dtype=float)})
    shares = {}
    for row, chance in table.exact.items():
        if tries := trials if isinstance(trials, int) else trials[row]:
            share = Estimate(hits.get(row, 0), tries)
            assert_agree(f"At {row}", the_exact_route=chance, the_simulation=share)
            shares[row] = [share.value, *share.interval]
    return table.join(pd.DataFrame(shares, ["simulated", "low", "high"], dtype=float).T)


def _differences(
    expected: Any, found: Any, tolerance: float, place: str
) -> Iterator[tuple[str, str, str]]:
    """Each place where the two differ, with both values in words."""
    if isinstance(found, Sample):
        if not found.agrees_with(expected):
            yield place, f"a distribution with mean {_spelt(mean(expected))}", str(found)
    elif _is_many(expected) and _is_many(found):
        ones, twos = _items(expected), _items(found)
        for key in ones | twos:
            where = f"{place}, at {key}"
            yield from _differences(ones.get(key), twos.get(key), tolerance, where)
    elif not _same(expected, found, tolerance):
        yield place, _spelt(expected), _spelt(found)


def _is_many(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str)


def _items(values: Any) -> dict[Any, Any]:
    if hasattr(values, "items"):  # a map, or a pandas Series
        return dict(values.items())
    return {f"item {number}": value for number, value in enumerate(values, start=1)}


def _same(expected: Any, found: Any, tolerance: float) -> bool:
    if expected is None or found is None:
        return expected is found
    if isinstance(found, Estimate):
        return found.agrees_with(expected)
    if isinstance(expected, float) or isinstance(found, float):
        return math.isclose(expected, found, rel_tol=tolerance, abs_tol=tolerance)
    return bool(expected == found)


def _spelt(value: Any) -> str:
    if isinstance(value, Estimate):
        return f"{value.value:.6g} in {value.trials:,} trials"
    if isinstance(value, float | Fraction):
        return f"{float(value):.12g}"
    return "nothing" if value is None else str(value)
