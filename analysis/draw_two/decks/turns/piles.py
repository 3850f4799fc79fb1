"""A pile of cards in no order, packed into one integer so that it is quick to change and look up.

The lowest bits hold the size of the pile, and each later group of bits the copies of one kind.
Kind 0, the blanks, is whatever the others leave. So piles add and subtract as numbers do, and
masking a kind's bits turns its cards into blanks.
"""

from collections.abc import Iterable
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
    later = size(pile)  # cards of the kinds still to come
    hands = [(0, 1)]  # part of a hand, and the ways to get it
    for kind, count in copies(pile).items():
        later -= count
        card, grown = one(kind), []
        for hand, ways in hands:
            room = how_many - size(hand)
            for taken in range(max(0, room - later), min(count, room) + 1):
                grown.append((hand + taken * card, ways * comb(count, taken)))
        hands = grown
    all_ways = comb(size(pile), how_many)
    return [(hand, ways / all_ways) for hand, ways in hands]


def choices(pile: Pile, how_many: int, *, more_is_better: bool = False) -> list[Pile]:
    """Each different way to take `how_many` cards from the pile.

    If `more_is_better`, a blank is never worth taking in place of another card.
    """
    if more_is_better:
        blanks = copies(pile).get(BLANK, 0)
        surplus = max(0, size(pile) - how_many)
        pile -= min(blanks, surplus) * one(BLANK)
    return [hand for hand, _ in deals(pile, how_many)]
