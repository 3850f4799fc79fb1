"""The [score] table of a rules file: reading it, and spelling out its shorthands."""

import re
from collections.abc import Container, Mapping
from itertools import combinations, permutations

from analysis.core.distribution import Throw
from analysis.core.errors import InputError, quoted, suggest
from analysis.core.values import column_key, read_map, read_setting, read_whole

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


def read_combinations(value: object, settings: Container[str]) -> dict[str, int]:
    """A [score] table, with its keys respelt. `settings` are names that do not belong in it."""
    score: dict[str, int] = {}
    for written, points in read_map(value, "{1: 100, 222: 200, three_pairs: 750}").items():
        faces = re.sub(r"[\s,_-]", "", written)
        key = "".join(sorted(faces)) if re.fullmatch("[0-9]+", faces) else column_key(written)
        if re.fullmatch(r"\d *- *\d", written) and int(key[1]) - int(key[0]) > 1:
            run = "".join(map(str, range(int(key[0]), int(key[1]) + 1)))
            raise InputError(f"score: write {written} as {run} for a run, or {key} for two dice.")
        if points == "":
            raise InputError(f"score: {written} has no points. Write 2500, say, with no comma.")
        if key in settings:
            raise InputError(f"{key} is a setting, not a combination: move it above [score].")
        if not re.fullmatch("[0-9]+", key) and key not in [*PATTERNS, NOTHING]:
            raise InputError(
                f"score: {quoted(written)} is not a named combination. "
                f"{suggest(key, [*PATTERNS, NOTHING])} "
                "Write each triple or straight as its faces, like 222 or 123456."
            )
        if key in score:
            raise InputError(f"score: the combination {key} is listed twice.")
        score[key] = read_setting(f"score: {written}", points, read_whole, 0, MAX_POINTS)
    return score


def spelt_out(score: Mapping[str, int], extra_dice: str, dice: int, sides: int) -> dict[Throw, int]:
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


def impossible(key: str, dice: int, sides: int) -> str:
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
