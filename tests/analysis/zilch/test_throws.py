from collections import Counter

import icepool
import pytest
from hypothesis import given
from zilch_twins import legal_keeps, small_rules

from analysis import zilch
from analysis.core.chance import Sample, mean, tally
from studies.shared.keeps import keeps, throw_chances

ARTICLE = zilch.load_rules("article")


def by_points(rules, weighted):
    return tally((zilch.points(rules, throw), weight) for throw, weight in weighted)


def throw_scores(rules, dice):
    return by_points(rules, zilch.throws(rules, dice))


def test_reference_values():
    chances = [str(zilch.p_score(ARTICLE, dice)) for dice in range(1, 7)]
    assert chances == ["1/3", "5/9", "13/18", "91/108", "299/324", "211/216"]
    assert mean(throw_scores(ARTICLE, 6)) == pytest.approx(503.0424811, abs=1e-7)


@pytest.mark.parametrize("weights", [[1] * 6, [3, 1, 1, 2, 1, 4], [1] * 8])
@pytest.mark.parametrize("dice", [2, 5, 6, 8])
def test_icepool_agrees(dice, weights):
    def scores(thrown):
        counts = Counter(thrown)
        pairs = sum(count >= 2 for count in counts.values())
        return bool(counts[1] or counts[5] or pairs >= 3 or any(counts[f] >= 3 for f in range(7)))

    oracle = (
        icepool.Die(dict(enumerate(weights, start=1))).pool(dice).expand().map(scores, star=False)
    )
    assert zilch.p_score(ARTICLE.changed(weights=weights), dice) == oracle.probability(True)


@given(small_rules())
def test_keeps_and_odds_match_the_obvious_twin(rules):
    for dice in range(1, rules.dice + 1):
        for thrown in throw_chances(rules, dice):
            found = {(keep.points, keep.left) for keep in keeps(rules, thrown)}
            assert found == legal_keeps(rules, thrown)
        assert zilch.p_score(rules, dice) == 1 - throw_scores(rules, dice).get(0, 0)


@pytest.mark.parametrize(
    "changes",
    [{}, {"dice": 9}, {"weights": [2, 0, 1, 1, 0.5, 1]}, {"weights": [0.123457, 1, 1, 1, 1, 1]}],
)
def test_simulation_agrees_and_repeats(changes):
    rules = ARTICLE.changed(**changes)
    rolled = zilch.roll(rules, rules.dice, 150_000, seed=1)
    sample = Sample(by_points(rules, rolled.items()))
    assert sample.agrees_with(throw_scores(rules, rules.dice))
    assert not sample.agrees_with(throw_scores(rules, rules.dice - 1))
    assert rolled == zilch.roll(rules, rules.dice, 150_000, seed=1)


def test_more_dice_than_the_rules_have_can_be_listed_and_rolled():
    rules = ARTICLE.changed(dice=3)
    chances, rolled = dict(zilch.throws(rules, 8)), zilch.roll(rules, 8, 1000, seed=1)
    assert (len(chances), sum(chances.values()), rolled.total()) == (1287, 1, 1000)
    assert set(rolled) <= set(chances)
