"""An install in a new environment, far from the checkout, runs every notebook."""

import html
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from harness import BIN, ROOT, edit, results

from odds import catalog

pytestmark = pytest.mark.install


class Visitor:
    """Someone with Python, an empty folder, and a new environment in it."""

    def __init__(self, home):
        self.home = home
        home.mkdir()
        self.run(BIN / "uv", "venv", "--quiet", "--python", sys.executable, ".venv")

    def run(self, program, *arguments):
        if program == "odds":
            program = self.home / ".venv/bin/odds"
        clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        subprocess.run([program, *arguments], cwd=self.home, env=clean, check=True)

    def install(self, *arguments):
        """uv stands in for pip: it takes the same arguments, and a tenth of the time."""
        self.run(BIN / "uv", "pip", "install", "--quiet", "--python", ".venv", *arguments)

    def check_results(self, name):
        committed = json.loads((ROOT / f"data/results/{name}.json").read_text())["results"]
        expected = {
            place: pytest.approx(value, rel=1e-9) if isinstance(value, float) else value
            for place, value in flat(committed).items()
        }
        assert flat(results(self.home / "runs" / name)) == expected


def flat(value, place=""):
    if isinstance(value, dict | list):
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {
            at: leaf for key, item in items for at, leaf in flat(item, f"{place}/{key}").items()
        }
    return {place: value}


def commands(page, program):
    blocks = re.findall(r"<pre[^>]*>(.*?)</pre>", page.read_text(), re.DOTALL)
    lines = html.unescape(re.sub("<.*?>", "", "\n".join(blocks))).splitlines()
    return [shlex.split(line) for line in lines if line.startswith(program)]


def test_a_visitor_with_only_the_site_reruns_every_notebook(tmp_path):
    site, visitor = tmp_path / "site", Visitor(tmp_path / "home")
    subprocess.run([sys.executable, ROOT / "docs/site/build.py", site], check=True)
    for name in re.findall(r'href="([^"]*)" download', (site / "install.html").read_text()):
        shutil.copy(site / name, visitor.home)
    visitor.install(*commands(site / "install.html", "pip install")[0][2:])

    (visitor.home / "analysis.py").write_text("raise SystemExit('the wrong analysis was imported')")
    names = [
        commands(site / f"notebooks/{name}.html", "odds run")[-1][2:] for name in catalog.entries()
    ]
    assert names == [[name] for name in catalog.entries()]
    visitor.run("odds", "run", *catalog.entries())  # those commands in one, to start up once
    for name in catalog.entries():
        visitor.check_results(name)

    shutil.copy(site / "notebooks/draw_two.ipynb", visitor.home)
    edit(visitor.home / "draw_two.ipynb", "hand: int = 11", "hand: int = 1")
    visitor.run("odds", "run", "draw_two.ipynb")
    assert results(visitor.home / "runs/draw_two")["p_before"] == pytest.approx(9 / 99)


def test_an_install_from_git_has_the_same_files_as_the_wheel(tmp_path):
    """So what the wheel is shown to do holds for it too. A file left uncommitted fails here."""
    visitor = Visitor(tmp_path / "home")
    visitor.install("--constraint", ROOT / "requirements.txt", f"git+{ROOT.as_uri()}")
    (site,) = visitor.home.glob(".venv/lib/*/site-packages")
    paths = [path for name in ("analysis", "studies", "odds") for path in (site / name).rglob("*")]
    files = [path for path in paths if path.is_file() and path.suffix != ".pyc"]
    installed = {path.relative_to(site).as_posix() for path in files}

    visitor.run(BIN / "uv", "build", "--quiet", "--out-dir", tmp_path, ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert installed == {name for name in wheel.namelist() if ".dist-info/" not in name}

    visitor.run("odds", "copy", "draw_two", "mine.ipynb")
    visitor.run("odds", "run", "mine.ipynb", "-p", "hand", "1")
    assert results(visitor.home / "runs/mine")["p_before"] == pytest.approx(9 / 99)
