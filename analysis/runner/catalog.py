"""The notebooks, their parameters, and checking values for them without starting a kernel."""

import ast
import json
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, quoted, suggest
from analysis.core.files import BUNDLED, read_document
from analysis.core.tables import column_key
from analysis.core.values import Checked, read_yaml
from analysis.report.notebook import METADATA_KEY, assignments
from analysis.report.settings_cell import read_cell, unknown_parameter


@cache
def entries() -> dict[str, dict[str, Any]]:
    """What each bundled notebook says of itself in its metadata, by name, in reading order.

    `notebook` is its name, by which a renamed copy finds it too; `parameters` names the class that
    checks its parameters; `group` and `place` say where it is listed.
    """
    paths = (BUNDLED / "notebooks").glob("*.ipynb")
    found = {
        path.stem: json.loads(path.read_bytes())["metadata"].get(METADATA_KEY) for path in paths
    }
    ours = [entry for name, entry in found.items() if entry and entry["notebook"] == name]
    return {entry["notebook"]: entry for entry in sorted(ours, key=lambda entry: entry["place"])}


@dataclass(frozen=True)
class Parameter:
    default: Any
    kind: str  # as annotated
    meaning: str


@dataclass(frozen=True)
class Notebook:
    name: str
    document: dict[str, Any]  # the notebook's JSON, with no outputs and no injected cell

    @property
    def model(self) -> type[Checked]:
        entry = entries()[self.document["metadata"][METADATA_KEY]["notebook"]]
        return pkgutil.resolve_name(entry["parameters"])

    @property
    def title(self) -> str:
        lines = (line for cell in self.document["cells"] for line in cell["source"].splitlines())
        return next((line[2:] for line in lines if line.startswith("# ")), self.name)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """What the parameters cell declares."""
        cells = self.document["cells"]
        source = next((cell["source"] for cell in cells if "parameters" in _tags(cell)), "")
        found = {}
        try:
            for name, node in assignments(source).items():
                last_line = source.splitlines()[(node.end_lineno or 1) - 1].encode()
                found[name] = Parameter(
                    ast.literal_eval(node.value) if node.value else None,
                    ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else "",
                    last_line[node.end_col_offset :].decode().strip(" #"),
                )
        except (SyntaxError, ValueError) as error:
            where = f"line {error.lineno}" if isinstance(error, SyntaxError) else name
            raise InputError(
                f"{self.name}: in the parameters cell, {where} must be set to a plain value, "
                "such as 1000 or [6, 5, 4]."
            ) from None
        read_cell(source, self.model)
        return found

    def named(self, key: str) -> str | None:
        """The parameter that `key` spells, whatever its case and spacing."""
        return next((name for name in self.parameters if column_key(name) == column_key(key)), None)

    def resolve(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter's value, checked, with `given` in place of the defaults."""
        values = {name: parameter.default for name, parameter in self.parameters.items()}
        for name, value in given.items():
            if name not in values:
                raise unknown_parameter(name, values)
            values[name] = (
                value if name in self.model.model_fields else _own_value(value, values[name])
            )
        known = {name: value for name, value in values.items() if name in self.model.model_fields}
        return values | self.model(**known).model_dump(mode="json")


def _own_value(value: Any, default: Any) -> Any:
    """For a parameter that the user added to a copy: a Python literal if it spells one."""
    if not isinstance(value, str) or isinstance(default, str):
        return value
    try:
        return ast.literal_eval(value)
    except (SyntaxError, ValueError):
        return value


def _tags(cell: Mapping[str, Any]) -> list[str]:
    return cell.get("metadata", {}).get("tags", [])


def notebook_path(name: str) -> Path:
    """A bundled notebook by name, or the user's copy of one by its path."""
    if name in entries():
        return BUNDLED / "notebooks" / f"{name}.ipynb"
    if name.endswith(".ipynb"):
        return Path(name).expanduser()
    raise InputError(f"There is no notebook {quoted(name)}. {suggest(name, entries())}")


def load(name: str) -> Notebook:
    path = notebook_path(name)
    try:
        document = json.loads(path.read_text(encoding="utf-8-sig"))
        entries()[document["metadata"][METADATA_KEY]["notebook"]]
        document["cells"] = [c for c in document["cells"] if "injected-parameters" not in _tags(c)]
        for cell in document["cells"]:
            cell["source"] = "".join(cell["source"])
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is not one of these notebooks. Start from `odds copy`.") from None
    return Notebook(path.stem, document)


def read_parameter_file(path: Path) -> dict[str, Any]:
    if path.suffix.lower() == ".toml":
        raise InputError(f"-f takes YAML. Give a rules file as -p rules {path}.")
    text = read_document(path)
    try:
        values = read_yaml(text) or {}
    except ValueError as error:
        raise InputError(f"{path.name} is not valid YAML: {error}.") from None
    if not isinstance(values, dict):
        raise InputError(f"{path.name} must hold lines like `simulations: 1000`.")
    if len({column_key(key) for key in values}) < len(values):
        raise InputError(f"{path.name} gives a parameter twice, in different spellings.")
    return values
