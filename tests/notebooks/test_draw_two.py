"""`draw_two` with a conclusion reversed, a tie, and a boundary."""

import pytest

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"deck": 60, "specials": 10, "hand": 6, "draw": 5},
        ["rises under both readings", "**rises from 68.3%", "outside its range"],
        ["**falls"],
    ),
    "tie": (
        {"deck": 30, "specials": 7, "hand": 4, "seen": 10, "seen_specials": 3},
        ["stays level if one was revealed", "comes to 0, so the revealed odds stay the same"],
        [],
    ),
    "boundary": (
        {"deck": 1, "specials": 1, "hand": 1, "simulations": 1},
        ["**falls from 100% to 0%**", "never raises the odds", "outside its range"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("draw_two", *CASES[case])
