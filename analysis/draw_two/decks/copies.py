"""The inverse question: how many copies of a card does a wanted chance take?"""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction

from analysis.core.values import refuse
from analysis.draw_two.decks.goals import Goal, GoalOdds, Kinds, Needs, Target
from analysis.draw_two.lists.deck import Deck


@dataclass(frozen=True, eq=False)
class Lever:
    """A card or tag whose number can change while the deck stays the same size.

    Copies are traded with *spare* cards: those that neither draw nor count toward the goal.
    """

    name: str
    copies: int  # now
    fewest: int
    most: int  # with every spare card gone
    _kind: tuple[int, tuple[bool, ...]]
    _kinds: Kinds
    _alternatives: list[Needs]
    _hand: int
    _known: dict[int, Fraction]

    def chance(self, copies: int) -> Fraction:
        """The chance of the goal with this many copies, every draw card played."""
        if not self.fewest <= copies <= self.most:
            raise refuse("copies", copies, f"from {self.fewest} to {self.most}")
        if copies not in self._known:
            kinds, spare = dict(self._kinds), (0, (False,) * len(self._kind[1]))
            kinds[self._kind] = kinds.get(self._kind, 0) + copies - self.copies
            kinds[spare] = kinds.get(spare, 0) - copies + self.copies
            self._known[copies] = GoalOdds(kinds, self._alternatives).with_draws(self._hand)
        return self._known[copies]

    @property
    def one_more(self) -> Fraction | None:
        """What one more copy adds; None if there is no spare card to give way."""
        if self.copies == self.most:
            return None
        return self.chance(self.copies + 1) - self.chance(self.copies)

    def needed(self, wanted: float) -> int | None:
        """The fewest copies that reach `wanted`; None if no number does. More never hurts."""
        counts = range(self.fewest, self.most + 1)
        at = bisect_left(counts, Fraction(str(wanted)), key=self.chance)
        return counts[at] if at < len(counts) else None


def levers(deck: Deck, goal: Goal, hand: int) -> list[Lever]:
    """One lever for each name in the goal, then one for each other draw card.

    A further copy of a tag is a new card with only the draws and names that all its cards share.
    """
    target = Target.of(deck, goal)
    kinds = target.kinds(deck)
    spare = kinds.get((0, (False,) * len(target.names)), 0)
    drawers = {card.name: frozenset([at]) for at, card in enumerate(deck.cards) if card.draws}
    named = dict(zip(target.names, target.members, strict=True))
    named |= {name: cards for name, cards in drawers.items() if cards not in target.members}
    known: dict[object, dict[int, Fraction]] = {}
    found = []
    for name, cards in named.items():
        draws = min(deck.cards[at].draws for at in cards)
        kind = (draws, tuple(cards <= members for members in target.members))
        copies = sum(deck.cards[at].copies for at in cards)
        fewest = copies - min(copies, kinds.get(kind, 0))
        shared = known.setdefault((kind, copies), {})  # cards that act alike are solved once
        found.append(
            Lever(
                name, copies, fewest, copies + spare, kind, kinds, target.alternatives, hand, shared
            )
        )
    return found
