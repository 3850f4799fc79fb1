"""Reading a run's folder, whichever release wrote it."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from analysis.core.errors import InputError
from analysis.core.files import read_document
from analysis.report.result_words import label
from odds import catalog
from odds.outputs import RESULTS_FORMAT
from odds.provenance import INPUTS
from odds.saving import recover


class InputRecord(BaseModel):
    file: str
    sha256: str


class SavedRun(BaseModel):
    """A `results.json`, and where it lies. Version 0.1 recorded no inputs and no versions."""

    folder: Path
    format: int
    notebook: str
    parameters: dict[str, Any]
    results: dict[str, Any]
    simulated: dict[str, Any] = {}
    inputs: dict[str, InputRecord] = {}
    versions: dict[str, str] = {}

    @property
    def is_early(self) -> bool:
        return not self.versions

    @property
    def gaps(self) -> str:
        """What the run did not record, as a sentence."""
        if not self.is_early:
            return ""
        return f"{self.folder} did not record its input files or the versions that made it."

    def label(self, result: str) -> str:
        return label(result, self._labels)

    @cached_property
    def _labels(self) -> dict[str, str]:
        try:
            return self.load_notebook().model.labels
        except InputError:
            return {}

    def load_notebook(self) -> catalog.Notebook:
        return catalog.load(str(self.folder / f"{Path(self.notebook).name}.ipynb"))

    def kept(self, parameter: str) -> Path:
        """The run's copy of an input file."""
        return self.folder / INPUTS / Path(self.inputs[parameter].file).name


def read_run(path: Path) -> SavedRun:
    """The run in a folder, given that folder or any file in it."""
    path = path.expanduser()
    folder = path.parent if path.is_file() or path.name == "results.json" else path
    recover(folder)
    file = folder / "results.json"
    if not file.is_file():
        within = sorted([*folder.glob("*/results.json"), *folder.glob("rows/*/results.json")])
        hint = f"Give one run, such as {within[0].parent}." if within else "Give a folder DIR/NAME."
        raise InputError(f"{path} is not a run, since there is no {file}. {hint}")
    text = read_document(file)
    try:
        content = json.loads(text)
        if content["format"] != RESULTS_FORMAT:
            raise InputError(f"{file} is in format {content['format']}. Update tabletop-odds.")
        return SavedRun(**content | {"folder": folder})
    except (json.JSONDecodeError, ValidationError, KeyError, TypeError, RecursionError):
        raise InputError(f"{file} is damaged, or was not written by `odds`.") from None
