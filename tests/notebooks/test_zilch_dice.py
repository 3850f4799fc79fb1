"""`zilch_dice` with a conclusion reversed, a tie, and a boundary."""

import pytest
from harness import ROOT

pytestmark = pytest.mark.slow

FAMILY = ROOT / "tests/studies/zilch_game/family.toml"

CASES = {
    "reversed": (
        {"bag": "{even: 1}", "their_dice_set": "weighted," * 6, "target": 1000},
        ["is **6 fair**", "against 6 Weighted dice", "do as well", "every set was played out"],
        ["win only"],
    ),
    "tie": (
        {"rules": "retail", "target": 1000},
        ["nothing to choose", "**50.0%**", "No die does better", "no pairs to compare"],
        ["win only"],
    ),
    "family rules": (
        {"rules": str(FAMILY), "target": 500, "simulations": 300},
        ["take_over is left out", "2 Granny's", "add to them", "round is finished"],
        ["2 grannys", "| fair | fair |"],
    ),
    "long games": (
        {"rules": str(FAMILY.with_name("slow.toml")), "simulations": 100},
        ["is long, so we play", "in place of 100"],
        [],
    ),
    "boundary": (
        {"bag": "{Weighted: 6}", "target": 1, "leaders": 1, "simulations": 1},
        ["makes 7 sets", "To 1 it wins"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("zilch_dice", *CASES[case])
