"""What `make` runs: refresh the committed notebooks, figures and results of a checkout.

With no names it runs them all, and stops at one that was saved with trial values. Naming a
notebook, as `make defaults` does, makes its saved values the defaults.
"""

import sys

from tqdm import tqdm

from analysis.core.errors import InputError
from analysis.core.files import BUNDLED
from odds import RunError, catalog, outputs, published
from odds.execute import execute, local_workers, notebook_file, usable_cores
from odds.saving import write_file, write_folder


def _as_saved(name: str, *, new_defaults: bool) -> catalog.Notebook:
    catalog.require_bundled(name)
    notebook = catalog.load(str(catalog.notebook_path(name)))
    trial = published.trial_lines(notebook.document)
    if trial and not new_defaults:
        raise InputError(
            f"notebooks/{name}.ipynb was saved with {trial}, and nothing has been run.\n"
            f"To drop every edit to it:  git restore notebooks/{name}.ipynb\n"
            f"To make that the default:  make defaults NAME={name}"
        )
    if published.has_other_edits(notebook.document):
        print(f"notebooks/{name}.ipynb has been edited; later runs will use it.", file=sys.stderr)
    published.stamp(notebook.document, name)
    return notebook


def refresh(names: list[str]) -> None:
    """Nothing is written unless every notebook succeeds."""
    notebooks = [_as_saved(name, new_defaults=bool(names)) for name in names or catalog.entries()]
    for path in [] if names else sorted(BUNDLED.glob("notebooks/*.ipynb")):
        if path.stem not in catalog.entries():
            why = "it is a copy of another, is damaged, or has no cell tagged `parameters`"
            print(f"notebooks/{path.name} is left out: {why}.", file=sys.stderr)
    values = [notebook.resolve({}) for notebook in notebooks]
    with local_workers(min(2, usable_cores())) as pool:
        runs = pool.map(lambda notebook: execute(notebook, {}), notebooks)
        executed = list(tqdm(runs, desc="Notebooks", total=len(notebooks), unit="notebook"))
    for notebook, parameters, run in zip(notebooks, values, executed, strict=True):
        name = notebook.name
        figures = BUNDLED / "figures" / name
        stale = [path.name for path in figures.glob("*")]
        write_folder(figures, outputs.figure_files(run), drop=stale)
        write_file(catalog.notebook_path(name), notebook_file(run))
        results = outputs.json_file(outputs.summary(name, parameters, run))
        write_file(BUNDLED / "data" / "results" / f"{name}.json", results)


if __name__ == "__main__":
    try:
        refresh(sys.argv[1:])
    except (InputError, RunError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
