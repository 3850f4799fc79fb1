"""The inverse question: how many copies of a card does a wanted chance take?"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import fmean

from analysis.core.distribution import Exact
from analysis.core.progress import progress
from analysis.core.values import refuse
from analysis.draw_two.decks.chains import check_chain
from analysis.draw_two.decks.goals import goal_odds
from analysis.draw_two.decks.needs import Goal, Target
from analysis.draw_two.decks.sets import LONG_SECONDS, MAX_SECONDS, check_cost
from analysis.draw_two.decks.stages import Kind
from analysis.draw_two.decks.trades import Trades, spread
from analysis.draw_two.lists.deck import Deck

CURVE_POINTS = 13
REACHES = 100, 50, 20, 10, 4, 1  # tried in turn, where the whole search would take too long
CURVES = 5  # as many as one figure can tell apart


@dataclass(frozen=True, eq=False)
class Lever:
    """A card or tag whose number can change while the deck stays the same size.

    Copies are traded with *spare* cards: those that neither draw nor count toward the goal.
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
        """Whether a copy can bring a card that has an upper limit: itself, or one that it draws."""
        target = self._trades.odds.target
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


def levers(deck: Deck, goal: Goal, hand: int) -> list[Lever]:
    """One lever for each name in the goal, then one for each other draw card.

    A further copy of a tag is a new card with only the draws and names that all its cards share.
    Where trying every number of copies would take too long, each lever has a `reach`.
    """
    check_chain(deck.size, hand, {}, None)
    odds = goal_odds(deck, goal)
    groups = _groups(deck, odds.target)
    kinds = {name: _further_copy(deck, cards, odds.target) for name, cards in groups.items()}
    trades = Trades(odds, hand, kinds.values())
    found = []
    for name, cards in groups.items():
        copies = sum(deck.cards[at].copies for at in cards)
        removable = min(copies, odds.kinds.get(kinds[name], 0))
        fewest, most = copies - removable, copies + odds.spare
        found.append(Lever(name, copies, fewest, most, kinds[name], trades))
    return _affordable(found, trades)


def copies_reaching(some: Sequence[Lever], wanted: float) -> dict[str, list[int]]:
    """`Lever.reaching` for each lever by name, with a bar if that takes long."""
    long = _search_seconds(some) > LONG_SECONDS
    return {lever.name: lever.reaching(wanted) for lever in progress(some, "Copies", long=long)}


def _groups(deck: Deck, target: Target) -> dict[str, frozenset[int]]:
    """The places in the deck of the cards that each lever moves."""
    groups = dict(zip(target.names, target.members, strict=True))
    for at, card in enumerate(deck.cards):
        if card.draws and frozenset([at]) not in target.members:
            groups[card.name] = frozenset([at])
    return groups


def _further_copy(deck: Deck, cards: frozenset[int], target: Target) -> Kind:
    draws = min(deck.cards[at].draws for at in cards)
    names = frozenset(name for name, members in enumerate(target.members) if cards <= members)
    return Kind(draws, names)


def _one_of_each_kind(some: Sequence[Lever]) -> list[Lever]:
    """Levers of one kind share their chances, so each kind costs once."""
    return list({lever._kind: lever for lever in some}.values())


def _search_seconds(some: Sequence[Lever]) -> float:
    return sum(lever._seconds_to_search for lever in _one_of_each_kind(some))


def _seconds_in_all(some: Sequence[Lever], trades: Trades) -> float:
    """The count, a search of each lever, and the slowest curves."""
    kinds = _one_of_each_kind(some)
    curves = sorted(min(CURVE_POINTS, len(lever._counts)) * lever._seconds_each for lever in kinds)
    return trades.counter.cost.seconds + _search_seconds(some) + sum(curves[-CURVES:])


def _affordable(whole: list[Lever], trades: Trades) -> list[Lever]:
    """The levers, with as long a search as there is time for. Refuses if there is time for none."""
    some = whole
    for reach in REACHES:
        if _seconds_in_all(some, trades) > MAX_SECONDS:
            some = [lever._within(reach) for lever in whole]
    check_cost(_seconds_in_all(some, trades), trades.memory, "try with other numbers of copies")
    return some
