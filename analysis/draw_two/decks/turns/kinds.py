"""Merging cards: those that play the same part are one kind, whatever their names."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.draw_two.decks.turns import piles
from analysis.draw_two.decks.turns.piles import Pile
from analysis.draw_two.decks.turns.question import Question


class Kind(NamedTuple):
    """All that play needs to know of a card."""

    counts_for: tuple[bool, ...]  # each name in the goal
    is_land: bool = False
    acts: bool = False
    cost: int = 0
    gives: int = 0
    draws: int = 0
    looks: int = 0
    finds: tuple[int, ...] = ()  # kinds


class Merged(NamedTuple):
    """A deck as kinds. Decks that differ only in their numbers of copies have the same `kinds`."""

    kinds: tuple[Kind, ...]
    kind_of: list[int]  # for each card of the deck
    library: Pile
    held: Pile

    def card_of(self, kind: int) -> int:
        """The place in the deck of a card that can stand for the kind."""
        return self.kind_of.index(kind)


def merge(question: Question) -> Merged:
    parts = list(dict.fromkeys([None, *question.parts]))  # the spare cards are kind 0, the blanks
    kind_of = [parts.index(part) for part in question.parts]
    lands = question.paying_lands
    kinds = {piles.BLANK: Kind(counts_for=(False,) * len(question.goal.names))}
    for place, effect in enumerate(question.effects):
        kinds[kind_of[place]] = Kind(
            counts_for=tuple(place in members for members in question.goal.members),
            is_land=place in lands,
            acts=effect.acts,
            cost=effect.cost,
            gives=effect.gives,
            draws=effect.draws,
            looks=effect.looks,
            finds=tuple(sorted({kind_of[found] for found in effect.finds})),
        )

    def pile(copies: Sequence[int]) -> Pile:
        return sum(n * piles.one(kind) for kind, n in zip(kind_of, copies, strict=True))

    return Merged(tuple(kinds.values()), kind_of, pile(question.library), pile(question.held))
