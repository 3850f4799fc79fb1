"""The game: collect the parts of a sequence in order; the dice left over are the cargo."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.values import Checked, read_wholes, refuse, whole

MAX_DICE = 12
MAX_SIDES = 100
MAX_ROLLS = 20
MAX_DIFFERENT_FACES = 8  # in the sequence

Faces = Annotated[tuple[int, ...], BeforeValidator(lambda value: read_wholes(value, 1, MAX_SIDES))]


class Game(Checked):
    """Ship, Captain & Crew with any dice. The defaults are the usual game."""

    dice: Annotated[int, whole(1, MAX_DICE)] = 5
    sides: Annotated[int, whole(2, MAX_SIDES)] = 6
    sequence: Faces = (6, 5, 4)
    rolls: Annotated[int, whole(1, MAX_ROLLS)] = 3

    @model_validator(mode="after")
    def _can_be_completed(self) -> Self:
        faces = list(self.sequence)
        if not 1 <= len(faces) <= self.dice:
            raise refuse("sequence", faces, f"1 to {self.dice} faces long, as dice = {self.dice}")
        if max(faces) > self.sides:
            raise refuse("sequence", faces, f"made of faces from 1 to sides = {self.sides}")
        if len(set(faces)) > MAX_DIFFERENT_FACES:
            raise refuse(
                "sequence", faces, f"made of at most {MAX_DIFFERENT_FACES} different faces"
            )
        return self

    @property
    def parts(self) -> int:
        return len(self.sequence)

    @property
    def cargo_dice(self) -> int:
        return self.dice - self.parts

    @property
    def milestones(self) -> dict[str, int]:
        """The article's names for having a crew, each with the roll by which it must come."""
        named = {"Royal": 1, "Gallant": 2, "Course": self.rolls}
        return {name: roll for name, roll in named.items() if roll <= self.rolls}

    def advance(self, held: int, throw: Iterable[int]) -> int:
        """How many parts are held after `throw`, when `held` were held before it."""
        showing = Counter(throw)
        while held < self.parts and showing[self.sequence[held]]:
            showing[self.sequence[held]] -= 1
            held += 1
        return held
