"""What a throw lets a player keep, and the exact odds of one throw."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from analysis.core.dice import Throw, one_fewer, throws
from analysis.core.distribution import Exact, normalised
from analysis.core.values import read_list, read_wholes, refuse
from analysis.zilch.rules import NOTHING, Rules


class Keep(NamedTuple):
    """Dice set aside from a throw."""

    faces: Throw
    points: int
    left: int  # dice to roll next: all of them again after the last is kept


@lru_cache(maxsize=16)
def _splits(rules: Rules) -> dict[Throw, int]:
    """Every set of dice that splits wholly into combinations, with its best split's points."""
    combinations = rules.combinations().items()
    by_size: list[dict[Throw, int]] = [{(): 0}, *({} for _ in range(rules.dice))]
    for size, found in enumerate(by_size):
        for held, points in found.items():
            for faces, more in combinations:
                if size + len(faces) <= rules.dice:
                    larger, both = by_size[size + len(faces)], tuple(sorted(held + faces))
                    larger[both] = max(larger.get(both, 0), points + more)
    return {held: points for found in by_size[1:] for held, points in found.items()}


class Scorer:
    """Scores throws under one set of rules, remembering the smaller throws met on the way."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._splits = _splits(rules)
        self._parts: dict[Throw, frozenset[Throw]] = {(): frozenset()}

    def keeps(self, throw: Throw) -> list[Keep]:
        """Every legal keep, most points first, then most dice to roll. None at all is a zilch."""
        dice, thrown = self._rules.dice, len(throw)
        found = [
            Keep(faces, self._splits[faces], thrown - len(faces) or dice)
            for faces in self._scoring_parts(throw)
        ]
        if not found and thrown == dice and self._rules.score.get(NOTHING):
            return [Keep(throw, self._rules.score[NOTHING], dice)]
        return sorted(found, key=lambda keep: (-keep.points, -keep.left, keep.faces))

    def best(self, throw: Throw) -> int:
        return next((keep.points for keep in self.keeps(throw)), 0)

    def _scoring_parts(self, throw: Throw) -> frozenset[Throw]:
        if throw not in self._parts:
            itself = frozenset([throw] if throw in self._splits else [])
            self._parts[throw] = itself.union(*map(self._scoring_parts, one_fewer(throw)))
        return self._parts[throw]


@lru_cache(maxsize=8)
def scorer(rules: Rules) -> Scorer:
    return Scorer(rules)


def read_roll(value: object) -> tuple[int, ...]:
    """Faces however typed: [1, 1, 5], 1,1,5, 1 1 5 or 115. A face is never more than one digit."""
    spelt = [str(item).removesuffix(".0") for item in read_list(value)]
    return read_wholes(
        [face for text in spelt for face in (text if text.isdigit() else [text])], 1, 9
    )


def as_throw(rules: Rules, roll: Iterable[int] | str) -> Throw:
    """A roll in rising order, checked against the rules."""
    allowed = f"1 to {rules.dice} dice, each showing 1 to {rules.sides}"
    typed = roll if isinstance(roll, str) else list(roll)
    try:
        faces = read_roll(typed)
    except ValueError:
        raise refuse("roll", typed, allowed) from None
    if not 1 <= len(faces) <= rules.dice or max(faces) > rules.sides:
        raise refuse("roll", typed, allowed)
    return tuple(sorted(faces))


def keeps(rules: Rules, roll: Iterable[int] | str) -> list[Keep]:
    """Every legal keep from a roll, most points first. An empty list is a zilch."""
    return scorer(rules).keeps(as_throw(rules, roll))


def best_score(rules: Rules, roll: Iterable[int] | str) -> int:
    """The most that a roll can score; 0 for a zilch."""
    return scorer(rules).best(as_throw(rules, roll))


def check_dice(rules: Rules, dice: int) -> None:
    if not 1 <= dice <= rules.dice:
        raise refuse("dice", dice, f"from 1 to {rules.dice} under these rules")


def throw_chances(rules: Rules, dice: int) -> dict[Throw, Fraction]:
    """Every throw of `dice` dice that can fall, faces in rising order, with its chance."""
    check_dice(rules, dice)
    weights = rules.whole_weights
    total = sum(weights) ** dice
    return {throw: Fraction(ways, total) for throw, ways in throws(dice, weights) if ways}


def throw_scores(rules: Rules, dice: int) -> Exact:
    """The exact distribution of the best score in one throw of `dice` dice."""
    best = scorer(rules).best
    return normalised((best(throw), p) for throw, p in throw_chances(rules, dice).items())


def p_score(rules: Rules, dice: int) -> Fraction:
    """The exact chance that a throw of `dice` dice scores. Any number of dice may be asked for."""
    weights = rules.whole_weights
    if dice == rules.dice and rules.score.get(NOTHING):
        return Fraction(1)
    ending_in: dict[int, list[Throw]] = {}
    for faces in rules.combinations():
        ending_in.setdefault(faces[-1], []).append(faces)

    # Count the zilches face by face, abandoning a throw as soon as it holds a combination.
    def zilches(face: int, left: int, held: Throw) -> int:
        if face > len(weights):
            return left == 0
        ways, choices = 0, 1
        for count in range(left + 1):
            dice_so_far = held + (face,) * count
            if count and any(_holds(dice_so_far, faces) for faces in ending_in.get(face, ())):
                break
            ways += choices * zilches(face + 1, left - count, dice_so_far)
            choices = choices * (left - count) * weights[face - 1] // (count + 1)
        return ways

    return 1 - Fraction(zilches(1, dice, ()), sum(weights) ** dice)


def _holds(throw: Throw, faces: Throw) -> bool:
    rest = iter(throw)
    return all(face in rest for face in faces)


def example_roll(rules: Rules) -> Throw:
    """A common, modest throw of all the dice that offers a real choice, if the rules have one."""
    chances, score = throw_chances(rules, rules.dice), scorer(rules)

    def interest(throw: Throw) -> tuple[int, int, Fraction]:
        ways_on = len({keep.left for keep in score.keeps(throw)})
        return min(3, ways_on), -score.best(throw), chances[throw]

    return max(chances, key=interest)


def p_one_or_five(rules: Rules, dice: int) -> Fraction:
    """The article's formula: the chance of at least one 1 or 5, whether or not they score."""
    weights = rules.whole_weights
    hits = sum(weight for face, weight in enumerate(weights, start=1) if face in (1, 5))
    return 1 - (1 - Fraction(hits, sum(weights))) ** dice
