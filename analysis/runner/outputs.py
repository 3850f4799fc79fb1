"""The files that an executed notebook unpacks into."""

import base64
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import nbformat

from analysis.core.saving import write_folder
from analysis.report.notebook import METADATA_KEY
from analysis.report.page import page

RESULTS_FORMAT = 1


def _stored(executed: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    for cell in executed["cells"]:
        for output in cell.get("outputs", []):
            if stored := output.get("metadata", {}).get(METADATA_KEY):
                yield stored, output["data"]


def figure_files(executed: Mapping[str, Any]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for stored, data in _stored(executed):
        if name := stored.get("file"):
            files[Path(name).name] = base64.b64decode(stored["base64"])
        if name := stored.get("figure"):
            while f"{name}.png" in files:  # an edited copy may draw one figure twice
                name += "_again"
            files[f"{name}.png"] = base64.b64decode(data["image/png"])
            files[f"{name}.csv"] = stored["csv"].encode()
            if "pdf" in stored:
                files[f"{name}.pdf"] = base64.b64decode(stored["pdf"])
    return files


def results_file(name: str, parameters: Mapping[str, Any], executed: Mapping[str, Any]) -> bytes:
    results = {
        k: v for stored, _ in _stored(executed) for k, v in stored.get("results", {}).items()
    }
    content = {
        "format": RESULTS_FORMAT,
        "notebook": name,
        "parameters": parameters,
        "results": results,
    }
    return (json.dumps(content, indent=2, ensure_ascii=False, default=str) + "\n").encode()


def notebook_file(executed: nbformat.NotebookNode) -> bytes:
    return (nbformat.writes(executed) + "\n").encode()


def report_files(
    name: str, parameters: Mapping[str, Any], executed: nbformat.NotebookNode
) -> dict[str, bytes]:
    """Everything in a run's folder."""
    return figure_files(executed) | {
        f"{name}.ipynb": notebook_file(executed),
        f"{name}.html": page(executed, name).encode(),
        "results.json": results_file(name, parameters, executed),
    }


def save_report(folder: Path, name: str, files: Mapping[str, bytes]) -> None:
    """Replace an earlier run, figures that this run lacks included. The user's own files stay."""
    try:
        earlier = figure_files(json.loads((folder / f"{name}.ipynb").read_bytes()))
    except (OSError, ValueError, KeyError):
        earlier = {}
    write_folder(folder, files, drop=frozenset(earlier))
