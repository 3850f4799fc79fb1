"""What `odds list`, `run` and `copy` do, and how any command takes a notebook and its values."""

import json
import shlex
from argparse import Namespace
from collections.abc import Collection, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, quoted
from analysis.core.values import column_key
from analysis.report.settings_cell import unknown_parameter
from odds import RunError, catalog, outputs
from odds.catalog import Notebook
from odds.cli import settings, warn
from odds.execute import NotebookFailed, local_workers
from odds.jobs import Job
from odds.pages.page import typeset_ahead
from odds.parameters import as_typed
from odds.saving import check_run_folder, write_file


@contextmanager
def blaming(notebook: Notebook) -> Iterator[None]:
    """Have any complaint about input say which notebook made it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{notebook.name}: {error}") from None


def load(name: str) -> Notebook:
    """A notebook whose parameters cell has been found sound."""
    notebook = catalog.load(name)
    with blaming(notebook):
        _ = notebook.parameters, notebook.run_with
    return notebook


def _from_files(paths: list[Path], outranked: Collection[str]) -> list[tuple[str, Any]]:
    """Every -f file counts, so two may disagree only on what -p has `outranked`."""
    pairs: list[tuple[str, Any]] = []
    first: dict[str, tuple[Path, Any]] = {}
    for path in paths:
        for key, value in catalog.read_parameter_file(path).items():
            other, earlier = first.setdefault(column_key(key), (path, value))
            if earlier != value and column_key(key) not in outranked:
                raise InputError(
                    f"{other} and {path} give {key} different values. Keep one of them, "
                    f"or settle it as in `{shlex.join(['-p', key, as_typed(value)])}`."
                )
            pairs.append((key, value))
    return pairs


def given_values(args: Namespace, notebooks: list[Notebook]) -> list[dict[str, Any]]:
    """For each notebook, those of the parameters from -f and -p that it has."""
    typed = settings(args)
    pairs = [*_from_files(args.files, set(map(column_key, typed))), *typed.items()]
    for key, _ in pairs:
        if not any(notebook.named(key) for notebook in notebooks):
            raise _unknown(key, notebooks)
    return [{name: value for key, value in pairs if (name := one.named(key))} for one in notebooks]


def _unknown(key: str, notebooks: list[Notebook]) -> InputError:
    from analysis.zilch import Rules

    if key in Rules.model_fields and any(one.named("rules") for one in notebooks):
        return InputError(f"{key} can be set only in a rules file: -p rules FILE.")
    known = dict.fromkeys(name for one in notebooks for name in one.parameters)
    return unknown_parameter(key, known, *(one.model for one in notebooks))


def surprises(notebook: Notebook, overruled: Collection[str]) -> list[str]:
    """The values saved in a user's own file. A bundled notebook with any is refused."""
    if not notebook.is_copy:
        catalog.require_published(notebook.name, overruled)
    own = {k: v for k, v in notebook.own_defaults().items() if k not in notebook.run_with}
    found = []
    for whence, saved in ("defaults of its own", own), ("its last run's values", notebook.run_with):
        if lines := [f"{k} = {quoted(v)}" for k, v in saved.items() if k not in overruled]:
            found.append(f"{notebook.name}.ipynb runs with {whence}: {', '.join(lines)}.")
    return found


def list_notebooks(args: Namespace) -> int:
    if not args.name:
        for name in catalog.entries():
            print(f"{name:<28}{catalog.load(name).title}")
        return 0
    notebook = load(args.name)
    warn(notebook.notices)
    print(notebook.title, end="\n\n")
    for name, parameter in notebook.parameters.items():
        print(f"{name:<18}{json.dumps(parameter.default, default=str):<11} {parameter.meaning}")
    if not notebook.parameters:
        print("It has no parameters.")
    return 0


def run(args: Namespace) -> int:
    notebooks = [load(name) for name in dict.fromkeys(args.names or catalog.entries())]
    if len({notebook.name for notebook in notebooks}) < len(notebooks):
        raise InputError("Two of these notebooks have the same name, and so the same folder.")
    jobs, notices = [], []
    for notebook, given in zip(notebooks, given_values(args, notebooks), strict=True):
        notices += surprises(notebook, given)
        try:
            with blaming(notebook):
                jobs.append(Job.of(notebook, notebook.resolve(notebook.run_with | given)))
        except InputError:
            warn(notices)  # a saved value may be the cause
            raise
        check_run_folder(args.out / notebook.name)
    warn(notices)
    with local_workers(1) as pool:
        for job in jobs:
            _run(job, args.out / job.notebook.name, pool)
    return 0


def _run(job: Job, folder: Path, pool: Executor) -> None:
    name = job.notebook.name
    warn(job.warnings)
    running = pool.submit(job.execute, Path.cwd(), progress=True)
    typeset_ahead(job.notebook.document)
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


def copy(args: Namespace) -> int:
    catalog.require_bundled(args.name)
    source = catalog.notebook_path(args.name)
    target = args.to / source.name if args.to.is_dir() else args.to
    if target.suffix != ".ipynb":
        target = target.with_name(f"{target.name}.ipynb")
    if target.exists():
        raise InputError(f"{target} already exists. Give another name for the copy.")
    notebook = catalog.load(args.name)
    warn(notebook.notices)
    # The outputs of a notebook that was saved with edits may belong to any trial, so they go.
    write_file(target, notebook.unexecuted if notebook.notices else source.read_bytes())
    print(f"Edit {target}, then: odds run {shlex.quote(str(target))}")
    return 0
