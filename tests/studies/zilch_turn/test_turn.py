import numpy as np
import pytest
from hypothesis import given
from zilch_twins import small_rules, turn_values

from analysis import zilch
from analysis.core.errors import InputError
from odds import catalog
from studies import zilch_turn
from studies.shared.keeps import throw_chances

REFERENCE = {
    "article": (699.1839703764, [500, 500, 500, 1050, 3800, 21750]),
    "basic": (446.5714403437, [250, 250, 400, 1000, 2900, 10050]),
    "retail": (542.0632439993, [300, 250, 400, 950, 2800, 16800]),
    "kongregate": (623.0174889748, [350, 300, 450, 1050, 3150, None]),
    "facebook": (548.7362817028, [300, 300, 450, 1050, 3050, 16400]),
    "kingdom_come": (564.4376204139, [300, 250, 450, 1050, 3400, 12950]),
}
ARTICLE = zilch.load_rules("article")


@pytest.mark.parametrize("name", REFERENCE)
def test_reference_values_by_solver_evaluation_and_simulation(name):
    rules, (points, bank_at) = zilch.load_rules(name), REFERENCE[name]
    turn = zilch_turn.solve_turn(rules)
    assert turn.expected_points == pytest.approx(points, abs=1e-7)
    assert turn.outcome.expected_points == pytest.approx(points, abs=1e-7)
    assert turn.bank_at == bank_at
    assert turn.error_bound < 1e-8
    assert zilch_turn.simulate_turns(rules, turn.policy, 50_000, 1).agrees_with(
        turn.outcome.distribution
    )


def test_zilch_chance_and_busches_long_run():
    assert zilch_turn.solve_turn(ARTICLE).outcome.p_zilch == pytest.approx(0.4068218006, abs=1e-9)
    assert zilch_turn.long_run(zilch.load_rules("kongregate")).points == pytest.approx(
        620.8546723, abs=1e-7
    )


@given(small_rules())
def test_every_state_matches_the_obvious_twin(rules):
    turn = zilch_turn.solve_turn(rules)
    twin = turn_values(rules, top=450 * rules.unit)
    for dice in range(1, rules.dice + 1):
        totals = range(0, 200 * rules.unit, rules.unit)
        for total in totals[::17]:
            assert turn.roll_value(dice, total) == pytest.approx(twin[dice, total], abs=1e-7)
        banks = [
            t for t in totals if t >= rules.min_bank and twin[dice, t] <= t + 1e-9 * rules.unit
        ]
        if (
            banks
            and not (rules.forced_hot_dice and dice == rules.dice)
            and zilch.p_score(rules, dice) < 1
        ):
            assert turn.bank_at[dice - 1] == banks[0]
    assert turn.outcome.expected_points == pytest.approx(turn.expected_points, abs=1e-7)
    assert sum(turn.outcome.distribution.values()) == pytest.approx(1)


@pytest.mark.parametrize("run", [1, 2, 3])
def test_the_long_run_matches_value_iteration(run):
    rules = zilch.Rules(dice=2, score={1: 2, 5: 1}, zilch_penalty=6, zilch_run=run)
    standing = [0.0] * run
    for _ in range(80):
        zilches = [*standing[1:], -rules.zilch_penalty]
        new = [turn_values(rules, 90, zilch)[2, 0] for zilch in zilches]
        rate, standing = new[0], [value - new[0] for value in new]
    assert zilch_turn.long_run(rules).points == pytest.approx(rate, abs=1e-8)


def test_a_threshold_far_past_the_cutoff_is_still_exact():
    turn = zilch_turn.solve_turn(zilch.load_rules("basic", dice=8))
    at = turn.bank_at[-1]
    assert at > 5 * turn.cutoff
    assert turn.roll_value(8, at) <= at
    assert turn.roll_value(8, at - 50) > at - 50


def test_points_in_any_unit_scale():
    tiny = zilch.Rules(
        score={key: points // 50 * 3 for key, points in ARTICLE.score.items()}, min_bank=30
    )
    assert zilch_turn.solve_turn(tiny).expected_points == pytest.approx(699.1839703764 * 3 / 50)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (zilch.Rules(weights=[1, 1], score={1: 1, 2: 1}), "worth unboundedly much"),
        (zilch.Rules(dice=1, score={1: 1, "nothing": 1}, forced_hot_dice=True), "never ends"),
        (zilch.Rules(dice=1, score={1: 1}, forced_hot_dice=True), "nobody can ever score"),
        (ARTICLE.changed(score={5: 1, 111: 10**7}), "past the limit"),
        (ARTICLE.changed(min_bank=10**9), "past the limit"),
    ],
)
def test_endless_and_oversized_turns_are_refused(rules, cause):
    with pytest.raises(InputError, match=cause):
        zilch_turn.solve_turn(rules)


def test_any_policy_is_evaluated_exactly():
    one_die = zilch.Rules(dice=1, score={1: 100}, min_bank=200)
    outcome = zilch_turn.evaluate(one_die, lambda position: (0, True))
    assert outcome.distribution == pytest.approx({0: 35 / 36, 200: 1 / 36})

    def stingy(position):
        return position.points.argmin(axis=0), position.total > 400

    exact = zilch_turn.evaluate(ARTICLE, stingy, every_keep=True)
    assert zilch_turn.simulate_turns(ARTICLE, stingy, 100_000, 2, every_keep=True).agrees_with(
        exact.distribution
    )
    assert exact.expected_points < zilch_turn.evaluate(ARTICLE, stingy).expected_points
    assert zilch_turn.evaluate(ARTICLE, lambda position: (0, False)).p_zilch == pytest.approx(1)


@pytest.mark.parametrize("name", REFERENCE)
def test_the_card_loses_under_one_percent(name):
    turn = zilch_turn.solve_turn(zilch.load_rules(name))
    earned = zilch_turn.evaluate(turn.rules, zilch_turn.strategy_card(turn).policy).expected_points
    assert 0.99 * turn.expected_points < earned < turn.expected_points


def test_the_best_advice_averages_to_the_worth_of_rolling():
    turn = zilch_turn.solve_turn(ARTICLE)
    for total in 350, 10**6:
        throws = throw_chances(ARTICLE, 2)
        best = [
            max((c.value for c in zilch_turn.advise(turn, thrown, total)), default=0)
            for thrown in throws
        ]
        assert np.dot(best, list(throws.values())) == pytest.approx(turn.roll_value(2, total))


def test_advice_never_offers_an_illegal_bank():
    forced = zilch_turn.solve_turn(ARTICLE.changed(forced_hot_dice=True))
    assert [str(c) for c in zilch_turn.advise(forced, "15", 5000) if c.bank] == [
        "keep 1, bank 5,100"
    ]
    assert not any(choice.bank for choice in zilch_turn.advise(forced, "1234", 350))


def test_a_policy_may_use_a_plain_if():
    def plainly(position):
        if position.total + position.points[0] >= 800:
            return 0, True
        return len(position.points) - 1, False

    @zilch_turn.batched
    def with_arrays(position):
        banks = position.total + position.points[0] >= 800
        differs = (position.left != position.left[0]).sum(axis=0)
        return np.where(banks, 0, differs), banks

    exact = zilch_turn.evaluate(ARTICLE, plainly).distribution
    assert exact == zilch_turn.evaluate(ARTICLE, with_arrays).distribution
    assert zilch_turn.simulate_turns(ARTICLE, plainly, 5_000, 1).agrees_with(exact)
    with pytest.raises(InputError, match="number of a keep"):
        zilch_turn.evaluate(ARTICLE, lambda position: (99, True))


def test_a_bank_that_wins_comes_first_and_says_so():
    turn = zilch_turn.solve_turn(zilch.load_rules("kingdom_come"))
    first, second, *_ = zilch_turn.advise(turn, "123456", 3000)
    assert (first.bank, first.total, first.note) == (True, 4500, "wins the game")
    assert second.value > first.value
    assert zilch_turn.advise(turn, "123456", 0, me=2500)[0].wins
    assert not zilch_turn.advise(turn, "123456", 0, me=2450)[0].bank


def test_under_a_final_round_a_bank_only_reaches_the_target_and_an_opening_counts():
    turn = zilch_turn.solve_turn(zilch.load_rules("retail"))
    assert [c.note for c in zilch_turn.advise(turn, "15", 400, me=9900) if c.bank] == [
        "reaches the target"
    ]
    assert not any(choice.bank for choice in zilch_turn.advise(turn, "12", 350, me=0))
    assert zilch_turn.advise(turn, "12", 350, me=500)[0].bank


def test_the_notebook_plays_fewer_turns_than_would_take_an_hour_and_says_so():
    usual, most = (catalog.load("zilch_turn").checked({"simulations": n}) for n in (10**6, 10**9))
    assert (usual.trials, usual.warnings) == (10**6, [])
    assert 10**7 < most.trials < 10**8
    assert f"{most.trials:,}" in most.warnings[0]
