"""The dice that a game is played with, and the pools that can be taken from them."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from analysis.core.errors import InputError
from analysis.core.values import (
    Checked,
    FrozenMap,
    refuse,
    whole,
)
from analysis.zilch.dice import (
    FAIR,
    MAX_DICE,
    Die,
    Kind,
    Pool,
    find_die,
    make_die,
    read_dice_set,
    read_kinds,
    read_weights,
    read_wild,
)

MAX_THROWS = 1_000_000  # different throws of a mixed set, or of any part of it


class DiceSet(Checked):
    """The settings that describe the dice: so many alike, or a `dice_set` that names each."""

    dice: Annotated[int, whole(1, MAX_DICE)] = 6
    weights: Annotated[tuple[float, ...], BeforeValidator(read_weights)] = (1.0,) * 6
    wild: Annotated[tuple[int, ...], BeforeValidator(read_wild)] = ()
    dice_set: Annotated[tuple[str, ...], BeforeValidator(read_dice_set)] = ()
    die: Annotated[dict[str, Kind], BeforeValidator(read_kinds), AfterValidator(FrozenMap)] = (
        FrozenMap()
    )

    @model_validator(mode="before")
    @classmethod
    def _a_set_counts_its_dice(cls, settings: dict[str, Any]) -> dict[str, Any]:
        try:
            names = read_dice_set(settings.get("dice_set"))
            known = [FAIR, *read_kinds(settings.get("die"))] if names else []
        except ValueError:
            return settings  # the field's own check gives the message
        if not names:
            return settings
        found = [find_die(name, known, "dice_set") for name in names]
        return {"dice": len(names)} | settings | {"dice_set": found}

    @model_validator(mode="after")
    def _describes_its_dice_once(self) -> Self:
        if self.dice_set and self.dice != len(self.dice_set):
            raise InputError(
                f"dice = {self.dice}, but dice_set names {len(self.dice_set)}. "
                "Leave dice out, and name each die in dice_set."
            )
        if self.dice_set and (self.wild or len(set(self.weights)) > 1):
            setting = "wild" if self.wild else "weights"
            raise InputError(
                f"{setting} is for identical dice, and cannot go with a dice_set. "
                f"Give each kind of die its {setting} under [die.NAME]."
            )
        if self.throws > MAX_THROWS:
            raise InputError(
                f"dice_set: these dice make {self.throws:,} different throws, past the limit of "
                f"{MAX_THROWS:,}. Use fewer dice, or fewer kinds."
            )
        return self

    def other_dice(self, **settings: Any) -> "DiceSet":
        """These dice with other settings. A `dice_set` replaces `dice`, `weights` and `wild`."""
        present = {name: getattr(self, name) for name in DiceSet.model_fields}
        if settings.get("dice_set"):
            present = {"die": self.die, "weights": [1] * len(self.weights)}
        return DiceSet(**(present | settings))

    @cached_property
    def all_dice(self) -> tuple[Die, ...]:
        """Each die in play, in the order of `dice_set`."""
        if not self.dice_set:
            return (make_die(FAIR, self.weights, self.wild, len(self.weights)),) * self.dice
        kinds = {name: self.die.get(name, Kind()) for name in self.dice_set}
        weights = {name: kind.weights or self.weights for name, kind in kinds.items()}
        sides = max(map(len, weights.values()))
        return tuple(
            make_die(name, weights[name], kinds[name].wild, sides) for name in self.dice_set
        )

    @cached_property
    def kinds(self) -> dict[str, Die]:
        """The different dice in play, by name, in alphabetical order."""
        return {die.name: die for die in sorted(self.all_dice)}

    @property
    def mixed(self) -> bool:
        """Whether the dice are of more than one kind."""
        return len(self.kinds) > 1

    @property
    def throws(self) -> int:
        """How many different throws there are of the set, and of every part of it."""
        counts = Counter(self.all_dice).values()
        return math.prod(math.comb(count + self.sides, count) for count in counts)

    @cached_property
    def pools(self) -> dict[Pool, int]:
        """Every choice of dice from the set, numbered from none to all of them, by size.

        With identical dice, pool n is n dice.
        """
        names = sorted(die.name for die in self.all_dice)
        found = [pool for size in range(self.dice + 1) for pool in combinations(names, size)]
        return {pool: number for number, pool in enumerate(dict.fromkeys(found))}

    def pool(self, dice: int | Iterable[str]) -> Pool:
        """Some of the dice: those named, or for a number, the first so many of `dice_set`."""
        if not isinstance(dice, Iterable):
            if not 1 <= dice <= self.dice:
                raise refuse("dice", dice, f"from 1 to {self.dice} under these rules")
            return tuple(sorted(die.name for die in self.all_dice[:dice]))
        pool = tuple(sorted(find_die(name, self.kinds, "dice") for name in read_dice_set(dice)))
        if not self.pools.get(pool):
            raise refuse("dice", list(pool), f"some of {', '.join(self.pool(self.dice))}")
        return pool

    @property
    def sides(self) -> int:
        return len(self.all_dice[0].weights)

    @property
    def whole_weights(self) -> list[int]:
        """The weights of identical dice, as the smallest whole numbers in the same proportion."""
        if self.mixed:
            raise InputError("dice_set: a mixed set has no one list of weights. See `all_dice`.")
        return list(self.all_dice[0].weights)
