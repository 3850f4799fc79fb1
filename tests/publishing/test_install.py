"""An install in a new environment, far from the checkout, runs every notebook."""

import json
import os
import subprocess
import sys

import pytest
from harness import BIN, ROOT, edit, results

from analysis.runner import catalog

pytestmark = pytest.mark.install


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_every_notebook(tmp_path, source):
    home, environment = tmp_path / "home", tmp_path / "environment"
    home.mkdir()
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command):
        subprocess.run(command, cwd=home, env=clean, check=True)

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":  # by way of the sdist, which leaves out what git ignores
        run(BIN / "uv", "build", "--quiet", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run(BIN / "uv", "venv", "--quiet", "--python", sys.executable, environment)
    pins = "--constraint", ROOT / "requirements.txt"
    run(BIN / "uv", "pip", "install", "--quiet", "--python", environment, *pins, package)

    odds = environment / "bin" / "odds"
    (home / "analysis.py").write_text("raise SystemExit('the wrong analysis was imported')")
    run(odds, "run")
    for name in catalog.entries():
        committed = json.loads((ROOT / f"data/results/{name}.json").read_text())["results"]
        found = results(home / "runs" / name)
        assert found.pop("claims", None) == committed.pop("claims", None)
        assert found == {key: pytest.approx(value, rel=1e-9) for key, value in committed.items()}

    run(odds, "copy", "draw_two", "mine.ipynb")
    edit(home / "mine.ipynb", "hand: int = 11", "hand: int = 1")
    run(odds, "run", "mine.ipynb")
    assert results(home / "runs/mine")["p_before"] == pytest.approx(9 / 99)
