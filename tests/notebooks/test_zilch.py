"""`zilch` with a conclusion reversed, a tie, and a boundary."""

import pytest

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
        ["1 devils_head, 2 odd and 1 fair dice", "if it is devils_head, the chance is 16.7%"],
        [],
    ),
    "boundary": (
        {"dice": 1, "weights": "1,0", "simulations": 1},
        ["probability **100%**.", "cannot err", "100.00% (20.65–100.00)"],
        ["is a zilch", "last die"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("zilch", *CASES[case])
