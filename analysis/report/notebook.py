"""The two ends of a notebook: checking its parameters, and recording its results.

A notebook writes no files. Results and figures ride in the metadata of its outputs, under
METADATA_KEY, and the runner unpacks them once the whole run has succeeded.
"""

import ast
import numbers
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import display

from analysis.core.errors import InputError, closest, quoted, suggest
from analysis.core.values import Checked
from analysis.report.words import count, plain

METADATA_KEY = "tabletop_odds"
INJECTED = "# Parameters\n"  # how papermill starts the cell that it adds

Parameters = TypeVar("Parameters", bound=Checked)


def assignments(source: str) -> dict[str, ast.Assign | ast.AnnAssign]:
    """The plain names that a cell assigns."""
    found: dict[str, ast.Assign | ast.AnnAssign] = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found |= {target.id: node for target in targets if isinstance(target, ast.Name)}
    return found


def unknown_parameter(name: str, known: Iterable[str]) -> InputError:
    return InputError(f"{quoted(name)} is not a parameter. {suggest(name, known)}")


def check_declared(declared: Iterable[str], model: type[Checked]) -> None:
    """A parameters cell may add names of its own, but not near misses of the real ones."""
    for name in declared:
        if name not in model.model_fields and closest(name, model.model_fields, cutoff=0.75):
            raise unknown_parameter(name, model.model_fields)


def check_parameters(model: type[Parameters]) -> Parameters:
    """The notebook's parameters as one checked, frozen object.

    papermill only warns about a misspelt name, so this reads the cells that set the parameters.
    """
    namespace, fields = _namespace(), model.model_fields
    declared: Iterable[str] = ()
    injected: list[str] = []
    for source in reversed(namespace.get("In", [])[:-1]):
        try:
            names = assignments(source)
        except SyntaxError:
            continue
        if source.startswith(INJECTED):
            injected += names
        elif any(isinstance(names.get(field), ast.AnnAssign) for field in fields):
            declared = names
            break
    check_declared(declared, model)
    for name in injected:
        if name not in fields and name not in declared:
            raise unknown_parameter(name, fields)
    return model(**{name: namespace[name] for name in fields if name in namespace})


def _namespace() -> dict[str, Any]:
    shell = get_ipython()
    if shell is None:
        raise RuntimeError("check_parameters reads a notebook's cells, so it needs a kernel.")
    return shell.user_ns


def _as_json(value: Any, digits: int) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _as_json(item, digits) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item, digits) for item in value]
    if value is None or isinstance(value, bool | str):
        return value
    return (
        int(value) if isinstance(value, numbers.Integral) else float(f"{float(value):.{digits}g}")
    )


def record(**results: Any) -> None:
    """Name the results that `odds run` saves and `odds sweep` collects, and show them."""

    def shown(value: Any) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return count(len(value), "entry", "entries")
        if isinstance(value, list):
            return ", ".join(map(shown, value))
        return "null" if value is None else str(value)

    rows = [f"| `{name}` | {plain(shown(value))} |" for name, value in _as_json(results, 6).items()]
    stored = {"results": _as_json(results, 12)}
    text = "\n".join(["| Result | Value |", "| :-- | :-- |", *rows])
    display({"text/markdown": text}, metadata={METADATA_KEY: stored}, raw=True)
