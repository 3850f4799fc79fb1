"""The two-player game under `take_over`."""

import pickle
from itertools import product
from pathlib import Path

import game_twins
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from zilch_twins import all_pools, small_rules

from analysis import zilch
from analysis.core.errors import InputError
from studies.zilch_game import rivals_in, simulate_games, solve_match
from studies.zilch_game.race.racer import least_turns
from studies.zilch_turn.open_sets import pool_number

BASIC = zilch.load_rules("basic", target=2000, take_over=True)
FAMILY = zilch.load_rules(Path(__file__).with_name("family.toml"))
SMALL = zilch.Rules(dice=3, weights=[1, 1, 6], score={1: 2, 2: 4}, target=10, take_over=True)
ENDINGS = ["first", "final_round", "equal_turns"]
# equal_turns has both kinds of seat: one that is answered, and one that is not.
QUICK_ENDING = [*(pytest.param(one, marks=pytest.mark.slow) for one in ENDINGS[:2]), "equal_turns"]
MIXED = {"die": {"odd": {"weights": [2, 1, 9]}}, "dice_set": ["odd", "fair"]}


@pytest.mark.parametrize(
    ("changes", "scores", "chance"),
    [
        ({}, (0, 0), 0.5754778850),
        ({}, (500, 1000), 0.3562886441),
        ({"opening": 500}, (0, 0), 0.5793125988),
        ({"target": 4000}, (0, 0), 0.5531596636),
    ],
)
def test_chances_from_a_separate_program(changes, scores, chance):
    match = solve_match(BASIC.changed(**changes))
    assert match.win_probability(*scores) == pytest.approx(chance, abs=1e-9)


def test_the_full_game_from_a_separate_program():
    match = solve_match(BASIC.changed(target=10_000))
    found = match.win_probability(0, 0), match.win_probability(8000, 9500)
    assert found == pytest.approx([0.5341597702, 0.0853855087], abs=1e-9)


def test_a_large_bank_with_many_dice_hands_over_the_game():
    match = solve_match(BASIC)
    assert match.bank_chances(0, 0, 1900, 1)[0, 5] == pytest.approx(0.0976674903, abs=1e-9)
    assert match.roll_chances(0, 0, 1900, 1)[0, 5] == pytest.approx(0.9437136185, abs=1e-9)
    assert match.take_over_probability(0, 1900, 1900, 5) == pytest.approx(1 - 0.0976674903)
    assert match.bank_at(0, 0)[4] == 2000


@pytest.mark.parametrize("ending", QUICK_ENDING)
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"opening": 6, "min_bank": 4},
        {"forced_hot_dice": True, "dice": 2},
        {"zilch_penalty": 3, "zilch_run": 2, "lowest_score": -3, "target": 5, "opening": 4},
        MIXED,
    ],
)
def test_every_position_agrees_with_plain_value_iteration(ending, changes):
    rules = SMALL.changed(ending=ending, **changes)
    match, twin = solve_match(rules), game_twins.taking_over(rules, top=90)
    scores, runs = game_twins.scores_of(rules), range(match.board.runs)
    for seat, player in enumerate([match, match.theirs]):
        leaders = [rules.target, rules.target + 6] * player.board.has_last_turn
        for me, them, *zilches in product(scores, scores + leaders, runs, runs):
            position, pools = (me, them, *zilches), all_pools(rules)
            expected = [[twin(seat, position, pool, t) for pool in pools] for t in (0, 2, 4, 6)]
            assert player.win_probability(*position) == pytest.approx(
                twin(seat, position, game_twins.whole_set(rules), 0), abs=2e-9
            )
            if me == them or them in leaders:
                numbers = [pool_number(rules, pool) for pool in pools]
                found = player.roll_chances(me, them, 0, 4, *zilches)[:, numbers]
                assert found == pytest.approx(np.array(expected), abs=2e-9)


@settings(max_examples=8)
@given(small_rules(longest=80, most_dice=3), st.sampled_from(ENDINGS))
def test_random_rules_agree_with_plain_value_iteration(rules, ending):
    assume(least_turns(rules) < 8)
    rules = rules.changed(take_over=True, ending=ending)
    try:
        match = solve_match(rules)
    except InputError as error:
        assume("need never end" not in str(error))
        raise
    twin = game_twins.taking_over(rules, top=100 * rules.unit)
    for me, them in product(match.scores.tolist(), repeat=2):
        expected = twin(0, (me, them, 0, 0), rules.dice, 0)
        assert match.win_probability(me, them) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("ending", QUICK_ENDING)
@pytest.mark.parametrize("rules", [BASIC.changed(opening=500), FAMILY], ids=["basic", "family"])
def test_rolled_dice_agree(rules, ending):
    match = solve_match(rules.changed(ending=ending))
    played = simulate_games(match.rules, match.player, match.theirs.player, 8_000, 1)
    assert played.agrees_with(match.win_probability(0, 0))


@pytest.mark.parametrize("ending", QUICK_ENDING)
def test_perfect_play_gains_from_a_rival_who_plays_for_points(ending):
    match = solve_match(BASIC.changed(ending=ending))
    rival = rivals_in(match.theirs)["playing for points"]
    played = simulate_games(match.rules, match.player, rival.player, 20_000, 1)
    assert played.interval[0] > match.win_probability(0, 0)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_bank_is_worth_what_the_better_reply_leaves(ending):
    match = solve_match(BASIC.changed(ending=ending, opening=500))
    for me, them, total, dice in product([50, 1500], [0, 1200], [100, 450, 2500], [1, 4, 6]):
        if ending == "first" and me + total >= 2000:
            continue
        taken = match.theirs.take_over_probability(them, me + total, total, dice)
        assert (taken is None) == (them == 0)
        reply = max(match.theirs.win_probability(them, me + total), taken or 0)
        assert match.bank_chances(me, them, total, 1)[0, dice] == pytest.approx(1 - reply, abs=1e-9)


def test_the_least_total_to_take_is_the_first_that_beats_a_fresh_turn():
    match = solve_match(BASIC.changed(opening=500))
    fresh = match.win_probability(600, 1500)
    for dice, total in enumerate(match.take_over_at(600, 1500), start=1):
        less, enough = (
            match.take_over_probability(600, 1500, t, dice) for t in (total - 50, total)
        )
        assert less <= fresh + 1e-12 < enough
    assert match.take_over_at(0, 1500) == [None] * 6


def test_dice_that_never_zilch_are_banked():
    rules = zilch.Rules(dice=2, weights=[1, 2, 4], score={1: 1, 2: 1, 3: 2}, target=9)
    match = solve_match(rules.changed(take_over=True))
    assert simulate_games(match.rules, match.player, match.player, 50, 1).value == 1


def test_a_stored_game_keeps_its_offers():
    match = solve_match(BASIC.changed(ending="equal_turns")).theirs
    again = pickle.loads(pickle.dumps(match))
    assert np.array_equal(again.bank_chances(0, 500, 0, 50), match.bank_chances(0, 500, 0, 50))


def test_a_final_round_that_nobody_would_begin_is_refused():
    coin = zilch.Rules(dice=1, score={1: 1}, target=1, ending="final_round", take_over=True)
    # W = (1/3)(2/3) + (2/3)(1 - W): score, see the taker zilch; or zilch, and change places.
    assert solve_match(coin.changed(weights=[1, 2])).wins[0, 0] == pytest.approx(8 / 15)
    with pytest.raises(InputError, match="need never end"):
        solve_match(coin.changed(weights=[2, 1]))


def test_too_many_offers_are_refused():
    with pytest.raises(InputError, match=r"take_over makes .* Lower the target"):
        solve_match(BASIC.changed(target=40_000))
