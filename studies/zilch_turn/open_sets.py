"""The pools of a turn, with the sets that `add_to_triples` leaves open.

A pool with an open face is one more pool, and so the solvers need know nothing of the rule.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from analysis.core.chance import Integers, Throw
from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.zilch.dice import WILD, Pool
from analysis.zilch.rolls import Roll, as_roll, counts_as, read_roll
from analysis.zilch.rules import Rules
from studies.shared.keeps import Scorer, pool_after, scorer

Kept = Iterable[Any] | str
"""Dice set aside together since the dice were last hot, written as a roll is: "444"."""


@lru_cache(maxsize=512)
def _joined(usual: Scorer, opened: Throw) -> Scorer:
    """A scorer by which the dice of an open face score only what they add to its set."""
    splits, room = usual.splits, usual.rules.dice - len(opened)
    found = {(): 0} | {held: splits[held] for held in splits if set(held).isdisjoint(opened)}
    for face in set(opened):
        before, others = (face,) * opened.count(face), list(found.items())
        for more in range(1, room + 1):
            joining = (face,) * more
            if (gain := splits.get(before + joining, 0) - splits.get(before, 0)) > 0:
                found |= {tuple(sorted(held + joining)): points + gain for held, points in others}
    return Scorer(usual.rules, {held: found[held] for held in found if 0 < len(held) <= room})


def opened_after(rules: Rules, opened: Throw, kept: Sequence[int]) -> Throw:
    """The open sets after a keep that leaves dice. A wild neither opens a set nor joins one."""
    if not rules.add_to_triples:
        return ()
    joining = [face for face in kept if face in opened or (face != WILD and kept.count(face) > 2)]
    return tuple(sorted([*opened, *joining]))


def scorer_after(rules: Rules, opened: Throw) -> Scorer:
    """The scorer of a throw beside `opened`: the dice of the sets that may still grow."""
    return _joined(scorer(rules), opened) if opened else scorer(rules)


def open_sets(rules: Rules) -> list[Throw]:
    """Every way for sets to be open with a die still to roll; first, none."""
    sizes = range(3, rules.dice) if rules.add_to_triples else ()
    faces = range(1, rules.sides + 1)
    kept = [dice for size in sizes for dice in combinations_with_replacement(faces, size)]
    return [(), *(dice for dice in kept if opened_after(rules, (), dice) == dice)]


def pool_numbers(rules: Rules) -> dict[tuple[Pool, Throw], int]:
    """Numbered as in `Rules.pools`, but with those that have open sets before the whole set."""
    return _numbers(rules.throwing)


@lru_cache(maxsize=16)
def _numbers(rules: Rules) -> dict[tuple[Pool, Throw], int]:
    *found, whole_set = [(pool, Throw()) for pool in rules.pools]
    for opened in open_sets(rules)[1:]:
        found += [
            (pool, opened) for pool in rules.pools if 0 < len(pool) <= rules.dice - len(opened)
        ]
    return {pool: number for number, pool in enumerate([*found, whole_set])}


@lru_cache(maxsize=4)
def closed_pools(rules: Rules) -> Integers:
    """[pool]: the same dice with no set open, as the next player would get them."""
    numbers = pool_numbers(rules)
    return np.array([numbers[dice, ()] for dice, _ in numbers])


def pool_number(rules: Rules, dice: int | Iterable[str], kept: Kept = ()) -> int:
    """The number of the pool for some dice to roll, as `Rules.pool` takes them."""
    pool = rules.pool(dice)
    return pool_numbers(rules)[pool, read_open_sets(rules, kept, len(pool))]


def number_after(rules: Rules, roll: Roll, keep: Roll, opened: Throw) -> int:
    """The number of the pool that a keep leads to."""
    hot = len(keep) == len(roll)
    opened = () if hot else opened_after(rules, opened, counts_as(rules, keep))
    return pool_numbers(rules)[pool_after(rules, roll, keep), opened]


def read_open_sets(rules: Rules, kept: Kept, rolled: int) -> Throw:
    """The sets that `kept` leaves open, beside so many dice `rolled`."""
    counted = read_kept(rules, kept)
    if len(counted) + rolled > rules.dice:
        raise InputError(
            f"kept: {len(counted)} dice set aside and {rolled} rolled are more than the "
            f"{rules.dice} in play. Give only those set aside since the dice were last hot."
        )
    return opened_after(rules, (), counted)


def read_kept(rules: Rules, kept: Kept) -> list[int]:
    """What each die counts as. With a mixed set, only a wild need say which die shows it."""
    if not kept:
        return []
    if not rules.add_to_triples:
        raise InputError(
            "kept: the dice set aside matter only under add_to_triples, which these rules lack. "
            'It is not extra_dice = "add", which counts the dice of one throw.'
        )
    try:
        items = read_roll(kept if isinstance(kept, str) else list(kept))
        return [
            int(item)
            if rules.mixed and item in range(1, rules.sides + 1)
            else counts_as(rules, as_roll(rules, [item]))[0]
            for item in items
        ]
    except ValueError:
        raise refuse(
            "kept", kept, f"faces from 1 to {rules.sides} on these dice, like 444"
        ) from None
