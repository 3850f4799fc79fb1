"""What a goal still lacks. Hands that differ only in cards past its needs lack the same."""

from collections.abc import Sequence
from functools import lru_cache

from analysis.draw_two.decks.needs import Target

Needs = tuple[tuple[int, int | None], ...]  # for each name: how many more at least, and at most
Lacking = frozenset[Needs]  # one entry for each alternative that is not yet spoilt

WON: Lacking = frozenset([()])  # met, and no card can spoil it
LOST: Lacking = frozenset()
OVER = {WON, LOST}

_remembered = lru_cache(maxsize=100_000)


def whole_goal(goal: Target) -> Lacking:
    alternatives = (tuple((need.least, need.most) for need in one) for one in goal.alternatives)
    return after(frozenset(alternatives), (0,) * len(goal.names))


@_remembered
def after(lacking: Lacking, gained: tuple[int, ...]) -> Lacking:
    """What is lacking once so many more cards of each name are kept."""
    if lacking == WON:
        return WON
    alternatives = set()
    for needs in lacking:
        left = tuple(
            (max(0, least - more), None if most is None else most - more)
            for (least, most), more in zip(needs, gained, strict=True)
        )
        if all(need == (0, None) for need in left):
            return WON
        if all(most is None or most >= 0 for _, most in left):
            alternatives.add(left)
    return frozenset(alternatives)


def is_met(lacking: Lacking) -> bool:
    return any(all(least == 0 for least, _ in needs) for needs in lacking)


@_remembered
def more_is_better(lacking: Lacking) -> bool:
    return all(most is None for needs in lacking for _, most in needs)


def can_spoil(lacking: Lacking, counts_for: tuple[bool, ...]) -> bool:
    """Whether a card that counts for those names comes under an upper limit."""
    return any(
        counts and most is not None
        for needs in lacking
        for (_, most), counts in zip(needs, counts_for, strict=False)  # WON has no names
    )


@_remembered
def fewest_cards(lacking: Lacking, names_a_card: int) -> int:
    """No fewer cards could meet the goal, if none counts for more than `names_a_card` names."""

    def bound(leasts: Sequence[int]) -> int:
        return max([*leasts, -(-sum(leasts) // names_a_card)])

    return min(bound([least for least, _ in needs]) for needs in lacking)
