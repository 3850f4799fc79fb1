"""What users hold from a release still runs, and gives the results that it gave then.

format_1/ is the work of version 0.1 and version_0_2/ that of the next. Never refresh them.
"""

import csv
import importlib
import json
import pickle
import shutil
from pathlib import Path

import pytest
from harness import ROOT, assert_examples_hold, results, snapshot

from analysis import draw_two, zilch
from analysis.audit import VERDICTS

FIRST, SECOND = Path(__file__).with_name("format_1"), Path(__file__).with_name("version_0_2")
NOTEBOOKS = sorted(Path(__file__).parent.glob("*/notebooks/*.ipynb"))
RULES = json.loads((FIRST / "rules/read_as.json").read_text())
PICKLED = json.loads((SECOND / "pickles/answers.json").read_text())
NAMES = json.loads((SECOND / "names.json").read_text())

every_notebook = pytest.mark.parametrize(
    "path", NOTEBOOKS, ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)


def stored(folder, name):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def assert_holds(now, then, where="results"):
    """Everything in `then` is in `now`, which may have gained keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{where} has lost {key}"
            assert_holds(now[key], value, f"{where}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for at, value in enumerate(then):
            assert_holds(now[at], value, f"{where}[{at}]")
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-10, abs=1e-12), where
    else:
        assert now == then, where


def assert_same_results(now, then):
    """`findings` grows with each new article, so only the released articles' claims must stay."""
    if "claims" in then:
        released = {claim["id"] for claim in then["claims"]}
        claims = [claim for claim in now["claims"] if claim["id"] in released]
        newer = [claim["verdict"] for claim in now["claims"] if claim["id"] not in released]
        counts = {verdict: now[verdict] - newer.count(verdict) for verdict in VERDICTS}
        now = now | counts | {"claims": claims}
    assert_holds(now, then)


def test_every_released_notebook_is_kept():
    assert len(NOTEBOOKS) == 8 + 11


@every_notebook
def test_a_copy_of_a_released_notebook_gives_the_same_results(odds, tmp_path, path):
    status, _, errors = odds("run", path)
    assert status == 0, errors
    then = stored(path.parents[1] / "results", path.stem)
    assert_same_results(results(tmp_path / "runs" / path.stem), then["results"])


@every_notebook
def test_todays_notebook_keeps_the_released_parameters_and_results(path):
    now = stored(ROOT / "data/results", path.stem)
    then = stored(path.parents[1] / "results", path.stem)
    assert_same_results(now.pop("results"), then.pop("results"))
    assert_holds(now, then, path.stem)


@pytest.mark.parametrize("page", [FIRST / "python.md", *sorted(SECOND.glob("docs/*.md"))])
def test_the_released_python_examples(page):
    assert_examples_hold(page)


def test_every_released_module_can_be_imported():
    for name in NAMES["modules"]:
        assert importlib.import_module(name), name


@pytest.mark.parametrize("face", NAMES["faces"])
def test_a_face_still_offers_every_released_name(face):
    imported = {}
    exec(f"from {face} import *", imported)
    assert set(NAMES["faces"][face]) <= set(imported)


@pytest.mark.parametrize("name", PICKLED)
def test_a_pickled_solution_answers_as_it_did(name):
    it = pickle.loads((SECOND / "pickles" / f"{name}.pickle").read_bytes())
    scope = {"it": it, "zilch": zilch, "draw_two": draw_two}
    assert_holds({asked: eval(asked, scope) for asked in PICKLED[name]}, PICKLED[name], name)


def test_a_released_run_agrees_with_a_rerun(odds, tmp_path):
    folder = shutil.copytree(SECOND / "run/draw_two_turns", tmp_path / "run")
    status, output, errors = odds("check", folder)
    assert status == 0, output + errors


@pytest.mark.parametrize("path", sorted(SECOND.glob("games/*.toml")), ids=lambda path: path.stem)
def test_a_released_game_file_deals_as_the_bundled_game_does(path):
    deck, goal = draw_two.load_deck("combo"), {"Combo A": 1}
    then, now = (draw_two.best_play(deck, goal, game=game, turn=1) for game in (path, path.stem))
    assert then.p_goal == now.p_goal


@pytest.mark.parametrize("name", RULES)
def test_a_released_rules_file_means_what_it_meant(name):
    rules = zilch.load_rules(FIRST / "rules" / f"{name}.toml")
    turn = zilch.solve_turn(rules)
    now = {
        "settings": rules.model_dump(mode="json"),
        "expected_points": turn.expected_points,
        "bank_at": turn.bank_at,
    }
    assert_holds(now, RULES[name], name)


def rows(folder):
    with (folder / "results.csv").open(encoding="utf-8") as table:
        found = list(csv.DictReader(table))
    return [{name: cell for name, cell in row.items() if name != "report"} for row in found]


@pytest.mark.parametrize(
    ("release", "notebook", "flags"),
    [
        (FIRST, "ship_captain_crew", ["-f", FIRST / "parameters.yaml"]),
        (SECOND, "zilch", ["-p", "simulations", 1000, "-p", "min_bank", 300]),
    ],
)
def test_a_released_sweep_folder_takes_the_same_sweep_and_keeps_its_reports(
    odds, tmp_path, release, notebook, flags
):
    folder = shutil.copytree(release / "sweep", tmp_path / "sweep")
    reports = snapshot(folder / "rows")
    status, _, errors = odds("sweep", notebook, release / "table.csv", *flags, "--out", folder)
    assert status == 0, errors
    assert_holds(rows(folder), rows(release / "sweep"))
    assert reports.items() <= snapshot(folder / "rows").items()
