"""Each notebook is a lesson: the idea is on the page, and only plumbing is folded."""

import ast
import json

import pytest

from odds import catalog

every_notebook = pytest.mark.parametrize("name", catalog.entries())


def cells(name):
    return json.loads(catalog.notebook_path(name).read_bytes())["cells"]


def tags(cell):
    return set(cell["metadata"].get("tags", []))


def code(name):
    return [cell for cell in cells(name) if cell["cell_type"] == "code"]


def visible(name):
    return [cell for cell in code(name) if not tags(cell) & {"hide-input", "solution"}]


def nodes(cell):
    return ast.walk(ast.parse("".join(cell["source"])))


@every_notebook
def test_every_function_has_a_one_line_docstring_and_every_assert_a_message(name):
    for node in (node for cell in code(name) for node in nodes(cell)):
        if isinstance(node, ast.FunctionDef):
            assert len((ast.get_docstring(node) or "").splitlines()) == 1, node.name
        if isinstance(node, ast.Assert):
            assert node.msg, ast.unparse(node)


@every_notebook
def test_the_answer_comes_straight_after_the_question(name):
    top = cells(name)[1]
    assert "answer" in tags(top)
    (shown,) = top["outputs"]
    later = [output["data"] for cell in code(name)[1:] for output in cell["outputs"]]
    assert shown["data"] in later  # where nbval checks it


@every_notebook
def test_plumbing_and_solutions_open_folded_in_jupyterlab(name):
    for cell in code(name):
        hidden = cell["metadata"].get("jupyter", {}).get("source_hidden", False)
        assert hidden == (cell not in visible(name))


@every_notebook
def test_displays_are_short(name):
    for cell in code(name):
        for data in (output["data"] for output in cell["outputs"]):
            if set(data) == {"text/plain"}:
                assert len("".join(data["text/plain"])) < 600, cell["id"]
