import pickle

import numpy as np
import pytest
from game_twins import enough, two_players
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from zilch_twins import small_sets

from analysis import zilch
from analysis.core.errors import InputError
from studies import zilch_game, zilch_turn
from studies.zilch_game.bag.sets import points_up_to_target
from studies.zilch_game.engine.board import board_of
from studies.zilch_game.simulate import opposite
from studies.zilch_turn.horizon import survival
from studies.zilch_turn.pool_table import Menus


def six(*names):
    return [*names, *["fair"] * (6 - len(names))]


@pytest.mark.parametrize(
    ("target", "mine", "theirs", "chances"),
    [
        (
            1500,
            six("heavenly_kingdom", "heavenly_kingdom", "odd"),
            six("odd", "odd"),
            (0.6541201924, 0.5428700015),
        ),
        (1000, six("devils_head"), six(), (0.6610883461, 0.5715636287)),
    ],
)
def test_reference_values(target, mine, theirs, chances):
    rules = zilch.load_rules("kingdom_come", target=target, dice_set=mine)
    match = zilch_game.solve_match(rules, theirs)
    for seen in match, pickle.loads(pickle.dumps(match.theirs)).theirs:
        found = seen.win_probability(0, 0), seen.theirs.win_probability(0, 0)
        assert found == pytest.approx(chances, abs=1e-9)


@settings(max_examples=10)
@given(small_sets(longest=50), st.data())
def test_plain_value_iteration_agrees(rules, data):
    names = st.lists(
        st.sampled_from(["fair", "one", "two"]), min_size=rules.dice, max_size=rules.dice
    )
    rules = rules.changed(
        zilch_penalty=data.draw(st.sampled_from([0, 0, rules.unit])), zilch_run=2, lowest_score=0
    )
    try:
        match = zilch_game.solve_match(rules, data.draw(names))
    except InputError:
        assume(False)
    seats = [match, match.theirs]
    for board in (seat.board for seat in seats):  # or the twin takes too long
        assume(board.survival[min(board.least[0], len(board.survival) - 1), -1] > 0.15)
        assume(enough(rules, 0) or board_of(board.rules.changed(ending="final_round")).reach <= 50)
    twins = two_players([seat.rules for seat in seats], enough(rules, 60))
    for seat, twin in zip(seats, twins, strict=True):
        assert {at: seat.win_probability(*at) for at in twin} == pytest.approx(twin, abs=2e-9)


@pytest.mark.parametrize("ending", ["first", "final_round"])
def test_simulated_duels_agree_with_the_exact_rates(ending):
    mine, theirs = ["devils_head", "lucky", "fair"], ["even", "fair", "fair"]
    rules = zilch.load_rules("kingdom_come", target=700, dice_set=mine, ending=ending)
    match = zilch_game.solve_match(rules, theirs)
    timid = zilch_game.Rival(match.theirs, lambda position: (0, True))
    ((first, second),) = zilch_game.head_to_head(match, [timid])
    for seat, players, others, chance in [
        (match, (match.player, match.theirs.player), theirs, match.win_probability(0, 0)),
        (match, (match.player, timid.player), theirs, first),
        (match.theirs, (timid.player, match.player), rules, 1 - second),
    ]:
        assert zilch_game.simulate_games(seat.rules, *players, 7_500, 2, others).agrees_with(chance)
    with pytest.raises(InputError, match=r"match.theirs"):
        zilch_game.head_to_head(match, [zilch_game.Rival(match, timid.policy)])


def test_the_same_dice_in_another_order_are_one_seat():
    rules = zilch.load_rules("kingdom_come", dice_set=["odd", "fair"])
    assert opposite(rules, "fair, Odd") is rules
    with pytest.raises(InputError, match=r"their_dice_set: there is no die 'od'.*'odd'"):
        opposite(rules, ["od", "fair"])
    with pytest.raises(InputError, match="names 3 dice, but you hold 2"):
        opposite(rules, ["odd"] * 3)


def test_dice_that_never_zilch_have_a_chance_of_winning_unless_there_is_a_final_round():
    rules = zilch.load_rules("basic", target=1000, die={"sure": {"weights": [1, 0, 0, 0, 1, 0]}})
    match = zilch_game.solve_match(rules.changed(dice_set=["sure"] * 6), six())
    assert match.win_probability(0, 0) == pytest.approx(1, abs=1e-12)
    at_one_go = survival(rules, 20)[20, 6]
    assert match.theirs.win_probability(0, 0) == pytest.approx(at_one_go, abs=1e-10)
    players = match.player, match.theirs.player
    assert zilch_game.simulate_games(match.rules, *players, 200, 1, six()).value == 1
    assert zilch_game.advise_to_win(match, [1, 5], 100_000, 0, 0)[0].wins
    with pytest.raises(InputError, match=r'final_round.*ending to "first"'):
        zilch_game.solve_match(match.rules.changed(ending="final_round"))


def test_six_weighted_dice_get_their_chance():
    rules = zilch.load_rules("kingdom_come", dice_set=["weighted"] * 6)
    match = zilch_game.solve_match(rules, six())
    played = zilch_game.simulate_games(
        match.theirs.rules, match.theirs.player, match.player, 5_000, 1, rules
    )
    assert played.agrees_with(match.theirs.win_probability(0, 0))


@pytest.mark.parametrize("changes", [{}, {"forced_hot_dice": True, "min_bank": 350}])
def test_a_set_in_each_lane_gives_what_each_gives_alone(changes):
    weights = np.random.default_rng(0).integers(1, 9, size=(19, 3, 6)).tolist()
    sets = [
        zilch.load_rules(
            "basic",
            target=1200,
            dice_set=["a", "b", "c"],
            die={name: {"weights": load} for name, load in zip("abc", loads, strict=True)},
            **changes,
        )
        for loads in weights
    ]
    chances = {
        name: {
            face: np.array([float(one.kinds[name].chances[face]) for one in sets])
            for face in range(1, 7)
        }
        for name in "abc"
    }
    alone = [zilch_turn.solve_capped_turn(rules).points_up_to_target for rules in sets]
    assert points_up_to_target(sets[0], Menus.of(sets[0], chances)) == pytest.approx(alone, 1e-12)
