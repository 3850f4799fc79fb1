"""A goal's chance in every deck that trades spare cards for more, or fewer, of one kind.

One count of the deck as it is serves them all. With e extra copies, a set holds j of those in
C(e, j) ways, and its other cards must meet the goal with the help of those j. In generating
functions that multiplies by (1 + card)^e, and the binomial series holds for a negative e too,
which takes copies out. In a large deck with a simple goal that series is long, and it is quicker
to count the traded deck afresh.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import comb, inf

from analysis.core.errors import InputError
from analysis.draw_two.decks.goals import GoalOdds, filled_up, p_stopping
from analysis.draw_two.decks.sets import MAX_BYTES, SetCounter, Sets
from analysis.draw_two.decks.stages import SPARE, Kind, Names, plan

# The cost of `filled_up`, as measured on a slow laptop.
_SECONDS_EACH = 3e-6
_SECONDS_PER_PRODUCT = 8e-8
_SECONDS_PER_MOVE = 5e-6  # of planning
_QUICK_SECONDS = 0.05  # not worth trying to beat


class Trades:
    """The chances, from one size of hand, with other numbers of any one of `kinds`."""

    def __init__(self, odds: GoalOdds, hand: int, kinds: Iterable[Kind]) -> None:
        self.odds = odds
        self.hand = hand
        self._extras = frozenset(kind.names for kind in kinds)
        self.counter = SetCounter(plan(odds.kinds, odds.target, self._extras), odds.size)
        self.chance = cache(self._chance)
        self._seconds_by_series = cache(self._judge_series)
        self._seconds_afresh = cache(self._judge_afresh)
        self._p_whole_deck = cache(self._p_never_stopping)
        self._meeting = cache(self.counter.meeting)

    def _chance(self, kind: Kind, extra: int) -> Fraction:
        """The chance of the goal with `extra` more copies of `kind`, every draw card played."""
        if self._seconds_afresh(kind, extra) < self._seconds_by_series(kind.draws, extra):
            return self._traded(kind, extra).with_draws(self.hand)
        return self._by_series(kind, extra)

    def _traded(self, kind: Kind, extra: int) -> GoalOdds:
        kinds = Counter(self.odds.kinds)
        kinds.update({kind: extra, SPARE: -extra})
        return GoalOdds(+kinds, self.odds.target)  # + drops a kind with no copies left

    def _by_series(self, kind: Kind, extra: int) -> Fraction:
        enough = self._enough(kind.names)

        def meeting(held: int) -> Sets:
            return self._meeting(kind.names, min(held, enough))

        chance = self._p_stopping_on(meeting, kind.draws, extra)
        copies = enumerate(self.odds.copies_by_name)
        if self.odds.target.met_by([n + extra * (name in kind.names) for name, n in copies]):
            chance += self._p_whole_deck(kind.draws, extra)
        return chance

    def _p_never_stopping(self, draws: int, extra: int) -> Fraction:
        return 1 - self._p_stopping_on(lambda _: self.odds.all_sets, draws, extra)

    def _enough(self, names: Names) -> int:
        """A number of cards answering to `names`, past which more make no difference."""
        needs = [needs[name] for needs in self.odds.target.alternatives for name in names]
        return max(
            (need.least if need.most is None else need.most + 1 for need in needs), default=0
        )

    def _p_stopping_on(self, sets: Callable[[int], Sets], draws: int, extra: int) -> Fraction:
        """`sets` gives the sets of the deck's own cards that go with so many of the extra ones."""
        size, spare = self.odds.size, self.odds.spare - extra
        by_length: Counter[int] = Counter()
        for held in range(self._most_held(draws, extra) + 1):
            ways = _binomial(extra, held)
            for total, by_size in sets(held).items():
                length = self.hand + total + held * draws
                if held <= length < size:
                    by_length[length] += ways * filled_up(by_size, spare, length - held)
        return p_stopping(by_length, size, self.hand)

    def _most_held(self, draws: int, extra: int) -> int:
        """The last term of the series that can count: no set is as long as the deck."""
        most = self.odds.size // max(1, draws)
        return most if extra < 0 else min(most, extra)

    @property
    def memory(self) -> int:
        """About how many bytes the count and its unpacked tables take."""
        cards = self.odds.size - self.odds.spare
        tables = sum(self._enough(names) + 1 for names in self._extras)
        numbers = tables * len(self.counter.cost.totals) * cards // 2
        return self.counter.cost.memory + numbers * sys.getsizeof(2**cards)

    def seconds(self, kind: Kind, extra: int) -> float:
        """About how long `chance` takes."""
        return min(self._seconds_afresh(kind, extra), self._seconds_by_series(kind.draws, extra))

    def _judge_afresh(self, kind: Kind, extra: int) -> float:
        """Infinite where even planning the count would not pay."""
        to_beat = self._seconds_by_series(kind.draws, extra)
        if to_beat < _QUICK_SECONDS + 10 * self._planning_seconds:
            return inf
        try:
            steps = plan(self._traded(kind, extra).kinds, self.odds.target)
        except InputError:
            return inf
        cost = SetCounter(steps, self.odds.size).cost
        if cost.memory > MAX_BYTES:
            return inf
        return _QUICK_SECONDS + self._planning_seconds + 2 * cost.seconds  # `all_sets` too

    @cached_property
    def _planning_seconds(self) -> float:
        steps = self.counter.plan.steps
        return _SECONDS_PER_MOVE * sum(len(step.moves) * (step.copies + 1) for step in steps)

    def _judge_series(self, draws: int, extra: int) -> float:
        """Judged from a sample of the terms that the series adds up."""
        totals = self.counter.cost.totals
        helds = range(self._most_held(draws, extra) + 1)
        sample = list(product(spread(totals, 12), spread(helds, 12)))
        size, spare = self.odds.size, self.odds.spare - extra
        each_product = _SECONDS_PER_PRODUCT * (1 + (size / 250) ** 2)  # the numbers grow
        seconds = 0.0
        for total, held in sample:
            length = self.hand + total + held * draws
            if held <= length < size:
                own = length - held
                products = min(own, size - self.odds.spare) - max(0, own - spare)
                seconds += _SECONDS_EACH + max(0, products) * each_product
        return seconds / len(sample) * len(totals) * len(helds)


def spread(numbers: Sequence[int], most: int) -> list[int]:
    """At most so many of `numbers`, evenly spread, the first and last among them."""
    places = {round((len(numbers) - 1) * at / (most - 1)) for at in range(most)}
    return [numbers[place] for place in sorted(places)]


def _binomial(top: int, taken: int) -> int:
    """The coefficient of x^taken in (1 + x)^top, for a `top` of either sign."""
    if top >= 0:
        return comb(top, taken)
    sign = -1 if taken % 2 else 1
    return sign * comb(taken - top - 1, taken)
