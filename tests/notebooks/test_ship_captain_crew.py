"""`ship_captain_crew` with a conclusion reversed, a tie, and a boundary."""

import pytest

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"sequence": "1,1", "sides": 30, "dice": 4},
        ["Even 10 rolls do not", "+0."],
        ["It takes"],
    ),
    "tie": (
        {"sequence": "2", "sides": 2, "dice": 1, "rolls": 1},
        ["**50.0%**", "happens to be right", "It takes 2 rolls", "no cargo", "a d12 is off by 0%"],
        ["(Gallant)"],
    ),
    "boundary": (
        {"sequence": "1,2,3,4,5,6", "dice": 12, "sides": 100, "rolls": 20, "simulations": 1},
        ["sequence 1 2 3 4 5 6, 20 rolls", "| 53.9% | 53.998% | rounding |"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("ship_captain_crew", *CASES[case])
