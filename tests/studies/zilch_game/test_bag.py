"""The sets that a bag makes, and their screen."""

from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from zilch_twins import small_sets

from analysis import zilch
from analysis.core.errors import InputError
from odds import catalog
from studies import zilch_turn
from studies.zilch_game.bag import sets as bag
from studies.zilch_game.bag.sets import read_bag, screen, sets_from

KINGDOM = zilch.load_rules("kingdom_come")


def test_the_sets_are_every_choice_of_six_from_the_bag_and_fair_dice():
    dice = sorted(["odd"] * 7 + ["devils_head"] * 2 + ["pie"] + ["fair"] * 6)
    found = sets_from(KINGDOM, {"Odd": 7, "Devil's head": 2, "pie": 1, "fair": 1, "lucky": 0})
    assert sorted(found) == sorted(set(combinations(dice, 6)))


@settings(max_examples=15)
@given(small_sets())
def test_the_screen_gives_what_each_set_gives_alone(rules):
    try:
        sets = sets_from(rules, {"one": 2, "two": 4})
        alone = {s: zilch_turn.solve_capped_turn(rules.changed(dice_set=s)) for s in sets}
    except InputError:  # one of the sets cannot score
        assume(False)
    found = screen(rules, sets)
    assert found == pytest.approx({s: turn.points_up_to_target for s, turn in alone.items()})
    assert list(found.values()) == pytest.approx(sorted(found.values(), reverse=True))


@pytest.mark.parametrize("at_once", [2, 1000])
def test_sets_that_share_a_table_keep_their_own_chances(monkeypatch, at_once):
    monkeypatch.setattr(bag, "_AT_ONCE", at_once)
    sets = sets_from(KINGDOM.changed(dice=4), dict.fromkeys(["odd", "pie", "favourable"], 2))
    found = screen(KINGDOM.changed(dice=4), sets)
    for names in sets:
        alone = zilch_turn.solve_capped_turn(KINGDOM.changed(dice_set=names))
        assert found[names] == pytest.approx(alone.points_up_to_target, abs=1e-8)


@pytest.mark.parametrize(
    "typed", ["{odd: 2, Devil's head: 1}", "odd, Devil's head, odd", ["odd", "odd", "devils_head"]]
)
def test_a_bag_is_a_map_or_a_list(typed):
    assert read_bag(typed) == {"odd": 2, "devils_head": 1}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"bag": "{od: 1}"}, "bag: there is no die 'od'. Did you mean 'odd'"),
        ({"bag": "{odd: -1}"}, "bag: odd"),
        ({"bag": list(KINGDOM.die)}, "limit of 50,000 sets"),
        ({"their_dice_set": "odd, odd"}, "names 2 dice, and the game has 6"),
        ({"their_dice_set": "od," * 6}, "their_dice_set: there is no die 'od'"),
        ({"target": 1_000_000}, "limit"),
        ({"bag": list(KINGDOM.die)[:8], "leaders": 100, "target": 10_000}, "fewer leaders"),
    ],
)
def test_what_cannot_be_done_is_refused_before_it_starts(given, cause):
    with pytest.raises(InputError, match=cause):
        catalog.load("zilch_dice").resolve(given)
