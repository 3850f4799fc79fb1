import pytest

from analysis.report import words
from studies.deck_goals import words as deck_words
from studies.deck_lists.deck import Card, Deck, LeftOut


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ([{"A": 1, "B": 2}, {"C": 3}], "at least 1 × A and 2 × B, or 3 × C"),
        ({"A": 1, "Two-Drop": "2-4", "C": "none"}, "at least 1 × A, 2 to 4 × Two-Drop and no C"),
        ([{"A": "exactly 2"}, {"B": "at most 1"}], "exactly 2 × A; or at most 1 × B"),
    ],
)
def test_a_goal_in_words(goal, words):
    assert deck_words.goal_words(goal) == words


def test_spans():
    assert words.spans([3, 4, 5, 9]) == "3 to 5 or 9"
    assert words.spans([]) == ""


def test_a_lists_own_text_stays_text():
    deck = Deck((Card("A", 1),), left_out=(LeftOut(3, "1 <b>*Bold*", "in the sideboard"),))
    for markdown in deck_words.left_out_words(deck), deck_words.warning_words(["<b>*Bold*"]):
        assert "Bold" in markdown and "<b>" not in markdown and "*Bold*" not in markdown
