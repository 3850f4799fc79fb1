from fractions import Fraction

import pandas as pd
import pytest

from analysis.core.chance import Estimate, Sample
from analysis.report import assert_agree

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("exact", "other", "message"),
    [
        (HALF, Fraction(1, 3), "x: the formula gives 0.5, but count gives 0.333333333333."),
        (0.5, 0.500001, "but count gives 0.500001."),
        (0.5, float("nan"), "but count gives nan."),
        (HALF, Estimate(400, 1000), "gives 0.5, but count gives 0.4 in 1,000 trials."),
        ([HALF, HALF], [HALF, 1], "x, at item 2: the formula gives 0.5, but count gives 1."),
        ([HALF, HALF], [HALF], "at item 2: the formula gives 0.5, but count gives nothing."),
        (pd.Series({"Royal": 0.1}), {"Royal": 0.2}, "x, at Royal: the formula gives 0.1,"),
        ({0: HALF, 2: HALF}, Sample({0: 900, 2: 100}), "mean 1, but count gives a mean of 0.2 ±"),
    ],
)
def test_a_disagreement_gives_both_values(exact, other, message):
    with pytest.raises(AssertionError) as failure:
        assert_agree("x", the_formula=exact, again=exact, count=other)
    assert message in str(failure.value)


def test_routes_that_agree_pass_and_one_route_is_no_check():
    assert_agree("x", formula=[HALF, 0.1 + 0.2], count=[Estimate(510, 1000), 0.3])
    assert_agree("x", formula={0: HALF, 2: HALF}, count=Sample({0: 490, 2: 510}))
    with pytest.raises(TypeError, match="two routes"):
        assert_agree("x", formula=HALF)
