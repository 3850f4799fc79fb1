"""Strict nbval passes an honest notebook, and fails each cell whose page is false."""

import base64
import copy
import io
import json
import re
import subprocess
import sys

import nbformat
import PIL.Image
import pytest
from harness import BIN, edit
from nbformat.v4 import new_code_cell, new_notebook

from analysis.report import show
from odds import catalog
from odds.execute import execute

TOP = """import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import Image
from analysis import report

report.begin()"""
CHART = """figure, axes = plt.subplots(figsize=(2, 2), dpi=40)
axes.bar([0, 1], [1, 2])
report.describe(figure, "bars", "Two bars", {"height": [1.5, 2.5]})"""


def picture(colour):
    out = io.BytesIO()
    PIL.Image.new("RGB", (4, 4), colour).save(out, format="png")
    return out.getvalue()


def in_code(old, new):
    return lambda cell: cell.update(source=cell.source.replace(old, new))


def in_output(old, new):
    def change(cell):
        text = json.dumps(cell.outputs)
        assert old in text
        cell.outputs = nbformat.from_dict(json.loads(text.replace(old, new)))

    return change


def another_picture(cell):
    cell.outputs[0].data["image/png"] = base64.b64encode(picture("green")).decode()


def never_run(cell):
    cell.update(outputs=[], execution_count=None)


# One cell for each, so that one kernel tries them all.
FALSEHOODS = {
    "prose": ("report.say('97.69%')", in_output("97.69", "97.68")),
    "table": ("pd.DataFrame({'p': ['299/324']})", in_output("<td>299", "<td>298")),
    "recorded result": ("report.record(p_hit=0.123456789)", in_output("0.123456789", "0.9")),
    "result's last digits": ("report.record(mean=1.234567)", in_code("567", "568")),
    "bars": (CHART, in_code("[1, 2]", "[1, 2.0001]")),
    "reversed axis": (CHART, in_code("report.", "axes.invert_yaxis()\nreport.")),
    "chart's data": (CHART, in_output("2.5", "3.5")),
    "chart's alt text": (CHART, in_output('"alt": "Two', '"alt": "Three')),
    "chart's picture": (CHART, another_picture),
    "image's file": ("Image('red.png')", in_code("red", "blue")),
    "saved image": ("Image('red.png')", another_picture),
    "attached file": (
        "from studies import at_the_table\nat_the_table.attach('a.txt', b'abc', 'A file.')",
        in_output("YWJj", "YWJk"),
    ),
    "unexecuted": ("1 + 1", never_run),
}


def failures(folder):
    """The cells that fail, as in "false.ipynb::Cell 3", and all that pytest said."""
    command = [sys.executable, "-m", "pytest", "-p", "odds.strict_nbval", "--nbval"]
    done = subprocess.run([*command, "--nbval-current-env"], cwd=folder, capture_output=True)
    said = done.stdout.decode()
    return set(re.findall(r"(?m)^(?:FAILED|ERROR) (\S+::(?:Cell \d+|Answer))", said)), said


@pytest.fixture(scope="module")
def tried(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nbval")
    for colour in "red", "blue":
        (folder / f"{colour}.png").write_bytes(picture(colour))
    cells = [
        new_code_cell(TOP, metadata={"tags": ["answer", "nbval-ignore-output"]}),
        *(new_code_cell(source) for source, _ in FALSEHOODS.values()),
        new_code_cell("report.answer('It is **49.7%**.')"),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "honest.ipynb")
    honest = execute(catalog.load(str(folder / "honest.ipynb")), {}, folder=folder)
    nbformat.write(honest, folder / "honest.ipynb")

    false = copy.deepcopy(honest)
    in_output("49.7", "94.7")(false.cells[0])
    for cell, (_, falsify) in zip(false.cells[1:], FALSEHOODS.values(), strict=False):
        falsify(cell)
    nbformat.write(false, folder / "false.ipynb")
    return failures(folder)


def test_only_what_was_falsified_fails(tried):
    failed, said = tried
    assert f"{len(FALSEHOODS) + 5} passed" in said
    assert all(test.startswith("false.ipynb") for test in failed), said


def test_a_false_answer_on_top_fails(tried):
    failed, said = tried
    assert "false.ipynb::Answer" in failed and "94.7" in said


@pytest.mark.parametrize(("number", "name"), list(enumerate(FALSEHOODS, 1)))
def test_a_false_cell_fails(tried, number, name):
    assert f"false.ipynb::Cell {number}" in tried[0]


@pytest.mark.slow
def test_a_plain_chart_is_checked_after_run_all_and_save(tmp_path):
    """The kernel is Jupyter's own, and the notebook imports nothing of ours."""
    sources = "import matplotlib.pyplot as plt", "plt.plot([1, 2]);", "plt.plot([3, 4])"
    path = tmp_path / "saved.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    subprocess.run([BIN / "jupyter", "execute", "--inplace", path], check=True)
    assert "<Figure size" in path.read_text()
    edited = tmp_path / "edited.ipynb"
    edited.write_text(path.read_text())
    edit(edited, "[1, 2]", "[2, 1]")
    failed, said = failures(tmp_path)
    assert failed == {"edited.ipynb::Cell 1"}
    assert "Run All and save" in said


def test_the_links_of_the_answer_are_only_on_top(monkeypatch):
    shown = []
    for name in "display", "update_display":
        monkeypatch.setattr(show, name, lambda data, **_: shown.append(data["text/markdown"]))
    show.answer("Half.", "", below=["The chart"])
    assert shown == ["Half.\n\nBelow: [The chart](#The-chart)", "Half."]
