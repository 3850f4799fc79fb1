"""`add_to_triples` and `take_over`, alone and with the other rules."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from zilch_twins import adding_values, all_throws, small_adding, small_rules, turn_values

from analysis import zilch
from analysis.core.chance import Sample
from analysis.core.errors import InputError
from studies import zilch_turn
from studies.zilch_turn.card import given_up
from studies.zilch_turn.simulate import play_from
from studies.zilch_turn.words import short_answer

REFERENCE = {  # points a turn with add_to_triples; take_over_at without it
    "basic": (446.5714403437, [950, 650, 500, 350, 200, 50]),
    "facebook": (640.6561117256, [1200, 850, 650, 500, 300, 50]),
    "kingdom_come": (684.5233995717, [1200, 850, 650, 500, 300, 50]),
}
ADDING = zilch.load_rules("facebook", add_to_triples=True)


@pytest.mark.parametrize("name", REFERENCE)
def test_reference_values(name):
    rules, (points, take_over_at) = zilch.load_rules(name), REFERENCE[name]
    turn = zilch_turn.solve_turn(rules.changed(add_to_triples=True))
    assert turn.expected_points == pytest.approx(points, abs=1e-7)
    assert turn.outcome.expected_points == pytest.approx(points, abs=1e-7)
    sample = zilch_turn.simulate_turns(turn.rules, turn.policy, 50_000, 1)
    assert sample.agrees_with(turn.outcome.distribution)
    assert turn.take_over_at is None
    assert zilch_turn.solve_turn(rules.changed(take_over=True)).take_over_at == take_over_at


@given(small_adding())
def test_open_sets_match_the_obvious_twin(rules):
    turn, twin = zilch_turn.solve_capped_turn(rules), adding_values(rules)
    assert turn.points_up_to_target == pytest.approx(twin(rules.pool(rules.dice), (), 0))
    if 2 not in rules.all_dice[0].wild:
        assert turn.roll_value(1, 1, "222") == pytest.approx(twin(rules.pool(1), (2, 2, 2), 1))


def test_two_sets_can_be_open_at_once():
    score = {111: 3, 222: 2, 1111: 4, 2222: 5, 1: 1}
    rules = zilch.Rules(dice=7, weights=[1, 1, 1], score=score, target=14, add_to_triples=True)
    turn, twin = zilch_turn.solve_capped_turn(rules), adding_values(rules)
    assert turn.points_up_to_target == pytest.approx(twin(rules.pool(7), (), 0))
    assert turn.roll_value(1, 5, "111222") == pytest.approx(twin(("fair",), (1, 1, 1, 2, 2, 2), 5))


@pytest.mark.parametrize(
    ("name", "kept", "roll", "points"),
    [
        ("facebook", "444", "423", {400}),
        ("facebook", "111", "123", {1000}),
        ("kingdom_come", "4444", "43", {800}),
        ("retail", "222", "223", {800, 1800}),
        ("article", "444", "423", set()),
        ("article", "444", "444", {400}),
        ("article", "555", "523", {50}),
        ("article", "111", "112", {1000, 1100}),
        ("facebook", "11", "123", {100}),
    ],
)
def test_a_die_scores_what_it_adds_to_its_set(name, kept, roll, points):
    turn = zilch_turn.solve_turn(zilch.load_rules(name, add_to_triples=True))
    assert {choice.keep.points for choice in zilch_turn.advise(turn, roll, 0, kept=kept)} == points


def test_a_wild_neither_opens_a_set_nor_joins_one():
    turn = zilch_turn.solve_turn(ADDING.changed(dice=5, wild=[6]))
    assert zilch_turn.advise(turn, "42", 400, kept="44w") == []
    assert zilch_turn.advise(turn, "w2", 400, kept="444") == []
    assert {c.keep.points for c in zilch_turn.advise(turn, "w4", 400, kept="444")} == {400}


@pytest.mark.parametrize(
    "changes",
    [
        {"dice": 5, "wild": [6], "forced_hot_dice": True},
        {"dice": 7},
        {"dice_set": "imp fair fair fair fair", "die": {"imp": {"wild": [1]}}},
    ],
)
def test_rolled_dice_agree_with_the_solver_under_every_rule_at_once(changes):
    rules = ADDING.changed(take_over=True, opening=600, ending="equal_turns", **changes)
    turn = zilch_turn.solve_turn(rules)
    assert turn.outcome.expected_points == pytest.approx(turn.expected_points)
    sample = zilch_turn.simulate_turns(rules, turn.policy, 30_000, 1)
    assert sample.agrees_with(turn.outcome.distribution)

    pool, ones = rules.pool(2), np.ones(30_000, dtype=np.int64)
    at, rng = turn.take_over_at_by_pool[pool], np.random.default_rng(1)
    banked, left = play_from(
        rules, turn.policy, ones, False, rng, at * ones, rules.pools[pool] * ones
    )
    taken = Sample(dict(zip(*map(np.ndarray.tolist, np.unique_counts(banked)), strict=True)))
    assert taken.mean == pytest.approx(turn.roll_value(pool, at), abs=2 * taken.margin)
    assert banked[banked > 0].min() > at
    assert ((left > 0) == (banked > 0)).all() and left.max() < len(rules.pools)


def test_the_long_run_honours_open_sets_and_refuses_take_over():
    score = {1: 1, 222: 2, 2222: 6}
    rules = zilch.Rules(dice=4, score=score, zilch_penalty=6, zilch_run=1, add_to_triples=True)
    twin = adding_values(rules.changed(target=70), zilch=-6)
    assert zilch_turn.long_run(rules).points == pytest.approx(twin(rules.pool(4), (), 0), abs=1e-7)
    with pytest.raises(InputError, match="cannot honour take_over"):
        zilch_turn.long_run(rules.changed(take_over=True))


@given(small_rules())
def test_take_over_at_matches_the_obvious_twin(rules):
    twin, unit = turn_values(rules, top=450 * rules.unit), rules.unit
    found = zilch_turn.solve_turn(rules.changed(take_over=True)).take_over_at
    for dice, at in enumerate(found, start=1):
        fresh, totals = twin[rules.dice, 0] - 1e-9 * unit, range(unit, 200 * unit, unit)
        due = next((total for total in totals if twin[dice, total] >= fresh), None)
        assert due == (at if at in totals else None)


@pytest.mark.parametrize(
    ("rules", "kept", "cause"),
    [
        (ADDING, "4444", "more than the 6 in play"),
        (ADDING, "777", "faces from 1 to 6"),
        (zilch.load_rules("facebook"), "444", 'not extra_dice = "add"'),
    ],
)
def test_dice_that_cannot_have_been_kept_are_refused(rules, kept, cause):
    with pytest.raises(InputError, match=cause):
        zilch_turn.advise(zilch_turn.solve_turn(rules), "145", 400, kept=kept)


def lead_values(rules, fresh, top):
    """{(dice, total): the worth of rolling}, when a bank is charged for what it leaves."""
    rolling = {}

    def worth(dice, total):
        if total >= top:
            return 0
        bank = total - max(0, rolling[dice, total] - fresh)
        return max(rolling[dice, total], bank if rules.may_bank(dice, total) else -np.inf)

    for total, dice in product(reversed(range(0, top, rules.unit)), range(1, rules.dice + 1)):
        rolling[dice, total] = sum(
            chance * max((worth(left, total + points) for points, left in keeps), default=0)
            for keeps, chance in all_throws(rules, dice).items()
        )
    return rolling


@given(small_rules(longest=60))
def test_playing_for_the_lead_matches_the_obvious_twin(rules):
    turn = zilch_turn.table_play(rules.changed(take_over=True))[0]
    twin = lead_values(rules, turn.expected_points, top=90 * rules.unit)
    for dice, total in product(range(1, rules.dice + 1), range(0, 6 * rules.unit, rules.unit)):
        assert turn.roll_value(dice, total) == pytest.approx(twin[dice, total], abs=1e-6)


def test_playing_for_the_lead_gains_on_playing_for_points():
    """Two players pass the dice back and forth, each taking over by their own totals."""
    rules = zilch.load_rules("article", take_over=True)
    players = {1: zilch_turn.table_play(rules)[0], -1: zilch_turn.solve_turn(rules)}
    rng, (lead, banked, left) = np.random.default_rng(1), np.zeros((3, 20_000), dtype=np.int64)
    for at in range(16):
        sign = np.where((np.arange(len(lead)) + at) % 2, 1, -1)
        for side, turn in players.items():
            these = sign == side
            takes = (left > 0)[these] & (banked >= np.take(turn.take_over_at, left - 1))[these]
            start = banked[these] * takes, np.where(takes, left[these], 6)
            opened = np.ones(these.sum(), dtype=np.int64)
            banked[these], left[these] = play_from(rules, turn.policy, opened, False, rng, *start)
        lead += sign * banked
    assert lead.mean() > 3 * lead.std() / len(lead) ** 0.5


def test_nothing_advises_a_bank_that_hands_over_five_dice():
    rules = zilch.load_rules("basic", take_over=True)
    turn = zilch_turn.table_play(rules)[0]
    assert not zilch_turn.advise(turn, "123346", 3000)[0].bank
    assert zilch_turn.table_card(rules).bank_at[3:] == [None] * 3
    assert "5 dice or 6 dice left, never bank" in short_answer(zilch_turn.solve_turn(rules))[1]


@pytest.mark.parametrize(("name", "dice"), [("retail", 6), ("kingdom_come", 6), ("retail", 7)])
def test_the_card_has_figures_for_an_open_set(name, dice):
    rules = zilch.load_rules(name, add_to_triples=True, dice=dice)
    turn, card = zilch_turn.solve_turn(rules), zilch_turn.table_card(rules)
    (line,) = (line for line in card.open_sets if line[:2] == ((4, 4, 4), 3))
    assert line.bank_at == turn.bank_from(3, "444") > card.bank_at[2]
    lost = turn.expected_points - zilch_turn.evaluate(rules, card.policy).expected_points
    assert given_up(turn, card.policy) == pytest.approx(lost)
    assert lost < 0.02 * turn.expected_points


@pytest.mark.parametrize(
    ("name", "changes", "fix"),
    [
        ("basic", {"add_to_triples": True}, 'Set extra_dice to "add"'),
        ("facebook", {"add_to_triples": True, "dice": 3}, "four or more dice"),
        ("retail", {"extra_dice": "double"}, "Remove those prices"),
        ("basic", {"zilch_run": 2}, "without a zilch_penalty"),
        ("basic", {"lowest_score": 0}, "without a zilch_penalty"),
        ("basic", {"score": {111: 250}}, "already score 300"),
        ("basic", {"score": {"two_triples": 450}}, "already score 500"),
    ],
)
def test_a_setting_that_can_have_no_effect_is_refused(name, changes, fix):
    with pytest.raises(InputError, match=f"can have no effect.*{fix}"):
        zilch.load_rules(name, **changes)


def test_a_file_with_no_price_for_a_fourth_die_opens_but_is_not_played(saved, odds):
    path = saved("ours.toml", "add_to_triples = true\n[score]\n1 = 100\n444 = 400\n")
    assert zilch.load_rules(path).add_to_triples
    status, _, errors = odds("run", "zilch_turn", "-p", "rules", path)
    assert status and "a fourth die of a kind has no price" in errors
    with pytest.raises(InputError, match="has no price"):
        zilch_turn.advise(zilch_turn.solve_turn(zilch.load_rules(path)), "423", 400, kept="444")
    assert zilch_turn.solve_turn(zilch.load_rules(path, extra_dice="add")).bank_from(3, "444")


def test_the_headline_says_that_it_leaves_out_an_opening():
    turn = zilch_turn.solve_turn(zilch.load_rules("basic", opening=1000))
    assert "you have opened with 1,000" in short_answer(turn)[0]
