"""What users stored with a release still opens, and gives the results that it gave then.

format_1/ is the work of version 0.1, and the other folders name theirs. Never refresh them.
"""

import csv
import json
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from harness import ROOT, assert_examples_hold, snapshot

from analysis import ship_captain_crew as crew
from analysis import zilch
from analysis.audit import VERDICTS
from analysis.core.chance import Estimate
from studies import deck_goals, deck_lists, deck_turns, zilch_game, zilch_turn

HERE = Path(__file__).parent
FIRST, SECOND, THIRD = HERE / "format_1", HERE / "version_0_2", HERE / "version_0_3"
RULES = json.loads((FIRST / "rules/read_as.json").read_text())


def each(pattern):
    paths = sorted(HERE.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parts[-3]}-{path.stem}")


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


@each("*/results/*.json")
def test_todays_notebook_keeps_the_released_parameters_and_results(path):
    now = stored(ROOT / "data/results", path.stem)
    then = stored(path.parent, path.stem)
    if path.stem == "draw_two_turns":
        then["parameters"] |= {"game": None, "mulligans": None}  # the deck's own, and the same
        games = then["simulated"]["p_goal_simulated"]["trials"]  # which are now shuffled otherwise
        share = then["results"].pop("p_goal_simulated")
        assert Estimate(share * games, games).agrees_with(now["results"]["p_goal"])
    assert_same_results(now.pop("results"), then.pop("results"))
    assert_holds(now, then, path.stem)


@each("*/docs/*.md")
def test_the_released_python_examples(path, saved):
    without_figures = re.sub(r"(?s)## Figures.*?\n## ", "## ", path.read_text(encoding="utf-8"))
    assert_examples_hold(saved(path.name, without_figures))  # that chart is now on its page


@each("*/pickles/*.pickle")
def test_a_pickled_solution_answers_as_it_did(path):
    scope = {"crew": crew, "zilch_game": zilch_game, "zilch_turn": zilch_turn}
    scope |= {"deck_goals": deck_goals, "it": pickle.loads(path.read_bytes())}
    # Version 0.2 had the studies' functions under these two names.
    scope["zilch"] = SimpleNamespace(**vars(zilch_game) | vars(zilch_turn) | vars(zilch))
    scope["draw_two"] = deck_goals
    answers = stored(path.parent, "answers")[path.stem]
    assert_holds({asked: eval(asked, scope) for asked in answers}, answers, path.stem)


@pytest.mark.parametrize("name", ["turn", "crew_points", "goal_odds"])
def test_a_pickle_opens_before_anything_of_ours_is_imported(name):
    with (SECOND / f"pickles/{name}.pickle").open("rb") as file:
        code = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__module__)"
        home = subprocess.check_output([sys.executable, "-c", code], stdin=file, text=True)
    assert home.startswith("studies.")


@pytest.mark.slow
@pytest.mark.parametrize("run", ["run/draw_two_turns", "sweep/rows/db15df4c8d50a833"])
def test_a_released_run_agrees_with_a_rerun(odds, tmp_path, run):
    folder = shutil.copytree(SECOND / run, tmp_path / "run")
    status, output, errors = odds("check", folder)
    assert status == 0, output + errors


@each("*/games/*.toml")
def test_a_released_game_file_deals_as_the_bundled_game_does(path):
    deck, goal = deck_lists.load_deck("combo"), {"Combo A": 1}
    then, now = (deck_turns.best_play(deck, goal, game=game, turn=1) for game in (path, path.stem))
    assert then.p_goal == now.p_goal


@pytest.mark.parametrize("name", RULES)
def test_a_released_rules_file_means_what_it_meant(name):
    rules = zilch.load_rules(FIRST / "rules" / f"{name}.toml")
    turn = zilch_turn.solve_turn(rules)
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "notebook", "flags"),
    [
        (FIRST, "ship_captain_crew", ["-f", FIRST / "parameters.yaml"]),
        (SECOND, "zilch", ["-p", "simulations", 1000, "-p", "min_bank", 300]),
        (THIRD, "ship_captain_crew", ["-p", "simulations", 1000]),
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
