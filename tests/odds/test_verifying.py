"""What a run's folder keeps, `odds check`, `odds diff`, and nbval on a run."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from harness import ROOT, results, snapshot

from odds.cli import main
from odds.differences import gaps
from odds.outputs import SavedRun, save_report

RULES = "dice = 2\n[score]\n1 = 10\n"
RELEASES = ROOT / "tests/release"
RELEASED = sorted(path.parent for path in RELEASES.rglob("results.json"))
EARLY = sorted((RELEASES / "format_1/sweep/rows").iterdir())


@pytest.fixture(scope="module")
def made(tmp_path_factory, small_zilch):
    """Two runs with the same parameters, between which the rules file was edited."""
    home = tmp_path_factory.mktemp("sender")
    notebook, rules = small_zilch(home / "small.ipynb"), home / "house.toml"
    for out, text in ("a", RULES), ("b", RULES.replace("10", "20")):
        rules.write_text(text)
        assert (
            main(["run", str(notebook), "-p", "rules", str(rules), "--out", str(home / out)]) == 0
        )
    notebook.unlink()
    return home


@pytest.fixture
def moved(made, tmp_path):
    return shutil.copytree(made / "a/small", tmp_path / "moved")


def change(folder, how):
    path = folder / "results.json"
    content = json.loads(path.read_text())
    how(content)
    path.write_text(json.dumps(content))


def test_a_run_keeps_its_inputs_and_versions_but_shows_no_path(made, moved):
    stored = json.loads((moved / "results.json").read_text())
    digest = hashlib.sha256(RULES.encode()).hexdigest()
    assert stored["inputs"] == {"rules": {"file": "inputs/house.toml", "sha256": digest}}
    assert (moved / "inputs/house.toml").read_text() == RULES
    assert stored["versions"]["numpy"] == np.__version__
    assert stored["simulated"] == {
        "p_hit": [{"trials": 1000}],
        "mean": {"trials": 100, "standard_error": 0.1},
    }
    assert all(str(made) not in (moved / f"small.{kind}").read_text() for kind in ("html", "ipynb"))


def test_committed_results_name_no_versions():
    for path in (ROOT / "data/results").iterdir():
        assert not {"versions", "inputs", "warnings"} & set(json.loads(path.read_text()))


def test_check_needs_nothing_but_the_folder(odds, saved, moved):
    saved("house.toml", "dice = 1\n[score]\n1 = 99")
    before = snapshot(moved)
    assert odds("check", "moved")[:2] == (0, "moved agrees with a rerun (3 results).\n")
    assert snapshot(moved) == before


def test_check_fails_on_a_changed_result_and_names_other_versions(odds, moved):
    change(moved, lambda run: run["results"].update(one=3.333334, p_hit=[0.51]))
    change(moved, lambda run: run["versions"].update(numpy="1.0"))
    status, out, _ = odds("check", "moved")
    assert status == 1
    assert out.startswith("Results\n  One (one): 3.333334 -> 3.33333333333\nNotes\n")
    assert "(p_hit) differs only within sampling error" in out
    assert f"numpy 1.0 -> {np.__version__}" in out


def test_check_fails_if_a_kept_input_has_changed_or_gone(odds, moved):
    (moved / "inputs/house.toml").write_text(RULES + "5 = 5")
    status, out, _ = odds("check", "moved")
    assert (status, "has been changed since the run" in out) == (1, True)
    (moved / "inputs/house.toml").unlink()
    assert "is missing" in odds("check", "moved")[1]


def test_check_does_not_blame_a_file_that_another_version_read_otherwise(odds, moved):
    change(moved, lambda run: run["versions"].update(code="earlier"))
    change(moved, lambda run: run["results"].update(one=5.0))
    blameless = "input files are unchanged, but another version"
    assert blameless in odds("check", "moved")[1]
    (moved / "inputs/house.toml").write_bytes(b"once = 'read'")
    digest = hashlib.sha256(b"once = 'read'").hexdigest()
    change(moved, lambda run: run["inputs"]["rules"].update(sha256=digest))
    assert blameless in odds("check", "moved")[2]


def test_diff_shows_the_edit_to_a_rules_file(odds, made, moved):
    status, out, _ = odds("diff", "moved", made / "b/small")
    assert status == 1
    assert "Parameters" not in out
    assert "    - 1 = 10\n    + 1 = 20\nResults\n  One (one): 3.33333 -> 6.66667\n" in out


def test_diff_finds_nothing_in_a_renamed_file_or_other_versions(odds, made, moved):
    assert odds("diff", "moved", made / "a/small")[0] == 0
    change(moved, lambda run: run["parameters"].update(rules="renamed.toml"))
    change(moved, lambda run: run["versions"].update(python="3.99"))
    status, out, _ = odds("diff", "moved/results.json", made / "a/small")
    assert status == 0
    assert "the contents are the same" in out and "python 3.99" in out
    change(moved, lambda run: run["results"].pop("one"))
    assert odds("diff", "moved", made / "a/small")[0] == 1


def make_early(run):
    for key in "inputs", "versions", "simulated", "warnings":
        del run[key]
    del run["parameters"]["dice_set"], run["results"]["mean"]


def test_diff_allows_for_what_an_early_run_lacks(odds, made, moved):
    change(moved, make_early)
    status, out, _ = odds("diff", "moved", made / "a/small")
    assert status == 0, out
    assert "moved did not record its input files or the versions" in out
    assert "parameter dice_set" in out and "(mean) is only in" in out


def test_diff_of_two_released_runs(odds):
    status, out, _ = odds("diff", *EARLY)
    assert status == 1
    assert "  dice: 5 -> 6\n  rolls: 3 -> 2\n" in out
    assert "finds its crew (p_complete): 53.9975% -> 49.6063%" in out
    assert out.count("did not record its input files") == 2
    assert odds("diff", EARLY[0], EARLY[0])[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize("folder", RELEASED, ids=lambda path: f"{path.relative_to(RELEASES)}")
def test_check_runs_todays_notebook_for_every_released_run(odds, folder):
    before, run = snapshot(folder), json.loads((folder / "results.json").read_text())
    status, out, errors = odds("check", folder)
    assert status == 0, out + errors
    assert f"today's {run['notebook']} notebook was run in place of its own" in out
    assert out.endswith(f"agrees with today's {run['notebook']} ({len(run['results'])} results).\n")
    assert snapshot(folder) == before


def test_runs_of_every_release_are_kept():
    assert len({folder.relative_to(RELEASES).parts[0] for folder in RELEASED}) == 3


@pytest.mark.slow
def test_check_of_a_released_run_claims_only_what_it_compared(odds, tmp_path):
    folder = shutil.copytree(EARLY[0], tmp_path / "run")
    change(folder, lambda run: run["results"].update(p_complete=0.5, dropped=1))
    change(folder, lambda run: run["results"].pop("mean_cargo"))
    change(folder, lambda run: run["parameters"].update(mine=3))
    status, out, _ = odds("check", "run")
    differing, notes = out.split("Notes\n")
    assert status == 1 and out.endswith("run does not agree with today's ship_captain_crew.\n")
    assert "(p_complete): 50% -> 53.9975%" in differing and "(dropped) is only in run" in differing
    assert "(mean_cargo) is only in the rerun" in notes and "mine is no parameter" in notes
    assert "CHANGELOG.md says what has changed on purpose since version 0.1" in notes


@pytest.mark.slow
@pytest.mark.parametrize("release", ["format_1", "version_0_3"])
def test_an_edited_copy_from_another_version_still_reruns_itself(odds, tmp_path, release):
    folder = shutil.copytree(next(RELEASES.glob(f"{release}/sweep/rows/*")), tmp_path / "run")
    path = folder / "ship_captain_crew.ipynb"
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("import my_helper"))
    nbformat.write(notebook, path)
    status, out, errors = odds("check", "run")
    assert (status, out) == (1, "")
    assert "nothing was compared" in errors and "my_helper" in errors and "CHANGELOG.md" in errors


def test_check_asks_for_a_file_that_an_early_run_did_not_keep(odds, moved):
    change(moved, make_early)
    change(moved, lambda run: run["parameters"].update(rules="gone/house.toml"))
    shutil.rmtree(moved / "inputs")
    status, _, errors = odds("check", "moved")
    assert (status, "as moved/house.toml" in errors) == (2, True)


@pytest.mark.parametrize("text", ["", "[]", "3", '{"format": 1}', '{"format": 2}', "[" * 10**5])
def test_a_damaged_run_is_bad_input(odds, saved, text):
    saved("results.json", text)
    status, _, errors = odds("check", ".")
    assert (status, errors.count("\n")) == (2, 1)


def agree(name, first, second, sampling=(None, None)):
    fields = {"folder": "", "format": 1, "notebook": "", "parameters": {"simulations": 10_000}}
    runs = [
        SavedRun(**fields, results={name: value}, simulated={name: how})
        for value, how in zip((first, second), sampling, strict=True)
    ]
    return all(gap.by_chance for gap in gaps(name, *runs))


def test_each_kind_of_result_has_its_own_tolerance():
    assert agree("p", 0.5, 0.5 + 1e-11) and not agree("p", 0.5, 0.5 + 1e-8)
    assert agree("n", 3, 3.0) and not agree("n", 10**12, 10**12 + 1)
    assert not agree("n", None, 0) and not agree("n", [1], [1, 2]) and not agree("n", "a", "b")
    assert not agree("n", [{"a": 1.0}], [{"a": 1.1}])
    # The difference of two shares of 10,000 near a half has a standard error of 0.00707.
    assert agree("p_simulated", [0.5], [0.531]) and not agree("p_simulated", [0.5], [0.533])
    means = [{"trials": 9, "standard_error": error} for error in (3, 4)]
    assert agree("m", 100.0, 122.0, means) and not agree("m", 100.0, 123.0, means)
    assert not agree("m", 100.0, 101.0, [means[0], None])


@pytest.mark.parametrize(("chance", "trials"), [(0.5, (10**4, 10**4)), (0.001, (10, 10**6))])
def test_honest_simulations_agree(chance, trials):
    rng = np.random.default_rng(1)
    sampling = [{"trials": n} for n in trials]
    for _ in range(500):
        assert agree("p", *(float(rng.binomial(n, chance) / n) for n in trials), sampling)


def test_a_new_run_drops_old_inputs_but_not_one_that_was_edited(made, moved):
    edited = shutil.copytree(moved, moved.with_name("edited"))
    (edited / "inputs/house.toml").write_text("mine")
    for folder in moved, edited:
        save_report(folder, "small", {"inputs/other.toml": b"", "results.json": b"{}"})
    assert not (moved / "inputs/house.toml").exists()
    assert (edited / "inputs/house.toml").read_text() == "mine"


@pytest.mark.slow
def test_the_documented_nbval_command_checks_a_users_run(odds, saved, tmp_path):
    rules = saved("my rules.toml", RULES)
    assert odds("run", "zilch", "-p", "rules", rules, "-p", "simulations", "500")[0] == 0
    rules.unlink()
    away = tmp_path / "away"
    shutil.move(tmp_path / "runs", away / "runs")
    page = (ROOT / "docs/verifying.md").read_text(encoding="utf-8")
    setting, *command = shlex.split(re.search(r"(?m)^TQDM.*nbval.*", page)[0])

    def nbval():
        env = os.environ | dict([setting.split("=")])
        argv = [sys.executable, *command[1:]]
        return subprocess.run(argv, cwd=away, env=env, capture_output=True, text=True)

    done = nbval()
    assert done.returncode == 0, done.stdout
    (away / "runs/zilch/inputs/my rules.toml").write_text(RULES.replace("10", "20"))
    assert nbval().returncode == 1


def test_a_copy_can_open_its_own_input_file_and_still_saves_no_path(odds, tmp_path):
    document = json.loads((ROOT / "notebooks/zilch.ipynb").read_text())
    (settings,) = [c for c in document["cells"] if "parameters" in c["metadata"].get("tags", [])]
    source = "from analysis.report import record\nrecord(letters=len(open(rules).read()))"
    document["cells"] = [settings, settings | {"id": "last", "metadata": {}, "source": source}]
    (tmp_path / "mine.ipynb").write_text(json.dumps(document))
    (tmp_path / "private").mkdir()
    (tmp_path / "private/house.toml").write_text("[score]\n1 = 100")

    assert odds("run", "mine.ipynb", "-p", "rules", "private/house.toml")[0] == 0
    assert results(tmp_path / "runs/mine") == {"letters": 15}
    assert "private" not in (tmp_path / "runs/mine/mine.ipynb").read_text()
