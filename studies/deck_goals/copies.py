"""The inverse question: how many copies of a card does a wanted chance take?

One count of the deck as it is serves them all. With e extra copies, a set holds j of those in
C(e, j) ways, and its other cards must meet the goal with the help of those j. In generating
functions that multiplies by (1 + card)^e, and the binomial series holds for a negative e too,
which takes copies out. In a large deck with a simple goal that series is long, and it is quicker
to count the traded deck afresh.
"""

import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import comb, inf
from statistics import fmean

from analysis.core.chance import Exact, progress, tally
from analysis.core.errors import InputError
from analysis.core.values import refuse
from studies.deck_goals.chains import check_chain
from studies.deck_goals.goals import (
    LONG_SECONDS,
    MAX_BYTES,
    MAX_SECONDS,
    SPARE,
    GoalOdds,
    Kind,
    Names,
    SetCounter,
    Sets,
    check_cost,
    filled_up,
    goal_odds,
    names_of,
    p_stopping,
    plan,
)
from studies.deck_goals.lands import lands_in
from studies.deck_goals.needs import Goal, Target, Values
from studies.deck_lists.deck import Deck

CURVE_POINTS = 13
REACHES = 100, 50, 20, 10, 4, 1  # tried in turn, where the whole search would take too long
CURVES = 5  # as many as one figure can tell apart

# The cost of `filled_up`, as measured on a slow laptop.
_SECONDS_EACH = 3e-6
_SECONDS_PER_PRODUCT = 8e-8
_SECONDS_PER_MOVE = 5e-6  # of planning
_QUICK_SECONDS = 0.05  # not worth trying to beat


class Trades:
    """The chances, from one size of hand, with other numbers of any one of `kinds`."""

    giving_way = SPARE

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
        kinds[kind] += extra
        kinds[self.giving_way] -= extra
        return GoalOdds(+kinds, self.odds.target)  # + drops a kind with no copies left

    def _by_series(self, kind: Kind, extra: int) -> Fraction:
        enough = self._enough(kind.names)

        def meeting(held: int) -> Sets:
            return self._meeting(kind.names, min(held, enough))

        chance = self._p_stopping_on(meeting, kind.draws, extra)
        copies = enumerate(self.odds.copies_by_name)
        if self.odds.target.met_by([n + extra * kind.names.count(name) for name, n in copies]):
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


class LandTrades(Trades):
    """One kind of land takes the place of another. The series is only for spare cards."""

    def __init__(self, odds: GoalOdds, hand: int, giving_way: Kind) -> None:
        super().__init__(odds, hand, [])
        self.giving_way = giving_way

    def _chance(self, kind: Kind, extra: int) -> Fraction:
        return self._traded(kind, extra).with_draws(self.hand)

    def seconds(self, kind: Kind, extra: int) -> float:
        return self._planning_seconds + 2 * self.counter.cost.seconds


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


@dataclass(frozen=True, eq=False)
class Lever:
    """A card or tag whose number can change while the deck stays the same size.

    Copies are traded with *spare* cards: those that neither draw nor count toward the goal.
    Those of one kind of land are traded with another kind, so the number of lands is held.
    """

    name: str
    copies: int  # now
    fewest: int
    most: int  # with every spare card gone, unless the search is cut short
    _kind: Kind = field(repr=False)
    _trades: Trades = field(repr=False)
    reach: int | None = None  # the most copies traded either way, if the search is cut short

    def chance(self, copies: int) -> Fraction:
        """The chance of the goal with this many copies, every draw card played."""
        if not self.fewest <= copies <= self.most:
            raise refuse("copies", copies, f"from {self.fewest} to {self.most}")
        return self._trades.chance(self._kind, copies - self.copies)

    @property
    def one_more(self) -> Fraction | None:
        """What one more copy adds; None if there is no spare card to give way."""
        if self.copies == self.most:
            return None
        return self.chance(self.copies + 1) - self.chance(self.copies)

    @property
    def one_fewer(self) -> Fraction | None:
        """What one copy fewer adds; None if a tag has no card that is just like a further copy."""
        if self.copies == self.fewest:
            return None
        return self.chance(self.copies - 1) - self.chance(self.copies)

    def reaching(self, wanted: float) -> list[int]:
        """Every number of copies that gives a chance of at least `wanted`."""
        counts, least = self._counts, Fraction(str(wanted))
        if self._more_can_hurt:
            return [copies for copies in counts if self.chance(copies) >= least]
        return list(counts[bisect_left(counts, least, key=self.chance) :])

    def needed(self, wanted: float) -> int | None:
        """The fewest copies that reach `wanted`; None if no number does.

        A number below the present one means that the deck reaches `wanted` as it is. So copies
        to cut, under an upper limit in the goal, are found only by `reaching`.
        """
        counts = self.reaching(wanted)
        if self.copies in counts:
            return counts[0]
        return next((copies for copies in counts if copies > self.copies), None)

    def curve(self, up_to: int) -> Exact:
        """The chance at the present number of copies, and at others spread evenly `up_to` some."""
        shown = range(self.fewest, max(self.fewest, min(self.most, up_to)) + 1)
        counts = sorted({*spread(shown, CURVE_POINTS), self.copies})
        long = len(counts) * self._seconds_each * CURVES > LONG_SECONDS
        return {copies: self.chance(copies) for copies in progress(counts, "Copies", long=long)}

    def _within(self, reach: int) -> "Lever":
        fewest, most = max(self.fewest, self.copies - reach), min(self.most, self.copies + reach)
        return replace(self, fewest=fewest, most=most, reach=reach)

    @property
    def _counts(self) -> range:
        return range(self.fewest, self.most + 1)

    @property
    def _more_can_hurt(self) -> bool:
        """Whether a copy can bring a card that has an upper limit, or push out one that counts."""
        target = self._trades.odds.target
        if self._trades.giving_way != SPARE:
            return True
        if self._kind.draws:
            return target.has_upper_limit
        needs = (needs[name] for needs in target.alternatives for name in self._kind.names)
        return any(need.most is not None for need in needs)

    @property
    def _seconds_each(self) -> float:
        extras = [copies - self.copies for copies in spread(self._counts, 7)]
        return fmean(self._trades.seconds(self._kind, extra) for extra in extras)

    @property
    def _seconds_to_search(self) -> float:
        counts = len(self._counts)
        tries = counts if self._more_can_hurt else min(counts, counts.bit_length() + 3)
        return tries * self._seconds_each


def levers(deck: Deck, goal: Goal, hand: int, values: Values | None = None) -> list[Lever]:
    """One lever for each name in the goal, then one for each other card that draws or has a value.

    A further copy of a tag is a new card with only the draws and names that all its cards share.
    Where trying every number of copies would take too long, each lever has a `reach`.
    """
    check_chain(deck.size, hand, {}, None)
    odds = goal_odds(deck, goal, values)
    groups = _groups(deck, odds.target)
    lands = lands_in(deck)
    kinds = {
        name: _further_copy(deck, cards & lands or cards, odds.target)
        for name, cards in groups.items()
    }
    try:
        trades = dict.fromkeys(kinds.values(), Trades(odds, hand, kinds.values()))
    except InputError:  # with many alternatives, a count for each kind is the smaller job
        trades = {kind: Trades(odds, hand, [kind]) for kind in set(kinds.values())}
    found = []
    for name, cards in groups.items():
        copies = sum(deck.cards[at].copies for at in cards)
        removable = min(copies, odds.kinds.get(kinds[name], 0))
        room, trade = odds.spare, trades[kinds[name]]
        if cards & lands and lands - cards:
            giving_way, room = _other_lands(deck, lands - cards, odds.target)
            if giving_way != SPARE:
                trade = LandTrades(odds, hand, giving_way)
        found.append(Lever(name, copies, copies - removable, copies + room, kinds[name], trade))
    return _affordable(found, {lever._trades for lever in found})


def _other_lands(deck: Deck, others: frozenset[int], target: Target) -> tuple[Kind, int]:
    """Of some lands, the kind that does least for the goal, with its copies."""
    kinds = tally(
        (_further_copy(deck, frozenset([at]), target), deck.cards[at].copies)
        for at in sorted(others)
    )
    return min(kinds.items(), key=lambda pair: (pair[0].draws, len(pair[0].names), -pair[1]))


def copies_reaching(some: Sequence[Lever], wanted: float) -> dict[str, list[int]]:
    """`Lever.reaching` for each lever by name, with a bar if that takes long."""
    long = _search_seconds(some) > LONG_SECONDS
    return {lever.name: lever.reaching(wanted) for lever in progress(some, "Copies", long=long)}


def _groups(deck: Deck, target: Target) -> dict[str, frozenset[int]]:
    """The places in the deck of the cards that each lever moves."""
    names = enumerate(target.names)
    groups = {name: target.members[at] for at, name in names if not target.is_sum(at)}
    valued = {at for cards in (target.sums or {}).values() for at in cards}
    for at, card in enumerate(deck.cards):
        if (card.draws or at in valued) and frozenset([at]) not in groups.values():
            groups[card.name] = frozenset([at])
    return groups


def _further_copy(deck: Deck, cards: frozenset[int], target: Target) -> Kind:
    draws = min(deck.cards[at].draws for at in cards)
    by_name = zip(*map(target.worth, cards), strict=True)
    return Kind(draws, names_of([min(worths) for worths in by_name]))


def _one_of_each_kind(some: Sequence[Lever]) -> list[Lever]:
    """Levers of one kind share their chances, so each kind costs once."""
    return list({lever._kind: lever for lever in some}.values())


def _search_seconds(some: Sequence[Lever]) -> float:
    return sum(lever._seconds_to_search for lever in _one_of_each_kind(some))


def _seconds_in_all(some: Sequence[Lever], trades: set[Trades]) -> float:
    """The count, a search of each lever, and the slowest curves."""
    kinds = _one_of_each_kind(some)
    curves = sorted(min(CURVE_POINTS, len(lever._counts)) * lever._seconds_each for lever in kinds)
    counting = sum(each.counter.cost.seconds for each in trades)
    return counting + _search_seconds(some) + sum(curves[-CURVES:])


def _affordable(whole: list[Lever], trades: set[Trades]) -> list[Lever]:
    """The levers, with as long a search as there is time for. Refuses if there is time for none."""
    some = whole
    for reach in REACHES:
        if _seconds_in_all(some, trades) > MAX_SECONDS:
            some = [lever._within(reach) for lever in whole]
    memory = sum(each.memory for each in trades)
    check_cost(_seconds_in_all(some, trades), memory, "try with other numbers of copies")
    return some
