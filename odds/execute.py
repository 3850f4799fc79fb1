"""Executing one notebook with papermill, in memory, so that a failure writes nothing."""

import logging
import math
import os
import re
import signal
import sys
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from tqdm import tqdm

from analysis.core.errors import InputError
from analysis.report.checks import Disagreement
from analysis.report.notebook import METADATA_KEY
from analysis.report.settings_cell import INJECTED, READ_AHEAD
from odds import RunError
from odds.catalog import Notebook
from odds.published import tags

_LAUNCH = """
import atexit, gc
import analysis  # before IPython puts the working folder, with any analysis.py of its own, first
gc.set_threshold(50_000)  # imports make many objects and little garbage
atexit.register(gc.freeze)  # nor is there any need to search for it on the way out
from ipykernel.kernelapp import IPKernelApp
IPKernelApp.launch_instance()
# If it outlives the output thread, its last flush waits until the kernel is killed.
control = IPKernelApp.instance().control_thread
control.stop()
control.join()
"""
# Run before the first cell, since a notebook need import nothing of ours.
WATCH_FIGURES = "__import__('pkgutil').resolve_name('analysis.report.picture:watch_figures')()"
ADDRESS = r" at 0x[0-9a-fA-F]+(?=>)"  # as in <Line2D at 0x7f3a>, which differs from run to run
_NO_DEBUGGER = {"PYDEVD_DISABLE_FILE_VALIDATION": "1"}  # or it warns about breakpoints
CGROUP = Path("/sys/fs/cgroup")
_KERNELS: weakref.WeakSet[AsyncKernelManager] = weakref.WeakSet()


class NotebookFailed(RunError):
    """A cell failed. `partial` is the notebook as far as it ran."""

    def __init__(self, message: str, partial: bytes = b"") -> None:
        super().__init__(message)
        self.partial = partial


def _manager(scratch: str, env: Mapping[str, str]) -> type[AsyncKernelManager]:
    class ThisInterpreter(AsyncKernelManager):
        """Starts this very Python, whichever kernels are installed."""

        def __init__(self, **options: Any) -> None:
            super().__init__(**options)
            self.connection_file = str(Path(scratch, "kernel.json"))
            if os.name == "posix" and len(scratch) < 80:  # a socket's path has a limit
                self.transport, self.ip = "ipc", str(Path(scratch, "socket"))
            _KERNELS.add(self)

        @property
        def kernel_spec(self) -> KernelSpec:
            options = [
                "-f",
                "{connection_file}",
                "--log-level=CRITICAL",  # an ordinary shutdown can log an error
                "--HistoryManager.enabled=False",
                f"--IPKernelApp.exec_lines={WATCH_FIGURES}",
            ]
            argv = [sys.executable, "-P", "-c", _LAUNCH, *options]
            return KernelSpec(
                argv=argv, language="python", env={**env, **_NO_DEBUGGER, READ_AHEAD: "1"}
            )

    return ThisInterpreter


def execute(
    notebook: Notebook,
    parameters: Mapping[str, Any],
    unsaved: Mapping[str, Any] | None = None,
    *,
    folder: Path | None = None,
    env: Mapping[str, str] | None = None,
    progress: bool = False,
) -> nbformat.NotebookNode:
    """Run in `folder` (by default the caller's). Equal runs give equal notebooks, byte for byte.

    `unsaved` values, such as paths, take the place of `parameters` while it runs, and only then.
    """
    values = {name: (unsaved or {}).get(name, value) for name, value in parameters.items()}
    logging.getLogger("papermill").setLevel(logging.CRITICAL)  # or a failure is told twice
    started: list[nbformat.NotebookNode] = []  # papermill's copy, which it fills as it goes
    with tempfile.TemporaryDirectory(prefix="odds-") as scratch, closing(BarRelay()) as relay:
        try:
            executed = papermill.execute_notebook(
                _with_values(notebook, values),
                None,
                kernel_name="python3",
                language="python",
                progress_bar=progress and {"desc": notebook.name, "leave": False},
                stderr_file=relay if progress else None,
                kernel_manager_class=_manager(scratch, env or {}),
                resources={"metadata": {"path": str(folder or Path.cwd())}},
                coalesce_streams=True,
                on_cell_executed=_refuse_exit,
                on_notebook_start=lambda notebook: started.append(notebook),
            )
        except papermill.PapermillExecutionError as error:
            if error.ename == InputError.__name__:
                raise InputError(error.evalue) from None
            fault = _fault(error)
        except DeadKernelError:
            fault = "failed: its kernel stopped, as it does when memory runs out."
        except RuntimeError as error:
            fault = f"failed: {error}"
        else:
            return _repeatable(executed, parameters)
    partial = notebook_file(_repeatable(started[0], parameters)) if started else b""
    raise NotebookFailed(f"{notebook.name} {fault}", partial)


def _with_values(notebook: Notebook, values: Mapping[str, Any]) -> nbformat.NotebookNode:
    """With the cell that papermill would add, but that it turns a tuple or a set into text."""
    document = nbformat.from_dict(notebook.document)
    if values:
        at = next((at for at, c in enumerate(document.cells, 1) if "parameters" in tags(c)), 0)
        marks = {"id": "injected-parameters", "metadata": {"tags": ["injected-parameters"]}}
        document.cells.insert(
            at, nbformat.v4.new_code_cell(_injected(values), **nbformat.from_dict(marks))
        )
    return document


def _injected(values: Mapping[str, Any]) -> str:
    return INJECTED + "".join(f"{name} = {value!r}\n" for name, value in values.items())


def notebook_file(executed: nbformat.NotebookNode) -> bytes:
    return (nbformat.writes(executed) + "\n").encode()


def _fault(error: papermill.PapermillExecutionError) -> str:
    if error.ename == Disagreement.__name__:
        return f"failed a check. {error.evalue}"
    cause = f"{error.ename}: {error.evalue}".strip(": ")
    if re.match(r"(Import|ModuleNotFound)Error: .*'(analysis|studies)\b", cause):
        cause += ". If this is a copy from an earlier version, make a new one with `odds copy`."
    return f"failed at `{_line(error)}`: {cause}"


def _line(error: papermill.PapermillExecutionError) -> str:
    """The line of the cell that failed, or its first. Cell numbers shift with every edit."""
    trace = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error.traceback))
    found = re.search(r"Cell.* line (\d+)", trace)
    lines = error.source.splitlines()
    return lines[int(found[1]) - 1 if found and int(found[1]) <= len(lines) else 0].strip()


def _refuse_exit(cell: nbformat.NotebookNode, execute_reply: dict[str, Any], **_: Any) -> None:
    """papermill takes sys.exit() for a success, and after exit() it runs on while it can."""
    reply = execute_reply["content"]
    asked = any(request.get("source") == "ask_exit" for request in reply.get("payload", []))
    if asked or reply.get("ename") == "SystemExit":
        call = "exit()" if asked else f"sys.exit({reply['evalue']})"
        start = cell.source.strip().splitlines()[0]
        raise RunError(f"{call} was called before the end, in the cell that starts `{start}`.")


def _repeatable(
    executed: nbformat.NotebookNode, parameters: Mapping[str, Any]
) -> nbformat.NotebookNode:
    """Drop timings, versions, paths and spent progress bars."""
    executed.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {
            "name": "python",
            "file_extension": ".py",
            "nbconvert_exporter": "python",
            "pygments_lexer": "ipython3",
        },
        METADATA_KEY: executed.metadata[METADATA_KEY],
    }
    lesson = [at for at, cell in enumerate(executed.cells) if "solution" not in tags(cell)]
    for at, cell in enumerate(executed.cells):
        marks = tags(cell)
        cell.metadata = {"tags": marks} if marks else {}
        if "hide-input" in marks:  # the tag folds a cell on a page, and this in JupyterLab
            cell.metadata["jupyter"] = {"source_hidden": True}
        if "solution" in marks and at < max(lesson, default=0):  # not in a last section
            cell.metadata["jupyter"] = {"source_hidden": True, "outputs_hidden": True}
        elif "solution" in marks and cell.source.startswith("## Solutions"):
            # Run All ends on the last cell and unfolds its section, so a heading must follow this.
            cell.metadata["jp-MarkdownHeadingCollapsed"] = True
        if "injected-parameters" in marks:
            cell.source = _injected(parameters)
        if cell.cell_type == "code":
            for output in cell.outputs:
                if output.get("name") == "stderr":
                    output.text = without_bars(output.text)
                if shown := output.get("data", {}).get("text/plain"):
                    output.data["text/plain"] = re.sub(ADDRESS, "", shown)
            cell.outputs = [output for output in cell.outputs if output.get("text") != ""]
    return executed


def usable_cores() -> int:
    """Those that this process may run on, within any quota that its container has."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    for files in ["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]:
        with suppress(OSError, ValueError):  # no such file, or a quota of "max"
            quota, period = map(int, " ".join((CGROUP / f).read_text() for f in files).split())
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores


@contextmanager
def local_workers(workers: int) -> Iterator[Executor]:
    """Threads that each tend a kernel. Leaving early, as on Ctrl-C, stops the kernels at once."""
    pool = ThreadPoolExecutor(workers)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for manager in list(_KERNELS):
            if process := getattr(manager.provisioner, "process", None):
                with suppress(OSError):
                    process.send_signal(signal.SIGTERM)
        pool.shutdown()


_BREAK = re.compile(r"[\r\n]|\x1b\[A")  # tqdm redraws a line, or moves up to the bar above
_BAR = re.compile(r"\[\d+(:\d\d)+[<,][^\]]*(/s|s/)[^\]]*\] *$")  # as in [00:05<00:10, 2.0it/s]


def without_bars(text: str) -> str:
    """What else a kernel wrote to stderr, such as a warning."""
    lines = _BREAK.split(text)
    if "\r" not in text and not any(map(_BAR.search, lines)):
        return text
    return "".join(f"{line}\n" for line in lines if line.strip() and not _BAR.search(line))


class BarRelay:
    """Takes a kernel's stderr, and repeats its latest bar on a line of our own terminal."""

    def __init__(self) -> None:
        self._line: tqdm | None = None

    def write(self, text: str) -> None:
        for line in filter(None, _BREAK.split(text)):
            if line.isspace():  # the bar has been wiped
                self.close()
            elif _BAR.search(line):
                if self._line is None:
                    self._line = tqdm(bar_format="{desc}", leave=False)
                self._line.set_description_str(line)

    def flush(self) -> None:
        """Nothing is held back."""

    def close(self) -> None:
        if self._line is not None:
            self._line.close()
        self._line = None
