"""Whole games under `add_to_triples` and `take_over`, alone and with every other rule."""

from functools import cache
from pathlib import Path

import numpy as np
import pytest
from zilch_twins import adding_values

from analysis import zilch
from analysis.core.errors import InputError
from studies import zilch_game, zilch_turn
from studies.shared import words
from studies.shared.keeps import throw_chances
from studies.zilch_turn.open_sets import pool_number

FAMILY = zilch.load_rules(Path(__file__).with_name("family.toml"))
ADDING = FAMILY.changed(take_over=False)
PLAIN = zilch_game.plain_race(FAMILY).changed(opening=0, dice=5, weights=[1, 2, 3, 1, 1, 1])
# A coin that scores on heads, and must then be thrown again until it has two.
COIN = zilch.Rules(dice=1, weights=[1, 1], score={1: 1}, target=3, min_bank=2, take_over=True)


def bank_at_once(scores, zilches):
    return lambda position: (0, True)


def always(scores, totals, dice):
    return np.ones(len(totals), dtype=bool)


@pytest.mark.parametrize("ending", ["first", "final_round", "equal_turns"])
@pytest.mark.parametrize("theirs", [None, ["grannys", "grannys", "fair", "fair"]])
def test_rolled_dice_agree_with_two_players_under_every_exact_rule(ending, theirs):
    rules = ADDING.changed(ending=ending)
    match = zilch_game.solve_match(rules, theirs)
    played = zilch_game.simulate_games(rules, match.player, match.theirs.player, 6_000, 1, theirs)
    assert played.agrees_with(match.win_probability(0, 0))


def test_rolled_dice_agree_with_a_race_and_with_three_players():
    race, three = zilch_game.solve_race(PLAIN), zilch_game.solve_three_players(PLAIN)
    table = zilch_game.race_table(race, 3)
    games = zilch_game.play_games([PLAIN] * 3, [race.player] * 3, 20_000, 1, batch=20_000)
    assert games.turns.agrees_with(table.turns)
    without = zilch_game.solve_race(PLAIN.changed(add_to_triples=False))
    assert not games.turns.agrees_with(zilch_game.race_table(without, 3).turns)

    perfect = [lambda scores, zilches: three.player(*scores)] * 3
    shares = zilch_game.play_games([PLAIN] * 3, perfect, 10_000, 1, batch=10_000).shares
    for share, chance in zip(shares, three.win_probabilities(0, 0, 0), strict=True):
        assert share.agrees_with(chance)


@pytest.mark.parametrize("changes", [{}, {"wild": [6]}, {"dice": 6, "weights": [1, 2, 2, 1]}])
def test_a_game_of_all_or_nothing_follows_from_the_obvious_twin_of_a_turn(changes):
    rules = PLAIN.changed(target=1500, min_bank=1500, **changes)
    p = adding_values(rules)(rules.pool(rules.dice), (), 0) / rules.target
    assert zilch_game.solve_match(rules).win_probability(0, 0) == pytest.approx(1 / (2 - p), 1e-9)
    assert zilch_game.solve_race(rules).mean_turns() == pytest.approx(1 / p, 1e-9)


def test_adding_changes_nothing_if_a_fourth_die_is_worth_nothing_new():
    rules = zilch.load_rules("basic", dice=5, target=2000).changed(add_to_triples=True)
    match, plain = map(zilch_game.solve_match, [rules, rules.changed(add_to_triples=False)])
    assert match.wins == pytest.approx(plain.wins, abs=1e-9)
    assert match.bank_at(0, 500) == plain.bank_at(0, 500)


def test_advice_with_an_open_face_averages_to_the_chance_of_rolling():
    match = zilch_game.solve_match(PLAIN)
    chances = match.roll_chances(0, 400, 300, 1)[0]
    mean = 0
    for thrown, chance in throw_chances(PLAIN, 1).items():
        choices = zilch_game.advise_to_win(match, thrown, 300, 0, 400, kept="333")
        mean += chance * (choices[0].value if choices else 1 - match.win_probability(400, 0))
    assert mean == pytest.approx(chances[pool_number(PLAIN, 1, "333")]) and mean > chances[1]


def test_a_bag_is_screened_with_its_open_faces():
    sets = zilch_game.sets_from(ADDING, {"grannys": 2})
    alone = {
        names: zilch_turn.solve_capped_turn(ADDING.changed(dice_set=names)).points_up_to_target
        for names in sets
    }
    assert zilch_game.screen(ADDING, sets) == pytest.approx(alone)


@pytest.mark.parametrize("opening", [0, 2])
def test_taking_over_agrees_with_following_every_toss(opening):
    @cache
    def p_win(me, them, offer, turns_left=60):
        """The chance of the player to move."""
        if them >= COIN.target or not turns_left:
            return 0
        takes = offer and (me or not opening)
        p_bank, total = (1 / 2, offer + 1) if takes else (1 / 4, 2)
        banked, zilched = (p_win(them, me + won, won, turns_left - 1) for won in (total, 0))
        return 1 - p_bank * banked - (1 - p_bank) * zilched

    seats = [COIN.changed(opening=opening)] * 2
    games = zilch_game.play_games(
        seats, [bank_at_once] * 2, 20_000, 1, batch=20_000, takes_over=always
    )
    assert games.shares[0].agrees_with(p_win(0, 0, 0))


def test_players_who_never_take_over_play_the_game_without_it():
    match = zilch_game.solve_match(ADDING.changed(wild=[6]))
    players, rules = (match.player, match.theirs.player), FAMILY.changed(wild=[6])
    without = zilch_game.simulate_games(match.rules, *players, 1_000, 1)
    found = [
        zilch_game.simulate_games(rules, *players, 1_000, 1, takes_over=choice)
        for choice in (lambda *offer: ~always(*offer), always)
    ]
    assert found[0] == without != found[1]


def test_a_racer_far_from_the_target_takes_over_about_when_it_pays_in_points():
    race = zilch_game.solve_race(zilch.load_rules("basic", target=20_000))
    totals = np.arange(50, 2000, 50)
    scores, dice = np.zeros((2, len(totals)), dtype=int), np.ones_like(totals)
    least = [totals[race.takes_over(scores, totals, n * dice).argmax()] for n in range(1, 7)]
    assert least == pytest.approx([950, 650, 500, 350, 200, 50], abs=50)
    scores[0] = 19_900  # a fresh turn is all but sure to finish
    assert not race.takes_over(scores, totals, dice).any()


def test_taking_over_shortens_a_game_under_every_other_rule():
    rules = FAMILY.changed(wild=[6], target=2000)
    race = zilch_game.solve_race(rules.changed(take_over=False))
    taking, not_taking = (
        zilch_game.play_games([each] * 3, [race.player] * 3, 3_000, 1, takes_over=race.takes_over)
        for each in (rules, race.rules)
    )
    assert taking.turns.mean + taking.turns.margin < not_taking.turns.mean - not_taking.turns.margin


@pytest.mark.parametrize(
    "call",
    [
        lambda rules: zilch_game.head_to_head(zilch_game.solve_match(rules), []),
        lambda rules: zilch_game.solve_match(rules, rules.changed(weights=[2, 1])),
        zilch_game.solve_three_players,
        zilch_game.solve_race,
        lambda rules: zilch_game.play_games([rules] * 2, [bank_at_once] * 2, 1, 1),
        lambda rules: zilch_game.play_games(
            [rules, rules.changed(weights=[2, 1])], [bank_at_once] * 2, 1, 1, takes_over=always
        ),
    ],
)
def test_take_over_is_refused_by_name(call):
    with pytest.raises(InputError, match="take_over"):
        call(COIN)


def test_a_racer_can_chase_a_leader_whom_no_turn_reaches():
    rules = zilch.Rules(dice=3, score={"11": 100}, target=300, ending="final_round")
    games = zilch_game.play_games([rules] * 2, [zilch_game.solve_race(rules).player] * 2, 200, 1)
    assert games.turns.trials == 200


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("Ann, https://a.example/b_c_/, p. 2", "Ann, <https://a.example/b_c_/>, p. 2."),
        ("http://a.example/><b>$x", "<http://a.example/%3E%3Cb%3E%24x>."),
        ("[a](javascript:b)", "&#91;a&#93;(javascript:b)."),
    ],
)
def test_only_a_web_address_in_a_source_is_a_link(monkeypatch, source, shown):
    said = []
    monkeypatch.setattr("analysis.report.show.display", lambda data, raw: said.append(data))
    words.show_rules(FAMILY.changed(source=source, dice_set=["fair"] * 4))
    assert said[0]["text/markdown"].endswith(f"Source: {shown}")
    assert "| fair |" not in str(said)
