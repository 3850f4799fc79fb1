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
