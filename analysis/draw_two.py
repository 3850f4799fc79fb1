"""Does playing a draw card make it likelier that the player holds another?

Deal(deck=99, specials=9, hand=11).p_after_eager
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import model_validator

from analysis.core.chance import Integers, Seed, batches
from analysis.core.values import Checked, Simulated, refuse, whole

MAX_DECK = 1_000
_CARDS_AT_ONCE = 2_000_000
_MANY_CARDS = 100_000_000  # enough to want a progress bar


def p_none(cards: int, specials: int, taken: int) -> Fraction:
    """The chance of no special among `taken` of `cards`; a short deck is taken whole."""
    taken = min(taken, cards)
    return Fraction(comb(cards - specials, taken), comb(cards, taken))


class Deal(Checked):
    """A hand from a deck with specials, each of which draws `draw` cards when played.

    `seen` cards are known to be out of play, `seen_specials` of them special.
    """

    deck: Annotated[int, whole(1, MAX_DECK)]
    specials: Annotated[int, whole(1, MAX_DECK)]
    hand: Annotated[int, whole(1, MAX_DECK)]
    draw: Annotated[int, whole(0, MAX_DECK)] = 2
    seen: Annotated[int, whole(0, MAX_DECK)] = 0
    seen_specials: Annotated[int, whole(0, MAX_DECK)] = 0

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        deck, specials, seen = self.deck, self.specials, self.seen
        for name in "specials", "hand":
            if getattr(self, name) > deck:
                raise refuse(name, getattr(self, name), f"at most deck = {deck}")
        if seen > deck - self.hand:
            raise refuse(
                "seen", seen, f"at most {deck - self.hand}, to leave a hand of {self.hand}"
            )
        if self.seen_specials > seen:
            allowed = f"at most seen = {seen}, which counts the specials too"
            raise refuse("seen_specials", self.seen_specials, allowed)
        least, most = max(0, seen - (deck - specials)), min(seen, specials - 1)
        if not least <= self.seen_specials <= most:
            why = (
                f"with seen = {seen} and specials = {specials}, one of which is still to be played"
            )
            raise refuse("seen_specials", self.seen_specials, f"from {least} to {most}, {why}")
        return self

    @property
    def unseen(self) -> int:
        return self.deck - self.seen

    @property
    def unseen_specials(self) -> int:
        return self.specials - self.seen_specials

    @property
    def p_before(self) -> Fraction:
        """The chance that the hand as dealt holds a special."""
        return 1 - p_none(self.unseen, self.unseen_specials, self.hand)

    @property
    def p_after_revealed(self) -> Fraction:
        """The chance of another, after a card turned over blind proved special and was played."""
        return 1 - p_none(self.unseen - 1, self.unseen_specials - 1, self.hand - 1 + self.draw)

    @property
    def p_after_eager(self) -> Fraction:
        """The chance of another, for a player who plays a special whenever she holds one."""
        cards, specials, hand = self.unseen, self.unseen_specials, self.hand
        just_one = Fraction(specials * comb(cards - specials, hand - 1), comb(cards, hand))
        if not just_one:
            return Fraction(1)
        return 1 - just_one / self.p_before * p_none(cards - hand, specials - 1, self.draw)


class DealParameters(Deal, Simulated):
    """For `draw_two`."""

    labels: ClassVar[dict[str, str]] = {
        "p_before": "Chance of holding a special before the play",
        "p_after_revealed": "Chance of holding one after a revealed play",
        "p_after_eager": "Chance of holding one after an eager play",
    }


def shuffles(cards: Sequence[int] | Integers, times: int, seed: Seed) -> Iterator[Integers]:
    """`times` shuffles of `cards`, a row for each, in batches of a size that fits in memory."""
    rng = np.random.default_rng(seed)
    rows = _CARDS_AT_ONCE // len(cards)
    long = times * max(len(cards), 100) > _MANY_CARDS  # a small deck takes as long to play out
    for size in batches(times, rows, long=long):
        yield rng.permuted(np.tile(cards, (size, 1)), axis=1)
