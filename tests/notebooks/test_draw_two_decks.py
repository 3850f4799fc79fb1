"""`draw_two_decks` with a conclusion reversed, a tie, and a boundary."""

import pytest
from harness import results

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"deck_list": "engine", "hand": 5, "goal": "[{Vault: 2}, {Coin: 6}]", "wanted": "10%"},
        [
            "The goal is at least 2 × Vault, or 6 × Coin",
            "already reaches 10%",
            "whole library is 20.0%",
        ],
        ["No goal was set"],
    ),
    "tie": (
        {"draws": "{Deep Study: 0, Quick Look: 0}", "wanted": 1},
        [
            "14.5%, with or without draws",
            "No card in this deck is marked",
            "To set a goal",
            "No one card",
        ],
        ["lift"],
    ),
    "boundary": (
        {"hand": 60, "goal": "{Combo A: 5}", "max_plays": 0, "simulations": 1},
        ["meet it **0%** of the time", "whole library is 100%"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("draw_two_decks", *CASES[case])


def test_card_names_stay_text_everywhere(odds, saved, tmp_path):
    names = ["$5 and $\\frac{", "<script>alert(1)</script>", "=SUM(A1)", "_a|b_ 龍"]
    saved("my {deck}.txt", "".join(f"5 {name}\n" for name in names))
    saved(
        "goal.yaml",
        "goal:\n"
        + "".join(f"  '{name}': 1\n" for name in names[:3])
        + f"draws: {{'{names[3]}': 2}}",
    )
    assert (
        odds("run", "draw_two_decks", "-f", "goal.yaml", "-p", "deck_list", "my {deck}.txt")[0] == 0
    )
    folder = tmp_path / "runs/draw_two_decks"
    html = (folder / "draw_two_decks.html").read_text()
    assert "<script" not in html and "&lt;script&gt;alert(1)" in html and "_a|b_ 龍" in html
    assert "\n'=SUM(A1)," in (folder / "copies_needed.csv").read_text()
    assert results(folder)["library_size"] == 20
