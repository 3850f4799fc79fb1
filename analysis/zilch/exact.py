"""The exact odds of one throw.

`dice` is a number of dice. Of a mixed set it means the first so many, or it may list their names.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import prod

from analysis.core.distribution import Exact, Throw, normalised, tally, throws
from analysis.zilch.combinations import NOTHING
from analysis.zilch.rolls import Roll, shown
from analysis.zilch.rules import Rules
from analysis.zilch.scoring import legal_keeps, scorer

Dice = int | Iterable[str]


def throw_chances(rules: Rules, dice: Dice) -> dict[Roll, Fraction]:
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


def throw_scores(rules: Rules, dice: Dice) -> Exact:
    """The exact distribution of the best score in one throw of `dice`."""
    ways: dict[Throw, int] = {(): 1}
    for die in (rules.kinds[name] for name in rules.pool(dice)):
        ways = tally(
            (tuple(sorted((*throw, die.counts_as(face)))), times * weight)
            for throw, times in ways.items()
            for face, weight in enumerate(die.weights, start=1)
        )
    best = scorer(rules).best
    return normalised((best(throw), times) for throw, times in ways.items())


def p_score(rules: Rules, dice: Dice) -> Fraction:
    """The exact chance that a throw of `dice` scores.

    Of identical dice with no wilds, any number may be asked for, even more than the rules have.
    """
    if isinstance(dice, Iterable) or rules.mixed or rules.all_dice[0].wild:
        return 1 - throw_scores(rules, dice).get(0, Fraction(0))
    if dice == rules.dice and rules.score.get(NOTHING):
        return Fraction(1)
    return 1 - Fraction(_zilches(rules, dice), sum(rules.whole_weights) ** dice)


def _zilches(rules: Rules, dice: int) -> int:
    """Count the zilches face by face, abandoning a throw as soon as it holds a combination."""
    weights = rules.whole_weights
    ending_in: dict[int, list[Throw]] = {}
    for faces in rules.combinations():
        ending_in.setdefault(faces[-1], []).append(faces)

    def count_from(face: int, left: int, held: Throw) -> int:
        if face > len(weights):
            return left == 0
        ways, choices = 0, 1
        for count in range(left + 1):
            dice_so_far = held + (face,) * count
            if count and any(_holds(dice_so_far, faces) for faces in ending_in.get(face, ())):
                break
            ways += choices * count_from(face + 1, left - count, dice_so_far)
            choices = choices * (left - count) * weights[face - 1] // (count + 1)
        return ways

    return count_from(1, dice, ())


def _holds(throw: Throw, faces: Throw) -> bool:
    rest = iter(throw)
    return all(face in rest for face in faces)


def p_one_or_five(rules: Rules, dice: int) -> Fraction:
    """The article's formula: the chance of at least one 1 or 5, whether or not they score.

    A wild face is no longer its number.
    """
    names = rules.pool(dice) if rules.mixed else rules.pool(1) * dice
    misses = [
        sum(chance for face, chance in die.chances.items() if die.counts_as(face) not in (1, 5))
        for die in (rules.kinds[name] for name in names)
    ]
    return Fraction(1 - prod(misses))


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
