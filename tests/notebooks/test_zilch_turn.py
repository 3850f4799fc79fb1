"""`zilch_turn` with a conclusion reversed, a tie, and a boundary."""

import pytest

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"rules": "kongregate", "score": "{123456: 9000}", "roll": "2,3,4", "min_bank": 0},
        ["never bank", "it is a zilch", "With its penalty", "A minimum of 750"],
        [],
    ),
    "tie": (
        {"dice": 1, "weights": "1,1", "min_bank": 0},
        ["makes no difference", "A minimum of 100 costs nothing", "gives up 0% of the points"],
        [],
    ),
    "boundary": (
        {
            "dice": 3,
            "forced_hot_dice": "true",
            "min_bank": 2000,
            "simulations": 1,
            "turn_points": 100_000,
        },
        ["must roll again", "with 3 dice left, never bank", "100,000 points in the turn"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("zilch_turn", *CASES[case])
