"""A notebook that knows nothing of this project is run, saved and checked like the others."""

import base64
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BIN, ROOT, edit, outputs, snapshot

from odds import catalog, refresh
from odds.outputs import figure_files

PIG = Path(__file__).with_name("pig.ipynb")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """One whose only notebook is Pig."""
    (tmp_path / "notebooks").mkdir()
    shutil.copy(PIG, tmp_path / "notebooks")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    for module in catalog, refresh:
        monkeypatch.setattr(module, "BUNDLED", tmp_path)
    catalog.entries.cache_clear()
    yield tmp_path
    catalog.entries.cache_clear()


def test_it_is_listed_last_but_copies_and_scraps_are_not(odds, clone):
    for name in "zilch.ipynb", "zilch-Copy1.ipynb":
        shutil.copy(ROOT / "notebooks/zilch.ipynb", clone / "notebooks" / name)
    (clone / "notebooks/Untitled.ipynb").write_text('{"cells": [], "metadata": {}}')
    (clone / "notebooks/damaged.ipynb").write_text("{")
    assert list(catalog.entries()) == ["zilch", "pig"]
    assert "sides             6           of the die" in odds("list", "pig")[1]
    assert "Did you mean 'sides'" in odds("run", "pig", "-p", "side", 8)[2]


@pytest.mark.slow
def test_it_runs_by_its_path_with_other_values_and_its_figures_are_saved(odds, tmp_path):
    assert odds("run", PIG, "-p", "losing", "1,2")[0] == 0
    folder = tmp_path / "runs/pig"
    names = {"figure.png", "figure_2.png", "pig.html", "pig.ipynb", "results.json"}
    assert {path.name for path in folder.iterdir()} == names
    # Roll on while 2/6 of the total is less than the mean gain, (3 + 4 + 5 + 6)/6.
    said = outputs(folder / "pig.ipynb")[0]["text"][0]
    assert said.startswith("Hold at 9,") and "You lose on (1, 2)" in said
    subprocess.run([BIN / "jupyter-nbconvert", "--to", "script", folder / "pig.ipynb"], check=True)
    assert "losing = (1, 2)" in (folder / "pig.py").read_text()


@pytest.mark.slow
def test_make_runs_it_the_same_way_twice_and_nbval_checks_its_figures(odds, clone):
    def nbval():
        command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env"]
        done = subprocess.run([*command, "notebooks"], cwd=clone, capture_output=True, text=True)
        return done.stdout.splitlines()[-1]

    refresh.refresh([])
    notebook, first = clone / "notebooks/pig.ipynb", snapshot(clone)
    assert "Hold at 20, for 8.1418 points" in notebook.read_text()
    assert "hidden" not in notebook.read_text()
    assert sorted(path.name for path in clone.glob("figures/pig/*")) == [
        "figure.png",
        "figure_2.png",
    ]
    assert json.loads((clone / "data/results/pig.json").read_text())["parameters"]["sides"] == 6
    catalog.entries.cache_clear()
    refresh.refresh([])
    assert snapshot(clone) == first
    assert odds("run", "pig")[0] == 0
    assert "odds run pig</pre>" in (clone / "runs/pig/pig.html").read_text()
    assert nbval().startswith("7 passed")
    edit(notebook, "means.plot(", "(means + 0.001).plot(")
    assert nbval().startswith("1 failed, 6 passed")


def test_a_picture_from_any_library_is_saved():
    shown = {"data": {"image/png": base64.b64encode(b"picture").decode()}}
    assert figure_files({"cells": [{"outputs": [shown]}]}) == {"figure.png": b"picture"}
