"""What users hold from the first release still runs, and gives the results that it gave then.

format_1/ is that release's own work, kept as it was: never refresh it.
"""

import csv
import doctest
import json
import re
import shutil
from pathlib import Path

import pytest
from harness import ROOT, results, snapshot

from analysis import zilch
from analysis.audit import VERDICTS

RELEASE = Path(__file__).with_name("format_1")
NOTEBOOKS = sorted(path.stem for path in (RELEASE / "notebooks").glob("*.ipynb"))
RULES = json.loads((RELEASE / "rules/read_as.json").read_text())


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


def test_all_eight_notebooks_are_kept():
    assert len(NOTEBOOKS) == 8


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_copy_of_a_released_notebook_gives_the_same_results(odds, tmp_path, name):
    status, _, errors = odds("run", RELEASE / "notebooks" / f"{name}.ipynb")
    assert status == 0, errors
    then = stored(RELEASE / "results", name)
    assert_same_results(results(tmp_path / "runs" / name), then["results"])


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_todays_notebook_keeps_the_released_parameters_and_results(name):
    now, then = stored(ROOT / "data/results", name), stored(RELEASE / "results", name)
    assert_same_results(now.pop("results"), then.pop("results"))
    assert_holds(now, then, name)


def test_the_released_python_examples():
    page = (RELEASE / "python.md").read_text(encoding="utf-8")
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("name", RULES)
def test_a_released_rules_file_means_what_it_meant(name):
    rules = zilch.load_rules(RELEASE / "rules" / f"{name}.toml")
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


def test_a_released_sweep_folder_takes_the_same_sweep_and_keeps_its_reports(odds, tmp_path):
    folder = shutil.copytree(RELEASE / "sweep", tmp_path / "sweep")
    reports = snapshot(folder / "rows")
    table, parameters = RELEASE / "table.csv", RELEASE / "parameters.yaml"
    status, _, errors = odds("sweep", "ship_captain_crew", table, "-f", parameters, "--out", folder)
    assert status == 0, errors
    assert_holds(rows(folder), rows(RELEASE / "sweep"))
    assert reports.items() <= snapshot(folder / "rows").items()
