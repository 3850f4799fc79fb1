"""A roll as it lies on the table, and as a person types it.

With identical dice a roll is plain faces: 1 1 5. With a mixed set each face says which die shows
it: weighted:1 odd:35 2 6, where a bare face is on a fair die. A wild is its face, or w.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from analysis.core.chance import Throw
from analysis.core.errors import InputError
from analysis.core.values import read_list, refuse
from analysis.zilch.dice import FAIR, Die, die_key, find_die
from analysis.zilch.rules import Rules

_FORM = "a list of faces from 1 to 9, like 1 1 5; with a mixed set, like odd:1 odd:3 5"
_NAMED = re.compile(r"(?<!\w)(?![wW]+\b)([^\W\d_][\w '’-]*?)['\"]? *[:=] *([\dwW*]+)")


class Shown(NamedTuple):
    """A face on one die of a mixed set."""

    face: int
    die: str

    def __repr__(self) -> str:
        return str(self.face) if self.die == FAIR else f"{self.die}:{self.face}"


Roll = tuple[Any, ...]
"""Faces in rising order: each an int or, with a mixed set, a Shown."""


def shown(rules: Rules, face: int, die: str) -> int | Shown:
    return Shown(face, die) if rules.mixed else face


def face_and_die(rules: Rules, item: int | Shown) -> tuple[int, Die]:
    if isinstance(item, Shown):
        return item.face, rules.kinds[item.die]
    return item, rules.all_dice[0]


def counts_as(rules: Rules, roll: Roll) -> list[int]:
    """What each die of a roll counts as: its face, or WILD."""
    return [die.counts_as(face) for face, die in (face_and_die(rules, item) for item in roll)]


def read_roll(value: object) -> tuple[int | str, ...]:
    """One item for each die, however typed: a face, "w", or either of them after "name:"."""
    if isinstance(value, str):
        value = _NAMED.sub(lambda named: f" {die_key(named[1])}:{named[2]} ", value)
    items: list[int | str] = []
    for item in read_list(value):
        name, _, faces = str(item).removesuffix(".0").strip("'\"").rpartition(":")
        faces = faces.strip().lower().replace("*", "w")
        if not re.fullmatch("[1-9w]+", faces):
            raise ValueError(_FORM)
        if name:
            items += [f"{die_key(name)}:{face}" for face in faces]
        else:
            items += [face if face == "w" else int(face) for face in faces]
    return tuple(items)


def as_roll(rules: Rules, roll: Iterable[Any] | str) -> Roll:
    """A roll in rising order, checked against the rules."""
    typed = roll if isinstance(roll, str) else list(roll)
    allowed = f"1 to {rules.dice} dice, each showing 1 to {rules.sides}"
    try:
        items = read_roll(typed)
    except ValueError:
        raise refuse("roll", typed, allowed) from None
    dice = [_one_die(rules, item) for item in items]
    if not 1 <= len(dice) <= rules.dice or max(dice).face > rules.sides:
        raise refuse("roll", typed, allowed)
    if rules.mixed:
        _check_against_the_set(rules, dice)
    return tuple(shown(rules, *die) for die in sorted(dice))


def as_throw(rules: Rules, roll: Iterable[Any] | str) -> Throw:
    """What the dice of a roll count as, in rising order."""
    return tuple(sorted(counts_as(rules, as_roll(rules, roll))))


def _one_die(rules: Rules, item: int | str) -> Shown:
    name, _, face = str(item).rpartition(":")
    with_wilds = [die.name for die in rules.kinds.values() if die.wild]
    if name:
        name = find_die(name, rules.kinds, "roll")
    elif face == "w" and len(with_wilds) == 1:
        name = with_wilds[0]
    else:
        name = FAIR if rules.mixed else rules.all_dice[0].name
    if face != "w":
        return Shown(int(face), name)
    if name not in with_wilds:
        fix = f"Write it like {with_wilds[0]}:w." if with_wilds else "These dice have none."
        raise InputError(f"roll: {item} is not a wild face of one kind of die. {fix}")
    return Shown(rules.kinds[name].wild[0], name)


def _check_against_the_set(rules: Rules, dice: list[Shown]) -> None:
    owned = Counter(die.name for die in rules.all_dice)
    for name, count in Counter(die.die for die in dice).items():
        if count > owned[name]:
            example = " ".join(str(Shown(die.faces[-1], die.name)) for die in rules.all_dice)
            raise InputError(
                f"roll: {count} of its dice are {name}, and dice_set has {owned[name]}. Say which "
                f"die shows what, as in {example}; a bare face is on a fair die."
            )
    for face, name in dice:
        if face not in rules.kinds[name].faces:
            raise InputError(f"roll: the die {name} never shows a {face}.")
