"""The two ends of a notebook: checking its parameters, and recording its results.

A notebook writes no files. Results and figures ride in the metadata of its outputs, under
METADATA_KEY, and the runner unpacks them once the whole run has succeeded.
"""

import numbers
from collections.abc import Mapping
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import display

from analysis.core.estimate import Z_95, Estimate, Sample
from analysis.core.values import Checked
from analysis.report.result_words import label, reading
from analysis.report.settings_cell import INJECTED, assignments, names_set, unread
from analysis.report.words import plain

__all__ = ["INJECTED", "METADATA_KEY", "assignments", "check_parameters", "record"]

METADATA_KEY = "tabletop_odds"

Parameters = TypeVar("Parameters", bound=Checked)

# What `check_parameters` learns for `record`, of the notebook that this kernel runs.
_labels: dict[str, str] = {}
_own_names: list[str] = []


def _namespace() -> dict[str, Any]:
    return shell.user_ns if (shell := get_ipython()) else {}


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        display({"text/markdown": f"**Note:** {plain(warning)}"}, raw=True)


def check_parameters(model: type[Parameters]) -> Parameters:
    """The notebook's parameters as one checked, frozen object.

    papermill only warns about a misspelt name, so this reads the cells that set the parameters.
    """
    if not (namespace := _namespace()):
        raise RuntimeError("check_parameters reads a notebook's cells, so it needs a kernel.")
    declared, injected = names_set(namespace.get("In", [])[:-1], model)
    names = {*declared, *injected} & set(model.model_fields) or model.model_fields
    checked = model(**{name: namespace[name] for name in names if name in namespace})
    _labels.update(model.labels)
    _own_names[:] = sorted(set(declared) - set(names))
    if any(getattr(checked, name) is not None for name in model.retired):
        _warn(getattr(checked, "warnings", []))
    for name, read in checked:
        if type(read) is int and 0 < read < 1000:
            from_papermill = name in injected and type(namespace[name]) is float
            if from_papermill or declared.get(name) == f"{read}.000":
                _warn([f"{name} is taken to be {read}. If you meant {read},000, write {read}000."])
    return checked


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
    _warn(unread(_own_names, _namespace().get("In", [])))
    stored = {"results": _as_json(results)}
    if simulated := {name: how for name, value in results.items() if (how := _sampling(value))}:
        stored["simulated"] = simulated
    rows = [
        f"| {plain(label(name, _labels))} | {plain(reading(name, value))} | `{name}` |"
        for name, value in stored["results"].items()
    ]
    text = "\n".join(["| Result | Value | Saved as |", "| :-- | :-- | :-- |", *rows])
    display({"text/markdown": text}, metadata={METADATA_KEY: stored}, raw=True)
