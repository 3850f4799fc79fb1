"""`odds check` and `odds diff`: reading a saved run, and setting it beside a rerun or another."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError
from analysis.core.files import bundled, read_bytes
from analysis.report.notebook import METADATA_KEY
from analysis.report.words import count, listing
from odds import RunError, catalog, differences, published
from odds.catalog import Notebook
from odds.commands import blaming
from odds.differences import Differences
from odds.execute import local_workers
from odds.jobs import Job
from odds.outputs import SavedRun, read_run
from odds.provenance import INPUTS, digest, versions

# Version 0.1 did not stamp its notebooks, so here are the digests of their cells.
_UNSTAMPED = {
    "draw_two": "1b89765e9cbf4e2c",
    "draw_two_decks": "2e94e1696f7364bd",
    "findings": "16740a8f9f504f0d",
    "ship_captain_crew": "ddc8cc1a2a03ea70",
    "ship_captain_crew_strategy": "24c58585d4933bee",
    "zilch": "3e4c98aebc731e4d",
    "zilch_match": "0f198ee05aa40f6a",
    "zilch_turn": "e304ba67561051f7",
}


def check(args: Namespace) -> int:
    saved = read_run(args.run)
    if not saved.results:
        raise InputError(f"{saved.folder} recorded no results, so there is nothing to check.")
    found = Differences(inputs=_spoilt_inputs(saved))
    if found:
        print(f"{found}{saved.folder} is not as it was saved, so it has not been rerun.")
        return 1

    notebook, against = saved.load_notebook(), "a rerun"
    if is_replaced := _by_another_version(saved) and _is_ours_unedited(notebook):
        notebook = catalog.load(notebook.original)
        against = f"today's {notebook.name}"
        found.notes += [
            f"Another version made this run, so {against} notebook was run in place of its own, "
            "on the saved parameters and inputs.",
            *notebook.notices,
        ]
    values = saved.parameters | _input_files(saved, notebook, found.notes)
    for name in sorted(values.keys() - notebook.accepted.keys()) if is_replaced else []:
        found.notes.append(f"{name} is no parameter of {against}, and was left out.")
        del values[name]
    try:
        with blaming(notebook):
            job = Job.of(notebook, notebook.resolve(values))
        with local_workers(1) as pool:
            executed = pool.submit(job.execute, saved.folder.resolve(), progress=True).result()
    except (InputError, RunError) as error:
        fault = f"does not run as {against}" if is_replaced else "no longer runs"
        why = "\n".join([str(error), *_what_may_have_changed(saved, notebook)])
        raise RunError(f"{saved.folder} {fault}, so nothing was compared. {why}") from None

    rerun = SavedRun(folder=Path("the rerun"), **job.summary(executed))
    differences.compare_results(saved, rerun, found, older=saved if is_replaced else None)
    if found:
        found.notes += _what_may_have_changed(saved, notebook)
        found.notes += [f"The rerun warns: {warning}" for warning in job.warnings]
    differences.compare_versions(saved, rerun, found)
    checked = count(len(saved.results), "result")
    verdict = f"does not agree with {against}" if found else f"agrees with {against} ({checked})"
    print(f"{found}{saved.folder} {verdict}.")
    return 1 if found else 0


def _by_another_version(saved: SavedRun) -> bool:
    return saved.versions.get("code") != versions()["code"]


def _is_ours_unedited(notebook: Notebook) -> bool:
    """But for its parameters cell, whose values the run has recorded."""
    if not notebook.original:
        return False
    about = {"published": {"digest": _UNSTAMPED.get(notebook.original, "")}}
    about |= notebook.document["metadata"][METADATA_KEY]
    return not published.has_other_edits(notebook.document | {"metadata": {METADATA_KEY: about}})


def _what_may_have_changed(saved: SavedRun, notebook: Notebook) -> list[str]:
    if not _by_another_version(saved):
        return []
    notes = []
    if any(saved.parameters.get(parameter) for parameter in notebook.model.files):
        state = "may well be as they were" if saved.is_early else "are unchanged"
        notes.append(
            f"Its input files {state}, but another version of tabletop-odds made the run, "
            "and this one may read them differently."
        )
    if added := [name for name in notebook.parameters if name not in saved.parameters]:
        notes.append(f"The run has no {listing(added)}, so the rerun took the default.")
    since = saved.versions.get("tabletop-odds", "0.1")
    return [*notes, f"CHANGELOG.md says what has changed on purpose since version {since}."]


def _spoilt_inputs(saved: SavedRun) -> list[str]:
    faults = []
    for parameter, record in saved.inputs.items():
        copy = saved.kept(parameter)
        if not copy.is_file():
            faults.append(f"{parameter}: {copy} is missing.")
        elif digest(read_bytes(copy)) != record.sha256:
            faults.append(f"{parameter}: {copy} has been changed since the run.")
    return faults


def _input_files(saved: SavedRun, notebook: Notebook, notes: list[str]) -> dict[str, Any]:
    """What to give each parameter that names a file. `notes` gains any doubts."""
    values = {}
    for parameter, folder in notebook.model.files.items():
        given = str(saved.parameters.get(parameter) or "")
        ours = bundled(folder).get(given.lower())
        if parameter in saved.inputs:
            if ours and digest(read_bytes(ours)) == saved.inputs[parameter].sha256:
                continue
            if ours:
                notes.append(f"The bundled {given} has changed since; the run's copy was used.")
            values[parameter] = str(saved.kept(parameter).resolve())
        elif ours:
            notes.append(f"{parameter}: the bundled {given} was used as it is today.")
        elif given:
            path = _unrecorded_file(saved, parameter, Path(given).expanduser())
            notes.append(f"{parameter}: {path} was used as it is today.")
            values[parameter] = str(path.resolve())
    return values


def _unrecorded_file(saved: SavedRun, parameter: str, given: Path) -> Path:
    for path in saved.folder / INPUTS / given.name, saved.folder / given.name, given:
        if path.is_file():
            return path
    raise InputError(
        f"{saved.folder} kept no copy of its {parameter}, {given}, and that file is not there now. "
        f"Put it in the run's folder as {saved.folder / given.name}."
    )


def diff(args: Namespace) -> int:
    one, other = map(read_run, args.runs)
    found = Differences()
    differences.compare_parameters(one, other, found)
    differences.compare_inputs(one, other, found)
    early = [run for run in (one, other) if run.is_early]
    differences.compare_results(one, other, found, older=early[0] if len(early) == 1 else None)
    differences.compare_code(one, other, found)
    differences.compare_versions(one, other, found)
    verdict = "The runs differ." if found else "The runs agree in all that both recorded."
    print(f"{one.folder} -> {other.folder}\n{found}{verdict}")
    return 1 if found else 0
