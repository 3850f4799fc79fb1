"""`zilch` with a conclusion reversed, a tie, and a boundary."""

import pytest

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"score": "{1: 0, 5: 0}", "roll": "1,5,2,3,3,6"},
        ["percentage points too high", "1 5 2 3 3 6** is a zilch", "a 1 or a 5, but no score"],
        ["too low"],
    ),
    "tie": (
        {"dice": 2},
        ["gives the true chance for any number of dice", "gets every throw right", "5/9"],
        ["too low"],
    ),
    "boundary": (
        {"dice": 1, "weights": "1,0", "simulations": 1},
        ["probability **100%**.", "cannot err", "1 throw"],
        ["is a zilch", "last die"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("zilch", *CASES[case])
