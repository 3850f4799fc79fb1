import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from analysis.core.chance import Estimate, Sample, sample

DIE = dict.fromkeys(range(1, 7), 1 / 6)


@given(st.integers(1, 500), st.floats(0, 1))
def test_the_interval_is_wilsons(trials, share):
    hits = round(share * trials)
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    assert Estimate(hits, trials).interval == pytest.approx(tuple(expected), abs=1e-12)


def test_agreement_ends_at_four_and_a_half_standard_errors():
    assert Estimate(500_000 + 2_200, 10**6).agrees_with(0.5)
    assert not Estimate(500_000 + 2_300, 10**6).agrees_with(0.5)
    assert not Estimate(1, 10).agrees_with(0)
    assert Estimate(10, 10).agrees_with(1)


@pytest.mark.parametrize(("trials", "chance"), [(1, 0.02), (10, 0.001), (100, 0.3), (50_000, 1e-5)])
def test_a_true_value_rarely_fails_however_small_the_sample(trials, chance):
    hits = np.arange(min(trials, 100) + 1)
    fails = [not Estimate(int(k), trials).agrees_with(chance) for k in hits]
    assert stats.binom.pmf(hits, trials, chance) @ fails < 1e-4


def test_a_sample_notices_a_wrong_mean_or_a_wrong_shape():
    rng = np.random.default_rng(1)
    rolled = sample(lambda size: rng.integers(1, 7, size), 250_001)
    assert rolled.trials == 250_001
    assert rolled.agrees_with(DIE)
    assert not rolled.agrees_with({3: 0.5, 4: 0.5})
    assert not Sample({1: 9000, 2: 900, 1000: 100}).agrees_with({1: 0.9, 2: 0.099, 1000: 0.001})
    assert Sample({6: 1}).agrees_with(DIE)
