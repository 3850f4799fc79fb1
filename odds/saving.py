"""Writing files and folders so that neither an interruption nor a second writer loses anything."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import SoftFileLock, Timeout

from analysis.core.errors import RunError

_PATIENCE = 60  # seconds to wait for another save, which takes a fraction of one


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(content)
        draft.replace(path)


def write_folder(folder: Path, files: Mapping[str, bytes], drop: Iterable[str]) -> None:
    """Put all of `files` in a folder, or none, and remove the names `drop`.

    Nothing else in the folder is touched. Saves take turns, and `drop` is read only once it is
    this one's turn.
    """
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        for name, content in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_bytes(content)
        with _turn_at(folder):
            if not folder.exists():
                draft.rename(folder)
                return
            # The last file leaves first and arrives last: while it is there, so are the others.
            leaving = dict.fromkeys([*reversed(list(files)), *drop])
            for name in files:
                if (folder / name).is_dir():
                    raise RunError(f"{folder / name} is a folder, and a file must go there.")
            earlier = [folder / name for name in leaving if _is_file_or_link(folder / name)]
            moves = [(path, Path(scratch, f"old-{at}")) for at, path in enumerate(earlier)]
            _move_all([*moves, *((draft / name, folder / name) for name in files)])


def _is_file_or_link(path: Path) -> bool:
    return path.is_file() or path.is_symlink()


@contextmanager
def _turn_at(folder: Path) -> Iterator[None]:
    path = folder.with_name(f".{folder.name}.lock")
    try:
        with SoftFileLock(path, timeout=_PATIENCE):
            yield
    except Timeout:
        raise RunError(f"Another run is saving into {folder}. If none is, delete {path}.") from None


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move, or undo those that were made."""
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            target.parent.mkdir(exist_ok=True)
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                target.rename(source)
        raise
