"""The three packages keep to their places, and only old code uses the old names."""

import ast
import importlib
import json
import re
import subprocess
import sys

import pytest
from harness import LESSONS, ROOT

from analysis import moved

OLD = [old for taken in moved.TAKEN_IN.values() for old in taken]
OURS = ("analysis", "studies", "odds")


def code_of(name):
    cells = json.loads((ROOT / f"notebooks/{name}.ipynb").read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


@pytest.mark.parametrize("name", ["zilch", "ship_captain_crew", "draw_two", "findings"])
def test_an_article_runs_on_analysis_alone(name, tmp_path):
    script = tmp_path / "article.ipy"
    script.write_text(f"{code_of(name)}\nimport sys; print('Loaded:', *sys.modules)")
    shown = subprocess.check_output([sys.executable, "-m", "IPython", script], text=True)
    loaded = {module.partition(".")[0] for module in shown.split("Loaded:")[1].split()}
    assert loaded & set(OURS) == {"analysis"}


@pytest.mark.parametrize("name", LESSONS)
def test_a_notebook_imports_only_faces_words_and_figures(name):
    for node in ast.walk(ast.parse(code_of(name))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(OURS):
            is_face = hasattr(importlib.import_module(node.module), "__path__")
            assert is_face or node.module.endswith((".words", ".figures")), node.module


def test_our_own_code_and_manual_use_the_new_names():
    patterns = [f"{folder}/**/*.py" for folder in (*OURS, "benchmarks", "docs", "tests")]
    paths = [path for each in [*patterns, "docs/*.md", "README.md"] for path in ROOT.glob(each)]
    texts = {path: path.read_text() for path in paths if "release" not in path.parts}
    texts |= {name: code_of(name) for name in LESSONS}
    spelt = [old.replace(":", ".") if ":" in old else f"analysis.{old}" for old in OLD]
    old_name = re.compile(rf"\b({'|'.join(map(re.escape, spelt))})\b")
    found = {str(where): old_name.findall(text) for where, text in texts.items()}
    assert {where: names for where, names in found.items() if names} == {}


@pytest.mark.parametrize("new", moved.TAKEN_IN)
def test_an_old_name_gives_the_very_thing_that_the_new_one_does(new):
    home = importlib.import_module(new)
    for old in moved.TAKEN_IN[new]:
        path, _, name = old.partition(":")
        module = importlib.import_module(f"analysis.{path}")
        if name:
            assert getattr(module, name) is getattr(home, name)
        elif OLD.count(old) == 1 and not hasattr(module, "__path__"):
            assert module is home
