"""`zilch_table` with a conclusion reversed, a tie, and a boundary."""

import pytest
from harness import ROOT, results

from analysis.core.errors import InputError
from odds import catalog

CASES = {
    "reversed": (  # the rules that racers ignore are in force
        {"rules": "kongregate", "players": 8, "target": 1000, "dice": 4, "three_target": 500},
        [
            "leave out the penalty and the final round",
            "under the full rules",
            "to **500**, with no penalty or final round",
        ],
        [],
    ),
    "tie": (  # between banking and rolling on
        {"dice": 1, "weights": "1,1", "target": 300, "min_bank": 0, "players": 2},
        ["6.000000"],
        ["exact results leave out", "under the full rules"],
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


@pytest.mark.slow
def test_the_headline_is_for_the_readers_rules(rerun):
    given = {"rules": "retail", "players": 5, "target": 5000, "three_target": 0}
    said = ["under all your rules, a game lasts **7.3", "They give 6.5 rounds, with 24.1%"]
    found = results(rerun("zilch_table", given, said, ["Three players, exactly"]))
    assert found["mean_rounds"] == pytest.approx(6.5, abs=0.05)
    assert found["seat_shares_played"][0] < found["seat_shares"][0]
    assert found["three_seat_shares"] is found["target_for_three"] is None


@pytest.mark.slow
def test_head_starts_are_no_help_where_the_last_seat_is_best(rerun):
    given = {"rules": str(ROOT / "tests/studies/zilch_game/family.toml"), "three_target": 300}
    said = ["**no closer** to even", "finishing of the round and the taking over of dice"]
    shares = results(rerun("zilch_table", given, said, []))["seat_shares_played"]
    assert shares[-1] > shares[0]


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
