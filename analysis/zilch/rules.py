"""House rules as data: what a rules file may say, and what it means."""

import math
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import combinations, permutations
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from analysis.core.dice import Throw
from analysis.core.errors import InputError, quoted, suggest
from analysis.core.files import bundled, locate, read_document
from analysis.core.tables import column_key
from analysis.core.values import (
    Checked,
    Flag,
    FrozenMap,
    Text,
    as_number,
    one_of,
    read_list,
    read_map,
    read_whole,
    refuse,
    whole,
)

MAX_DICE = 10
MAX_SIDES = 9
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
ENDINGS = ("first", "final_round")


def read_weights(value: object) -> tuple[float, ...]:
    numbers = [as_number(item) for item in read_list(value)]
    weights = [number for number in numbers if number is not None and 0 <= number <= 10**6]
    if len(weights) < len(numbers) or not 2 <= len(weights) <= MAX_SIDES or not any(weights):
        raise ValueError(f"2 to {MAX_SIDES} numbers from 0 to 1,000,000, one a face, not all 0")
    return tuple(map(float, weights))


def read_score(value: object) -> dict[str, int]:
    score: dict[str, int] = {}
    for written, points in read_map(value, "{1: 100, 222: 200, three_pairs: 750}").items():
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
        try:
            score[key] = read_whole(points, 0, MAX_POINTS)
        except ValueError as allowed:
            raise refuse(f"score: {written}", points, str(allowed)) from None
    return score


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
    score: Annotated[dict[str, int], BeforeValidator(read_score), AfterValidator(FrozenMap)]

    def __hash__(self) -> int:
        return hash((self.dice, self.weights, frozenset(self.score.items())))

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
        throwable = (all(self.weights[face - 1] for face in dice) for dice in self.combinations())
        if not any(throwable) and not self.score.get(NOTHING):
            raise InputError(
                "score: no throw can score. List a combination that the dice can show."
            )
        return self

    @property
    def sides(self) -> int:
        return len(self.weights)

    @cached_property
    def unit(self) -> int:
        """Every score is a multiple of this."""
        return math.gcd(*self.score.values())

    @cached_property
    def whole_weights(self) -> list[int]:
        """The weights as the smallest whole numbers in the same proportion."""
        exact = [Fraction(str(weight)) for weight in self.weights]
        scale = math.lcm(*(weight.denominator for weight in exact))
        scaled = [int(weight * scale) for weight in exact]
        return [weight // math.gcd(*scaled) for weight in scaled]

    def combinations(self) -> dict[Throw, int]:
        """Every scoring set of faces, shorthands spelt out. Listed faces outrank a shorthand."""
        listed = {tuple(map(int, key)): pts for key, pts in self.score.items() if key.isdigit()}
        found = dict(self._extra_dice(listed))
        for name in self.score.keys() & PATTERNS.keys():
            found |= dict.fromkeys(_matching(PATTERNS[name], self.sides), self.score[name])
        return {faces: points for faces, points in sorted((found | listed).items()) if points}

    def _extra_dice(self, listed: Mapping[Throw, int]) -> Iterator[tuple[Throw, int]]:
        for face in range(1, self.sides + 1) if self.extra_dice != "none" else ():
            for extra in range(1, self.dice - 2):
                times = 2**extra if self.extra_dice == "double" else 1 + extra
                yield (face,) * (3 + extra), listed.get((face,) * 3, 0) * times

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

        Combinations that fewer dice or sides put out of reach are dropped.
        """
        added = read_score(settings.pop("score", {}))
        # Read the new size by way of the least rules that are valid at any size.
        sized = {name: settings.get(name, getattr(self, name)) for name in ("dice", "weights")}
        size = Rules(**sized, score={NOTHING: 1})
        kept = {k: v for k, v in self.score.items() if not _impossible(k, size.dice, size.sides)}
        return super().changed(**settings, score=kept | added)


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


def load_rules(name_or_path: str | os.PathLike[str] = "article", **overrides: Any) -> Rules:
    """Read a bundled rule set or a TOML rules file; `overrides` replace single settings."""
    path = locate(name_or_path, "rules", "rules")
    text = read_document(path)
    try:
        written = tomllib.loads(text, parse_float=str)  # so that 10.000 is not taken for 10
        settings = {column_key(key): value for key, value in written.items()}
        if len(settings) < len(written):
            raise InputError("a setting is given twice, in different spellings.")
        settings.setdefault("name", path.stem)
        rules = Rules(**settings)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        shown = f": {quoted(text.split(chr(10))[int(line[1]) - 1].strip())}" if line else ""
        raise InputError(f"{path.name} is not valid TOML. {error}{shown}.") from None
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    changed = rules.changed(**overrides) if overrides else rules
    if changed == rules or "name" in overrides:
        return changed
    return changed.changed(name=f"{rules.name}, with changes")


def bundled_rules() -> list[str]:
    """The names that `load_rules` knows."""
    return list(bundled("rules"))
