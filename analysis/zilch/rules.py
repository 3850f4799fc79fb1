"""House rules as data: what a rules file may say, and what it means."""

import math
import os
import re
from collections.abc import Mapping
from functools import cached_property
from itertools import combinations, permutations
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import AfterValidator, BeforeValidator, model_validator

from analysis.core import values
from analysis.core.chance import Throw
from analysis.core.errors import InputError, OtherNames, quoted, suggest
from analysis.core.files import bundled, locate, read_toml
from analysis.core.values import (
    Flag,
    FrozenMap,
    Text,
    column_key,
    one_of,
    read_setting,
    refuse,
    whole,
)
from analysis.zilch.dice import WILD, DiceSet

ENDINGS = ("first", "final_round", "equal_turns")
MAX_POINTS = 1_000_000_000

# A named combination is so many dice of one face, so many of another, and so on.
PATTERNS = {
    "three_pairs": (2, 2, 2),
    "four_and_pair": (4, 2),
    "two_triples": (3, 3),
    "full_house": (3, 2),
    "four_of_a_kind": (4,),
    "five_of_a_kind": (5,),
    "six_of_a_kind": (6,),
}
NOTHING = "nothing"


def read_score(value: object) -> dict[str, int]:
    """A [score] table, with its keys respelt."""
    score: dict[str, int] = {}
    for written, points in values.read_map(value, "{1: 100, 222: 200, three_pairs: 750}").items():
        faces = re.sub(r"[\s,_-]", "", written)
        key = "".join(sorted(faces)) if re.fullmatch("[0-9]+", faces) else column_key(written)
        if re.fullmatch(r"\d *- *\d", written) and int(key[1]) - int(key[0]) > 1:
            run = "".join(map(str, range(int(key[0]), int(key[1]) + 1)))
            raise InputError(f"score: write {written} as {run} for a run, or {key} for two dice.")
        if points == "":
            raise InputError(f"score: {written} has no points. Write 2500, say, with no comma.")
        if key in Rules.model_fields:
            raise InputError(f"{key} is a setting, not a combination: move it above [score].")
        if not re.fullmatch("[0-9]+", key) and key not in [*PATTERNS, NOTHING]:
            raise InputError(
                f"score: {quoted(written)} is not a named combination. "
                f"{suggest(key, [*PATTERNS, NOTHING])} "
                "Write each triple or straight as its faces, like 222 or 123456."
            )
        if key in score:
            raise InputError(f"score: the combination {key} is listed twice.")
        score[key] = read_setting(f"score: {written}", points, values.read_whole, 0, MAX_POINTS)
    return score


def _spelt_out(
    score: Mapping[str, int], extra_dice: str, dice: int, sides: int
) -> dict[Throw, int]:
    """Every scoring set of faces. Listed faces outrank a name, and a name outranks extra dice."""
    listed = {tuple(map(int, key)): points for key, points in score.items() if key.isdigit()}
    found = {}
    if extra_dice != "none":
        for face in range(1, sides + 1):
            triple = listed.get((face,) * 3, 0)
            for extra in range(1, dice - 2):
                times = 2**extra if extra_dice == "double" else 1 + extra
                found[(face,) * (3 + extra)] = triple * times
    for name in score.keys() & PATTERNS.keys():
        found |= dict.fromkeys(_matching(PATTERNS[name], sides), score[name])
    return {faces: points for faces, points in sorted((found | listed).items()) if points}


def _matching(pattern: tuple[int, ...], sides: int) -> set[Throw]:
    return {
        tuple(face for face, count in zip(faces, counts, strict=True) for _ in range(count))
        for faces in combinations(range(1, sides + 1), len(pattern))
        for counts in permutations(pattern)
    }


def _impossible(key: str, dice: int, sides: int) -> str:
    """What the combination `key` needs and these dice lack; empty if it can be thrown."""
    if key == NOTHING:
        return ""
    needed = sum(PATTERNS[key]) if key in PATTERNS else len(key)
    if needed > dice:
        return f"{needed} dice and there are {dice}"
    if key in PATTERNS:
        return f"more than {sides} different faces" if len(PATTERNS[key]) > sides else ""
    strange = [face for face in key if not 1 <= int(face) <= sides]
    return f"a {strange[0]} and the faces are 1 to {sides}" if strange else ""


def best_splits(prices: Mapping[Throw, int], dice: int) -> dict[Throw, int]:
    """Every set of up to `dice` that splits wholly into combinations, with its best points."""
    by_size: list[dict[Throw, int]] = [{(): 0}, *({} for _ in range(dice))]
    for size, found in enumerate(by_size):
        fitting = [(faces, more) for faces, more in prices.items() if size + len(faces) <= dice]
        for held, points in found.items():
            for faces, more in fitting:
                both = tuple(sorted(held + faces))
                larger = by_size[len(both)]
                larger[both] = max(larger.get(both, 0), points + more)
    return {held: points for found in by_size[1:] for held, points in found.items()}


def _read_format(value: object) -> int:
    if values.as_number(value) != 1:
        raise ValueError("1, the only format that this release reads")
    return 1


Points = Annotated[int, whole(0, MAX_POINTS)]


class Rules(DiceSet):
    """One set of house rules. The fields are the keys of a rules file; see `load_rules`."""

    other_names: ClassVar[OtherNames] = {
        ("take_over", ""): ["piggyback", "piggybacking", "high_stakes", "amish_dice"],
        ("add_to_triples", ' extra_dice = "add" is for one throw only.'): ["add_on", "build_on"],
        ("ending", ' It may be "final_round" or "equal_turns".'): ["final_round", "equal_turns"],
    }

    format: Annotated[int, BeforeValidator(_read_format)] = 1
    name: Text = "House rules"
    source: Text = ""
    target: Annotated[int, whole(1, MAX_POINTS)] = 10_000
    min_bank: Points = 0
    opening: Points = 0
    ending: Annotated[str, one_of(*ENDINGS)] = "first"
    extra_dice: Annotated[str, one_of("none", "double", "add")] = "none"
    forced_hot_dice: Flag = False
    add_to_triples: Flag = False
    take_over: Flag = False
    zilch_penalty: Points = 0
    zilch_run: Annotated[int, whole(1, 10)] = 3
    lowest_score: Annotated[int | None, values.optional_whole(-MAX_POINTS, 0)] = None
    score: Annotated[dict[str, int], BeforeValidator(read_score), AfterValidator(FrozenMap)]

    def __hash__(self) -> int:
        return hash((self.dice, self.weights, self.dice_set, self.score))

    def __repr__(self) -> str:
        return f"<Rules: {self.name}, {self.dice} dice, to {self.target:,}>"

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for key in self.score:
            if reason := _impossible(key, self.dice, self.sides):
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

    def check_in_effect(self, *names: str) -> None:
        """Refuse any of these settings that is switched on, and that the rest leave no effect."""
        prices = self.combinations()
        larger_sets = [faces for faces in prices if len(faces) > 3 and len(set(faces)) == 1]
        if "add_to_triples" in names and self.add_to_triples and not larger_sets:
            fix = 'Set extra_dice to "add" or "double", or give four_of_a_kind a score'
            raise InputError(
                "add_to_triples can have no effect, since a fourth die of a kind has no price. "
                f"{fix if self.dice > 3 else 'Use four or more dice'}; or set it to false."
            )
        unchanged = prices == _spelt_out(self.score, "none", self.dice, self.sides)
        if "extra_dice" in names and self.extra_dice != "none" and unchanged:
            raise InputError(
                "extra_dice can have no effect, since score already prices every larger set that "
                "these dice can throw. Remove those prices with 0, or add dice."
            )
        for name in "zilch_run", "lowest_score":
            is_set = getattr(self, name) != Rules.model_fields[name].default
            if name in names and is_set and not self.zilch_penalty:
                raise InputError(f"{name} can have no effect without a zilch_penalty. Set one.")
        for key in self.score.keys() & names:
            priced = _spelt_out({key: self.score[key]}, "none", self.dice, self.sides)
            splits = best_splits(prices, max(map(len, priced), default=0))
            least = min((splits[faces] for faces in priced if faces in splits), default=0)
            if least > self.score[key]:
                raise InputError(
                    f"score: {key} at {self.score[key]:,} can have no effect, since its dice "
                    f"already score {least:,} or more. Raise it, or lower the other prices."
                )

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
        names = [*DiceSet.model_fields, "extra_dice", "add_to_triples", "score"]
        return Rules(**{name: getattr(self, name) for name in names})

    def combinations(self) -> dict[Throw, int]:
        """Every scoring set of faces, shorthands spelt out. Listed faces outrank a shorthand."""
        return _spelt_out(self.score, self.extra_dice, self.dice, self.sides)

    def least_bank(self, score: ArrayLike = 1) -> NDArray[np.int64]:
        """The least turn total that a player on `score` may bank. From 0 down, they must open."""
        return np.maximum(self.min_bank, self.opening * (np.asarray(score) <= 0))

    def has_opened(self, score: ArrayLike) -> NDArray[np.bool_]:
        """Whether a player on `score` has no opening left to meet, and so may take over dice."""
        return (np.asarray(score) > 0) | (self.opening == 0)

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
        of_dice = {name: settings.pop(name) for name in DiceSet.model_fields if name in settings}
        present = self.fields_of(DiceSet)
        if of_dice.get("dice_set"):
            present = {"die": self.die, "weights": [1] * len(self.weights)}
        dice = DiceSet(**(present | of_dice))
        kept = {
            key: points
            for key, points in self.score.items()
            if not _impossible(key, dice.dice, dice.sides)
        }
        return super().changed(**settings, **dice.fields_of(DiceSet), score=kept | added)


def load_rules(name_or_path: str | os.PathLike[str] = "article", **overrides: Any) -> Rules:
    """Read a bundled rule set or a TOML rules file; `overrides` replace single settings.

    An override that can have no effect is refused. A file always opens.
    """
    path = locate(name_or_path, "rules", "rules")
    written = read_toml(path)
    try:
        settings = values.respelt(written)
        settings.setdefault("name", path.stem)
        rules = Rules(**settings)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    changed = rules.changed(**overrides) if overrides else rules
    changed.check_in_effect(*overrides, *read_score(overrides.get("score", {})))
    if changed == rules or "name" in overrides:
        return changed
    return changed.changed(name=f"{rules.name}, with changes")


def bundled_rules() -> list[str]:
    """The names that `load_rules` knows."""
    return list(bundled("rules"))
