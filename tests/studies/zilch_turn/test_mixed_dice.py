"""Dice of different kinds, and wild faces."""

import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from zilch_twins import (
    all_pools,
    all_throws,
    best_score,
    roll_values,
    small_sets,
    turn_values,
    whole_set,
)

from analysis import zilch
from analysis.core.errors import InputError
from studies import zilch_turn
from studies.shared.keeps import keeps
from studies.zilch_turn.horizon import Unbounded


def with_fair(*names, **settings):
    dice_set = [*names, *["fair"] * (6 - len(names))]
    return zilch.load_rules("kingdom_come", dice_set=dice_set, **settings)


@pytest.mark.parametrize(
    ("names", "points"),
    [
        ([], 564.4376204139),
        (["weighted"], 765.5386743058),
        (["Devil's head"], 654.2175983008),
        (["DEVILS HEAD", "devil’s-head die"], 757.6949424815),
        (["heavenly_kingdom", "heavenly_kingdom", "odd"], 820.1070444518),
        (["heavenly_kingdom", "odd", "devils_head", "lucky", "pie"], 979.7495563595),
    ],
)
def test_reference_values(names, points):
    assert zilch_turn.solve_turn(with_fair(*names)).expected_points == pytest.approx(
        points, abs=1e-8
    )


def test_the_figure_that_kcddice_publishes():
    its_own = {"weights": [0.368, 0.105, 0.105, 0.105, 0.105, 0.212]}
    rules = with_fair("odd", "hk", "hk", die={"hk": its_own, "odd": {"weights": [4, 1] * 3}})
    turn = zilch_turn.solve_capped_turn(rules)
    assert turn.roll_value(6, 1500) == pytest.approx(2120.5663734711, abs=1e-8)


@given(small_sets())
def test_a_small_set_matches_the_obvious_twin(rules):
    turn, twin = zilch_turn.solve_turn(rules), turn_values(rules, top=300 * rules.unit)
    for pool in all_pools(rules):
        for total in 0, 3 * rules.unit, 40 * rules.unit:
            assert turn.roll_value(pool, total) == pytest.approx(twin[pool, total], abs=1e-7)
        zilches = all_throws(rules, pool)[frozenset()]
        assert 1 - zilch.p_score(rules, pool) == pytest.approx(zilches, abs=1e-12)
    assert turn.outcome.expected_points == pytest.approx(turn.expected_points, abs=1e-7)
    sample = zilch_turn.simulate_turns(rules, turn.policy, 3_000, 1)
    assert sample.agrees_with(turn.outcome.distribution)


@given(small_sets())
def test_points_up_to_the_target_match_the_twin(rules):
    def counted(total):
        return min(total, rules.target)

    twin = roll_values(rules, counted, 0, rules.min_bank, 200 * rules.unit)
    turn = zilch_turn.solve_capped_turn(rules)
    assert turn.points_up_to_target == pytest.approx(twin[whole_set(rules), 0], abs=1e-8)
    banked = zilch_turn.evaluate(rules, turn.policy).distribution
    followed = sum(counted(total) * chance for total, chance in banked.items())
    assert followed == pytest.approx(turn.points_up_to_target, abs=1e-8)


def test_expected_points_is_never_capped():
    strong = with_fair(*["weighted"] * 6)
    assert zilch_turn.solve_turn(strong).expected_points == pytest.approx(17_900, abs=50)
    endless = with_fair(*["ace"] * 6, die={"ace": {"weights": [1, 0, 0, 0, 1, 0]}})
    with pytest.raises(Unbounded, match="mean up to the target"):
        zilch_turn.solve_turn(endless)
    assert zilch_turn.solve_capped_turn(endless).points_up_to_target == pytest.approx(4000)


@pytest.mark.parametrize(
    ("roll", "points"),
    [("6", 0), ("66", 0), ("666", 0), ("116", 1000), ("166", 1000), ("16", 100), ("226", 200)],
)
def test_a_wild_joins_a_combination_but_never_scores_alone(roll, points):
    assert best_score(zilch.load_rules("kingdom_come", wild=[6]), roll) == points


def test_a_wild_face_is_no_longer_its_number():
    rules = with_fair("devils_head")
    assert keeps(rules, "devils_head:1 2") == keeps(rules, "w 2") == []
    assert best_score(rules, "w 2 3 4 5 6") == 1500
    assert zilch.p_score(rules, 1) == Fraction(1, 6)


@pytest.mark.parametrize(
    "typed",
    [
        "odd:1 odd:3 devils_head:w 5",
        "Odd:13, Devil's head: 1, 5",
        "5 w odd=31",
        "[odd:1, odd:3, devils_head:*, 5]",
        ["odd:1", "odd:3", "Devil's Head:1", 5],
    ],
)
def test_a_roll_says_which_die_shows_what(typed):
    rules = with_fair("odd", "odd", "devils_head")
    found = [(str(keep.faces), keep.points) for keep in keeps(rules, typed)]
    assert found == [("(odd:1, 5)", 150), ("(odd:1,)", 100), ("(5,)", 50)]


def test_the_advice_keeps_the_weak_die_and_rolls_the_strong_one():
    turn = zilch_turn.solve_turn(with_fair("weighted"))
    ranked = [str(choice) for choice in zilch_turn.advise(turn, "weighted:1 1 2 3 3 6")]
    assert ranked[0] == "keep 1, roll 5 dice with 100 at stake"
    assert "keep weighted:1, roll 5 dice with 100 at stake" in ranked[1:]
    by_pool = turn.bank_at_by_pool
    assert turn.bank_at[0] == by_pool["weighted",] > by_pool["fair",]


@pytest.mark.parametrize(
    ("roll", "cause"),
    [
        ("1 2 3 4 5 6", "Say which die shows what"),
        ("od:1", "Did you mean 'odd'"),
        ("odd:15", "2 of its dice are odd, and dice_set has 1"),
        ("pie:5", "never shows a 5"),
        ("w", "These dice have none"),
    ],
)
def test_a_roll_that_the_set_cannot_show_is_refused(roll, cause):
    with pytest.raises(InputError, match=cause):
        keeps(with_fair("odd", "pie"), roll)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"dice_set": "devils hed, fair"}, "Did you mean 'devils_head'"),
        ({"dice_set": "odd, odd", "dice": 6}, "dice_set names 2"),
        ({"dice_set": "odd, odd", "weights": "2,1,1,1,1,1"}, "weights is for identical dice"),
        ({"dice_set": "odd, odd", "wild": 6}, "wild is for identical dice"),
        ({"dice_set": "odd even pie ci fer lu kings strip"}, "past the limit of 1,000,000"),
        ({"dice_set": ["odd"] * 11}, "at most 10 names"),
        ({"wild": 7}, "no face 7"),
        ({"wild": "1,2,3,4,5,6"}, "no throw can score"),
        ({"die": {"fair": {}}}, "already defined"),
        ({"die": {"imp": {"wilds": [1]}}}, r"\[die.imp\].*Did you mean 'wild'"),
        ({"die": {"dice_set": ["odd"]}}, "Other settings go above"),
        ({"lowest_score": 500}, "lowest_score"),
    ],
)
def test_dice_that_make_no_sense_are_refused(settings, cause):
    with pytest.raises(InputError, match=cause):
        zilch.load_rules("kingdom_come", **settings)


def test_a_rules_file_defines_its_own_dice(saved):
    text = 'dice_set = ["Imp", "fair", "d4"]\n[score]\n111 = 9\n'
    text += '[die.imp]\nwild = [1]\n[die."D4"]\nweights = [1, 1, 1, 1]\n'
    rules = zilch.load_rules(saved("mine.toml", text))
    assert zilch.p_score(rules, 3) == Fraction(1, 6 * 6 * 4)
    assert zilch.Rules(**rules.model_dump(mode="json")) == rules
    with pytest.raises(InputError, match="mixed dice_set"):
        zilch_turn.strategy_card(zilch_turn.solve_turn(rules))


def test_rules_cannot_be_edited_behind_the_caches():
    rules = with_fair("odd")
    for edit in (
        lambda: rules.score.update({"1": 1}),
        lambda: rules.score.__setitem__("1", 1),
        lambda: rules.score.pop("1"),
        lambda: rules.die.clear(),
    ):
        with pytest.raises(TypeError, match="changed"):
            edit()
    assert pickle.loads(pickle.dumps(rules)) == rules
