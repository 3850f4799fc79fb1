"""`odds sweep`: running a notebook for every row of a table, and collecting the results.

A row's report lives in rows/KEY, where KEY is a digest of its inputs, and appears only when whole.
So a sweep keeps no other record of what is done: whatever is missing gets run.
"""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from analysis.core.errors import InputError
from analysis.report.picture import to_csv
from odds.catalog import Notebook
from odds.cli import warn
from odds.cluster import Watch, cluster
from odds.commands import given_values, load, surprises
from odds.execute import NotebookFailed, local_workers, usable_cores
from odds.jobs import Job, run_row
from odds.outputs import save_failure, save_report
from odds.pages.comparison import Compared, comparison
from odds.parameters import as_typed
from odds.saving import check_run_folder, check_writable, write_file
from odds.sweep_table import SweepRow, read_rows
from studies.shared.refusals import first_few


@dataclass(frozen=True)
class Outcome:
    ran: int
    reused: int
    failures: dict[str, list[int]]  # each message, with its rows
    warnings: dict[str, list[int]]


def sweep(
    notebook: Notebook, rows: list[SweepRow], out: Path, workers: int | None, scheduler: str | None
) -> Outcome:
    jobs = [Job.of(notebook, row.values) for row in rows]
    jobs = [replace(job, values=job.portable_values) for job in jobs]
    missing = {job.key: job for job in jobs if not _summary(out, job)}
    check_writable(out)
    for job in missing.values():
        check_run_folder(out / _report(job).parent)
    errors = _run(list(missing.values()), out, workers, scheduler) if missing else {}
    compared = [_compared(row, job, out, errors) for row, job in zip(rows, jobs, strict=True)]
    write_file(out / "results.csv", _table(rows, compared).encode())
    meanings = {name: parameter.meaning for name, parameter in notebook.accepted.items()}
    page, picture = comparison(notebook.title, meanings, compared, notebook.model.labels)
    write_file(out / "results.png", picture)
    write_file(out / "results.html", page.encode())

    failures: dict[str, list[int]] = {}
    warnings: dict[str, list[int]] = {}
    for row in compared:
        if row.error:
            failures.setdefault(row.error, []).append(row.line)
        for warning in row.warnings:
            warnings.setdefault(warning, []).append(row.line)
    reused = sum(job.key not in missing for job in jobs)
    failed = sum(job.key in errors for job in jobs)
    return Outcome(len(rows) - reused - failed, reused, failures, warnings)


def _report(job: Job) -> Path:
    return Path("rows", job.key, f"{job.notebook.name}.html")


def _summary(out: Path, job: Job) -> dict[str, Any]:
    """A finished row's `results.json`; empty if its report is missing or damaged."""
    report = out / _report(job)
    try:
        summary = json.loads(report.with_name("results.json").read_bytes())
        whole = isinstance(summary["results"], dict) and report.is_file()
    except (OSError, ValueError, KeyError, TypeError):
        return {}
    return summary if whole else {}


@contextmanager
def _local(workers: int) -> Iterator[tuple[Executor, Watch]]:
    with local_workers(workers) as pool:
        yield pool, lambda: ""


def _run(jobs: list[Job], out: Path, workers: int | None, scheduler: str | None) -> dict[str, str]:
    """Run and save the jobs. Returns what went wrong, by key."""
    cores = usable_cores()
    workers = min(workers or cores, len(jobs))
    threads = 1 if scheduler else max(1, cores // workers)
    errors, lost = {}, ""
    with (
        cluster(scheduler) if scheduler else _local(workers) as (pool, watch),
        tqdm(desc="Rows", total=len(jobs), unit="row") as bar,
    ):
        running = {pool.submit(run_row, job, threads): job for job in jobs}
        while running and not lost:
            done, _ = wait(running, timeout=1, return_when=FIRST_COMPLETED)
            lost = watch()
            for future in done:
                if lost and (future.cancelled() or future.exception()):
                    continue
                job = running.pop(future)  # so that its files are freed once saved
                if error := _save(future, job, out):
                    errors[job.key] = error
                bar.update()
    unfinished = f"not finished, since {lost}. The same command resumes."
    return errors | {job.key: unfinished for job in running.values()}


def _save(future: Future[dict[str, bytes]], job: Job, out: Path) -> str:
    """Save what a row made. Returns what went wrong, if anything did."""
    folder, name = out / _report(job).parent, job.notebook.name
    try:
        files = future.result()
    except Exception as error:  # whatever befalls one row, the others go on
        message = " ".join(str(error).split()) or type(error).__name__
        if isinstance(error, NotebookFailed) and error.partial:
            kept = save_failure(folder, name, error.partial, job.input_files)
            message += f" (see {kept.relative_to(out).as_posix()})"
        return message
    save_report(folder, name, files)
    return ""


def _compared(row: SweepRow, job: Job, out: Path, errors: dict[str, str]) -> Compared:
    summary = _summary(out, job)
    return Compared(
        line=row.line,
        label=row.label,
        settings={name: _cell(value) for name, value in _named_apart(row, job).items()},
        results=summary.get("results", {}),
        warnings=summary.get("warnings", job.warnings),
        error=errors.get(job.key, ""),
        report=_report(job).as_posix() if summary else "",
    )


def _named_apart(row: SweepRow, job: Job) -> dict[str, Any]:
    """A row's values for a page that may be sent on: a full path gives way to the file's name."""
    full = [name for name in job.inputs if Path(row.values[name]).is_absolute()]
    return row.values | {name: job.values[name] for name in full}


def _table(rows: list[SweepRow], compared: list[Compared]) -> str:
    parameters = list(rows[0].values)
    singles = dict.fromkeys(
        name
        for row in compared
        for name, value in row.results.items()
        if name not in parameters and not isinstance(value, list | dict)
    )
    lines = [
        [
            *row.notes.values(),
            *map(_cell, row.values.values()),
            *map(found.results.get, singles),
            "failed" if found.error else "ok",
            found.error,
            found.report,
        ]
        for row, found in zip(rows, compared, strict=True)
    ]
    return to_csv([*rows[0].notes, *parameters, *singles, "status", "error", "report"], lines)


def _cell(value: Any) -> Any:
    """A parameter as a table would give it back."""
    if isinstance(value, bool | list | tuple | set | dict):
        return as_typed(value) if value or value is False else None
    return value


def run_sweep(args: Namespace) -> int:
    if args.workers is not None and (args.scheduler or not 1 <= args.workers <= 256):
        raise InputError(
            f"--workers {args.workers}: it must be from 1 to 256, and with no --scheduler."
        )
    notebook = load(args.name)
    (shared,) = given_values(args, [notebook])
    rows = read_rows(notebook, args.table, notebook.run_with | shared)
    if (args.out / "results.csv").resolve() == args.table.resolve():
        raise InputError(f"The results would overwrite {args.table}. Choose another --out.")
    own = notebook.own_defaults() | notebook.run_with
    overruled = [name for name in own if all(row.values[name] != own[name] for row in rows)]
    swept = [
        name
        for name, first in rows[0].values.items()
        if any(row.values[name] != first for row in rows)
    ]
    warn(surprises(notebook, [*overruled, *shared, *swept]))

    try:
        outcome = sweep(notebook, rows, args.out, args.workers, args.scheduler)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("finished rows are kept, and the same command resumes") from None
    warn(f"{_rows(lines)}: {warning}" for warning, lines in outcome.warnings.items())
    for error, lines in outcome.failures.items():
        print(f"odds: {_rows(lines)}: {error}", file=sys.stderr)
    failed = sum(map(len, outcome.failures.values()))
    print(f"{outcome.ran} run, {outcome.reused} already done, {failed} failed")
    print(args.out / "results.csv")
    print(args.out / "results.html")
    return 1 if failed else 0


def _rows(lines: list[int]) -> str:
    return f"row {lines[0]}" if len(lines) == 1 else f"rows {first_few(lines, 10)}"
