"""`draw_two_turns` with a conclusion reversed, a tie, boundaries, and a list alone."""

import pytest
from harness import results

pytestmark = pytest.mark.slow

CASES = {
    "reversed": (
        {"deck_list": "village", "game": "dominion"},
        ["**43.6%**", "one more Gold helps most", "This game has no mulligan"],
        ["The rule is to keep", "Note:"],
    ),
    "tie": (
        {"goal": "{Guard: at most 12}", "game": "hearthstone", "turn": 2},
        ["**100%**", "playing cards adds nothing", "loses nothing", "None of the extra copies"],
        ["helps most"],
    ),
    "boundary": (
        {"goal": "{Combo A: 5}", "hand": 60, "turn": 1, "simulations": 1},
        ["**0%**", "makes no difference"],
        [],
    ),
    "mid-game": (
        {"held": "{Combo A: 1, Quick Look: 1, Land: 2}", "gone": "{Combo B: 1}", "from_turn": 3},
        ["as turn 3 begins", "1 × Combo B gone", "only the cards that you hold"],
        ["The rule is to keep"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("draw_two_turns", *CASES[case])


def test_a_list_alone_says_what_to_add_and_its_names_stay_text(rerun, saved):
    names = ["$5 and $\\frac{", "<script>alert(1)</script>", "_a|b_ 龍"]
    path = saved("my {deck}.txt", "".join(f"5 {name}\n" for name in names))
    advice = ["No goal was set", "No card has an effect", "No card is tagged Land"]
    folder = rerun("draw_two_turns", {"deck_list": path}, advice)
    html = (folder / "draw_two_turns.html").read_text()
    assert "<script>alert" not in html and "&lt;script&gt;alert(1)" in html
    found = results(folder)
    assert len(found["p_goal_by_turn"]) == 4 and found["p_goal_by_turn"][-1] == found["p_goal"]
