"""`zilch` with a conclusion reversed, a tie, a boundary, and a reader's edits."""

import shutil

import pandas as pd
import pytest
from harness import ROOT, edit, prose, results
from matplotlib.image import imread

from analysis import zilch

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"score": "{1: 0, 5: 0}", "roll": "1,5,2,3,3,6"},
        ["percentage points too high", "From 1 5 2 3 3 6", "a lucky face, but no score"],
        ["too low"],
    ),
    "tie": (
        {"dice": 2},
        ["gives the true chance for any number of dice", "judged rightly", "5/9"],
        ["too low", "scores with 3", "but no score"],
    ),
    "mixed and wild": (
        {"rules": "kingdom_come", "dice_set": "Devil's head, odd, odd, fair", "roll": "w odd:33"},
        ["1 Devil's head, 2 Odd and 1 fair dice", "if it is Devil's head, the chance is 16.7%"],
        [],
    ),
    "certain": (
        {"dice": 1, "score": "{2: 1, 3: 1, 4: 1, 6: 1}", "simulations": 1},
        ["probability **100%**.", "cannot err", "20.65%"],
        ["is a zilch", "last die", "comes to yours later"],
    ),
    "boundary": (
        {"dice": 1, "weights": "1,0", "simulations": 1},
        ["probability **100%**.", "loaded 1 : 0", "comes to yours later"],
        ["is a zilch", "last die"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("zilch", *CASES[case])


@pytest.mark.parametrize("rules", zilch.bundled_rules())
def test_the_chart_and_the_results_are_those_of_the_rules(rerun, rules):
    folder = rerun("zilch", {"rules": rules}, [], ["own `scores`"])
    house = zilch.load_rules(rules)
    expected = [zilch.p_score(house, dice) for dice in range(1, house.dice + 1)]
    assert list(pd.read_csv(folder / "chance_of_scoring.csv").exact) == pytest.approx(expected)
    assert results(folder)["p_score"] == pytest.approx(expected)


def test_a_reader_changes_a_rule_a_colour_and_a_title_and_adds_a_plot(odds, tmp_path):
    mine = shutil.copy(ROOT / "notebooks/zilch.ipynb", tmp_path / "mine.ipynb")
    edit(mine, "in scoring_sets)", "in scoring_sets) or max(held.values()) >= 2")
    edit(mine, '"#0072B2"', '"#FF0000"')
    edit(mine, 'f"A throw of {most} scores', 'f"With pairs, a throw of {most} scores')
    edit(mine, "chances.map(pct, digits=2)", "pd.Series(exact).plot.bar(title='My own');")
    status, _, errors = odds("run", mine, "-p", "simulations", 1000)
    assert status == 0, errors

    folder = tmp_path / "runs/mine"
    two_dice = 1 - 4 * 3 / 36  # a zilch takes two different faces of 2, 3, 4 and 6
    assert pd.read_csv(folder / "chance_of_scoring.csv").exact[1] == pytest.approx(two_dice)
    assert (imread(folder / "chance_of_scoring.png") == (1, 0, 0, 1)).all(axis=2).mean() > 0.1
    said = prose(folder / "mine.ipynb")
    assert "With pairs, a throw of 6 dice scores 100%" in said and "own `scores`" in said
    assert "<Figure figure: My own." in said and (folder / "figure.png").exists()
