"""One Zilch throw"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import icepool

from analysis import zilch
from analysis.core.chance import Estimate
from benchmarks.measure import faster, heavier, process, timed

THROWS = 1_000_000


def plain_loop(times: int) -> Estimate:
    """The article's method: roll six dice, count the faces, and look for anything that scores."""
    dealer, hits = random.Random(1), 0
    for _ in range(times):
        counts = Counter([dealer.randint(1, 6) for _ in range(6)])
        sizes = sorted(counts.values())
        hits += 1 in counts or 5 in counts or sizes[-1] >= 3 or sizes == [2, 2, 2]
    return Estimate(hits, times)


def by_rolling(rules: zilch.Rules, times: int) -> Estimate:
    rolled = zilch.roll(rules, 6, times, seed=1)
    return Estimate(sum(rolled[throw] for throw in rolled if zilch.points(rules, throw)), times)


class Scores(icepool.MultisetEvaluator):
    """icepool's fast route: one face at a time, remembering only the pairs so far."""

    def next_state(self, state: Any, order: Any, face: Any, count: Any) -> Any:
        if count >= 3 or (count and face in (1, 5)):
            return 3
        return min(3, (state or 0) + (count == 2))


def by_icepool(dice: int) -> Fraction:
    return Scores().evaluate(icepool.d6.pool(dice)).probability(3)


def rows() -> Iterator[str]:
    rules = zilch.load_rules("article")
    ours = timed(lambda: by_rolling(rules, THROWS))
    loop = timed(lambda: plain_loop(THROWS), repeats=1)
    for estimate in loop.result, ours.result:
        assert estimate.agrees_with(zilch.p_score(rules, 6))
    yield faster("A million simulated throws", ours.seconds, "a plain loop", loop.seconds)

    code = "from analysis import zilch; zilch.roll(zilch.load_rules(), 6, {}, 1)"
    few, many = (process(sys.executable, "-c", code.format(times)) for times in (1000, 10**8))
    yield heavier("100 million simulated throws", many, "a thousand throws", few)

    exact, oracle = timed(lambda: zilch.p_score(rules, 12), 20), timed(lambda: by_icepool(12), 20)
    assert exact.result == oracle.result
    yield faster("Exact odds for 12 dice", exact.seconds, "icepool", oracle.seconds)
