"""`draw_two` with a conclusion reversed, a tie, and a boundary."""

import shutil

import pytest
from harness import ROOT, edit, results

from analysis.draw_two import Deal

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"deck": 60, "specials": 10, "hand": 6, "draw": 5},
        ["rises if revealed, and rises if eager", "**rises from 68.3%", "outside the rule's range"],
        ["**falls"],
    ),
    "tie": (
        {"deck": 30, "specials": 7, "hand": 4, "seen": 10, "seen_specials": 3},
        ["stays level if revealed", "comes to 0, so the revealed chance stays level"],
        [],
    ),
    "boundary": (
        {"deck": 1, "specials": 1, "hand": 1, "simulations": 1},
        ["**falls from 100% to 0%**", "never raises the odds", "outside the rule's range"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    found = results(rerun("draw_two", *CASES[case]))
    deal = Deal(**{name: n for name, n in CASES[case][0].items() if name != "simulations"})
    assert found == pytest.approx({name: getattr(deal, name) for name in found}, abs=1e-11)


def test_an_edit_must_be_made_to_both_formula_and_simulation(odds, tmp_path):
    """The special draws a card fewer when it was revealed."""
    copy = shutil.copy(ROOT / "notebooks/draw_two.ipynb", tmp_path / "mine.ipynb")
    edit(copy, "k - 1, n - 1 + d)", "k - 1, n - 2 + d)")
    status, _, errors = odds("run", copy, "-p", "simulations", 100_000)
    assert status == 1 and "Revealed: formula gives 0.6286" in errors

    edit(copy, "revealed[another] += 1", "revealed[sum(hand + drawn[1:]) >= 2] += 1")
    status, _, errors = odds("run", copy, "-p", "simulations", 100_000)
    assert status == 0, errors
    fewer = Deal(deck=99, specials=9, hand=11, draw=1).p_after_revealed
    assert results(tmp_path / "runs/mine")["p_after_revealed"] == pytest.approx(fewer)
