"""What differs between two saved runs, and what cannot be told."""

import difflib
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import to_jsonable_python

from analysis.core.chance import MOST_SURPRISE, surprise
from analysis.core.errors import InputError
from analysis.core.files import read_document
from analysis.report.notebook import is_chance, reading
from analysis.report.words import count, listing
from odds import published
from odds.outputs import SavedRun
from studies.shared.refusals import first_few

_MOST_LINES = 20  # shown for one input file or one result


@dataclass
class Differences:
    """Lines under headings. Only the notes leave two runs the same."""

    parameters: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.parameters or self.inputs or self.results)

    def __str__(self) -> str:
        text = ""
        for heading, lines in vars(self).items():
            if lines:
                text += f"{heading.capitalize()}\n" + "".join(f"  {line}\n" for line in lines)
        return text


def _first_lines(lines: list[str]) -> list[str]:
    return first_few(lines, _MOST_LINES, "\n").splitlines()


def compare_parameters(one: SavedRun, other: SavedRun, found: Differences) -> None:
    def shown(run: SavedRun, name: str) -> str:
        value = json.dumps(run.parameters.get(name), ensure_ascii=False)
        return value if name in run.parameters else "(no such parameter)"

    for name in one.parameters | other.parameters:
        line = f"{name}: {shown(one, name)} -> {shown(other, name)}"
        if name in one.parameters and name in other.parameters:
            if one.parameters[name] == other.parameters[name]:
                continue
            if _same_input(one, other, name):
                found.notes.append(f"{line}, but the contents are the same.")
                continue
        elif _is_as_if_absent(one if name in one.parameters else other, name):
            found.notes.append(
                f"Only one run has the parameter {name}, and left it at its default."
            )
            continue
        found.parameters.append(line)


def _same_input(one: SavedRun, other: SavedRun, name: str) -> bool:
    both = name in one.inputs and name in other.inputs
    return both and one.inputs[name].sha256 == other.inputs[name].sha256


def _is_as_if_absent(run: SavedRun, name: str) -> bool:
    """Whether a parameter has the value that a notebook without it is given."""
    try:
        setting = run.load_notebook().model.model_fields.get(name)
    except InputError:
        return False
    if setting is None or setting.is_required():
        return False
    default: Any = to_jsonable_python(setting.get_default(call_default_factory=True))
    return run.parameters[name] == default


def compare_inputs(one: SavedRun, other: SavedRun, found: Differences) -> None:
    for name in one.inputs:
        if name in other.inputs and not _same_input(one, other, name):
            found.inputs.append(f"{name}: {one.kept(name)} -> {other.kept(name)}")
            found.inputs += [f"  {line}" for line in _changed_lines(one, other, name)]


def _changed_lines(one: SavedRun, other: SavedRun, name: str) -> list[str]:
    try:
        first, second = (read_document(run.kept(name)).splitlines() for run in (one, other))
    except InputError:
        return ["(the digests differ, but a copy is missing or is not text)"]
    _, _, *lines = [*difflib.unified_diff(first, second, lineterm="", n=0), "@@", "@@"]
    changed = [f"{line[0]} {line[1:]}" for line in lines if not line.startswith("@@")]
    return _first_lines(changed) or ["(the digests differ, though the copies read alike)"]


def compare_results(
    one: SavedRun, other: SavedRun, found: Differences, *, older: SavedRun | None
) -> None:
    """A result that only one has is a difference, unless the `older` lacks it."""
    for name in one.results | other.results:
        if name in one.results and name in other.results:
            places = gaps(name, one, other)
            found.results += _first_lines([gap.words for gap in places if not gap.by_chance])
            if places and all(gap.by_chance for gap in places):
                found.notes.append(
                    f"{one.label(name)} ({name}) differs only within sampling error."
                )
            continue
        has, lacks = (one, other) if name in one.results else (other, one)
        line = f"{one.label(name)} ({name}) is only in {has.folder}."
        (found.notes if lacks is older else found.results).append(line)


def compare_versions(one: SavedRun, other: SavedRun, found: Differences) -> None:
    found.notes += dict.fromkeys(run.gaps for run in (one, other) if run.gaps)
    changed = [
        f"{name} {version} -> {other.versions[name]}"
        for name, version in one.versions.items()
        if other.versions.get(name, version) != version
    ]
    if changed:
        found.notes.append(f"Other versions: {listing(changed)}.")


def compare_code(one: SavedRun, other: SavedRun, found: Differences) -> None:
    try:
        first, second = _code(one), _code(other)
    except InputError:
        found.notes.append("A run's notebook cannot be read, so their code was not compared.")
        return
    if unlike := max(len(first - second), len(second - first)):
        found.notes.append(f"The notebooks' code differs in {count(unlike, 'cell')}.")


def _code(run: SavedRun) -> set[str]:
    cells = [cell for cell in run.load_notebook().document["cells"] if cell["cell_type"] == "code"]
    return {cell["source"] for cell in cells if "parameters" not in published.tags(cell)}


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
    for place, first, second in unequal(_result(one, name), _result(other, name), name):
        shown = _told_apart(name, first.value, second.value)
        found.append(Gap(f"{one.label(name)} ({place}): {shown}", _within_chance(first, second)))
    return found


def _result(run: SavedRun, name: str) -> Value:
    value, sampling = run.results[name], run.simulated.get(name)
    if sampling is None and is_chance(name) and "simulated" in name:  # recorded as plain numbers
        trials = {"trials": run.parameters.get("simulations", 0)}
        sampling = [trials] * len(value) if isinstance(value, list) else trials
    return Value(value, sampling)


def unequal(
    one: Value, other: Value, place: str, absolute: float = ABSOLUTE
) -> Iterator[tuple[str, Value, Value]]:
    """Each place within two values at which they differ."""
    first, second = one.value, other.value
    if isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for at in range(len(first)):
            yield from unequal(one.part(at), other.part(at), f"{place}, item {at + 1}", absolute)
    elif isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from unequal(one.part(key), other.part(key), f"{place}, {key}", absolute)
    elif not _same(first, second, absolute):
        yield place, one, other


def _same(first: Any, second: Any, absolute: float) -> bool:
    if not (_is_number(first) and _is_number(second)) or float not in (type(first), type(second)):
        return first == second
    both_undefined = math.isnan(first) and math.isnan(second)
    return both_undefined or math.isclose(first, second, rel_tol=RELATIVE, abs_tol=absolute)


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
    unlikely = sum(
        side.trials * (surprise(side.value, pooled) + surprise(1 - side.value, 1 - pooled))
        for side in (one, other)
    )
    return unlikely <= MOST_SURPRISE


def _told_apart(name: str, first: Any, second: Any) -> str:
    """Both values, with digits enough to show the difference."""
    digits = 6 if reading(name, first, 6) != reading(name, second, 6) else 12
    return f"{reading(name, first, digits)} -> {reading(name, second, digits)}"
