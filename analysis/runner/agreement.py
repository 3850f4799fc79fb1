"""Whether two runs' results agree: exact values to nine digits, simulated ones to within chance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from analysis.core.estimate import MOST_SURPRISE
from analysis.report.result_words import is_chance, label, reading
from analysis.runner.saved_run import SavedRun

# Results are stored to twelve digits, and a solver that iterates may differ in the last of them.
RELATIVE, ABSOLUTE = 1e-9, 1e-12


@dataclass(frozen=True)
class Value:
    """All or part of a result, with the trials behind it if it was simulated."""

    value: Any
    sampling: Any

    def part(self, key: Any) -> "Value":
        try:
            return Value(self.value[key], self.sampling[key])
        except (LookupError, TypeError):
            return Value(self.value[key], None)

    @property
    def trials(self) -> int:
        return self.sampling.get("trials", 0) if isinstance(self.sampling, dict) else 0


@dataclass(frozen=True)
class Gap:
    """One place at which two results are not the same."""

    words: str
    by_chance: bool  # both were simulated, and sampling error accounts for it


def gaps(name: str, one: SavedRun, other: SavedRun) -> list[Gap]:
    """Where two runs differ in a result that both have."""
    found = []
    for place, first, second in _unequal(_result(one, name), _result(other, name), name):
        shown = _told_apart(name, first.value, second.value)
        found.append(Gap(f"{label(name)} ({place}): {shown}", _within_chance(first, second)))
    return found


def _result(run: SavedRun, name: str) -> Value:
    value, sampling = run.results[name], run.simulated.get(name)
    if sampling is None and is_chance(name) and "simulated" in name:  # recorded as plain numbers
        trials = {"trials": run.parameters.get("simulations", 0)}
        sampling = [trials] * len(value) if isinstance(value, list) else trials
    return Value(value, sampling)


def _unequal(one: Value, other: Value, place: str) -> Iterator[tuple[str, Value, Value]]:
    first, second = one.value, other.value
    if isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for at in range(len(first)):
            yield from _unequal(one.part(at), other.part(at), f"{place}, item {at + 1}")
    elif isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from _unequal(one.part(key), other.part(key), f"{place}, {key}")
    elif not _same(first, second):
        yield place, one, other


def _same(first: Any, second: Any) -> bool:
    if not (_is_number(first) and _is_number(second)) or float not in (type(first), type(second)):
        return first == second
    both_undefined = math.isnan(first) and math.isnan(second)
    return both_undefined or math.isclose(first, second, rel_tol=RELATIVE, abs_tol=ABSOLUTE)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _within_chance(one: Value, other: Value) -> bool:
    """Whether two simulations are within 4.5 standard errors of their difference."""
    if not all(side.trials and _is_number(side.value) for side in (one, other)):
        return False
    errors = [side.sampling.get("standard_error") for side in (one, other)]
    if None not in errors:  # two means
        return (one.value - other.value) ** 2 / 2 <= MOST_SURPRISE * math.hypot(*errors) ** 2
    if not (0 <= one.value <= 1 and 0 <= other.value <= 1):
        return False
    # Two shares. The likelihood ratio stays fair to a rare event, where a normal curve would not.
    pooled = (one.value * one.trials + other.value * other.trials) / (one.trials + other.trials)
    return _surprise(one, pooled) + _surprise(other, pooled) <= MOST_SURPRISE


def _surprise(share: Value, chance: float) -> float:
    outcomes = (share.value, chance), (1 - share.value, 1 - chance)
    return share.trials * sum(seen * math.log(seen / due) for seen, due in outcomes if seen > 0)


def _told_apart(name: str, first: Any, second: Any) -> str:
    """Both values, with digits enough to show the difference."""
    digits = 6 if reading(name, first) != reading(name, second) else 12
    return f"{reading(name, first, digits)} -> {reading(name, second, digits)}"
