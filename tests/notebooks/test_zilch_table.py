"""`zilch_table` with a conclusion reversed, a tie, and a boundary."""

import pytest
from harness import results

from analysis.core.errors import InputError
from odds import catalog

CASES = {
    "reversed": (  # the rules that racers ignore are in force
        {"rules": "kongregate", "players": 8, "target": 1000, "dice": 4, "three_target": 500},
        [
            "Racers ignore the penalty and the final round",
            "under the full rules",
            "to **500**, with no penalty or final round",
        ],
        [],
    ),
    "tie": (  # between banking and rolling on
        {"dice": 1, "weights": "1,1", "target": 300, "min_bank": 0, "players": 2},
        ["6.000000"],
        ["Racers ignore", "under the full rules"],
    ),
    "boundary": (
        {"target": 1, "dice": 3, "min_bank": 0, "players": 2, "simulations": 1},
        ["No head start", "half way loses 0%"],
        [],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    found = results(rerun("zilch_table", *CASES[case]))
    assert len(found["seat_shares"]) == CASES[case][0]["players"]
    assert sum(found["seat_shares"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"players": 9}, "from 2 to 8"),
        ({"rules": "kingdom_come", "dice_set": "odd,fair"}, "dice_set: .* one kind"),
        ({"dice": 1}, "more than 500 turns"),
        ({"target": 10**9}, "too large"),
        ({"three_target": 100_000}, "three_target: "),
    ],
)
def test_refusals(given, message):
    with pytest.raises(InputError, match=message):
        catalog.load("zilch_table").resolve(given)
