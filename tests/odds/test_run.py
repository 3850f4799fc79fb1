import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest
from harness import BIN, ROOT, edit, outputs, prose, results, snapshot, tiny_notebook, wait_for

from analysis.core.errors import InputError
from odds import catalog, execute
from odds.outputs import read_results
from studies import at_the_table


def test_list(odds):
    assert len(odds("list")[1].splitlines()) == len(catalog.entries())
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
        ("run zilch zilch_turn -p turn_points 75", "odds: zilch_turn: turn_points = 75"),
        ("run zilch -p seed -1,000", "seed = -1,000 is not allowed"),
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
        ("check runs/zilch", "runs/zilch is not a run"),
        ("diff runs/zilch", "required: RUN"),
        ("run zilch --rules retail", "`-p dice 6`"),
        ("run zilch -p zilch_run 2", "only in a rules file"),
        ("run zilch -f house.toml", "-p rules house.toml"),
        ("run zilch -p rules farkle", "Choose from: article, basic"),
        ("advise 15 --turn 100 --turn 200", "--turn is given twice"),
        ("run zilch_match -p target 10.000", "written as 10 or 10000"),
        ("run zilch -p score {1-6:1500}", "write 1-6 as 123456 for a run"),
        ("run draw_two -p seen_specials 2", "at most seen = 0"),
        ("advise 15 -p rules retail", "--rules retail"),
        ("advise 15 -p score {1:5} -p score {5:5}", "given twice"),
        ("advise 1 7", "each showing 1 to 6"),
        ("advise 1111111", "1 to 6 dice"),
        ("advise 15 --turn 75", "--turn = 75"),
        ("run zilch_match -p piggyback true", "Did you mean 'take_over'"),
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


@pytest.mark.slow
def test_advice_follows_the_scores_and_the_penalty(odds):
    def best(*args):
        return next(line for line in odds("advise", *args)[1].splitlines() if "best" in line)

    assert "bank" in best("1234", "--turn", "500")
    assert "roll 3 dice" in best("1234", "--turn", "500", "--me", "8,000", "--them", "9500")
    assert "roll" in best("1234", "--turn", "300", "--rules", "kongregate", "--zilches", "0")
    assert "bank" in best("1234", "--turn", "300", "--rules", "kongregate", "--zilches", "2")
    assert "Zilch: nothing scores" in odds("advise", "234")[1]


@pytest.mark.slow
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
    assert list(stored)[:4] == ["format", "notebook", "parameters", "results"]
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "parameter", "expected"),
    [
        ("zilch", ["simulations", "1,000"], '"trials": 1000\n'),
        ("zilch", ["simulations", "10.000"], "written as 10 or 10000"),
        ("zilch", ["min_bank", "300"], "do not depend on min"),
        ("zilch", ["simulatons", "1000"], "Did you mean 'simulations'"),
        ("findings", ["seed", "1"], "'seed' is not a parameter"),
        ("ship_captain_crew", ["dice", "2.5"], "dice = 2.5 is not allowed"),
    ],
)
def test_plain_papermill(tmp_path, name, parameter, expected):
    command = [BIN / "papermill", ROOT / f"notebooks/{name}.ipynb", "out.ipynb", "-p", *parameter]
    env = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode == 0) == any(word in expected for word in ("trials", "depend"))
    assert expected in (done.stderr if done.returncode else (tmp_path / "out.ipynb").read_text())
    assert [path.name for path in tmp_path.iterdir()] == ["out.ipynb"]
    if done.returncode:
        with pytest.raises(InputError, match="failed with InputError"):
            read_results(tmp_path / "out.ipynb")
    else:
        exact = json.loads((ROOT / "data/results/zilch.json").read_text())["results"]["p_score"]
        assert read_results(tmp_path / "out.ipynb")["p_score"] == exact


def test_advice_prints_on_a_terminal_without_accents(saved):
    rules = saved("house.toml", 'name = "Café"\n[score]\n1 = 10')
    command = [BIN / "odds", "advise", "123", "--rules", rules]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert out.startswith(rb"Caf\xe9: rolled 1 2 3")


def test_version(odds, capsys):
    with pytest.raises(SystemExit) as stop:
        odds("--version")
    assert (stop.value.code, capsys.readouterr().out) == (0, f"odds {version('tabletop-odds')}\n")


def test_every_parameter_file_counts_and_two_may_not_disagree(odds, saved):
    def refusal(files, *flags):
        return odds("run", "draw_two", *(f"-f{name}.yaml" for name in files), *flags)[2]

    saved("a.yaml", "deck: 12")
    saved("b.yaml", "hand: 13\ndeck: 12")
    saved("c.yaml", "Deck: 10")
    saved("d.yaml", "# deck: 10")
    assert "hand = 13 is not allowed: it must be at most deck = 12" in refusal("ab")
    assert "a.yaml and c.yaml give Deck different values" in refusal("ac")
    assert "at most deck = 9" in refusal("ac", "-p", "deck", 9)
    assert "d.yaml must hold lines like" in refusal("d")


def test_results_are_read_only_from_a_notebook_that_has_some(tmp_path):
    with pytest.raises(InputError, match="holds no results"):
        read_results(tiny_notebook(tmp_path / "tiny.ipynb"))
    with pytest.raises(InputError, match="not a Jupyter notebook"):
        read_results(ROOT / "data/results/zilch.json")


def test_without_papermill_a_run_says_what_to_install(odds, monkeypatch):
    for name in "odds.commands", "odds.execute":
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "papermill", None)
    status, _, errors = odds("run", "zilch")
    assert status == 1 and "`odds run` needs papermill" in errors


def test_a_live_notebook_saves_an_attached_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    at_the_table.attach("card.csv", b"1,2", "A card.")
    assert at_the_table.save("card.csv").read_bytes() == b"1,2"
    with pytest.raises(InputError, match=r"Did you mean 'card\.csv'"):
        at_the_table.save("cards.csv")


def test_a_saved_runs_notebook_keeps_its_parameters_and_files(odds, saved, small_zilch, tmp_path):
    small = small_zilch(tmp_path / "small.ipynb")
    rules = saved("house.toml", "[score]\n1 = 30")
    errors = odds("run", small, "-p", "rules", rules, "-p", "seed", 7, "-p", "target", 500)[2]
    assert "do not depend on target" in errors  # no longer on the page, but still accepted
    assert "do not depend on target" in prose(tmp_path / "runs/small/small.ipynb")
    rules.write_text("[score]\n1 = 60")
    status, _, errors = odds("run", "runs/small/small.ipynb", "-p", "seed", 8)
    stored = json.loads((tmp_path / "runs/small/results.json").read_text())
    assert (status, stored["results"]["one"]) == (0, 10)
    assert [stored["parameters"][name] for name in ("seed", "target")] == [8, 500]
    assert "last run's values: rules = 'runs/small/inputs/house.toml', target = 500." in errors


def test_a_failed_check_gives_both_values_and_keeps_its_notebook_apart(odds, tmp_path):
    check = "assert_agree('the hand', formula=11, by_count=hand)"
    code = f"from analysis.report import assert_agree, say\nsay('so far')\n{check}"
    tiny_notebook(tmp_path / "tiny.ipynb", code)
    assert odds("run", "tiny.ipynb")[0] == 0
    before = snapshot(tmp_path / "runs/tiny")
    status, _, errors = odds("run", "tiny.ipynb", "-p", "hand", "2")
    assert status == 1
    assert errors.endswith(
        "tiny failed a check. the hand: formula gives 11, but by count gives 2.\n"
        "The notebook, as far as it ran, is in runs/tiny.failed/tiny.ipynb\n"
    )
    assert snapshot(tmp_path / "runs/tiny") == before
    said, error = outputs(tmp_path / "runs/tiny.failed/tiny.ipynb")
    assert (said["data"]["text/markdown"], error["ename"]) == (["so far"], "Disagreement")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys; sys.exit()", "sys.exit() was called"),
        pytest.param("raise SystemExit(0)", "sys.exit(0) was called", marks=pytest.mark.slow),
        pytest.param("import sys; sys.exit(3)", "sys.exit(3) was called", marks=pytest.mark.slow),
        pytest.param("exit()", ": exit() was called", marks=pytest.mark.slow),
        pytest.param("import os; os._exit(0)", "its kernel stopped", marks=pytest.mark.slow),
        pytest.param("raise KeyboardInterrupt", "KeyboardInterrupt", marks=pytest.mark.slow),
        pytest.param(
            "assert 0, 'no'", "at `assert 0, 'no'`: AssertionError", marks=pytest.mark.slow
        ),
    ],
)
def test_a_copy_that_stops_early_has_failed(odds, tmp_path, code, message):
    status, out, errors = odds("run", tiny_notebook(tmp_path / "tiny.ipynb", code))
    assert (status, out) == (1, "")
    assert message in errors
    assert [path.name for path in (tmp_path / "runs").iterdir()] == ["tiny.failed"]


def test_warnings_and_progress_reach_the_terminal(odds, tmp_path, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.setattr(catalog.load("draw_two").model, "warnings", ["Mind."], raising=False)
    code = (
        "import sys\nfrom analysis.core.chance import progress\n"
        "for _ in progress(range(3), 'Outer', long=True):\n"
        "    list(progress(iter('ab'), 'Inner', long=True))\n"
        "print('my own words', file=sys.stderr)"
    )
    tiny = tiny_notebook(tmp_path / "tiny.ipynb", code)
    edit(tiny, "record(p_before", "dict(p_before")
    status, _, errors = odds("run", tiny)
    assert status == 0
    assert errors.count("odds: warning: Mind.\n") == 1
    assert "odds: warning: There are no results" in errors
    assert "Outer:   0%" in errors and "Inner: 0it" in errors
    kept = outputs(tmp_path / "runs/tiny/tiny.ipynb")
    assert [output["text"] for output in kept if "text" in output] == [["my own words\n"]]


def test_a_copy_that_imports_what_is_gone_is_told_how_to_upgrade(odds, tmp_path):
    copy = tiny_notebook(tmp_path / "old.ipynb", "from analysis.zilch import figures")
    status, _, errors = odds("run", copy)
    assert status == 1 and "make a new one with `odds copy`" in errors


def test_a_kernel_stops_its_control_thread_before_it_exits(odds, tmp_path):
    """Or now and then the two wait for each other, until the kernel is killed."""
    code = (
        "import atexit, pathlib\ncontrol = get_ipython().kernel.control_thread\n"
        "atexit.register(lambda: pathlib.Path('alive').write_text(str(control.is_alive())))"
    )
    assert odds("run", tiny_notebook(tmp_path / "tiny.ipynb", code))[0] == 0
    assert (tmp_path / "alive").read_text() == "False"
