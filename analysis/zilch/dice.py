"""The dice of a game: how each kind is loaded and named, and the pools that a set offers."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from analysis.core.errors import InputError, quoted, suggest
from analysis.core.values import (
    Checked,
    FrozenMap,
    Text,
    as_number,
    column_key,
    optional,
    read_list,
    read_map,
    read_text,
    read_wholes,
    refuse,
    whole,
)

MAX_DICE = 10
MAX_SIDES = 9
FAIR = "fair"
WILD = 0  # what a wild face counts as, in place of its number

Pool = tuple[str, ...]
"""Some dice of a set, by name, in alphabetical order."""


class Die(NamedTuple):
    """One die of a set."""

    name: str
    weights: tuple[int, ...]  # of faces 1, 2, …, in the smallest whole numbers
    wild: tuple[int, ...]

    @property
    def chances(self) -> dict[int, Fraction]:
        """The chance of each face."""
        total = sum(self.weights)
        return {face: Fraction(weight, total) for face, weight in enumerate(self.weights, start=1)}

    @property
    def faces(self) -> list[int]:
        """The faces that can come up."""
        return [face for face, weight in enumerate(self.weights, start=1) if weight]

    def counts_as(self, face: int) -> int:
        return WILD if face in self.wild else face


def make_die(name: str, weights: tuple[float, ...], wild: tuple[int, ...], sides: int) -> Die:
    """A die among others of up to `sides` faces. Those that it lacks never come up."""
    if strange := [face for face in wild if face > len(weights)]:
        raise InputError(f"wild: there is no face {strange[0]} on a die of {len(weights)} sides.")
    exact = [Fraction(str(weight)) for weight in weights]
    scale = math.lcm(*(weight.denominator for weight in exact))
    scaled = [int(weight * scale) for weight in exact]
    smallest = [weight // math.gcd(*scaled) for weight in scaled]
    return Die(name, (*smallest, *[0] * (sides - len(weights))), wild)


def read_weights(value: object) -> tuple[float, ...]:
    numbers = [as_number(item) for item in read_list(value)]
    weights = [number for number in numbers if number is not None and 0 <= number <= 10**6]
    if len(weights) < len(numbers) or not 2 <= len(weights) <= MAX_SIDES or not any(weights):
        raise ValueError(f"2 to {MAX_SIDES} numbers from 0 to 1,000,000, one a face, not all 0")
    return tuple(map(float, weights))


def read_wild(value: object) -> tuple[int, ...]:
    return tuple(sorted(set(read_wholes(value, 1, MAX_SIDES))))


class Kind(Checked):
    """A [die.NAME] table of a rules file. Without weights it is fair."""

    weights: Annotated[tuple[float, ...] | None, optional(read_weights)] = None
    wild: Annotated[tuple[int, ...], BeforeValidator(read_wild)] = ()
    label: Text = ""  # its name as the file spells it


def die_key(name: object) -> str:
    """A name without regard to case, spacing or apostrophes: "Devil's head" is devils_head."""
    plain = re.sub("['’‘`´]", "", str(name))
    return column_key(unicodedata.normalize("NFKC", plain))


def find_die(name: str, known: Collection[str], setting: str) -> str:
    """The known die that `name` spells. The word "die" may follow it, as it does in the game."""
    for key in die_key(name), die_key(name).removesuffix("_die"):
        if key in known:
            return key
    raise InputError(f"{setting}: there is no die {quoted(name)}. {suggest(die_key(name), known)}")


def read_kinds(value: object) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for written, settings in read_map(value, "[die.weighted], with its weights below").items():
        name = die_key(written)
        if not re.fullmatch(r"[^\W\d_]\w{0,39}", name):
            raise InputError(
                f"die: {quoted(written)} must be a short name, starting with a letter."
            )
        if name in (FAIR, *kinds):
            raise InputError(f"die: {quoted(written)} is already defined. Choose another name.")
        kinds[name] = _read_kind(name, str(written), settings)
    return kinds


def _read_kind(name: str, label: str, settings: Any) -> Kind:
    if isinstance(settings, Kind):
        return settings
    hint = "Other settings go above every [table]."
    if not isinstance(settings, dict):
        raise InputError(f"die: if {name} is a die, put its weights under [die.{name}]. {hint}")
    given: dict[str, Any] = {column_key(key): each for key, each in settings.items()}
    given.setdefault("label", label)
    try:
        return Kind(**given)
    except InputError as error:
        raise InputError(f"[die.{name}]: {error} {hint}") from None


def read_names(value: object) -> tuple[str, ...]:
    """Names of dice: a list, or text that is parted by commas or else by spaces."""
    if isinstance(value, str) and re.search("[,;]", value):
        value = [name.strip() for name in re.split("[,;]", value.strip(" []()"))]
    try:
        names = [read_text(name).strip('"') for name in read_list(value)]
    except ValueError:
        raise ValueError("a list of names, one for each die, like [odd, odd, fair]") from None
    return tuple(die_key(name) for name in names if name)


def read_dice_set(value: object) -> tuple[str, ...]:
    if len(names := read_names(value)) > MAX_DICE:
        raise ValueError(f"a list of at most {MAX_DICE} names, parted by commas")
    return names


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

    def any_pool(self, dice: int) -> Pool:
        """As `pool`, but of identical dice there may be more than the set has."""
        return self.pool(dice) if self.mixed else self.pool(1) * dice

    @property
    def sides(self) -> int:
        return len(self.all_dice[0].weights)
