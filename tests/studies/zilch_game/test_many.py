"""Advice for a table of any size: a plain recursion, the exact game for three, and properties."""

import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

from analysis import zilch
from analysis.core.errors import InputError
from benchmarks.advice_rollouts import Move, rollouts
from studies import zilch_game
from studies.shared.keeps import keeps as offered
from studies.zilch_game import Player, advise_table
from studies.zilch_game.advice import advise_three, table_chances
from studies.zilch_game.many.pairs import against_all

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TINY = zilch.Rules(
    dice=2, weights=[1, 1, 6], score={"1": 4, "2": 2}, target=8, ending="final_round"
)
solve = cache(zilch_game.solve_match)


def table(rules, *scores):
    return [Player(rules, score) for score in scores]


def last_turns(seats, scores, top=44):
    """The first player's chance on a fresh turn, where each of `seats` has one turn left.

    It carries everyone's share through every throw. A turn is cut off at `top` points.
    """

    @cache
    def throws(rules, dice):
        chances, found = rules.all_dice[0].chances, Counter()
        for throw in product(chances, repeat=dice):
            keeps = tuple((keep.points, keep.left) for keep in offered(rules, throw))
            found[keeps] += float(np.prod([chances[face] for face in throw]))
        return found

    @cache
    def start(player, best, holders, offer):
        if player == len(seats):
            return np.array([(at in holders) / len(holders) for at in range(len(scores))])
        rules = seats[player]
        starts = [roll(player, best, holders, 0, rules.dice)]
        if offer and rules.take_over and (scores[player] > 0 or not rules.opening):
            starts.append(roll(player, best, holders, *offer))
        return max(starts, key=lambda shares: shares[player])

    @cache
    def roll(player, best, holders, total, dice):
        rules, mean = seats[player], 0
        for keeps, chance in throws(rules, dice).items():
            options = []
            for points, left in keeps:
                final, offer = scores[player] + total + points, (total + points, left)
                if final >= best and rules.may_bank(left, total + points, scores[player]):
                    on_top = (*holders, player) if final == best else (player,)
                    options.append(start(player + 1, final, on_top, offer))
                if total + points < top:
                    options.append(roll(player, best, holders, *offer))
            options = options or [start(player + 1, best, holders, None)]
            mean = mean + chance * max(options, key=lambda shares: shares[player])
        return mean

    leaders = tuple(at for at, score in enumerate(scores) if score == max(scores))
    return start(0, max(scores), leaders, None)[0]


@pytest.mark.parametrize(
    ("changes", "scores", "seat", "to_play"),
    [
        ({}, [6, 6, 4, 8], 0, 3),
        ({}, [4, 6, 8, 2, 8], 0, 2),
        ({"take_over": True}, [6, 4, 6, 8], 0, 3),
        ({"take_over": True, "opening": 6, "min_bank": 4}, [6, 0, 6, 10], 0, 3),
        ({"forced_hot_dice": True}, [6, 6, 8], 0, 2),
        ({"zilch_penalty": 3}, [6, 5, -3, 9], 0, 3),
        ({"ending": "equal_turns"}, [6, 6, 4, 8], 2, 2),
        ({"ending": "equal_turns", "take_over": True}, [6, 6, 8, 8], 3, 1),
    ],
)
def test_the_last_round_matches_a_plain_recursion(changes, scores, seat, to_play):
    rules = TINY.changed(**changes)
    found = table_chances(table(rules, *scores), 0, 1, seat).rolling[0, -1]
    assert found == pytest.approx(last_turns([rules] * to_play, scores, top=70), abs=1e-6)


def test_each_chaser_holds_their_own_dice():
    seats = [TINY, TINY.changed(weights=[1, 1, 5]), TINY.changed(weights=[1, 2, 20]), TINY]
    scores = [6, 6, 4, 8]
    found = table_chances(list(map(Player, seats, scores)), 0, 1).rolling[0, -1]
    assert found == pytest.approx(last_turns(seats[:3], scores, top=70), abs=1e-6)


RULES = {
    "first": zilch.load_rules("article", target=1500),
    "final round": zilch.load_rules("retail", target=1500),
    "equal turns": zilch.load_rules("basic", target=1000, ending="equal_turns"),
    "taking over": zilch.load_rules("basic", target=1000, ending="final_round", take_over=True),
    "penalty": zilch.load_rules("facebook", target=800, lowest_score=-500),
}


def positions(rules, players, count, rng):
    """Players, a roll, the points held and a seat. Some are in the last round."""
    steps = rules.steps_to(rules.target)
    for _ in range(count):
        scores = [rng.randrange(steps) * rules.unit for _ in range(players)]
        seat = rng.randrange(players)
        if seat and rules.ending != "first" and rng.random() < 0.5:
            scores[-1] += rules.target
        runs = [rng.randrange(rules.zilch_run) for _ in scores]
        roll = [1, *rng.choices(range(1, 7), k=rng.randrange(rules.dice))]
        yield list(map(Player, [rules] * players, scores, runs)), roll, rng.randrange(20) * 50, seat


@pytest.mark.parametrize("case", RULES)
def test_a_table_of_two_is_the_match(case):
    rules = RULES[case]
    for (me, them), roll, held, seat in positions(rules, 2, 12, random.Random(1)):
        match = solve(rules, rules).in_seat(seat)
        position = me.score, them.score, me.zilches, them.zilches
        due = zilch_game.advise_to_win(match, roll, held, *position)
        found = advise_table([me, them], roll, held, seat, solve=solve)
        assert [c.value for c in found] == pytest.approx([c.value for c in due], abs=1e-8)


@pytest.mark.parametrize("case", RULES)
def test_a_sure_win_is_on_top_and_a_sure_loss_below_any_chance(case):
    rules, rng = RULES[case], random.Random(2)
    for players, roll, held, seat in positions(rules, 3, 10, rng):
        choices = advise_table(players, roll, held, seat, solve=solve)
        values = [choice.value for choice in choices]
        assert values == sorted(values, reverse=True) and 0 <= values[-1] <= values[0] <= 1 + 1e-12
        assert all(c is choices[0] and c.value == 1 for c in choices if c.wins)


def test_the_slightest_chance_beats_a_sure_loss():
    choices = advise_table(table(zilch.load_rules("retail"), 500, 32_000, 0), "12", 500)
    assert [choice.bank for choice in choices] == [False, True]
    assert 0 == choices[1].value < choices[0].value < 1e-10


def test_the_last_to_play_wins_by_passing_the_leader_and_shares_by_a_tie():
    def bank(*scores):
        choices = advise_table(table(RULES["final round"], *scores), "12", 500)
        return next((c.value, c.wins, c is choices[0]) for c in choices if c.bank)

    assert bank(1000, 1550, 0) == (1, True, True)
    assert bank(1000, 1600, 1600)[:2] == (pytest.approx(1 / 3), False)
    assert bank(1000, 1500, 1650) == (0, False, False)


@pytest.mark.parametrize("ending", ["first", "final_round", "equal_turns"])
def test_an_opponent_far_behind_changes_little(ending):
    rules = zilch.load_rules("basic", target=6000, ending=ending)
    alone, with_another = (
        advise_table(table(rules, 5500, *others), "123346", 450, solve=solve)
        for others in ([5900], [5900, 0])
    )
    assert list(map(str, alone)) == list(map(str, with_another))
    assert [c.value for c in with_another] == pytest.approx([c.value for c in alone], abs=0.003)


def test_the_estimate_is_close_to_the_exact_game_for_three():
    rules = RULES["first"]
    game, losses, errors = zilch_game.solve_three_players(rules), [], []
    for players, roll, held, _ in positions(rules, 3, 200, random.Random(3)):
        scores = [player.score for player in players]
        exact = {(c.keep, c.bank): c for c in advise_three(game, roll, held, *scores)}
        top = advise_table(players, roll, held, solve=solve)[0]
        losses.append(exact[top.keep, top.bank].cost)
        errors.append(abs(exact[top.keep, top.bank].value - top.value))
    assert np.mean(np.array(losses) <= 0.01) >= 0.99 and np.mean(errors) < 0.01


@pytest.mark.parametrize("case", ["final round", "taking over"])
def test_rolled_dice_bear_out_a_last_round_of_four(case):
    rules = RULES[case]
    scores = (rules.target - 300, rules.target - 700, rules.target - 600, rules.target)
    exact = table_chances(table(rules, *scores), 0, 1).rolling[0, -1]
    fresh = Move(scores, 0, rules.dice, bank=False)
    (found,) = rollouts(solve(rules, rules), [fresh], 500, np.random.default_rng(1))
    margin = 4.5 * found.std() / np.sqrt(len(found))
    assert found.mean() == pytest.approx(exact, abs=margin) and margin < 0.03


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_equal_players_have_equal_chances(players):
    scores = np.full(players - 1, 4)
    found = against_all(TINY, np.full(players - 1, 0.5), scores[0], scores)
    assert found == pytest.approx(1 / players, abs=1e-6)


def test_a_bank_counts_what_it_leaves_to_the_next_player():
    def banking(take_over):
        rules = zilch.load_rules("basic", target=2000, take_over=take_over)
        choices = advise_table(table(rules, 0, 0, 0), "123346", 1800, solve=solve)
        return next(choice.value for choice in choices if choice.bank)

    assert banking(True) < 0.1 and banking(False) > 0.85


@pytest.mark.parametrize(
    ("players", "seat", "message"),
    [
        (table(TINY, 0), 0, "2 to 8 players"),
        (table(TINY, 0, 0), 2, "seat must be from 0 to 1"),
        (table(TINY, 8, 0), 0, "the game is over"),
        (table(TINY, 0, 3), 0, "a multiple of 2"),
        (table(TINY.changed(ending="equal_turns"), 0, 8, 0), 1, "the game is over"),
        ([Player(TINY, 0), Player(TINY.changed(target=10), 0)], 0, "the same target"),
    ],
)
def test_a_table_that_cannot_be_is_refused(players, seat, message):
    with pytest.raises(InputError, match=message):
        advise_table(players, "12", seat=seat)
