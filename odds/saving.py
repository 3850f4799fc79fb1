"""Writing files and folders so that neither a kill nor a second writer loses anything.

A save into FOLDER works in .FOLDER.partial beside it. It writes the files to draft/ there, moves
the earlier ones out to old/, renames draft/ to new/, and moves its files in. So after a kill, new/
holds what the new run lacks; or if there is no new/, old/ holds what the earlier run lacks.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import SoftFileLock, Timeout

from analysis.core.errors import InputError
from odds import RunError
from odds.provenance import INPUTS

_PATIENCE = 60  # seconds to wait for another save, which takes a fraction of one


def check_writable(folder: Path) -> None:
    folder = folder.resolve()
    nearest = next(path for path in [folder, *folder.parents] if os.path.lexists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"--out: {nearest} is not a folder that can be written to.")


def check_run_folder(folder: Path) -> None:
    """Find out before a run that it could not be saved, and mend what a kill left there."""
    for place in folder.resolve().parent, folder, folder / INPUTS:
        check_writable(place)
    recover(folder)


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one whole."""
    with _turn_at(path) as draft:
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_folder(folder: Path, files: Mapping[str, bytes], drop: Iterable[str]) -> None:
    """Put all of `files` in a folder, or none, and remove the names `drop`.

    Nothing else in the folder is touched. Saves take turns, and `drop` is read only once it is
    this one's turn.
    """
    folder = folder.resolve()
    with _turn_at(folder) as scratch:
        _settle(folder, scratch)
        draft, old, new = scratch / "draft", scratch / "old", scratch / "new"
        try:
            draft.mkdir(parents=True)
            for name, content in files.items():
                if (folder / name).is_dir():
                    raise RunError(f"{folder / name} is a folder, and a file must go there.")
                with _naming(folder / name):
                    (draft / name).parent.mkdir(exist_ok=True)
                    (draft / name).write_bytes(content)
            if not folder.exists():
                draft.rename(folder)
                return
            # The last file leaves first and arrives last: while it is there, so are the others.
            leaving = dict.fromkeys([*reversed(list(files)), *drop])
            out = [(folder / name, old / name) for name in leaving if _is_file(folder / name)]
            _move_all([*out, (draft, new), *((new / name, folder / name) for name in files)])
        finally:
            _settle(folder, scratch)


def recover(folder: Path) -> None:
    """Make a run whole again, if a save into its folder was killed."""
    folder = folder.resolve()
    if os.path.isdir(_beside(folder, "partial")):  # noqa: PTH112 (never raises on an odd name)
        with _turn_at(folder) as scratch:
            _settle(folder, scratch)


def _settle(folder: Path, scratch: Path) -> None:
    source = scratch / "new" if (scratch / "new").exists() else scratch / "old"
    for path in sorted(filter(_is_file, source.rglob("*")), key=lambda p: p.name == "results.json"):
        target = folder / path.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
    for spent in scratch / "old", scratch:  # old/ must never outlast new/
        with suppress(FileNotFoundError):
            shutil.rmtree(spent)


def _is_file(path: Path) -> bool:
    return path.is_file() or path.is_symlink()


def _beside(path: Path, ending: str) -> Path:
    return path.parent / f".{path.name}.{ending}"


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"{path} cannot be written: {error.strerror}.") from None


@contextmanager
def _turn_at(path: Path) -> Iterator[Path]:
    """Gives a place to work. A temporary folder would pass on its access list under Windows."""
    lock = _beside(path, "lock")
    with _naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with SoftFileLock(lock, timeout=_PATIENCE):  # which breaks the lock of a dead process
                yield _beside(path, "partial")
        except Timeout:
            raise RunError(f"Another run is saving {path}. If none is, delete {lock}.") from None


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move, or undo those that were made."""
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not os.path.lexists(source):
                target.rename(source)
        raise
