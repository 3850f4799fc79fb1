"""A policy has one value, however it is written."""

import numpy as np
import pytest

from analysis import zilch
from analysis.core.errors import InputError
from studies import zilch_turn
from studies.zilch_turn.words import by_description

ARTICLE = zilch.load_rules("article")


def with_an_if(policy):
    """The same rule, in a form that takes only one throw at a time."""

    def plainly(position):
        int(position.total)
        return policy(position)

    return plainly


def last_keep(position):
    k = len(position.points) - 1
    return k, position.total + position.points[k] >= 600


SPELLINGS = {
    "len": last_keep,
    "-1": lambda p: (-1, p.total + p.points[-1] >= 600),
    "sum": lambda p: (0, sum(p.points) + p.total >= 1500),
    "mean": lambda p: (0, p.left.mean(axis=0) < 3),
    "max of all": lambda p: (0, p.total + p.points.max() >= 800),
    "min of all": lambda p: (0, p.left.min() <= 2),
    "argmax of all": lambda p: (p.left.argmax(), p.total >= 400),
    "numpy's max": lambda p: (np.argmax(p.left), np.max(p.total + p.points) >= 800),
    "size": lambda p: (0, p.points.size < 3),
    "any": lambda p: (0, (p.total + p.points >= 900).any()),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_batch_gets_the_answers_of_its_throws(name):
    policy = SPELLINGS[name]
    exact = zilch_turn.evaluate(ARTICLE, policy).distribution
    assert exact == zilch_turn.evaluate(ARTICLE, with_an_if(policy)).distribution
    played = zilch_turn.simulate_turns(ARTICLE, policy, 2_000, 1)
    assert played.counts == zilch_turn.simulate_turns(ARTICLE, with_an_if(policy), 2_000, 1).counts
    assert played.agrees_with(exact)


def adding_in_place(position):
    total = position.total
    total += position.points[0]
    return 0, total >= 600


def one_die_left(position):
    return 0, np.count_nonzero(position.left == 1) > 0


@pytest.mark.parametrize(
    ("policy", "mean"),
    [
        (adding_in_place, 536.027647),
        (one_die_left, 482.027603),
        (lambda p: (0, p.total + np.sort(p.points)[-1] >= 600), 536.027647),
        (lambda p: (0, p.total + np.array(p.points).max() >= 2500), 215.316740),
        (lambda p: (0, np.max([p.total + p.points[0], 100 * p.left[0]]) >= 1500), 411.112214),
        (lambda p: (p.left.tolist().index(max(p.left.tolist())), p.total >= 400), 349.625926),
        (lambda p: (0, p.total + p.points.cumsum()[-1] >= 1500), 469.429844),
        (lambda p: (0, len(p.points[p.points >= 1000]) > 0), 413.263280),
    ],
)
def test_a_policy_that_would_mix_up_a_batch_on_only_a_few_throws(policy, mean):
    exact = zilch_turn.evaluate(ARTICLE, policy)
    assert exact.expected_points == pytest.approx(mean, abs=1e-6)
    assert zilch_turn.simulate_turns(ARTICLE, policy, 5_000, 1).agrees_with(exact.distribution)


@pytest.mark.parametrize("policy", [adding_in_place, one_die_left, SPELLINGS["max of all"]])
def test_a_long_simulation_also_gives_each_throw_its_own_answer(policy):
    exact = zilch_turn.evaluate(ARTICLE, policy).distribution
    assert zilch_turn.simulate_turns(ARTICLE, policy, 34_000, 1).agrees_with(exact)


def test_always_taking_the_last_keep():
    for policy in last_keep, SPELLINGS["-1"]:
        assert round(zilch_turn.evaluate(ARTICLE, policy).expected_points, 2) == 105.39


def test_a_policy_may_take_only_arrays():
    def by_column(position):
        kept = position.points[0, np.arange(len(position.total))]
        return 0, position.total + kept >= 800

    assert round(zilch_turn.evaluate(ARTICLE, by_column).expected_points, 1) == 500.3


@pytest.mark.parametrize(
    "policy", [lambda p: (1, p.total >= 500), lambda p: (1, p.total + 0 * p.points[1] >= 500)]
)
def test_a_keep_that_some_throws_lack_is_keep_0_with_a_warning(policy):
    meant = zilch_turn.evaluate(ARTICLE, lambda p: (min(1, len(p.points) - 1), p.total >= 500))
    with pytest.warns(UserWarning, match="got keep 0"):
        assert zilch_turn.evaluate(ARTICLE, policy).distribution == meant.distribution


@pytest.mark.parametrize(
    "policy",
    [
        lambda p: None,
        lambda p: p.total > 500,
        lambda p: (0, True, 1),
        lambda p: ("most", True),
        lambda p: (0, "roll"),
        lambda p: (0.5, True),
        lambda p: (p.points[0], True),
        lambda p: (0, p.total + p.points >= 600),
    ],
)
def test_a_wrong_answer_is_refused_in_one_line(policy):
    with pytest.raises(InputError, match=r"\AA policy must return .*\Z"):
        zilch_turn.evaluate(ARTICLE, policy)
    with pytest.raises(InputError, match="A policy must return"):
        zilch_turn.simulate_turns(ARTICLE, policy, 100, 1)


def test_policies_with_one_description_each_get_a_bar():
    earned = {(lambda position, at=at: (0, position.total >= at)): at for at in (300, 400, 500)}
    assert list(by_description(earned).values()) == [300, 400, 500]
