"""Each notebook is a lesson: the idea is on the page, and only plumbing is folded."""

import ast
import json

import pytest

from analysis.audit import ARTICLES
from odds import catalog

GAMES = {"zilch", "crew", "draw_two"}  # as the notebooks import them
every_notebook = pytest.mark.parametrize("name", catalog.entries())


def cells(name):
    return json.loads(catalog.notebook_path(name).read_bytes())["cells"]


def tags(cell):
    return set(cell["metadata"].get("tags", []))


def code(name):
    return [cell for cell in cells(name) if cell["cell_type"] == "code"]


def visible(name):
    return [cell for cell in code(name) if not tags(cell) & {"hide-input", "solution"}]


def folded(name):
    return [cell for cell in code(name) if "hide-input" in tags(cell)]


def nodes(cell):
    return ast.walk(ast.parse("".join(cell["source"])))


def lines(some):
    return sum(bool(line.strip()) for cell in some for line in cell["source"])


@every_notebook
def test_two_thirds_of_the_visible_cells_show_something(name):
    showing = [cell for cell in visible(name) if cell["outputs"]]
    assert len(showing) >= 2 / 3 * len(visible(name))


@every_notebook
def test_less_code_is_folded_than_is_in_view(name):
    lesson = [cell for cell in visible(name) if "parameters" not in tags(cell)]
    assert lines(folded(name)) < lines(lesson)


@every_notebook
def test_folded_cells_calculate_nothing(name):
    for cell in folded(name):
        for node in nodes(cell):
            assert not isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.Assert), cell[
                "id"
            ]
            if isinstance(node, ast.Call):
                called = ast.unparse(node.func)
                assert called.split(".")[0] not in GAMES, called
                assert called not in ("table", "pd.DataFrame", "assert_agree"), called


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


@pytest.mark.parametrize("name", ARTICLES)
def test_an_article_has_sliders_and_solved_exercises(name):
    solutions = [cell for cell in code(name) if "solution" in tags(cell)]
    assert len(solutions) in (3, 4)
    assert all(cell["outputs"] for cell in solutions)
    (sliding,) = [cell for cell in visible(name) if "sliders(" in "".join(cell["source"])]
    assert "nbval-ignore-output" in tags(sliding)
