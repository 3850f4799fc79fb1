"""One run as a self-contained job, whether for `odds run`, a row of a sweep or `odds check`."""

import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat

from odds import RunError, outputs
from odds.catalog import Notebook
from odds.execute import execute
from odds.provenance import Input, code_digest, digest, read_inputs, versions
from odds.saving import write_file


@dataclass(frozen=True)
class Job:
    """All that a worker needs, so that it need share no disk with the caller."""

    notebook: Notebook
    values: dict[str, Any]
    inputs: dict[str, Input]  # by parameter
    warnings: list[str]
    code: str

    @classmethod
    def of(cls, notebook: Notebook, values: Mapping[str, Any]) -> "Job":
        inputs = read_inputs(notebook.model.files, values)
        notebook.check_all_are_read()
        warnings = list(getattr(notebook.checked(values), "warnings", []))
        return cls(notebook, dict(values), inputs, warnings, code_digest())

    @property
    def portable_values(self) -> dict[str, Any]:
        """The values, with a file's name in place of its path."""
        return self.values | {name: file.known_as for name, file in self.inputs.items()}

    @cached_property
    def key(self) -> str:
        """The same for two jobs exactly when everything that decides their reports is."""
        sources = [cell["source"] for cell in self.notebook.document["cells"]]
        contents = {name: file.digest for name, file in self.inputs.items()}
        parts = [self.notebook.name, sources, self.portable_values, contents, self.code]
        return digest(json.dumps(parts, default=str).encode())[:16]

    @property
    def input_files(self) -> dict[str, bytes]:
        return {file.record["file"]: file.content for file in self.inputs.values()}

    def execute(
        self, folder: Path | None, env: Mapping[str, str] | None = None, *, progress: bool = False
    ) -> nbformat.NotebookNode:
        """Run on the job's own copies of its files, in `folder` or else alone with those copies."""
        defaults = self.notebook.accepted
        changed = {k: v for k, v in self.portable_values.items() if v != defaults[k].default}
        # A user's own cells may open a file themselves, so a copy gets the path as it was given.
        paths = {
            name: self.values[name] for name in self.inputs if folder and self.notebook.is_copy
        }
        with tempfile.TemporaryDirectory(prefix="odds-inputs-") as copies:
            for file in self.inputs.values():
                write_file(Path(copies, file.name), file.content)
            env = {**(env or {}), "ODDS_INPUTS": copies}
            folder = folder or Path(copies)
            return execute(self.notebook, changed, paths, folder=folder, env=env, progress=progress)

    def summary(self, executed: nbformat.NotebookNode) -> dict[str, Any]:
        """What a run's `results.json` holds."""
        return outputs.summary(self.notebook.name, self.values, executed) | {
            "inputs": {name: file.record for name, file in self.inputs.items()},
            "versions": versions(),
            "warnings": [*self.warnings, *outputs.warnings(executed)],
        }

    def files(self, executed: nbformat.NotebookNode) -> dict[str, bytes]:
        """Everything in the run's folder, `results.json` last."""
        report = outputs.report_files(self.notebook.name, self.portable_values, executed)
        summary = {"results.json": outputs.json_file(self.summary(executed))}
        return report | self.input_files | summary


def run_row(job: Job, threads: int) -> dict[str, bytes]:
    """The files of one row of a sweep."""
    if job.code != code_digest():
        raise RunError("the worker has another version of tabletop-odds; install the caller's.")
    env = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    env["NUMBA_NUM_THREADS"] = str(threads)
    return job.files(job.execute(None, env))
