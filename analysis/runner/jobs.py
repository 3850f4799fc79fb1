"""One row of a sweep as a self-contained job, and the two places where jobs can run."""

import hashlib
import json
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import analysis
from analysis.core.errors import InputError, RunError
from analysis.core.files import bundled, locate, read_bytes
from analysis.runner.catalog import Notebook
from analysis.runner.execute import execute
from analysis.runner.outputs import report_files

_PATIENCE = 15  # seconds to wait for a scheduler, and then for its first worker


@cache
def code_digest() -> str:
    """Changes whenever the package or its bundled data does."""
    package = Path(analysis.__file__).parent
    data = [path for folder in ("claims", "decks", "rules") for path in bundled(folder).values()]
    paths = [*sorted(package.rglob("*.py"), key=Path.as_posix), *data]
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


@dataclass(frozen=True)
class Job:
    """All that a worker needs, so that it need share no disk with the caller."""

    notebook: Notebook
    values: dict[str, Any]
    files: dict[str, bytes]  # the user's rules file or deck list, by name
    code: str

    @classmethod
    def of(cls, notebook: Notebook, values: Mapping[str, Any]) -> "Job":
        values, files = dict(values), {}
        for name, folder in notebook.model.files.items():
            if values[name].lower() not in bundled(folder):
                path = locate(values[name], folder, name)
                values[name], files[path.name] = f"./{path.name}", read_bytes(path)
        return cls(notebook, values, files, code_digest())

    @cached_property
    def key(self) -> str:
        """The same for two jobs exactly when everything that decides their reports is."""
        sources = [cell["source"] for cell in self.notebook.document["cells"]]
        contents = {name: hashlib.sha256(data).hexdigest() for name, data in self.files.items()}
        inputs = [self.notebook.name, sources, self.values, contents, self.code]
        return hashlib.sha256(json.dumps(inputs, default=str).encode()).hexdigest()[:16]


def run_job(job: Job, threads: int) -> dict[str, bytes]:
    """The files of the job's report."""
    if job.code != code_digest():
        raise RunError("the worker has another version of tabletop-odds; install the caller's.")
    env = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    defaults = job.notebook.parameters
    changed = {name: value for name, value in job.values.items() if value != defaults[name].default}
    with tempfile.TemporaryDirectory(prefix="odds-row-") as folder:
        for name, content in job.files.items():
            Path(folder, name).write_bytes(content)
        env["NUMBA_NUM_THREADS"] = str(threads)
        executed = execute(job.notebook, changed, folder=Path(folder), env=env)
    return report_files(job.notebook.name, job.values, executed)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """A Dask cluster behind the same interface as `local_workers`."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs the dask extra: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise InputError(f"--scheduler: no Dask scheduler answers at {address}.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise InputError(f"--scheduler: the cluster at {address} has no workers.") from None
        yield client.get_executor(pure=False)
