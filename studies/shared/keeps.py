"""What a throw in Zilch lets a player keep, and which dice that leaves."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from typing import Any, NamedTuple

from analysis.core.chance import Throw, one_fewer, throws
from analysis.zilch.dice import Pool
from analysis.zilch.exact import prices
from analysis.zilch.rolls import Roll, as_roll, counts_as, face_and_die, shown
from analysis.zilch.rules import NOTHING, Rules, best_splits


class Keep(NamedTuple):
    """Dice set aside from a throw."""

    faces: Roll
    points: int
    left: int  # dice to roll next: all of them again after the last is kept


class Scorer:
    """Scores throws under one set of rules, remembering the smaller throws met on the way.

    Its throws are what the faces count as, WILD for a wild, whichever dice show them.
    """

    def __init__(self, rules: Rules, splits: dict[Throw, int]) -> None:
        self.rules, self.splits = rules, splits
        self._parts: dict[Throw, frozenset[Throw]] = {(): frozenset()}

    def scores(self, throw: Throw) -> dict[Throw, int]:
        """The points of every part of a throw that may be kept. None at all is a zilch."""
        found = {part: self.splits[part] for part in self._scoring_parts(throw)}
        if not found and len(throw) == self.rules.dice and self.rules.score.get(NOTHING):
            return {throw: self.rules.score[NOTHING]}
        return found

    def live_values(self, throw: Throw) -> set[int]:
        """The values in a throw that are in some keep."""
        return set().union(*(self._scoring_parts(throw) or self.scores(throw)))

    def _scoring_parts(self, throw: Throw) -> frozenset[Throw]:
        parts = self._parts.get(throw)
        if parts is None:
            itself = frozenset([throw] if throw in self.splits else [])
            parts = self._parts[throw] = itself.union(*map(self._scoring_parts, one_fewer(throw)))
        return parts


@lru_cache(maxsize=8)
def _scorer(throwing: Rules) -> Scorer:
    return Scorer(throwing, best_splits(prices(throwing), throwing.dice))


def scorer(rules: Rules) -> Scorer:
    return _scorer(rules.throwing)


def legal_keeps(rules: Rules, roll: Roll, score: Scorer | None = None) -> list[Keep]:
    """`keeps`, for a roll that needs no checking; by the usual scorer, or by `score`."""
    counted = counts_as(rules, roll)
    showing: dict[int, list[Any]] = {}
    for value, item in zip(counted, roll, strict=True):
        showing.setdefault(value, []).append(item)
    found = []
    for part, points in (score or scorer(rules)).scores(tuple(sorted(counted))).items():
        left = len(roll) - len(part) or rules.dice
        # Where unlike dice show the same, it matters which of them are kept.
        ways = [set(combinations(showing[value], part.count(value))) for value in set(part)]
        for chosen in product(*ways):
            found.append(Keep(tuple(sorted(sum(chosen, ()))), points, left))
    return sorted(found, key=lambda keep: (-keep.points, -keep.left, keep.faces))


def keeps(rules: Rules, roll: Iterable[Any] | str) -> list[Keep]:
    """Every legal keep from a roll, most points first, then most dice to roll.

    An empty list is a zilch. With a mixed set, say which die shows what: "odd:1 odd:3 5".
    """
    return legal_keeps(rules, as_roll(rules, roll))


def pool_after(rules: Rules, roll: Roll, kept: Roll) -> Pool:
    """The dice to roll next: those not kept, or the whole set again after the last."""
    left = list(roll)
    for item in kept:
        left.remove(item)
    names = sorted(face_and_die(rules, item)[1].name for item in left)
    return tuple(names) or rules.pool(rules.dice)


def throw_chances(rules: Rules, dice: int | Iterable[str]) -> dict[Roll, Fraction]:
    """Every throw of `dice` that can fall, faces in rising order, with its chance."""
    ways: dict[Roll, int] = {(): 1}
    for name, count in Counter(rules.pool(dice)).items():
        of_this_kind = {
            tuple(shown(rules, face, name) for face in throw): times
            for throw, times in throws(count, rules.kinds[name].weights)
            if times
        }
        ways = {
            tuple(sorted(earlier + throw)): ways[earlier] * times
            for earlier in ways
            for throw, times in of_this_kind.items()
        }
    total = sum(ways.values())
    return {throw: Fraction(times, total) for throw, times in ways.items()}


def example_roll(rules: Rules) -> Roll:
    """A common, modest throw of all the dice that offers a real choice, if the rules have one."""
    chances = throw_chances(rules, rules.dice)
    if rules.mixed:  # there may be a hundred times as many throws
        likeliest = sorted(chances, key=lambda throw: -float(chances[throw]))[:2_000]
        chances = {throw: chances[throw] for throw in likeliest}

    def interest(throw: Roll) -> tuple[int, int, Fraction]:
        offered = legal_keeps(rules, throw)
        ways_on = len({keep.left for keep in offered})
        best = max((keep.points for keep in offered), default=0)
        return min(3, ways_on), -best, chances[throw]

    return max(chances, key=interest)
