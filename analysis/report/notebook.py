"""A notebook's results: putting them in words, and recording them.

A notebook writes no files. Results and figures ride in the metadata of its outputs, under
METADATA_KEY, and the runner unpacks them once the whole run has succeeded.
"""

import numbers
from collections.abc import Callable, Mapping
from typing import Any

from IPython.display import display

from analysis.core.chance import Z_95, Estimate, Sample
from analysis.report.settings_cell import kernel
from analysis.report.words import count, plain, table

METADATA_KEY = "tabletop_odds"


def label(name: str, own: Mapping[str, str] | None = None) -> str:
    """What a result is called. A name that a reader has added is spelt out as it stands."""
    if known := (own or {}).get(name):
        return known
    if name.startswith("p_"):
        return f"Chance of {spelt_out(name.removeprefix('p_'))}"
    return spelt_out(name).capitalize()


def spelt_out(name: str) -> str:
    return name.replace("_", " ").strip()


def is_chance(name: str) -> bool:
    """Whether a result is a share from 0 to 1, and so reads best as a percentage."""
    return name.startswith("p_") or not {"share", "shares"}.isdisjoint(name.split("_")[1:])


def spell(value: Any, number: Callable[[Any], str] = str, nothing: str = "none") -> str:
    """A result or setting in words. `number` writes its numbers, and `nothing` stands for None."""

    def part(item: Any) -> str:
        text = spell(item, number, nothing)
        return (
            f"({text})"
            if item and isinstance(item, list | tuple | dict) and len(value) > 1
            else text
        )

    if isinstance(value, dict):
        return ", ".join(f"{key}: {part(item)}" for key, item in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(part, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return number(value)
    return nothing if value is None else str(value)


def reading(name: str, value: Any, digits: int | None = None) -> str:
    """A result, as `results.json` holds it, to four decimals or to so many significant digits."""

    def number(value: float) -> str:
        if is_chance(name):
            return f"{_rounded(100 * value, digits)}%"
        return str(value) if isinstance(value, int) else _rounded(value, digits)

    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return count(len(value), "entry", "entries")
    return spell(value, number, "never" if name.endswith("bank_at") else "none")


def _rounded(value: float, digits: int | None) -> str:
    if digits is None and (value == 0 or 1e-4 <= abs(value) < 1e12):
        return f"{value + 0.0:.4f}"  # adding 0.0 mends a negative zero
    rounded = float(f"{value:.{digits or 4}g}") + 0.0
    return f"{rounded:.12g}"


def _as_json(value: Any) -> Any:
    if isinstance(value, Estimate):
        return _as_json(value.value)
    if isinstance(value, Sample):
        return _as_json(value.mean)
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if value is None or isinstance(value, bool | str):
        return value
    return int(value) if isinstance(value, numbers.Integral) else float(f"{float(value):.12g}")


def _sampling(value: Any) -> Any:
    """How precise a simulated result is, in the result's own shape; None if it is exact."""
    if isinstance(value, Estimate):
        return {"trials": int(value.trials)}
    if isinstance(value, Sample):
        return {"trials": int(value.trials), "standard_error": _as_json(value.margin / Z_95)}
    if isinstance(value, Mapping):
        parts = {str(key): _sampling(item) for key, item in value.items()}
        return parts if any(parts.values()) else None
    if isinstance(value, list | tuple):
        items = [_sampling(item) for item in value]
        return items if any(items) else None
    return None


def record(**results: Any) -> None:
    """Name the results that `odds run` saves and `odds sweep` collects, and show them.

    An Estimate is saved as its share and a Sample as its mean, each with its precision.
    """
    kernel.before_answer()
    stored = {"results": _as_json(results)}
    if simulated := {name: how for name, value in results.items() if (how := _sampling(value))}:
        stored["simulated"] = simulated
    rows = [
        (plain(label(name, kernel.model.labels)), plain(reading(name, value)), f"`{name}`")
        for name, value in stored["results"].items()
    ]
    text = table({"Result": ":--", "Value": ":--", "Saved as": ":--"}, rows)
    display({"text/markdown": text}, metadata={METADATA_KEY: stored}, raw=True)
