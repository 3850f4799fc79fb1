"""A pile of cards in no order, packed into one integer so that it is quick to change and look up.

The lowest bits hold the size of the pile, and each later group of bits the copies of one kind.
Kind 0, the blanks, is whatever the others leave. So piles add and subtract as numbers do, and
masking a kind's bits turns its cards into blanks.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import comb

Pile = int

BITS = 10
FIELD = (1 << BITS) - 1
BLANK = 0


def one(kind: int) -> Pile:
    """The pile of one card."""
    return 1 << kind * BITS | 1


def pile_of(kinds: Iterable[int]) -> Pile:
    return sum(map(one, kinds))


def size(pile: Pile) -> int:
    return pile & FIELD


def mask(kinds: Iterable[int]) -> int:
    """`pile & mask(kinds)` is the pile with every card of any other kind made a blank."""
    return FIELD | sum(FIELD << kind * BITS for kind in set(kinds))


def copies(pile: Pile) -> dict[int, int]:
    """The copies of each kind that the pile holds, blanks last."""
    found = {}
    for kind in range(1, pile.bit_length() // BITS + 1):
        if count := pile >> kind * BITS & FIELD:
            found[kind] = count
    if blanks := size(pile) - sum(found.values()):
        found[BLANK] = blanks
    return found


def cards(pile: Pile) -> list[int]:
    return [kind for kind, count in copies(pile).items() for _ in range(count)]


def deals(pile: Pile, how_many: int) -> list[tuple[Pile, float]]:
    """Each different hand of `how_many` cards from the pile, or all if fewer, with its chance."""
    how_many = min(how_many, size(pile))
    all_ways = comb(size(pile), how_many)
    return [(hand, ways / all_ways) for hand, ways in hands(pile, how_many)]


@lru_cache(maxsize=2_000)  # piles that differ in one kind share the hands of all the others
def hands(pile: Pile, how_many: int) -> list[tuple[Pile, int]]:
    """Each different hand of just `how_many` cards from the pile, with the ways to get it."""
    if not how_many:
        return [(0, 1)]
    kind, count = copies(pile).popitem()
    card = one(kind)
    others = pile - count * card
    found = []
    for taken in range(max(0, how_many - size(others)), min(count, how_many) + 1):
        these, choices = taken * card, comb(count, taken)
        found += [(hand + these, ways * choices) for hand, ways in hands(others, how_many - taken)]
    return found


@lru_cache(maxsize=10_000)
def choices(pile: Pile, how_many: int, harmless: int = 0) -> list[Pile]:
    """Each different way to take `how_many` cards from the pile, or all if fewer.

    A blank is not taken in place of a card of the kinds that the mask `harmless` covers.
    """
    found = []
    for hand, _ in hands(pile, min(how_many, size(pile))):
        passes_one_over = (pile - hand) & harmless > FIELD
        if not (passes_one_over and BLANK in copies(hand)):
            found.append(hand)
    return found
