from fractions import Fraction

import pytest
from crew_twins import best_turn, seat_shares, small_games
from hypothesis import assume, given
from hypothesis import strategies as st

from analysis import ship_captain_crew as crew
from analysis.core.chance import mean, normalised
from analysis.core.errors import InputError
from studies import crew_strategy

USUAL = crew.Game()
rerolls = st.sampled_from(["any", "all", "none"])
every_tie = st.sampled_from(["split", "replay", "lose"])


@pytest.mark.parametrize(
    ("reroll", "score", "worths"),
    [
        ("all", 4.0845796175, [8.272358, 7.798754, 6.702332]),
        ("any", 4.3163511454, [9.069106, 8.332684, 6.702332]),
    ],
)
def test_reference_scores(reroll, score, worths):
    play = crew_strategy.play_for_points(USUAL, reroll)
    assert play.expected_score == pytest.approx(score, abs=1e-10)
    assert [mean(play.after_crew_on(roll)) for roll in (1, 2, 3)] == pytest.approx(worths, abs=5e-7)


def test_reference_score_with_no_rerolls():
    assert crew.by_chain(USUAL).p_complete * mean(crew.cargo_on_roll(USUAL)) == pytest.approx(
        3.483728, abs=5e-7
    )
    play = crew_strategy.play_for_points(USUAL, "none")
    assert play.expected_score == pytest.approx(3.483728, abs=5e-7)


@pytest.mark.parametrize(
    ("shares", "p_tie"),
    [
        ([0.4950829904, 0.5049170096], 0.2425470713),
        ([0.2446581255, 0.2474265266, 0.2510324308, 0.2568829171], 0.1432776081),
    ],
)
def test_reference_shares_when_ties_are_replayed(shares, p_tie):
    solved = crew_strategy.play_to_win(USUAL, len(shares), ties="replay")
    assert [*solved.seat_shares, solved.p_tie] == pytest.approx([*shares, p_tie], abs=1e-10)


@pytest.mark.parametrize(("ties", "kept"), [("split", (4, 4)), ("replay", (4,)), ("lose", (4,))])
def test_the_last_of_four_stays_on_a_tie_only_if_it_splits(ties, kept):
    solved = crew_strategy.play_to_win(USUAL, 4, ties=ties)
    assert next(iter(solved.choices([4, 4], 1, seat=4, to_beat=8))) == kept


@pytest.mark.parametrize(
    ("reroll", "shares"),
    [
        ("all", [0.4943618594, 0.5056381406]),
        ("any", [0.4962755967, 0.5037244033]),
        ("any", [0.2446036603, 0.2475250182, 0.2512165664, 0.2566547550]),
    ],
)
def test_reference_seat_shares(reroll, shares):
    assert crew_strategy.play_to_win(USUAL, len(shares), reroll).seat_shares == pytest.approx(
        shares, abs=1e-10
    )


@given(small_games(), rerolls)
def test_playing_for_points_matches_the_twin(game, reroll):
    ends = best_turn(game, reroll, game.rolls, lambda score, used: score)
    assert crew_strategy.play_for_points(game, reroll).scores == normalised(
        (s, p) for (s, _), p in ends.items()
    )


@given(small_games(most_dice=3, most_sides=3), st.integers(1, 4), rerolls, st.booleans(), every_tie)
def test_playing_to_win_matches_the_twin_exactly(game, players, reroll, variant, ties):
    assume(game.cargo_dice or ties != "replay")
    solved = crew_strategy.play_to_win(game, players, reroll, first_sets_rolls=variant, ties=ties)
    twin = seat_shares(game, players, reroll, variant, ties, replay=solved.seat_shares)
    assert [*solved.seat_shares, solved.p_tie] == twin
    assert all(
        a <= b for a, b in zip(solved.shares_playing_for_points, solved.seat_shares, strict=True)
    )


@pytest.mark.parametrize(
    ("players", "reroll", "variant", "ties"),
    [
        (12, "any", False, "split"),
        (3, "all", True, "lose"),
        (3, "any", True, "replay"),
        (2, "none", True, "replay"),
        (1, "any", False, "lose"),
    ],
)
def test_simulated_rounds_agree(players, reroll, variant, ties):
    rules = {"first_sets_rolls": variant, "ties": ties}
    solved = crew_strategy.play_to_win(USUAL, players, reroll, **rules)
    rounds = crew_strategy.simulate_rounds(USUAL, players, solved.policy, 40_000, 5, **rules)
    assert sum(solved.seat_shares) == 1 - solved.p_tie * (ties == "lose")
    assert rounds.p_tie.agrees_with(solved.p_tie)
    assert all(
        e.agrees_with(p) for e, p in zip(rounds.seat_shares, solved.seat_shares, strict=True)
    )
    assert all(e.agrees_with(solved.holds_up(score, 1)) for score, e in rounds.holds_up.items())


@pytest.mark.parametrize("ties", ["split", "replay"])
def test_a_seat_playing_for_points_gets_the_share_that_is_claimed(ties):
    solved, points = (
        crew_strategy.play_to_win(USUAL, 2, "all", ties=ties),
        crew_strategy.play_for_points(USUAL, "all"),
    )

    def policy(position):
        return (points if position.seat == 2 else solved).policy(position)

    second = crew_strategy.simulate_rounds(USUAL, 2, policy, 400_000, 6, ties=ties).seat_shares[1]
    assert second.agrees_with(solved.shares_playing_for_points[1])
    assert not second.agrees_with(solved.seat_shares[1])


def test_one_position_by_hand():
    solved = crew_strategy.play_to_win(USUAL, 4)
    choices = solved.choices([5, 4], rolls_left=1, seat=4, to_beat=10)
    assert list(choices.items()) == [
        ((5,), Fraction(1, 4)),
        ((), Fraction(1, 8)),
        ((4,), Fraction(1, 12)),
        ((4, 5), 0),
    ]
    assert solved.plan(4, to_beat=10)[1, (4, 5)] == ((5,), Fraction(1, 4))
    assert next(iter(solved.choices([1, 1], 2, seat=4))) == (1, 1)  # indifferent, so it stands


def test_a_stand_in_die_gives_fair_cargo():
    scores = crew_strategy.play_for_points(USUAL).with_stand_in([0, 0, 1, 1])
    assert (scores[0], scores[7], scores[12]) == (Fraction(1, 2), Fraction(1, 12), Fraction(1, 72))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: crew_strategy.play_to_win(crew.Game(dice=12, sides=20), 12), "too large"),
        (
            lambda: crew_strategy.play_to_win(
                crew.Game(dice=12, sides=99, sequence=[1] * 11, rolls=20), 12
            ),
            "decisions to weigh",
        ),
        (lambda: crew_strategy.play_to_win(USUAL, 13), "players = 13"),
        (lambda: crew_strategy.play_for_points(USUAL, "some"), "'any', 'all' or 'none'"),
        (lambda: crew_strategy.play_to_win(USUAL, ties="roll-off"), "'split', 'replay' or 'lose'"),
        (lambda: crew_strategy.play_to_win(crew.Game(dice=3), ties="replay"), "never end"),
        (lambda: crew_strategy.evaluate(USUAL, lambda p: p.cargo[:1], "all"), "'all' forbids"),
        (lambda: crew_strategy.evaluate(USUAL, lambda p: [], "none"), "'none' forbids"),
        (lambda: crew_strategy.play_to_win(USUAL).choices([7, 1], 1, 2), "2 faces from 1 to 6"),
        (lambda: crew_strategy.play_to_win(USUAL).choices([1, 1], 1, 1, to_beat=5), "first player"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
