"""The notebooks, their parameters, and checking values for them without starting a kernel."""

import json
import math
import pkgutil
import shlex
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, quoted, suggest
from analysis.core.files import BUNDLED, read_document, read_yaml
from analysis.core.values import Checked, column_key
from analysis.report.notebook import METADATA_KEY
from analysis.report.settings_cell import read_cell, refuse_unread, unknown_parameter
from odds import published
from odds.parameters import Parameter, read_line
from odds.provenance import INPUTS
from odds.saving import recover

_RETIRED = Parameter(None, "", "plays no part here")


@cache
def entries() -> dict[str, dict[str, Any]]:
    """What each bundled notebook says of itself in its metadata, by name, in reading order.

    `notebook` is its name, by which a renamed copy finds it too; `parameters` names the class that
    checks its parameters; `group` and `place` say where it is listed. An ordinary notebook says
    none of this, and is listed last if it has a parameters cell.
    """
    paths = sorted((BUNDLED / "notebooks").glob("*.ipynb"))
    names, found = {path.stem for path in paths}, {}
    for path in paths:
        with suppress(InputError):
            document = _read(path)
            entry = document["metadata"][METADATA_KEY]
            is_copy = entry.get("notebook") in names - {path.stem}
            if not is_copy and (entry or published.settings(document)):
                found[path.stem] = entry | {"notebook": path.stem}
    return dict(sorted(found.items(), key=lambda item: item[1].get("place", math.inf)))


@dataclass(frozen=True)
class Notebook:
    name: str
    document: dict[str, Any]  # the notebook's JSON, with no outputs and no injected cell
    notices: tuple[str, ...] = ()  # what to say of edits that were saved in a bundled notebook
    is_copy: bool = False  # the user's own file
    injected: str = ""  # the cell that an earlier run added to that file
    folder: Path = Path()  # of that file

    @property
    def original(self) -> str:
        """The bundled notebook that this is, or is a copy of; empty if there is none."""
        name = self.document["metadata"][METADATA_KEY].get("notebook", "")
        return name if name in entries() else ""

    @property
    def model(self) -> type[Checked]:
        named = entries().get(self.original, {}).get("parameters")
        return pkgutil.resolve_name(named) if named else Checked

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
        """What the parameters cell declares."""
        source, fields = published.settings(self.document), self.model.model_fields
        declared = read_cell(source, self.model)
        return {
            name: read_line(name, node, source, None if name in fields else declared)
            for name, node in declared.items()
        }

    @cached_property
    def accepted(self) -> dict[str, Parameter]:
        """Those, and the released parameters that have been taken off the page."""
        retired = [name for name in self.model.retired if name not in self.parameters]
        return self.parameters | dict.fromkeys(retired, _RETIRED)

    @cached_property
    def run_with(self) -> dict[str, Any]:
        """The values that a saved run's notebook was given, with that run's own input files."""
        lines = read_cell(self.injected, Checked).items()
        values = {name: read_line(name, node, self.injected, None).default for name, node in lines}
        for name in values.keys() & self.model.files:
            if (kept := self.folder / INPUTS / Path(str(values[name])).name).is_file():
                values[name] = str(kept)
        return values

    def check_all_are_read(self) -> None:
        """Refuse a parameter of the user's own that plays no part."""
        cells = [cell for cell in self.document["cells"] if cell["cell_type"] == "code"]
        at = next((at for at, cell in enumerate(cells) if "parameters" in published.tags(cell)), 0)
        others = [cell["source"] for cell in [*cells[at + 1 :], *cells[:at]]]
        refuse_unread(self.parameters.keys() - self.model.model_fields, others, self.model)

    def named(self, key: str) -> str | None:
        """The parameter that `key` spells, whatever its case and spacing."""
        alike = (name for name in self.accepted if column_key(name) == column_key(key))
        return key if key in self.accepted else next(alike, None)

    def is_number(self, name: str) -> bool:
        """Whether a table's cells for it are read with that table's decimal mark."""
        one, field = self.accepted[name], self.model.model_fields.get(name)
        kinds = {field.annotation} if field else {type(one.default)}
        return one.kind in ("int", "float", "number") or bool(kinds & {int, float, int | None})

    def checked(self, given: Mapping[str, Any]) -> Checked:
        """The parameters as the notebook will see them, with `given` in place of the defaults."""
        values = {name: parameter.default for name, parameter in self.accepted.items()}
        for name in given:
            if name not in values:
                raise unknown_parameter(name, self.parameters, self.model)
        values |= given
        return self.model(**{k: v for k, v in values.items() if k in self.model.model_fields})

    def resolve(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The checked value of every parameter that the notebook accepts."""
        known = self.checked(given).model_dump(mode="json")
        return {
            name: known[name] if name in known else one.read(name, given.get(name, one.default))
            for name, one in self.accepted.items()
        }

    def own_defaults(self) -> dict[str, Any]:
        """The defaults in which a copy departs from its original."""
        original = load(self.original).accepted if self.original else {}
        return {
            name: parameter.default
            for name, parameter in self.parameters.items()
            if name in original and parameter.default != original[name].default
        }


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
    recover(path.parent)
    document = _read(path)
    added = [cell for cell in document["cells"] if "injected-parameters" in published.tags(cell)]
    document["cells"] = [cell for cell in document["cells"] if cell not in added]
    if name not in entries():
        injected = "\n".join(cell["source"] for cell in added)
        return Notebook(path.stem, document, is_copy=True, injected=injected, folder=path.parent)
    document["metadata"][METADATA_KEY]["notebook"] = name
    notices = []
    if trial := published.trial_lines(document):
        notices.append(
            f"{path.name} was saved with {trial}. That is set aside, and the published defaults "
            "are used."
        )
    if published.has_other_edits(document):
        notices.append(
            f"{path} has been edited outside its parameters cell, and those edits count."
        )
    published.restore_settings(document)
    return Notebook(name, document, tuple(notices))


def require_published(name: str, given: Collection[str]) -> None:
    """Once a bundled notebook is saved with edits, its name could mean it with or without them."""
    path = notebook_path(name)
    document = _read(path)
    if published.has_other_edits(document):
        fault, choice = "has been edited outside its parameters cell", "Run"
    elif not published.trial_names(document) <= set(given):
        fault = f"was saved with {published.trial_lines(document)}"
        choice = "Give the value that you mean with -p, or run"
    else:
        return
    raise InputError(
        f"{path.name} {fault}, so nothing has been run.\n"
        f"{choice} it as saved by giving its path: {shlex.quote(str(path))}\n"
        f"To drop every edit to it:  git restore notebooks/{path.name}"
    )


def _read(path: Path) -> dict[str, Any]:
    try:
        document = json.loads(path.read_text(encoding="utf-8-sig"))
        document["metadata"].setdefault(METADATA_KEY, {})
        for cell in document["cells"]:
            cell["source"] = "".join(cell["source"])
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged, or is not a Jupyter notebook.") from None
    return document


def read_parameter_file(path: Path) -> dict[str, Any]:
    if path.suffix.lower() == ".toml":
        raise InputError(f"-f takes YAML. Give a rules file as -p rules {path}.")
    text = read_document(path)
    try:
        values = read_yaml(text)
    except ValueError as error:
        raise InputError(f"{path.name} is not valid YAML: {error}.") from None
    if not values or not isinstance(values, dict):
        raise InputError(f"{path.name} must hold lines like `simulations: 1000`.")
    if len({column_key(key) for key in values}) < len(values):
        raise InputError(f"{path.name} gives a parameter twice, in different spellings.")
    return values
