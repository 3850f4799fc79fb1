"""`ship_captain_crew` with a conclusion reversed, a tie, a boundary, and a reader's edits."""

import shutil

import pytest
from harness import ROOT, edit, prose, results

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"sequence": "1,1", "sides": 30, "dice": 4},
        ["Even 10 rolls do not", "averages 31.55, where fair dice would average 31.00"],
        ["It takes"],
    ),
    "tie": (
        {"sequence": "2", "sides": 2, "dice": 1, "rolls": 1},
        ["**50.0%**", "1 of 2 = 50.000%", "It takes 2 rolls", "no cargo", "a d12 is off by 0%"],
        ["(Gallant)"],
    ),
    "boundary": (
        {"sequence": "1,2,3,4,5,6", "dice": 12, "sides": 100, "rolls": 20, "simulations": 1},
        ["sequence 1 2 3 4 5 6, 20 rolls", "of 1.00000 × 10⁴⁸⁰", "53.998%"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("ship_captain_crew", *CASES[case])


def test_a_house_rule_must_be_made_in_both_the_rules_and_the_formula(odds, tmp_path):
    """The house rule: one part a roll at most."""
    mine = shutil.copy(ROOT / "notebooks/ship_captain_crew.ipynb", tmp_path / "mine.ipynb")
    edit(mine, "for face in game.sequence[held:]:", "for face in game.sequence[held : held + 1]:")
    status, _, errors = odds("run", mine)
    assert status == 1
    assert "Royal: the count gives 0, but the chain gives 0.158179012346." in errors

    edit(mine, "if goal > game.parts:", "if goal > min(held + 1, game.parts):")
    status, _, errors = odds("run", mine, "--out", tmp_path / "edited")
    assert status == 0, errors
    (saved,) = (tmp_path / "edited").rglob("*.ipynb")
    assert "0 of 7,776 = 0%" in prose(saved)
    # A 6 among five dice, then a 5 among four, then a 4 among three.
    course = (1 - (5 / 6) ** 5) * (1 - (5 / 6) ** 4) * (1 - (5 / 6) ** 3)
    assert results(saved.parent)["p_complete"] == pytest.approx(course)
    assert f"{course:.1%} of turns find a crew, 0% on the first roll" in prose(saved)
