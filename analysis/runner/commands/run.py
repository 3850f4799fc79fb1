"""`odds run`"""

import json
from argparse import Namespace
from concurrent.futures import Executor
from pathlib import Path

from analysis.core.errors import InputError, RunError
from analysis.runner import catalog, outputs
from analysis.runner.commands import setup
from analysis.runner.execute import NotebookFailed, local_workers
from analysis.runner.flags import warn
from analysis.runner.jobs import Job


def main(args: Namespace) -> int:
    notebooks = [setup.load(name) for name in dict.fromkeys(args.names or catalog.entries())]
    if len({notebook.name for notebook in notebooks}) < len(notebooks):
        raise InputError("Two of these notebooks have the same name, and so the same folder.")
    jobs, notices = [], []
    for notebook, given in zip(notebooks, setup.given(args, notebooks), strict=True):
        notices += setup.notices(notebook, given)
        try:
            with setup.blaming(notebook):
                jobs.append(Job.of(notebook, notebook.resolve(given)))
        except InputError:
            warn(notices)  # a saved value may be the cause
            raise
        setup.check_folder(args.out / notebook.name)
    warn(notices)
    with local_workers(1) as pool:
        for job in jobs:
            _run(job, args.out / job.notebook.name, pool)
    return 0


def _run(job: Job, folder: Path, pool: Executor) -> None:
    name = job.notebook.name
    warn(job.warnings)
    running = pool.submit(job.execute, Path.cwd(), progress=True)
    outputs.typeset_ahead(job.notebook.document)
    try:
        files = job.files(running.result())
    except NotebookFailed as failure:
        if not failure.partial:
            raise
        kept = outputs.save_failure(folder, name, failure.partial, job.input_files)
        raise RunError(f"{failure}\nThe notebook, as far as it ran, is in {kept}") from None
    outputs.save_report(folder, name, files)
    warn(json.loads(files["results.json"])["warnings"][len(job.warnings) :])
    print(folder / f"{name}.html")
