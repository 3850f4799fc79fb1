"""The three packages keep to their places."""

import ast
import importlib
import json
import subprocess
import sys

import pytest
from harness import LESSONS, ROOT

OURS = ("analysis", "studies", "odds")


def code_of(name):
    cells = json.loads((ROOT / f"notebooks/{name}.ipynb").read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["zilch", "ship_captain_crew", "draw_two", "findings"])
def test_an_article_runs_on_analysis_alone(name, tmp_path):
    script = tmp_path / "article.ipy"
    script.write_text(f"{code_of(name)}\nimport sys; print('Loaded:', *sys.modules)")
    shown = subprocess.check_output([sys.executable, "-m", "IPython", script], text=True)
    loaded = {module.partition(".")[0] for module in shown.split("Loaded:")[1].split()}
    assert loaded & set(OURS) == {"analysis"}


@pytest.mark.parametrize("name", LESSONS)
def test_a_notebook_imports_only_faces_words_figures_and_keeps(name):
    for node in ast.walk(ast.parse(code_of(name))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith(OURS):
            is_face = hasattr(importlib.import_module(node.module), "__path__")
            assert is_face or node.module.endswith((".words", ".figures", ".keeps")), node.module
