"""Running a notebook for every row of a table, and collecting the results.

A row's report lives in rows/KEY, where KEY is a digest of its inputs, and appears only when whole.
So a sweep keeps no other record of what is done: whatever is missing gets run.
"""

import json
import os
from concurrent.futures import as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from analysis.core.saving import write_file
from analysis.core.tables import to_csv
from analysis.runner.catalog import Notebook
from analysis.runner.execute import local_workers
from analysis.runner.jobs import Job, cluster, run_job
from analysis.runner.outputs import save_report
from analysis.runner.sweep_table import SweepRow


@dataclass(frozen=True)
class Outcome:
    ran: int
    reused: int
    failures: dict[int, str]  # by row


def sweep(
    notebook: Notebook, rows: list[SweepRow], out: Path, workers: int | None, scheduler: str | None
) -> Outcome:
    jobs = [Job.of(notebook, row.values) for row in rows]
    missing = {job.key: job for job in jobs if _results(out, job) is None}
    errors = _run(list(missing.values()), out, workers, scheduler) if missing else {}
    _collect(notebook, rows, jobs, errors, out)
    failures = {
        row.line: errors[job.key] for row, job in zip(rows, jobs, strict=True) if job.key in errors
    }
    reused = sum(job.key not in missing for job in jobs)
    return Outcome(len(rows) - reused - len(failures), reused, failures)


def _report(job: Job) -> Path:
    return Path("rows", job.key, f"{job.notebook.name}.html")


def _results(out: Path, job: Job) -> dict[str, Any] | None:
    """A finished row's scalar results; None if its report is missing or damaged."""
    report = out / _report(job)
    try:
        results = json.loads(report.with_name("results.json").read_bytes())["results"]
    except (OSError, ValueError, KeyError):
        return None
    scalars = {name: value for name, value in results.items() if not isinstance(value, list | dict)}
    return scalars if report.is_file() else None


def _run(jobs: list[Job], out: Path, workers: int | None, scheduler: str | None) -> dict[str, str]:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    workers = min(workers or cores, len(jobs))
    threads = 1 if scheduler else max(1, cores // workers)
    errors = {}
    with cluster(scheduler) if scheduler else local_workers(workers) as pool:
        running = {pool.submit(run_job, job, threads): job for job in jobs}
        for future in tqdm(as_completed(running), desc="Rows", total=len(jobs), unit="row"):
            job = running.pop(future)  # so that its files are freed once saved
            try:
                files = future.result()
            except Exception as error:  # whatever befalls one row, the others go on
                errors[job.key] = " ".join(str(error).split()) or type(error).__name__
            else:
                save_report(out / _report(job).parent, job.notebook.name, files)
    return errors


def _collect(
    notebook: Notebook, rows: list[SweepRow], jobs: list[Job], errors: dict[str, str], out: Path
) -> None:
    from analysis.report.figures.sweep import results_against_parameters

    results = [_results(out, job) or {} for job in jobs]
    settings = [{name: _cell(value) for name, value in row.values.items()} for row in rows]
    names = list(
        dict.fromkeys(name for found in results for name in found if name not in settings[0])
    )
    lines = [
        [*row.notes.values(), *setting.values(), *map(found.get, names)]
        + (
            ["failed", errors[job.key], ""]
            if job.key in errors
            else ["ok", "", _report(job).as_posix()]
        )
        for row, job, setting, found in zip(rows, jobs, settings, results, strict=True)
    ]
    header = [*rows[0].notes, *settings[0], *names, "status", "error", "report"]
    write_file(out / "results.csv", to_csv(header, lines).encode())
    plot = results_against_parameters(notebook.name, settings, results, [row.label for row in rows])
    write_file(out / "results.png", plot.png)


def _cell(value: Any) -> Any:
    """A parameter as a table would give it back."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False) if value else None
    return str(value).lower() if isinstance(value, bool) else value
