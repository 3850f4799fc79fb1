import pickle

import numpy as np
import pytest
from game_twins import enough, two_players
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from zilch_twins import small_rules

from analysis import zilch
from analysis.core.errors import InputError
from studies import zilch_game
from studies.shared.keeps import throw_chances
from studies.zilch_game.engine.board import board_of
from studies.zilch_game.two.limits import check_match, penalties_to_finish
from studies.zilch_game.two.match import Match

HARSH = {"dice": 3, "target": 700, "zilch_penalty": 225, "zilch_run": 2, "lowest_score": -300}


@pytest.fixture(scope="module", params=["first", "final_round"])
def harsh(request):
    return zilch_game.solve_match(
        zilch.load_rules("basic", **HARSH, opening=200, ending=request.param)
    )


@pytest.mark.slow
def test_busches_figure():
    match = zilch_game.solve_match(zilch.load_rules("facebook"))
    expected = {
        (0, 0, 0, 0): 0.5348702618,
        (0, 0, 2, 0): 0.5244384450,
        (0, 0, 0, 2): 0.5448414895,
        (-500, 0, 0, 0): 0.4716420685,
        (8000, 9500, 2, 1): 0.1446919204,
    }
    assert {at: match.win_probability(*at) for at in expected} == pytest.approx(expected, abs=1e-9)
    assert f"{match.wins[0, 0]:.3%}" == "53.487%"


def test_a_short_game_of_facebook_farkle():
    match = zilch_game.solve_match(zilch.load_rules("facebook", target=2000))
    assert match.win_probability(0, 0) == pytest.approx(0.5760901954, abs=1e-9)
    assert match.scores.tolist() == list(range(0, 2000, 50))
    assert match.wins[3, 7] == match.win_probability(150, 350)


@pytest.mark.parametrize("name", zilch.bundled_rules())
def test_every_bundled_rule_set_is_within_the_limits_and_solves(name):
    check_match(zilch.load_rules(name))
    match = zilch_game.solve_match(zilch.load_rules(name).changed(target=400, lowest_score=-100))
    assert 0.5 < match.win_probability(0, 0) < 1


@settings(max_examples=14)
@given(small_rules(longest=45, most_dice=3), st.data())
def test_plain_value_iteration_agrees(rules, data):
    grain = 25 if rules.unit % 50 == 0 else rules.unit  # so some are no multiple of the unit
    rules = rules.changed(
        zilch_penalty=grain * data.draw(st.integers(1, 4)),
        zilch_run=data.draw(st.integers(1, 3)),
        lowest_score=-data.draw(st.integers(0, 2 * rules.unit)),
    )
    board = board_of(rules)
    assume(board.survival[min(board.least[0], len(board.survival) - 1), -1] > 0.15)
    assume(penalties_to_finish(board) < 5)  # or the twin takes too long
    match, (twin,) = zilch_game.solve_match(rules), two_players([rules], enough(rules, 55))
    assert {at: match.win_probability(*at) for at in twin} == pytest.approx(twin, abs=2e-9)


@pytest.mark.parametrize("penalty", [25, 75, 100])
def test_a_penalty_on_every_zilch_settles(penalty):
    rules = zilch.load_rules("basic", target=1000, zilch_penalty=penalty, zilch_run=1)
    match = zilch_game.solve_match(rules)
    for me, them in (0, 0), (100, 900), (950, 300):  # a turn played afresh from the table
        again = match.roll_chances(me, them, 0, 1)[0, -1]
        assert again == pytest.approx(match.win_probability(me, them), abs=2e-9)


@pytest.mark.slow
def test_a_game_of_many_penalties_settles():
    rules = zilch.Rules(
        dice=2, score={1: 2, 5: 1}, target=11, zilch_penalty=4, zilch_run=1, lowest_score=-3
    )
    assert penalties_to_finish(board_of(rules)) > 20
    match, (twin,) = zilch_game.solve_match(rules), two_players([rules], 14)
    assert {at: match.win_probability(*at) for at in twin} == pytest.approx(twin, abs=2e-9)


def test_simulated_games_agree(harsh):
    played = zilch_game.simulate_games(harsh.rules, harsh.player, harsh.player, 10_000, seed=1)
    assert played.agrees_with(harsh.win_probability(0, 0))


def test_a_player_is_told_the_zilches_only_if_it_asks(harsh):
    told = set()

    def curious(my_scores, their_scores, their_zilches):
        told.update(their_zilches.tolist())
        return lambda position: (0, True)

    timid = zilch_game.Rival(harsh, lambda position: (0, True))
    zilch_game.simulate_games(harsh.rules, curious, timid.player, 50, seed=1)
    assert told == {0, 1}
    with pytest.raises(InputError, match=r"zilch_penalty = 225.*simulate_games"):
        zilch_game.head_to_head(harsh, [timid])


@pytest.mark.parametrize(
    ("position", "after_a_zilch"),
    [((-225, 100, 1, 0), (100, -300, 0, 0)), ((275, -50, 0, 1), (-50, 275, 1, 1))],
)
def test_advice_averages_to_the_win_chance(harsh, position, after_a_zilch):
    total = 0
    for thrown, chance in throw_chances(harsh.rules, 3).items():
        choices = zilch_game.advise_to_win(harsh, thrown, 0, *position)
        total += chance * (
            choices[0].value if choices else 1 - harsh.win_probability(*after_a_zilch)
        )
    assert total == pytest.approx(harsh.win_probability(*position), abs=1e-9)


def test_the_opening_applies_at_zero_or_less(harsh):
    may_bank_100 = [harsh.roll_chances(me, 0, 100, 1)[0, 0] >= 0 for me in (-25, 0, 25)]
    assert may_bank_100 == [False, False, True]


def test_a_player_one_zilch_from_the_penalty_banks_sooner(harsh):
    assert harsh.bank_at(100, 100, 1, 0)[1] < harsh.bank_at(100, 100, 0, 0)[1]


def test_a_stored_game_gives_the_same_answers(harsh, tmp_path):
    for name, array in harsh.arrays().items():
        np.save(tmp_path / name, array)
    mapped = {path.stem: np.load(path, mmap_mode="r") for path in tmp_path.iterdir()}
    for again in Match.restore(harsh.rules, mapped), pickle.loads(pickle.dumps(harsh)):
        assert again.bank_at(-50, 300, 1, 1) == harsh.bank_at(-50, 300, 1, 1)
        assert np.array_equal(again.roll_chances(0, 0, 0, 5), harsh.roll_chances(0, 0, 0, 5))


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ((-350, 0), "my_score.*lowest_score of -300"),
        ((0, 10), "their_score.*multiple of 50, give or take penalties"),
        ((0, 0, 2), "my_zilches.*zilch_run = 2"),
        ((0, 0, 0, -1), "their_zilches.*0 or more"),
    ],
)
def test_a_position_that_cannot_arise_is_refused(harsh, position, cause):
    with pytest.raises(InputError, match=cause):
        harsh.win_probability(*position)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"zilch_penalty": 333}, "zilch_penalty = 333.*multiples of 50"),
        ({"lowest_score": -100_000}, "raise lowest_score"),
        ({"zilch_penalty": 5000, "zilch_run": 1, "lowest_score": -5000, "dice": 3}, "penalties"),
    ],
)
def test_an_outsize_game_is_refused_by_name(changes, cause):
    with pytest.raises(InputError, match=cause):
        zilch_game.solve_match(zilch.load_rules("facebook", **changes))
