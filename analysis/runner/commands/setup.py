"""What `odds run` and `odds sweep` both settle before any kernel starts."""

import os
from argparse import Namespace
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, quoted
from analysis.core.tables import column_key
from analysis.report.settings_cell import unknown_parameter
from analysis.runner import catalog
from analysis.runner.catalog import Notebook
from analysis.runner.flags import settings


@contextmanager
def blaming(notebook: Notebook) -> Iterator[None]:
    """Have any complaint about input say which notebook made it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{notebook.name}: {error}") from None


def load(name: str) -> Notebook:
    """A notebook whose parameters cell has been found sound."""
    notebook = catalog.load(name)
    with blaming(notebook):
        _ = notebook.parameters
    return notebook


def _from_files(paths: list[Path]) -> list[tuple[str, Any]]:
    """Every -f file counts, and none may overrule another."""
    pairs: list[tuple[str, Any]] = []
    set_in: dict[str, Path] = {}
    for path in paths:
        for key, value in catalog.read_parameter_file(path).items():
            if first := set_in.get(column_key(key)):
                raise InputError(f"Both {first} and {path} set {key}. Keep it in one of them.")
            set_in[column_key(key)] = path
            pairs.append((key, value))
    return pairs


def given(args: Namespace, notebooks: list[Notebook]) -> list[dict[str, Any]]:
    """For each notebook, those of the parameters from -f and -p that it has."""
    pairs = [*_from_files(args.files), *settings(args).items()]
    for key, _ in pairs:
        if not any(notebook.named(key) for notebook in notebooks):
            raise _unknown(key, notebooks)
    return [{name: value for key, value in pairs if (name := one.named(key))} for one in notebooks]


def _unknown(key: str, notebooks: list[Notebook]) -> InputError:
    from analysis.zilch import Rules

    if key in Rules.model_fields and any(one.named("rules") for one in notebooks):
        return InputError(f"{key} can be set only in a rules file: -p rules FILE.")
    return unknown_parameter(key, {name: 0 for one in notebooks for name in one.parameters})


def notices(notebook: Notebook, overruled: Collection[str] = ()) -> list[str]:
    """Whatever was saved in the notebook that might surprise someone who runs it."""
    own = [
        f"{name} = {quoted(value)}"
        for name, value in notebook.own_defaults().items()
        if name not in overruled
    ]
    if not own:
        return list(notebook.notices)
    return [f"{notebook.name}.ipynb runs with defaults of its own: {', '.join(own)}."]


def check_folder(folder: Path) -> None:
    nearest = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"--out: {nearest} is not a folder that can be written to.")
