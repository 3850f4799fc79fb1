"""The chance of seeing the cards that a player needs, when every draw card is played.

By the theorem in chains.py, it is enough to count the sets of cards that meet the goal, by size
and by total draws. stages.py counts them without the spare cards, which are filled in here.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, factorial
from operator import countOf, mul

from analysis.core.distribution import tally
from studies.deck_goals.chains import check_chain
from studies.deck_goals.needs import Goal, Need, Target, Values
from studies.deck_goals.stages import (
    Kind,
    Kinds,
    SetCounter,
    Sets,
    check_stages,
    kinds_of,
    plan,
)
from studies.deck_lists.deck import Deck

_ANYTHING = Target(names=["any card"], members=[frozenset()], alternatives=[(Need(),)])


@dataclass(frozen=True, repr=False)
class GoalOdds:
    """A goal's chances for any size of hand."""

    kinds: Kinds
    target: Target

    def with_draws(self, hand: int) -> Fraction:
        """The chance when `hand` cards are drawn naturally and every draw card is played."""
        check_chain(self.size, hand, {}, None)
        chance = self._p_stopping_on(self._meeting, hand)
        if self.target.met_by(self.copies_by_name):
            p_whole_deck = 1 - self._p_stopping_on(self.all_sets, hand)
            chance += p_whole_deck
        return chance

    def without_draws(self, hand: int) -> Fraction:
        """The chance from `hand` cards alone."""
        check_chain(self.size, hand, {}, None)
        unnamed = sum(copies for kind, copies in self.kinds.items() if not kind.names)
        hands = filled_up(self._meeting_by_size, unnamed, hand)
        return Fraction(hands, comb(self.size, hand))

    @cached_property
    def size(self) -> int:
        return sum(self.kinds.values())

    @property
    def spare(self) -> int:
        """How many cards neither draw nor count toward the goal."""
        return sum(n for kind, n in self.kinds.items() if not (kind.draws or kind.names))

    @cached_property
    def copies_by_name(self) -> list[int]:
        """What the whole deck comes to for each name."""
        names, kinds = range(len(self.target.names)), self.kinds.items()
        return [sum(n * countOf(kind.names, name) for kind, n in kinds) for name in names]

    @cached_property
    def all_sets(self) -> Sets:
        """Every set of the cards that are not spare, whether it meets the goal or not."""
        one_name = (0,)  # keeps the cards that do not draw apart from the spare ones
        others = {kind: copies for kind, copies in self.kinds.items() if kind.draws or kind.names}
        kinds = tally((Kind(kind.draws, one_name), copies) for kind, copies in others.items())
        return SetCounter(plan(kinds, _ANYTHING), self.size).meeting()

    @cached_property
    def _meeting(self) -> Sets:
        return SetCounter(plan(self.kinds, self.target), self.size).meeting()

    @cached_property
    def _meeting_by_size(self) -> list[int]:
        """As `_meeting`, as though no card drew."""
        named = tally((Kind(0, kind.names), copies) for kind, copies in self.kinds.items())
        return SetCounter(plan(named, self.target), self.size).meeting().get(0, [])

    def _p_stopping_on(self, sets: Sets, hand: int) -> Fraction:
        by_length = {
            hand + total: filled_up(by_size, self.spare, hand + total)
            for total, by_size in sets.items()
        }
        return p_stopping(by_length, self.size, hand)

    def __repr__(self) -> str:
        return f"<The odds of a goal of {', '.join(self.target.names)} in {self.size} cards>"


def goal_odds(deck: Deck, goal: Goal, values: Values | None = None) -> GoalOdds:
    """The exact chances of `goal`. A card counts toward every name that it answers to."""
    target = Target.of(deck, goal, values=values)
    check_stages(target)
    return GoalOdds(kinds_of(deck, target), target)


def filled_up(by_size: list[int], spare: int, length: int) -> int:
    """The ways to take one of some sets, and make it up to `length` with `spare` other cards."""
    smallest = max(0, length - spare)
    ways_to_fill = _binomials(spare)[spare - length + smallest :]  # C(s, k) is C(s, s - k)
    return sum(map(mul, by_size[smallest:], ways_to_fill))


def p_stopping(by_length: Mapping[int, int], size: int, hand: int) -> Fraction:
    """The chance that the draws run dry, short of the whole deck, on one of some sets of cards.

    `by_length` counts those sets, each of which draws just its length less the hand.
    """
    orders = sum(
        sets * hand * _factorial(length - 1) * _factorial(size - length)
        for length, sets in by_length.items()
        if length < size
    )
    return Fraction(orders, _factorial(size))


_factorial = lru_cache(maxsize=1024)(factorial)


@lru_cache(maxsize=16)
def _binomials(cards: int) -> list[int]:
    return [comb(cards, taken) for taken in range(cards + 1)]
