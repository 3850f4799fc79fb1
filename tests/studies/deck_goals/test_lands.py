"""Lands in a goal: which cards they are, and what may be traded for them."""

import re

import pytest

from analysis.core.errors import InputError
from analysis.core.files import read_yaml
from studies.deck_goals import DeckParameters, goal_odds, levers
from studies.deck_goals.words import trade_words
from studies.deck_lists import Card, Deck

LIST = "10 Plains\n10 Snow-Covered Island\n4 Tide's Edge, Ruined\n36 Bear\n"
DUAL = "Tide's Edge, Ruined"
COLOURS = {"White": ["Plains", DUAL], "Blue": ["Snow-Covered Island", DUAL]}


@pytest.fixture
def asked(saved):
    usual = {"hand": 9, "draws": {}, "tags": {}, "wanted": 0.5, "max_plays": 1}
    path = saved("two.txt", LIST)
    return lambda **given: DeckParameters(deck_list=path, simulations=1, seed=0, **usual | given)


@pytest.mark.parametrize("tag", ["Land", "lands"])
@pytest.mark.parametrize("name", ["Land", "Lands"])
def test_basics_join_the_lands_that_are_marked(asked, tag, name):
    assert asked(tags={tag: [DUAL]}, goal={name: 3}).deck.copies(name) == 24


def test_a_list_that_marks_no_lands_is_given_a_line_to_paste(asked):
    with pytest.raises(InputError, match="marks no lands") as refusal:
        asked(goal={"Land": 3})
    pasted = read_yaml(str(refusal.value).splitlines()[-1])
    assert asked(goal={"Land": 3}, **pasted).deck.copies("Land") == 20


@pytest.mark.parametrize("lands", [{}, {"Land": [DUAL]}])
def test_one_land_does_not_pay_for_two_colours(asked, lands):
    with pytest.raises(InputError, match=r"(?s)draw_two_turns.*to_spend: WWU\n"):
        asked(tags=COLOURS | lands, goal={"White": 2, "Blue": 1})


@pytest.mark.parametrize("goal", [{"White": 2, "Land": 3}, [{"White": 2}, {"Blue": 1}]])
def test_other_overlaps_stand(asked, goal):
    assert asked(tags=COLOURS | {"Land": [DUAL]}, goal=goal).levers


def test_a_need_of_0_is_refused(asked):
    with pytest.raises(InputError, match=re.escape("Write none in its place")):
        asked(goal={"Bear": 0})


@pytest.mark.parametrize("goal", [{"White": 2}, {"White": 2, "Land": 3}, {"White": 2, "Island": 1}])
def test_more_sources_take_the_place_of_other_lands(goal):
    def deck(plains):
        white = Card("Plains", plains, tags=("Land", "White"))
        others = Card("Island", 24 - plains, tags=("Land",)), Card("Peek", 4, 1), Card("Bear", 32)
        return Deck((white, *others))

    white = levers(deck(12), goal, hand=9)[0]
    assert (white.name, white.fewest, white.most) == ("White", 0, 24)
    for plains in 5, 13, 19:
        assert white.chance(plains) == goal_odds(deck(plains), goal).with_draws(9)


@pytest.mark.parametrize(
    ("needed", "words"),
    [
        ({"A": 9, "B": 7}, "1 more card like B, 7 in all, would take the goal to 50%"),
        ({"A": 2}, "2 fewer cards like A, 2 in all"),
        ({"A": 4, "B": 6}, "already reaches 50%"),
        ({}, "No one card"),
    ],
)
def test_the_answer_to_wanted(needed, words):
    assert words in trade_words({"A": 4, "B": 6}, needed, 0.5)
