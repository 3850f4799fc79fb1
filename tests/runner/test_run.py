import json
import os
import signal
import subprocess

import pytest
from harness import BIN, ROOT, edit, results, snapshot, tiny_notebook, wait_for

from analysis.runner import execute


def test_list(odds):
    assert len(odds("list")[1].splitlines()) == 8
    assert "simulations       50000       throws to simulate" in odds("list", "zilch")[1]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("run zilch -p simulatons 5", "Did you mean 'simulations'"),
        ("run zlich", "Did you mean 'zilch'"),
        ("run zilch -p simulations 0", "simulations = 0 is not allowed"),
        ("run zilch -p simulations 1e12", "from 1 to 1,000,000,000"),
        ("run zilch -p seed -1", "seed = -1"),
        (
            "run ship_captain_crew -p dice 2.5",
            "dice = 2.5 is not allowed: it must be a whole number",
        ),
        ("run draw_two -p hand 100", "hand = 100 is not allowed: it must be at most deck = 99"),
        (
            "run -p rules kongregate",
            "zilch_match: The two-player solver cannot honour zilch_penalty",
        ),
        ("run zilch_turn -p turn_points 75", "multiple of 50"),
        ("run zilch_turn -p roll 117", "each showing 1 to 6"),
        ("run zilch_match -p simulations 1e7", "from 1 to 1,000,000."),
        ("run zilch_match -p me 10000", "the game is over"),
        ("run ship_captain_crew_strategy -p dice 12 -p sides 20", "too large"),
        ("run ship_captain_crew_strategy -p seat 5", "from 1 to players = 4"),
        ("run draw_two_decks -p goal {Lnad:1}", "Did you mean 'Land'"),
        ("run draw_two_decks -p deck_list none.txt", "neither a file nor a bundled name"),
        ("run draw_two_decks -p hand 61", "60 cards"),
        ("run findings -p seed 1", "'seed' is not a parameter"),
        ("run zilch -f none.yaml", "cannot be read"),
        ("run zilch -p seed", "expected 2 arguments"),
        ("run zilch -p seed 1 -p Seed 2", "-p seed is given twice"),
        ("run zilch --rules retail", "`-p dice 6`"),
        ("run zilch -p zilch_run 2", "only in a rules file"),
        ("run zilch -f house.toml", "-p rules house.toml"),
        ("run zilch -p rules farkle", "Choose from: article, basic"),
        ("run zilch -p target 10.000", "written as 10 or 10000"),
        ("run zilch -p score {1-6:1500}", "write 1-6 as 123456 for a run"),
        ("run draw_two -p seen_specials 2", "at most seen = 0"),
        ("advise 15 -p rules retail", "--rules retail"),
        ("advise 15 -p score {1:5} -p score {5:5}", "given twice"),
        ("advise 1 7", "each showing 1 to 6"),
        ("advise 1111111", "1 to 6 dice"),
        ("advise 15 --turn 75", "--turn = 75"),
        ("advise 15 --me 100", "both --me and --them"),
        ("advise 15 --me 0 --them 0 --rules facebook", "-p zilch_penalty 0"),
        ("advise 15 -p min_bnk 0", "Did you mean 'min_bank'"),
    ],
)
def test_bad_input_is_one_line_before_any_kernel(odds, monkeypatch, tmp_path, args, message):
    monkeypatch.setattr(execute.papermill, "execute_notebook", lambda *_, **__: pytest.fail("ran"))
    status, out, errors = odds(*args.split())
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert message in errors
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize(
    "roll", ["1 1 5 2 3 3", "115233", "1,1,5,2,3,3", "1, 1, 5, 2, 3, 3", "[1, 1, 5, 2, 3, 3]"]
)
def test_advice_reads_any_spelling_of_a_roll(odds, roll):
    status, out, _ = odds("advise", *roll.split(), "--turn", "350")
    ranked = [" ".join(line.split()) for line in out.splitlines()[3:]]
    assert (status, len(ranked)) == (0, 4)
    assert ranked[0] == "1. keep 1, roll 5 dice with 450 at stake 742.1 best"
    assert ranked[2] == "3. keep 1 1 5, bank 600 600.0 142.1"


def test_advice_follows_the_scores_and_the_penalty(odds):
    def best(*args):
        return next(line for line in odds("advise", *args)[1].splitlines() if "best" in line)

    assert "bank" in best("1234", "--turn", "500")
    assert "roll 3 dice" in best("1234", "--turn", "500", "--me", "8,000", "--them", "9500")
    assert "roll" in best("1234", "--turn", "300", "--rules", "kongregate", "--zilches", "0")
    assert "bank" in best("1234", "--turn", "300", "--rules", "kongregate", "--zilches", "2")
    assert "Zilch: nothing scores" in odds("advise", "234")[1]


def test_a_run_writes_its_report_the_same_way_twice(odds, saved, tmp_path):
    saved("house.toml", "dice = 3\n[score]\n1 = 10")
    saved(
        "params.yaml", "Simulations: 10,000\r\nseed: 010\r\nrules: house.toml\r\ndice: 4", "utf-16"
    )
    saved("analysis.py", "raise SystemExit('shadowed')")
    args = "run", "zilch", "-f", "params.yaml", "-p", "dice", "2", "--out", "a {b}"
    assert odds(*args)[0] == 0
    folder = tmp_path / "a {b}/zilch"
    first, stored = snapshot(folder), json.loads((folder / "results.json").read_text())
    assert list(stored) == ["format", "notebook", "parameters", "results"]
    assert (stored["format"], stored["notebook"]) == (1, "zilch")
    assert [stored["parameters"][name] for name in ("simulations", "seed", "dice")] == [
        10_000,
        10,
        2,
    ]
    assert stored["results"]["p_score"] == pytest.approx([1 / 6, 11 / 36], abs=1e-11)
    assert {"zilch.ipynb", "zilch.html", "chance_of_scoring.png", "chance_of_scoring.csv"} <= {
        p.name for p in first
    }
    assert odds(*args)[0] == 0
    assert snapshot(folder) == first


def test_an_edited_copy_runs_with_its_own_defaults_and_parameters(odds, tmp_path):
    assert odds("copy", "draw_two", "mine")[0] == 0
    assert "already exists" in odds("copy", "draw_two", "mine.ipynb")[2]
    copy = tmp_path / "mine.ipynb"
    edit(copy, "deck: int = 99", "bonus: int = 1\ndeck: int = 20")
    edit(copy, "record(", "record(twice=2 * bonus, ")
    assert (
        odds("run", copy, "-p", "bonus", "21", "-p", "hand", "1", "-p", "simulations", "10")[0] == 0
    )
    found = results(tmp_path / "runs/mine")
    assert (found["twice"], found["p_before"]) == (42, 0.45)
    edit(copy, "seed: int", "seedd = 3\nseed: int")
    assert "Did you mean 'seed'" in odds("run", copy)[2]


def test_a_failed_run_leaves_earlier_output_whole(odds, tmp_path):
    tiny_notebook(tmp_path / "tiny.ipynb", "assert hand != 2, 'two'")
    assert odds("run", "tiny.ipynb")[0] == 0
    before = snapshot(tmp_path / "runs")
    status, _, errors = odds("run", "tiny.ipynb", "-p", "hand", "2")
    assert status == 1
    assert errors.endswith("tiny failed at `assert hand != 2, 'two'`: AssertionError: two\n")
    assert snapshot(tmp_path / "runs") == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_earlier_output_whole(odds, tmp_path, stop):
    code = "import time\nif hand == 2: open('started', 'w').close(); time.sleep(600)"
    tiny_notebook(tmp_path / "tiny.ipynb", code)
    assert odds("run", "tiny.ipynb")[0] == 0
    before = snapshot(tmp_path / "runs")
    running = subprocess.Popen(
        [BIN / "odds", "run", "tiny.ipynb", "-p", "hand", "2"], stderr=subprocess.PIPE, text=True
    )
    wait_for((tmp_path / "started").exists)
    running.send_signal(stop)
    errors = running.communicate(timeout=60)[1]
    assert running.returncode == 130 and "Traceback" not in errors
    assert snapshot(tmp_path / "runs") == before


@pytest.mark.parametrize(
    ("name", "parameter", "expected"),
    [
        ("zilch", ["simulations", "1,000"], "1,000 throws"),
        ("zilch", ["simulatons", "1000"], "Did you mean 'simulations'"),
        ("findings", ["seed", "1"], "'seed' is not a parameter"),
        ("ship_captain_crew", ["dice", "2.5"], "dice = 2.5 is not allowed"),
    ],
)
def test_plain_papermill(tmp_path, name, parameter, expected):
    command = [BIN / "papermill", ROOT / f"notebooks/{name}.ipynb", "out.ipynb", "-p", *parameter]
    env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode == 0) == ("throws" in expected)
    assert expected in (done.stderr if done.returncode else (tmp_path / "out.ipynb").read_text())
    assert [path.name for path in tmp_path.iterdir()] == ["out.ipynb"]


def test_editing_and_rerunning_the_parameters_cell_by_hand():
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell.instance()

    def run(*cells):
        return [shell.run_cell(cell, store_history=True) for cell in cells][-1]

    try:
        run(
            "from analysis.core.values import Simulated\nfrom analysis.report import "
            "check_parameters"
        )
        check = "check_parameters(Simulated)"
        assert run("simulations: int = 5\nseed: int = 1", check).result.simulations == 5
        assert (
            run("seeds = 2", "simulations: int = 7\nseed: int = 1", check).result.simulations == 7
        )
        assert "Did you mean" in str(run("simulatons: int = 9\nseed: int = 1", check).error_in_exec)
    finally:
        InteractiveShell.clear_instance()


def test_advice_prints_on_a_terminal_without_accents(saved):
    rules = saved("house.toml", 'name = "Café"\n[score]\n1 = 10')
    command = [BIN / "odds", "advise", "123", "--rules", rules]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert out.startswith(rb"Caf\xe9: rolled 1 2 3")
