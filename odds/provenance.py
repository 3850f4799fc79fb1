"""What a run was made from: the files that it read, and the versions that it used."""

import hashlib
import platform
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from analysis.core.files import BUNDLED, bundled, locate, read_bytes

INPUTS = "inputs"  # the folder, within a run's, that keeps its input files

_LIBRARIES = ("numpy", "scipy", "numba", "pandas", "sympy", "matplotlib", "papermill")


@dataclass(frozen=True)
class Input:
    """A rules file, deck list or the like, as it was when the run began."""

    name: str  # of the file, within INPUTS
    content: bytes
    known_as: str  # to the notebook: a bundled name, or else the file's name and never its path

    @property
    def digest(self) -> str:
        return digest(self.content)

    @property
    def record(self) -> dict[str, str]:
        return {"file": f"{INPUTS}/{self.name}", "sha256": self.digest}


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_inputs(files: Mapping[str, str], values: Mapping[str, Any]) -> dict[str, Input]:
    """The file behind each parameter in `files`, which gives its folder of bundled ones."""
    inputs: dict[str, Input] = {}
    for parameter, folder in files.items():
        value = values.get(parameter)
        if not value:
            continue
        path = locate(value, folder, parameter)
        taken = {earlier.name.casefold() for earlier in inputs.values()}
        name = f"{parameter}-{path.name}" if path.name.casefold() in taken else path.name
        if value.lower() in bundled(folder):
            known_as = value
        elif name.lower() in bundled(folder) or name.startswith(("~", "-", " ")):
            known_as = f"./{name}"
        else:
            known_as = name
        inputs[parameter] = Input(name, read_bytes(path), known_as)
    return inputs


@cache
def code_digest() -> str:
    """Changes whenever any of the three packages, or their bundled data, does."""
    packages = [Path(__file__).parents[1] / name for name in ("analysis", "studies", "odds")]
    code = [path for package in packages for path in _files(package, {"bundled", "__pycache__"})]
    data = _files(BUNDLED / "data", leave_out={"results", "sweeps"})
    return digest(b"".join(path.read_bytes() for path in [*code, *data]))


def _files(folder: Path, leave_out: set[str]) -> list[Path]:
    """Without hidden files and editors' backups, in which a clone and a wheel may differ."""

    def counts(path: Path) -> bool:
        parts = path.relative_to(folder).parts
        stray = any(part in leave_out or part.startswith(".") for part in parts)
        return path.is_file() and not stray and not path.name.endswith("~")

    return sorted(filter(counts, folder.rglob("*")), key=Path.as_posix)


def versions() -> dict[str, str]:
    ours = {"tabletop-odds": version("tabletop-odds"), "code": code_digest()[:16]}
    python = {"python": platform.python_version()}
    return ours | python | {name: version(name) for name in _LIBRARIES}
