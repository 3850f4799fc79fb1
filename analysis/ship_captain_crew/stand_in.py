"""One many-sided die in place of the hunt for the sequence."""

from collections.abc import Sequence
from fractions import Fraction

from analysis.core.distribution import total_variation


def die_error(faces: Sequence[int], outcomes: Sequence[Fraction]) -> Fraction:
    """The total variation between the outcomes and a die with so many faces for each."""
    die = {outcome: Fraction(count, sum(faces)) for outcome, count in enumerate(faces)}
    return total_variation(die, dict(enumerate(outcomes)))


def best_die(sides: int, outcomes: Sequence[Fraction]) -> list[int]:
    """The faces to give each outcome: round down, then spare faces go to the largest remainders."""
    faces = [int(chance * sides) for chance in outcomes]
    shortest_first = sorted(range(len(faces)), key=lambda at: faces[at] - outcomes[at] * sides)
    for at in shortest_first[: sides - sum(faces)]:
        faces[at] += 1
    return faces
