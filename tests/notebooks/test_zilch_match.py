"""`zilch_match` with a conclusion reversed, a tie, and a boundary."""

import pytest

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"rules": "retail", "target": 500, "dice": 4, "me": 0, "them": 600},
        ["one last turn", "You have 0 and your opponent has 600"],
        ["bank 200"],  # short of the opening
    ),
    "tie": (
        {"dice": 1, "weights": "1,1", "target": 100, "min_bank": 0},
        ["**66.67%**", "**50.00%** of games against playing for points", "No head start"],
        [],
    ),
    "boundary": (
        {
            "rules": "kongregate",
            "zilch_penalty": 0,
            "target": 1,
            "dice": 3,
            "forced_hot_dice": 1,
            "simulations": 1,
        },
        ["In 1 game", "No head start"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("zilch_match", *CASES[case])
