"""Draws that cause draws: how many cards a player sees.

Each card seen uses up one owed card and adds its own draws, so the number owed is a walk that
falls by at most 1 a step. Of all orderings of L cards whose draws total L - hand, exactly the
share hand / L first reach zero at the L-th card (the hitting-time theorem). So no ordering is
ever followed: it is enough to count sets of cards by size and by total draws.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import comb, perm, prod

from analysis.core.distribution import Exact, tally
from analysis.core.values import refuse

MAX_PLAY_STATES = 20_000


def cards_seen(
    size: int, hand: int, draw_cards: Mapping[int, int], max_plays: int | None = None
) -> Exact:
    """The distribution of cards seen, the hand included, with `draw_cards` as {draws: copies}.

    Every draw card is played or, with `max_plays`, only the first so many in the order drawn.
    """
    kinds = {draws: copies for draws, copies in draw_cards.items() if draws and copies}
    check_chain(size, hand, kinds, max_plays)
    if max_plays is None or max_plays >= sum(kinds.values()):
        stops = _playing_all(size, hand, kinds)
    else:
        stops = _playing_some(size, hand, kinds, max_plays)
    return dict(sorted(tally([*stops.items(), (size, Fraction(1) - sum(stops.values()))]).items()))


def check_chain(size: int, hand: int, kinds: Mapping[int, int], max_plays: int | None) -> None:
    if not 1 <= hand <= size:
        raise refuse("hand", hand, f"from 1 to the {size} cards of the library")
    if sum(kinds.values()) > size or min([*kinds, *kinds.values()], default=0) < 0:
        raise refuse("draw_cards", dict(kinds), f"at most {size} cards in all, with no negatives")
    if max_plays is not None and max_plays < sum(kinds.values()):
        mixes = prod(min(copies, max_plays) + 1 for copies in kinds.values())
        if max_plays < 0 or min(mixes, comb(max_plays + len(kinds), len(kinds))) > MAX_PLAY_STATES:
            allowed = f"0 or more, and allow at most {MAX_PLAY_STATES:,} mixes of draw cards"
            raise refuse("max_plays", max_plays, allowed)


def _playing_all(size: int, hand: int, kinds: Mapping[int, int]) -> Exact:
    """The chance of stopping at each count short of the whole deck."""
    sets = {(0, 0): 1}  # (draw cards, their total draws): how many such sets
    for draws, copies in kinds.items():
        sets = tally(
            ((cards + more, total + more * draws), ways * comb(copies, more))
            for (cards, total), ways in sets.items()
            for more in range(copies + 1)
            if hand + total + more * draws < size
        )
    plain = size - sum(kinds.values())
    ways = tally((hand + t, n * comb(plain, hand + t - cards)) for (cards, t), n in sets.items())
    return {
        seen: Fraction(hand * n, seen * comb(size, seen)) for seen, n in ways.items() if seen < size
    }


def _playing_some(size: int, hand: int, kinds: Mapping[int, int], max_plays: int) -> Exact:
    """As `_playing_all`, turning the cards over one by one until the plays run out."""
    plain, stops = size - sum(kinds.values()), []
    orderings = {(0,) * len(kinds): 1}  # copies played of each kind: how many ways to here
    for seen in range(size):
        going = []
        for played, ways in orderings.items():
            owed = hand + sum(n * draws for n, draws in zip(played, kinds, strict=True))
            if owed == seen or sum(played) == max_plays:
                stops.append((min(owed, size), Fraction(ways, perm(size, seen))))
                continue
            going.append((played, ways * (plain - seen + sum(played))))
            for at, copies in enumerate(kinds.values()):
                one_more = (*played[:at], played[at] + 1, *played[at + 1 :])
                going.append((one_more, ways * (copies - played[at])))
        orderings = tally(going)
    return tally(stops)
