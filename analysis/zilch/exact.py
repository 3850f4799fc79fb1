"""What one throw scores, and its exact odds. Of a mixed set, n dice are the first n."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations

from analysis.core.chance import Throw, one_fewer, tally
from analysis.zilch.dice import WILD, DiceSet
from analysis.zilch.rules import NOTHING, Rules, best_splits


def prices(rules: Rules) -> dict[Throw, int]:
    """The combinations, and each of them with wilds standing in for any of its dice but one."""
    wilds = sum(bool(die.wild) for die in rules.all_dice)
    found = rules.combinations()
    for faces, points in list(found.items()):
        for count in range(1, min(wilds, len(faces) - 1) + 1):
            for real in set(combinations(faces, len(faces) - count)):
                key = (WILD,) * count + real
                found[key] = max(found.get(key, 0), points)
    return found


def _best_part(worth: dict[Throw, int]) -> Callable[[Throw], int]:
    """A function that gives the most that any part of a throw is worth."""
    best: Callable[[Throw], int]
    best = cache(lambda throw: max([worth.get(throw, 0), *map(best, one_fewer(throw))]))
    return best


@lru_cache(maxsize=8)
def _scorer(rules: Rules) -> Callable[[Throw], int]:
    return _best_part(best_splits(prices(rules), rules.dice))


def points(rules: Rules, throw: Throw) -> int:
    """The most that a throw can score; 0 for a zilch."""
    consolation = rules.score.get(NOTHING, 0) if len(throw) == rules.dice else 0
    return _scorer(rules)(throw) or consolation


def _falls(
    dice_set: DiceSet, dice: int, is_left_out: Callable[[Throw], object]
) -> dict[Throw, Fraction]:
    """The chance of each throw, built up a die at a time, but for those left out on the way."""
    ways: dict[Throw, int] = {(): 1}
    total = 1
    for die in (dice_set.kinds[name] for name in dice_set.any_pool(dice)):
        grown = tally(
            (tuple(sorted((*throw, die.counts_as(face)))), times * weight)
            for throw, times in ways.items()
            for face, weight in enumerate(die.weights, start=1)
        )
        ways = {throw: times for throw, times in grown.items() if not is_left_out(throw)}
        total *= sum(die.weights)
    return {throw: Fraction(times, total) for throw, times in ways.items()}


@lru_cache(maxsize=32)
def throws(dice_set: DiceSet, dice: int) -> list[tuple[Throw, Fraction]]:
    """The sample space: each different throw of so many dice, with its chance. A wild is 0."""
    return sorted(_falls(dice_set, dice, lambda _: False).items())


def p_score(rules: Rules, dice: int) -> Fraction:
    """The exact chance that a throw of `dice` scores. Identical dice may be any number."""
    if len(rules.any_pool(dice)) == rules.dice and rules.score.get(NOTHING):
        return Fraction(1)
    zilches = _falls(rules, dice, is_left_out=_best_part(prices(rules)))
    return Fraction(1) - sum(zilches.values())
