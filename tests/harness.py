"""Paths, and reading what a run left behind."""

import doctest
import json
import re
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(sys.executable).parent
# The notebooks that follow our outline, as against ordinary ones that were dropped in.
LESSONS = [
    path.stem
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
    if json.loads(path.read_bytes())["metadata"].get("tabletop_odds", {}).get("parameters")
]


def results(folder):
    return json.loads((folder / "results.json").read_text())["results"]


def outputs(notebook):
    cells = json.loads(Path(notebook).read_text())["cells"]
    return [output for cell in cells for output in cell.get("outputs", [])]


def prose(notebook):
    """Every rendered sentence and table, and every figure's title."""
    shown = [output.get("data", {}) for output in outputs(notebook)]
    return "\n".join(
        "".join(data.get("text/markdown") or data.get("text/plain", "")) for data in shown
    )


def assert_examples_hold(page):
    """Run the >>> examples in a Markdown page's code blocks, in order."""
    blocks = re.findall(r"```\w*\n(>>>.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, "", 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted == page.read_text(encoding="utf-8").count("\n>>> ")
    assert not outcome.failed


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(notebook, old, new):
    """Replace text in the one code cell of a notebook file that holds it."""
    document = json.loads(notebook.read_text())
    code = [cell for cell in document["cells"] if cell["cell_type"] == "code"]
    (cell,) = [cell for cell in code if old in "".join(cell["source"])]
    cell["source"] = "".join(cell["source"]).replace(old, new)
    notebook.write_text(json.dumps(document))


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def tiny_notebook(path, code="pass"):
    """A quick stand-in for `draw_two`, with its parameters, that runs `code` before it records."""
    document = json.loads((ROOT / "notebooks/draw_two.ipynb").read_text())
    (parameters,) = [c for c in document["cells"] if "parameters" in c["metadata"].get("tags", [])]
    source = (
        "from analysis.draw_two import Deal\nfrom analysis.report import record\n"
        f"{code}\nrecord(p_before=Deal(deck=deck, specials=specials, hand=hand).p_before)"
    )
    document["cells"] = [parameters, parameters | {"id": "last", "metadata": {}, "source": source}]
    path.write_text(json.dumps(document))
    return path
