"""House rules as data: what a rules file may say, and what it means."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import AfterValidator, BeforeValidator, model_validator

from analysis.core.dice import Throw
from analysis.core.errors import InputError
from analysis.core.files import bundled, locate, read_toml
from analysis.core.tables import column_key
from analysis.core.values import (
    Checked,
    Flag,
    FrozenMap,
    Text,
    as_number,
    one_of,
    optional_whole,
    refuse,
    whole,
)
from analysis.zilch.combinations import (
    MAX_POINTS,
    NOTHING,
    impossible,
    read_combinations,
    spelt_out,
)
from analysis.zilch.dice import (
    FAIR,
    MAX_DICE,
    WILD,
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

ENDINGS = ("first", "final_round")
MAX_THROWS = 1_000_000  # different throws of a mixed set, or of any part of it

_THE_DICE = ("dice", "weights", "wild", "dice_set", "die")  # the settings that describe them


def read_score(value: object) -> dict[str, int]:
    return read_combinations(value, Rules.model_fields)


def _read_format(value: object) -> int:
    if as_number(value) != 1:
        raise ValueError("1, the only format that this release reads")
    return 1


Points = Annotated[int, whole(0, MAX_POINTS)]


class Rules(Checked):
    """One set of house rules. The fields are the keys of a rules file; see `load_rules`."""

    format: Annotated[int, BeforeValidator(_read_format)] = 1
    name: Text = "House rules"
    source: Text = ""
    dice: Annotated[int, whole(1, MAX_DICE)] = 6
    weights: Annotated[tuple[float, ...], BeforeValidator(read_weights)] = (1.0,) * 6
    target: Annotated[int, whole(1, MAX_POINTS)] = 10_000
    min_bank: Points = 0
    opening: Points = 0
    ending: Annotated[str, one_of(*ENDINGS)] = "first"
    extra_dice: Annotated[str, one_of("none", "double", "add")] = "none"
    forced_hot_dice: Flag = False
    zilch_penalty: Points = 0
    zilch_run: Annotated[int, whole(1, 10)] = 3
    lowest_score: Annotated[int | None, optional_whole(-MAX_POINTS, 0)] = None
    wild: Annotated[tuple[int, ...], BeforeValidator(read_wild)] = ()
    dice_set: Annotated[tuple[str, ...], BeforeValidator(read_dice_set)] = ()
    die: Annotated[dict[str, Kind], BeforeValidator(read_kinds), AfterValidator(FrozenMap)] = (
        FrozenMap()
    )
    score: Annotated[dict[str, int], BeforeValidator(read_score), AfterValidator(FrozenMap)]

    def __hash__(self) -> int:
        return hash((self.dice, self.weights, self.dice_set, self.score))

    def __repr__(self) -> str:
        return f"<Rules: {self.name}, {self.dice} dice, to {self.target:,}>"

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
        counts = Counter(self.all_dice).values()
        throws = math.prod(math.comb(count + self.sides, count) for count in counts)
        if throws > MAX_THROWS:
            raise InputError(
                f"dice_set: these dice make {throws:,} different throws, past the limit of "
                f"{MAX_THROWS:,}. Use fewer dice, or fewer kinds."
            )
        return self

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for key in self.score:
            if reason := impossible(key, self.dice, self.sides):
                raise InputError(f"score: {key} can never be thrown, as it needs {reason}.")
        if (
            self.extra_dice != "none"
            and self.dice > 3
            and not any(re.fullmatch(r"(\d)\1\1", key) for key in self.score)
        ):
            raise InputError("extra_dice builds on three of a kind, and none is listed, like 222.")
        if not any(map(self._might_show, self.combinations())) and not self.score.get(NOTHING):
            raise InputError(
                "score: no throw can score. List a combination that the dice can show."
            )
        return self

    def _might_show(self, faces: Throw) -> bool:
        shown = {die.counts_as(face) for die in self.all_dice for face in die.faces}
        if WILD in shown and len(faces) > 1:
            return not shown.isdisjoint(faces)
        return shown.issuperset(faces)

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

    @cached_property
    def unit(self) -> int:
        """Every score is a multiple of this."""
        return math.gcd(*self.score.values())

    @property
    def floor(self) -> int:
        """The score below which a penalty takes nobody."""
        if not self.zilch_penalty:
            return 0
        return -5 * self.zilch_penalty if self.lowest_score is None else self.lowest_score

    @cached_property
    def throwing(self) -> "Rules":
        """Only the settings that decide a throw, so that what follows from them is cached once."""
        names = [*_THE_DICE, "extra_dice", "score"]
        return Rules(**{name: getattr(self, name) for name in names})

    def combinations(self) -> dict[Throw, int]:
        """Every scoring set of faces, shorthands spelt out. Listed faces outrank a shorthand."""
        return spelt_out(self.score, self.extra_dice, self.dice, self.sides)

    def least_bank(self, score: ArrayLike = 1) -> NDArray[np.int64]:
        """The least turn total that a player on `score` may bank. From 0 down, they must open."""
        return np.maximum(self.min_bank, self.opening * (np.asarray(score) <= 0))

    def may_bank(
        self, left: ArrayLike, total: ArrayLike, score: ArrayLike = 1
    ) -> NDArray[np.bool_]:
        """Whether a player on `score` may bank a turn's `total`, with `left` dice to roll."""
        must_roll = (np.asarray(left) == self.dice) & self.forced_hot_dice
        return ~must_roll & (np.asarray(total) >= self.least_bank(score))

    def steps(self, points: int, name: str) -> int:
        """`points` counted in units; `name` is what to call it if no play can reach it."""
        if points < 0 or points % self.unit:
            raise refuse(
                name, points, f"0 or more and, like every score, a multiple of {self.unit}"
            )
        return int(points) // self.unit

    def steps_to(self, points: int) -> int:
        """The fewest units that make at least `points`."""
        return -(-points // self.unit)

    def changed(self, **settings: Any) -> Self:
        """These rules with other settings. `score` adds combinations, or removes those set to 0.

        Combinations that fewer dice or sides put out of reach are dropped. A `dice_set` replaces
        the dice, whatever they were.
        """
        added = read_score(settings.pop("score", {}))
        the_dice = {name: getattr(self, name) for name in _THE_DICE}
        if settings.get("dice_set"):  # it takes the place of these three
            the_dice |= {"weights": [1] * len(self.weights), "wild": ()}
            del the_dice["dice"]
        the_dice |= {name: settings.pop(name) for name in _THE_DICE if name in settings}
        # Read the new dice by way of the least rules that are valid for any.
        size = Rules(**the_dice, score={NOTHING: 1})
        kept = {
            key: points
            for key, points in self.score.items()
            if not impossible(key, size.dice, size.sides)
        }
        the_dice = {name: getattr(size, name) for name in _THE_DICE}
        return super().changed(**settings, **the_dice, score=kept | added)


def load_rules(name_or_path: str | os.PathLike[str] = "article", **overrides: Any) -> Rules:
    """Read a bundled rule set or a TOML rules file; `overrides` replace single settings."""
    path = locate(name_or_path, "rules", "rules")
    written = read_toml(path)
    try:
        settings = {column_key(key): value for key, value in written.items()}
        if len(settings) < len(written):
            raise InputError("a setting is given twice, in different spellings.")
        settings.setdefault("name", path.stem)
        rules = Rules(**settings)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    changed = rules.changed(**overrides) if overrides else rules
    if changed == rules or "name" in overrides:
        return changed
    return changed.changed(name=f"{rules.name}, with changes")


def bundled_rules() -> list[str]:
    """The names that `load_rules` knows."""
    return list(bundled("rules"))
