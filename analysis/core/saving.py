"""Writing files and folders so that an interruption loses nothing."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(content)
        draft.replace(path)


def write_folder(folder: Path, files: Mapping[str, bytes], drop: frozenset[str]) -> None:
    """Swap in a folder of `files`. Whatever else it held is carried over, less the names `drop`."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
        draft, earlier = Path(scratch, "new"), Path(scratch, "old")
        if folder.exists():
            shutil.copytree(folder, draft, symlinks=True)
        draft.mkdir(exist_ok=True)
        for stale in [path for path in draft.iterdir() if path.name in drop or path.name in files]:
            stale.unlink()
        for name, content in files.items():
            (draft / name).write_bytes(content)
        try:
            if folder.exists():
                folder.rename(earlier)
            draft.rename(folder)
        finally:
            if earlier.exists() and not folder.exists():
                earlier.rename(folder)
