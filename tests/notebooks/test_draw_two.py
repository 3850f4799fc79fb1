"""`draw_two` with a conclusion reversed, a tie, and a boundary."""

import json
from fractions import Fraction
from math import comb

import pandas as pd
import pytest
from harness import ROOT, prose, results

from analysis import report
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
        ["**falls from 100% to 0%**", "the revealed odds never rise", "outside the rule's range"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    found = results(rerun("draw_two", *CASES[case]))
    deal = Deal(**{name: n for name, n in CASES[case][0].items() if name != "simulations"})
    assert found == pytest.approx({name: getattr(deal, name) for name in found}, abs=1e-11)


def test_the_invited_edit_reaches_the_results_and_spares_the_article(edited):
    """The player saves a lone special half the time."""
    folder = edited("draw_two", [("return 1 if j >= 1 else 0", "return Fraction(min(j, 2), 2)")])
    lone = 9 * comb(90, 10)
    plays = lone / 2 + (comb(99, 11) - comb(90, 11) - lone)
    expected = 1 - lone / 2 / plays * comb(80, 2) / comb(88, 2)
    assert results(folder)["p_after_eager"] == pytest.approx(expected)
    assert results(folder)["p_after_revealed"] == pytest.approx(0.6628229281)
    by_draw = pd.read_csv(folder / "any_draw.csv")
    assert by_draw.eager[2] == pytest.approx(expected - 0.6699363685)
    said = prose(folder / "mine.ipynb")
    assert "a player who plays by your own rule" in said and "as at the playtest" not in said
    assert "3/4" in said and "5/7" not in said
    assert "67.0%    66.3%  49.7%" in said  # the article's example, as it was


def test_another_flip_follows_too_and_leaves_the_sign_rule_out(edited):
    folder = edited("draw_two", [("return Fraction(j, n)", "return 0.5")])
    assert results(folder)["p_after_revealed"] == pytest.approx(0.4967028396)
    assert "does not speak for" in prose(folder / "mine.ipynb")


def test_a_player_who_never_plays_in_small_games_is_followed_in_this_one(edited):
    folder = edited("draw_two", [("1 if j >= 1 else 0", "1 if j >= 3 else 0")])
    assert results(folder)["p_after_eager"] == 1


def test_a_wrong_formula_is_stopped(edited):
    with pytest.raises(AssertionError, match="The five-card game"):
        edited("draw_two", [("p_after(revealed, N, k, n, d)", "p_after(revealed, N, k, n, 1)")])


def test_a_move_shows_enough_digits_to_be_seen():
    page = {"report": report, "pct": report.pct}
    for cell in json.loads((ROOT / "notebooks/draw_two.ipynb").read_bytes())["cells"]:
        if (source := "".join(cell["source"])).startswith(("def way(", "def moves(")):
            exec(source.split("\n\n\n")[0], page)
    half = Fraction(1, 2)
    assert page["moves"](half, half) == "stays at 50.0%"
    assert page["moves"](half, half + Fraction(1, 10**5)) == "rises from 50.000% to 50.001%"
