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
from analysis.core.values import Checked, column_key, read_yaml
from analysis.report.notebook import METADATA_KEY
from analysis.report.settings_cell import Assignment, line_starts, read_cell, unknown_parameter
from odds import published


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


RETIRED = Parameter(None, "", "plays no part here")


@dataclass(frozen=True)
class Notebook:
    name: str
    document: dict[str, Any]  # the notebook's JSON, with no outputs and no injected cell
    notices: tuple[str, ...] = ()  # what to say of edits that were saved in a bundled notebook
    is_copy: bool = False  # the user's own file

    @property
    def original(self) -> str:
        """The bundled notebook that this is, or is a copy of."""
        return self.document["metadata"][METADATA_KEY]["notebook"]

    @property
    def model(self) -> type[Checked]:
        return pkgutil.resolve_name(entries()[self.original]["parameters"])

    @property
    def title(self) -> str:
        lines = (line for cell in self.document["cells"] for line in cell["source"].splitlines())
        return next((line[2:] for line in lines if line.startswith("# ")), self.name)

    @property
    def unexecuted(self) -> bytes:
        """As a file."""
        return (json.dumps(self.document, indent=1, ensure_ascii=False) + "\n").encode()

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """What the parameters cell declares, and then those that have been taken off it."""
        source = published.settings(self.document)
        earlier = line_starts(published.published_settings(self.document))
        declared = read_cell(source, self.model, earlier)
        shown = {name: _parameter(name, node, source) for name, node in declared.items()}
        return shown | {name: RETIRED for name in self.model.retired if name not in shown}

    def named(self, key: str) -> str | None:
        """The parameter that `key` spells, whatever its case and spacing."""
        return next((name for name in self.parameters if column_key(name) == column_key(key)), None)

    def checked(self, given: Mapping[str, Any]) -> Checked:
        """The parameters as the notebook will see them, with `given` in place of the defaults."""
        values = {name: parameter.default for name, parameter in self.parameters.items()}
        for name in given:
            if name not in values:
                raise unknown_parameter(name, values)
        values |= given
        return self.model(**{k: v for k, v in values.items() if k in self.model.model_fields})

    def resolve(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The checked value of every parameter that the notebook declares."""
        known = self.checked(given).model_dump(mode="json")
        values = {}
        for name, parameter in self.parameters.items():
            default = parameter.default
            values[name] = known.get(name, _own_value(given.get(name, default), default))
        return values

    def own_defaults(self) -> dict[str, Any]:
        """The defaults in which a copy departs from its original."""
        original = load(self.original).parameters
        return {
            name: parameter.default
            for name, parameter in self.parameters.items()
            if name in original and parameter.default != original[name].default
        }


def _parameter(name: str, node: Assignment, source: str) -> Parameter:
    try:
        default = ast.literal_eval(node.value or "None")
    except (ValueError, TypeError):
        raise InputError(
            f"In the parameters cell, {name} must be set to a plain value, "
            'such as 1000, True, "text" or [6, 5, 4].'
        ) from None
    kind = ast.unparse(node.annotation) if isinstance(node, ast.AnnAssign) else ""
    last_line = source.splitlines()[(node.end_lineno or 1) - 1].encode()
    return Parameter(default, kind, last_line[node.end_col_offset :].decode().strip(" #"))


def _own_value(value: Any, default: Any) -> Any:
    """For a parameter that the user added to a copy: a Python literal if it spells one."""
    if not isinstance(value, str) or isinstance(default, str):
        return value
    try:
        return ast.literal_eval(value)
    except (SyntaxError, ValueError):
        return value


def require_bundled(name: str) -> None:
    if name not in entries():
        raise InputError(f"There is no notebook {quoted(name)}. {suggest(name, entries())}")


def notebook_path(name: str) -> Path:
    """A bundled notebook by name, or the user's copy of one by its path."""
    if name.endswith(".ipynb"):
        return Path(name).expanduser()
    require_bundled(name)
    return BUNDLED / "notebooks" / f"{name}.ipynb"


def load(name: str) -> Notebook:
    """A path gives the notebook as it was saved. A bundled name sets any trial values aside."""
    path = notebook_path(name)
    document = _read(path)
    if name not in entries():
        return Notebook(path.stem, document, is_copy=True)
    notices = []
    if trial := published.trial_lines(document):
        notices.append(
            f"{path.name} was saved with {trial}. That is set aside, and the published defaults "
            f"are used. To use it as saved, give its path: {path}"
        )
    if published.has_other_edits(document):
        notices.append(
            f"{path} has been edited outside its parameters cell, and those edits count."
        )
    published.restore_settings(document)
    return Notebook(name, document, tuple(notices))


def _read(path: Path) -> dict[str, Any]:
    try:
        document = json.loads(path.read_text(encoding="utf-8-sig"))
        entries()[document["metadata"][METADATA_KEY]["notebook"]]
        cells = document["cells"]
        document["cells"] = [c for c in cells if "injected-parameters" not in published.tags(c)]
        for cell in document["cells"]:
            cell["source"] = "".join(cell["source"])
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is not one of these notebooks. Start from `odds copy`.") from None
    return document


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
