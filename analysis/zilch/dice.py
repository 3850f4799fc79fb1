"""Kinds of dice: how each is loaded, which of its faces are wild, and what it is called."""

import math
import re
import unicodedata
from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from analysis.core.errors import InputError, quoted, suggest
from analysis.core.tables import column_key
from analysis.core.values import (
    Checked,
    as_number,
    optional,
    read_list,
    read_map,
    read_text,
    read_wholes,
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
        kinds[name] = _read_kind(name, settings)
    return kinds


def _read_kind(name: str, settings: Any) -> Kind:
    if isinstance(settings, Kind):
        return settings
    hint = "Other settings go above every [table]."
    if not isinstance(settings, dict):
        raise InputError(f"die: if {name} is a die, put its weights under [die.{name}]. {hint}")
    try:
        return Kind(**{column_key(key): value for key, value in settings.items()})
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
