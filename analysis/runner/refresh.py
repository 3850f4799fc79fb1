"""What `make` runs: refresh the committed notebooks, figures and results of a checkout."""

import os
import sys

from tqdm import tqdm

from analysis.core.errors import InputError, RunError
from analysis.core.files import BUNDLED
from analysis.core.saving import write_file, write_folder
from analysis.runner import catalog, outputs
from analysis.runner.execute import execute, local_workers


def refresh(names: list[str]) -> None:
    """Nothing is written unless every notebook succeeds."""
    notebooks = [catalog.load(name) for name in names]
    values = [notebook.resolve({}) for notebook in notebooks]
    with local_workers(min(2, os.cpu_count() or 1)) as pool:
        runs = pool.map(lambda notebook: execute(notebook, {}), notebooks)
        executed = list(tqdm(runs, desc="Notebooks", total=len(names), unit="notebook"))
    for name, parameters, run in zip(names, values, executed, strict=True):
        figures = BUNDLED / "figures" / name
        stale = frozenset(path.name for path in figures.glob("*"))
        write_folder(figures, outputs.figure_files(run), drop=stale)
        write_file(catalog.notebook_path(name), outputs.notebook_file(run))
        results = outputs.results_file(name, parameters, run)
        write_file(BUNDLED / "data" / "results" / f"{name}.json", results)


if __name__ == "__main__":
    try:
        refresh(sys.argv[1:] or list(catalog.entries()))
    except (InputError, RunError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
