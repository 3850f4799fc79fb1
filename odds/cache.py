"""Slow solutions, kept in the user's cache folder so that `odds advise` answers the next roll fast.

Nothing else reads this cache. An entry is named by its question and by the code that answered it,
is put in place in one step, and ends in a checksum; one that fails it is solved again.
"""

import io
import os
import pickle
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import platformdirs
import pydantic

from analysis.zilch.rules import Rules
from odds.provenance import code_digest, digest
from odds.saving import write_file

Solution = TypeVar("Solution")

WORTH_KEEPING = 0.3  # seconds that a solve took
MOST_BYTES = 2**30  # past this, the entries that were used longest ago go
_SUFFIX = ".solution"


def folder() -> Path:
    return Path(os.environ.get("ODDS_CACHE") or platformdirs.user_cache_path("tabletop-odds"))


def kept(solve: Callable[..., Solution], *question: Any) -> Solution:
    """`solve(*question)`: from the cache if it is there, and put there if it was slow."""
    path = folder() / f"{_key(solve, question)}{_SUFFIX}"
    with suppress(OSError, ValueError):
        return _read(path)
    started = time.perf_counter()
    solution = solve(*question)
    if time.perf_counter() - started >= WORTH_KEEPING:
        try:
            _write(path, solution)
        except OSError as error:
            fix = "Set ODDS_CACHE to a folder that can be written to"
            print(f"odds: this solution could not be kept ({error}). {fix}.", file=sys.stderr)
    return solution


def _key(solve: Callable[..., Any], question: tuple[Any, ...]) -> str:
    versions = sys.version, np.__version__, pydantic.__version__
    return digest(repr([solve.__name__, _spelt(question), versions, code_digest()]).encode())[:32]


def _spelt(part: Any) -> Any:
    """Everything about a question that its answer can depend on."""
    if isinstance(part, Rules):
        return part.model_dump_json(exclude={"name", "source"})
    if isinstance(part, list | tuple):
        return [_spelt(item) for item in part]
    return part


def _checksum(path: Path, content: memoryview) -> bytes:
    """It covers the name too, so that one entry cannot pass for another."""
    return zlib.crc32(content, zlib.crc32(path.name.encode())).to_bytes(4)


def _read(path: Path) -> Any:
    stored = memoryview(path.read_bytes())
    content, checksum = stored[:-4], stored[-4:]
    if checksum != _checksum(path, content):
        raise ValueError(f"{path} is damaged")
    with suppress(OSError):
        os.utime(path)
    return pickle.loads(content)


def _write(path: Path, solution: object) -> None:
    stream = io.BytesIO()
    pickle.dump(solution, stream, protocol=5)
    stream.write(_checksum(path, stream.getbuffer()))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_file(path, stream.getvalue())
    with suppress(FileNotFoundError):  # another run is tidying too
        _tidy(path)


def _tidy(newest: Path) -> None:
    drafts = newest.parent.glob(f".*{_SUFFIX}.partial")  # as a killed run leaves them
    others = {*drafts, *newest.parent.glob(f"*{_SUFFIX}")} - {newest}
    size = newest.stat().st_size
    for path in sorted(others, key=lambda path: -path.stat().st_mtime):
        size += path.stat().st_size
        if size > MOST_BYTES:
            path.unlink()
