"""A goal's chance in every deck that trades spare cards for more, or fewer, of one kind.

One count of the deck as it is serves them all. With e extra copies, a set holds j of those in
C(e, j) ways, and its other cards must meet the goal with the help of those j. In generating
functions that multiplies by (1 + card)^e, and the binomial series holds for a negative e too,
which takes copies out.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

from analysis.draw_two.decks.goals import GoalOdds, filled_up, p_stopping
from analysis.draw_two.decks.sets import SetCounter, Sets
from analysis.draw_two.decks.stages import Kind, Names, plan

# The cost of `filled_up`, as measured on a slow laptop.
_SECONDS_EACH = 3e-6
_SECONDS_PER_PRODUCT = 8e-8


class Trades:
    """The chances, from one size of hand, with other numbers of any one of `kinds`."""

    def __init__(self, odds: GoalOdds, hand: int, kinds: Iterable[Kind]) -> None:
        self.odds = odds
        self.hand = hand
        self._extras = frozenset(kind.names for kind in kinds)
        self.counter = SetCounter(plan(odds.kinds, odds.target, self._extras), odds.size)
        self.chance = cache(self._chance)
        self.seconds = cache(self._estimate_seconds)
        self._p_whole_deck = cache(self._p_never_stopping)
        self._meeting = cache(self.counter.meeting)

    def _chance(self, kind: Kind, extra: int) -> Fraction:
        """The chance of the goal with `extra` more copies of `kind`, every draw card played."""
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

    def _estimate_seconds(self, draws: int, extra: int) -> float:
        """About how long `chance` takes, judged from a sample of the terms that it adds up."""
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
