import pickle
from itertools import product

import numpy as np
import pytest
from game_twins import enough, three_players
from hypothesis import assume, given, settings
from zilch_twins import small_rules

from analysis import zilch
from analysis.core.errors import InputError
from studies import zilch_game
from studies.shared.keeps import throw_chances
from studies.zilch_game.advice import advise_three
from studies.zilch_game.engine import kernels
from studies.zilch_game.engine.board import board_of
from studies.zilch_game.simulate import play_games
from studies.zilch_game.three import rings
from studies.zilch_game.three.game import against_two


@pytest.fixture(scope="module")
def game():
    return zilch_game.solve_three_players(zilch.load_rules("basic", dice=3, target=800))


@pytest.mark.parametrize(
    ("target", "chances"),
    [
        (1000, {(0, 0, 0): (0.5029350676, 0.3081996047, 0.1888653277)}),
        (
            2000,
            {
                (0, 0, 0): (0.4158058789, 0.3254607803, 0.2587333408),
                (500, 800, 200): (0.4426591657, 0.3921946829, 0.1651461514),
            },
        ),
    ],
)
def test_reference_values(target, chances):
    solved = zilch_game.solve_three_players(zilch.load_rules("article", target=target))
    for scores, expected in chances.items():
        assert solved.win_probabilities(*scores) == pytest.approx(expected, abs=1e-9)
    assert (solved.mixed_rings, solved.deviation_bound < 1e-9) == (0, True)


@settings(max_examples=12)
@given(small_rules(longest=45, most_dice=3))
def test_plain_value_iteration_agrees(rules):
    rules = rules.changed(opening=0, ending="first", target=rules.target + 2 * rules.unit)
    board = board_of(rules)
    assume(board.survival[board.least[0], -1] > 0.15)  # or the twin takes too long
    solved, twin = zilch_game.solve_three_players(rules), three_players(rules, enough(rules, 55))
    assume(twin)
    found = [solved.win_probabilities(*scores) for scores in twin]
    assert np.array(found) == pytest.approx(np.array(list(twin.values())), abs=1e-9)


def regret(solved):
    """The most that a mover gains by one better turn, found by numpy's step and not the kernel."""
    positions = product(range(0, solved.rules.target, solved.rules.unit), repeat=3)
    return max(
        solved.roll_chances(*at, 0, 1)[0, -1] - solved.win_probabilities(*at)[0] for at in positions
    )


def test_the_bound_covers_play_that_is_stopped_short_of_the_best(monkeypatch):
    rules = zilch.load_rules("basic", dice=2, target=500)
    assert regret(zilch_game.solve_three_players(rules)) < 1e-12
    monkeypatch.setattr(rings, "PURE_ROUNDS", 1)
    monkeypatch.setattr(rings, "MIXED_ROUNDS", 0)
    hasty = zilch_game.solve_three_players(rules)
    assert 1e-7 < regret(hasty) <= hasty.deviation_bound


@pytest.mark.slow
def test_best_replies_that_cycle_are_mixed():
    solved = zilch_game.solve_three_players(zilch.load_rules("article", target=3000))
    assert solved.mixed_rings == 1
    assert solved.deviation_bound < 1e-7


def test_mixing_finds_an_equilibrium_where_no_pure_one_exists():
    def gains(known, blend):
        chances = np.empty((1, 3, 3))
        kernels.close_rings(blend[None].copy(), chances)
        lost = np.roll(chances[0, :, 2], -1)
        return (known[..., 0] + known[..., 2] * lost).max(axis=0) - chances[0, :, 0]

    def least_pure_gain(known):
        pure = [known[picks, range(3)] for picks in product((0, 1), repeat=3)]
        return min(gains(known, blend).max() for blend in pure)

    rng = np.random.default_rng(0)
    trials = (rng.dirichlet(np.ones(4), size=(2, 3))[..., :3].copy() for _ in range(10_000))
    known = next(known for known in trials if least_pure_gain(known) > 5e-3)
    blend = known[:1].copy()
    kernels.mix(known, blend)
    assert gains(known, blend[0]).max() < 5e-4


def test_simulated_games_agree_with_the_exact_rates(game):
    timid = zilch_game.Rival(zilch_game.solve_match(game.rules), lambda position: (0, True))

    def perfect(scores, zilches):
        return game.player(*scores)

    def fixed(scores, zilches):
        return timid.player(*scores[:2])

    shares = play_games([game.rules] * 3, [perfect] * 3, 10_000, 1, batch=10_000).shares
    for share, chance in zip(shares, game.win_probabilities(0, 0, 0), strict=True):
        assert share.agrees_with(chance)
    for seat, chance in enumerate(against_two(game, timid.turn_outcomes())):
        players = [fixed if at == seat else perfect for at in range(3)]
        played = play_games([game.rules] * 3, players, 20_000, seat, batch=20_000)
        assert played.shares[seat].agrees_with(chance)
        assert chance < game.win_probabilities(0, 0, 0)[seat]


def test_a_fixed_way_of_playing_loses_nothing_when_there_is_no_choice():
    rules = zilch.Rules(dice=1, score={1: 1, 2: 2}, target=3, min_bank=3)
    solved = zilch_game.solve_three_players(rules)
    outcomes = zilch_game.Rival(
        zilch_game.solve_match(rules), lambda position: (0, True)
    ).turn_outcomes()
    assert against_two(solved, outcomes) == pytest.approx(solved.win_probabilities(0, 0, 0), 1e-10)


def test_advice_from_a_stored_game_averages_to_the_win_chance(game):
    stored, total = pickle.loads(pickle.dumps(game)), 0
    for thrown, chance in throw_chances(game.rules, 3).items():
        choices = advise_three(stored, thrown, 0, 100, 600, 350)
        total += chance * (
            choices[0].value if choices else game.win_probabilities(600, 350, 100)[2]
        )
    assert total == pytest.approx(game.win_probabilities(100, 600, 350)[0], abs=1e-10)


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("facebook", {}, "zilch_penalty = 500"),
        ("retail", {}, "opening = 500 or ending = final_round"),
        ("kingdom_come", {"dice_set": ["odd", "fair"]}, "dice_set"),
        ("article", {"target": 20_000}, "target = 20000 is too large"),
        ("article", {"min_bank": 50_000, "target": 1000}, "min_bank = 50000"),
    ],
)
def test_what_it_cannot_honour_is_refused_by_name(name, changes, cause):
    with pytest.raises(InputError, match=cause):
        zilch_game.solve_three_players(zilch.load_rules(name, **changes))
