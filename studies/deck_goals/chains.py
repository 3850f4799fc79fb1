"""Draws that cause draws: how many cards a player sees.

Each card seen uses up one owed card and adds its own draws, so the number owed is a walk that
falls by at most 1 a step. Of all orderings of L cards whose draws total L - hand, exactly the
share hand / L first reach zero at the L-th card (the hitting-time theorem). So no ordering is
ever followed: it is enough to count sets of cards by size and by total draws.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import comb, perm, prod

from analysis.core.chance import Exact, progress, tally
from analysis.core.values import refuse

MAX_PLAY_STATES = 20_000
_MANY_STEPS = 5_000_000  # enough to want a progress bar

Mix = tuple[int, ...]  # how many of each kind of draw card have been played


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
    p_never_stopping = Fraction(1) - sum(stops.values())
    chances = tally([*stops.items(), (size, p_never_stopping)])
    return dict(sorted(chances.items()))


def check_chain(size: int, hand: int, kinds: Mapping[int, int], max_plays: int | None) -> None:
    if not 1 <= hand <= size:
        raise refuse("hand", hand, f"from 1 to the {size} cards of the library")
    if sum(kinds.values()) > size or min([*kinds, *kinds.values()], default=0) < 0:
        raise refuse("draw_cards", dict(kinds), f"at most {size} cards in all, with no negatives")
    if max_plays is None or max_plays >= sum(kinds.values()):
        return
    if max_plays < 0 or _mixes(kinds, max_plays) > MAX_PLAY_STATES:
        allowed = f"0 or more, and allow at most {MAX_PLAY_STATES:,} mixes of draw cards"
        raise refuse("max_plays", max_plays, allowed)


def _mixes(kinds: Mapping[int, int], max_plays: int) -> int:
    """A bound on the different mixes of draw cards that can have been played."""
    by_copies = prod(min(copies, max_plays) + 1 for copies in kinds.values())
    by_plays = comb(max_plays + len(kinds), len(kinds))
    return min(by_copies, by_plays)


def _playing_all(size: int, hand: int, kinds: Mapping[int, int]) -> Exact:
    """The chance of stopping at each count short of the whole deck."""
    drawers = sum(kinds.values())
    long = len(kinds) > 2 and drawers**2 * size > 10 * _MANY_STEPS
    sets = {(0, 0): 1}  # (draw cards, their total draws): how many such sets
    for draws, copies in progress(kinds.items(), "Chains", long=long):
        choices = [comb(copies, more) for more in range(copies + 1)]
        sets = tally(
            ((cards + more, total + more * draws), ways * choices[more])
            for (cards, total), ways in sets.items()
            for more in range(copies + 1)
            if hand + total + more * draws < size
        )
    plain = size - drawers
    by_length = tally(
        (hand + total, ways * comb(plain, hand + total - cards))
        for (cards, total), ways in sets.items()
    )
    return {
        length: Fraction(hand, length) * Fraction(ways, comb(size, length))
        for length, ways in by_length.items()
        if length < size
    }


def _playing_some(size: int, hand: int, kinds: Mapping[int, int], max_plays: int) -> Exact:
    """As `_playing_all`, turning the cards over one by one until the plays run out."""
    plain = size - sum(kinds.values())
    longest = min(size, hand + max_plays * max(kinds) + 1)
    long = _mixes(kinds, max_plays) * len(kinds) * longest > _MANY_STEPS
    orderings: dict[Mix, int] = {(0,) * len(kinds): 1}  # how many ways lead to each mix
    stops = []
    for seen in progress(range(longest), "Chains", long=long):
        going, stopped = [], []
        for played, ways in orderings.items():
            owed = hand + sum(n * draws for n, draws in zip(played, kinds, strict=True))
            if owed == seen or sum(played) == max_plays:
                stopped.append((min(owed, size), ways))
                continue
            plain_left = plain - (seen - sum(played))
            going.append((played, ways * plain_left))
            for at, copies in enumerate(kinds.values()):
                one_more = (*played[:at], played[at] + 1, *played[at + 1 :])
                going.append((one_more, ways * (copies - played[at])))
        orderings = tally(going)
        all_ways = perm(size, seen)
        stops += [(length, Fraction(ways, all_ways)) for length, ways in tally(stopped).items()]
    return tally(stops)
