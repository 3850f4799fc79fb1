"""The chance of seeing the cards that a player needs, when every draw card is played.

By the theorem in chains.py, it is enough to count the sets of cards that meet the goal, by size
and by total draws. The count goes through the deck one kind of card at a time, remembering only
what the goal still lacks. A count by size is a polynomial, packed into one large integer.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb, prod

from analysis.core.distribution import tally
from analysis.core.errors import InputError
from analysis.core.values import read_map, read_structure, read_whole, refuse
from analysis.draw_two.decks.chains import cards_seen, check_chain
from analysis.draw_two.lists.deck import MAX_CARDS, Deck, name_key

MAX_NAMES = 12
MAX_ALTERNATIVES = 12
MAX_STATES = 10_000

Goal = Mapping[str, int] | Sequence[Mapping[str, int]]
"""The least number needed of each card or tag; or a list of such maps, any one of which will do."""

Needs = tuple[int, ...]  # for each name in the goal
Lacking = frozenset[Needs]  # one entry for each alternative that can still be met
Kinds = dict[tuple[int, tuple[bool, ...]], int]  # (draws, counts for each name?): copies


def read_goal(value: object) -> list[dict[str, int]]:
    example = "{Combo A: 1, Land: 3}, or a list of such maps"
    given = read_structure(value, example)
    maps = [
        read_map(one, example) for one in (given if isinstance(given, list | tuple) else [given])
    ]
    if any(maps) and not all(maps):
        raise ValueError("a list with no empty alternative")
    try:
        return [
            {name: read_whole(n, 0, MAX_CARDS) for name, n in one.items()} for one in maps if one
        ]
    except ValueError as allowed:
        raise ValueError(
            f"a map from each card or tag to {allowed} (quote names with commas)"
        ) from None


@dataclass(frozen=True)
class Target:
    """A goal read against a deck: each different name in it, its cards, and what is needed."""

    names: list[str]
    members: list[frozenset[int]]
    alternatives: list[Needs]

    @classmethod
    def of(cls, deck: Deck, goal: Goal) -> "Target":
        try:
            maps = read_goal(goal) or [{}]
        except ValueError as allowed:
            raise refuse("goal", goal, str(allowed)) from None
        names: dict[str, str] = {}
        for name in (name for one in maps for name in one):
            names.setdefault(name_key(name), name)
        members = [deck.members(name) for name in names.values()]
        alternatives = [
            tuple(
                max((n for name, n in one.items() if name_key(name) == key), default=0)
                for key in names
            )
            for one in maps
        ]
        states = prod(max(column) + 1 for column in zip(*alternatives, strict=True))
        if len(names) > MAX_NAMES or len(maps) > MAX_ALTERNATIVES or states > MAX_STATES:
            raise InputError(
                f"goal is too large: it has {len(names)} names, {len(maps)} alternatives and "
                f"{states:,} stages of progress (the product of each name's need plus one). "
                f"The limits are {MAX_NAMES}, {MAX_ALTERNATIVES} and {MAX_STATES:,}."
            )
        return cls(list(names.values()), members, alternatives)

    def kinds(self, deck: Deck) -> Kinds:
        """The deck with cards that act alike lumped together."""
        return tally(
            ((card.draws, tuple(at in cards for cards in self.members)), card.copies)
            for at, card in enumerate(deck.cards)
        )


@dataclass(frozen=True)
class GoalOdds:
    """A goal's chances for any size of hand."""

    _kinds: Kinds
    _alternatives: list[Needs]

    def with_draws(self, hand: int) -> Fraction:
        """The chance when `hand` cards are drawn naturally and every draw card is played."""
        draw_cards = tally((draws, copies) for (draws, _), copies in self._kinds.items())
        whole_deck = cards_seen(self._size, hand, draw_cards).get(self._size, 0)
        stops = range(hand, self._size)
        short = sum(
            Fraction(hand * self._sets(seen, seen - hand), seen * comb(self._size, seen))
            for seen in stops
            if seen - hand in self._counts
        )
        return short + whole_deck * self.without_draws(self._size)

    def without_draws(self, hand: int) -> Fraction:
        """The chance from `hand` cards alone."""
        check_chain(self._size, hand, {}, None)
        return Fraction(
            sum(self._sets(hand, draws) for draws in self._counts), comb(self._size, hand)
        )

    @cached_property
    def _size(self) -> int:
        return sum(self._kinds.values())

    def _sets(self, cards: int, draws: int) -> int:
        bits = self._size + 1
        return self._counts[draws] >> (cards * bits) & ((1 << bits) - 1)

    @cached_property
    def _counts(self) -> dict[int, int]:
        """By total draws, the packed count by size of the sets of cards that meet the goal."""
        bits = self._size + 1  # no count reaches 2 ** size, so the packed digits never carry
        supply = [
            sum(n for (_, has), n in self._kinds.items() if has[at])
            for at in range(len(self._alternatives[0]))
        ]
        states = {_pruned(frozenset(self._alternatives), supply): {0: 1}}
        # Plain cards first, which keeps total draws at 0 for longest; and those of one name
        # together, so that states which cannot complete it are dropped early.
        for (draws, has), copies in sorted(
            self._kinds.items(), key=lambda k: (k[0][0] > 0, k[0][1])
        ):
            supply = [left - copies * counts for left, counts in zip(supply, has, strict=True)]
            grown: dict[Lacking, dict[int, int]] = {}
            for lacking, by_draws in states.items():
                for taken in range(copies + 1):
                    if after := _pruned(_take(lacking, has, taken), supply):
                        into, ways = grown.setdefault(after, {}), comb(copies, taken)
                        for total, packed in by_draws.items():
                            at = min(total + taken * draws, self._size)
                            into[at] = into.get(at, 0) + (packed * ways << taken * bits)
            states = grown
        return next(iter(states.values()), {})


def _take(lacking: Lacking, has: tuple[bool, ...], taken: int) -> Lacking:
    return frozenset(
        tuple(
            max(0, need - taken) if counts else need
            for need, counts in zip(needs, has, strict=True)
        )
        for needs in lacking
    )


def _pruned(lacking: Lacking, supply: list[int]) -> Lacking:
    """Only an alternative that is met, if any is; else those that the cards left could meet."""
    if (met := (0,) * len(supply)) in lacking:
        return frozenset([met])
    return frozenset(needs for needs in lacking if all(map(int.__le__, needs, supply)))


def goal_odds(deck: Deck, goal: Goal) -> GoalOdds:
    """The exact chances of `goal`. A card counts toward every name that it answers to."""
    target = Target.of(deck, goal)
    return GoalOdds(target.kinds(deck), target.alternatives)


def example_goal(deck: Deck) -> dict[str, int]:
    """One each of the first two cards that do not draw; a stand-in until a goal is set."""
    tags = {name_key(tag) for tag in deck.tags}
    cards = sorted(deck.cards, key=lambda card: (name_key(card.name) in tags, card.draws > 0))
    return {card.name: 1 for card in cards[:2] if card is cards[0] or not card.draws}
