"""The sets of dice that can be made from a bag, and a cheap exact measure of every one.

Two sets of the same *shape*, such as two of one kind and four of another, have the same pools and
the same menus, and differ only in the chances. So each shape's table is built once for many sets,
and those go through the turn side by side.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from analysis.core.chance import Floats, progress
from analysis.core.errors import InputError
from analysis.core.values import read_map, read_setting, read_whole
from analysis.zilch.dice import FAIR, Die, Pool, die_key, find_die, read_names
from analysis.zilch.rules import Rules
from studies.zilch_turn.capped import capped_prizes
from studies.zilch_turn.pool_table import Chances, Menus, Pools, value_chances

MAX_SETS = 50_000
MAX_SECONDS = 300  # as estimated from sizes alone, with these costs for each different throw:
_TO_LAY_OUT, _A_STEP = 1e-5, 5e-11
_AT_ONCE = 512  # sets of one shape; laying out their chances takes about 250 MB

Bag = Mapping[str, int]
Slots = list[tuple[Die, int]]
"""A set as its kinds of dice, each with how many there are."""


class _Batch(NamedTuple):
    """Some sets of one shape."""

    example: Rules  # under the first of them
    slots: dict[Pool, Slots]


def read_bag(value: object) -> dict[str, int]:
    """How many dice of each kind: a map, or a list of names with one for each die."""
    if isinstance(value, list | tuple) or (isinstance(value, str) and not {*"{:"} & {*value}):
        return dict(Counter(read_names(value)))
    bag: Counter[str] = Counter()
    for name, owned in read_map(value, "{odd: 2, weighted: 1}").items():
        bag[die_key(name)] += read_setting(f"bag: {name}", owned, read_whole, 0, 99)
    return dict(bag)


def owned_dice(rules: Rules, bag: Bag) -> dict[str, int]:
    """The bag under the rules' own names, without fair dice, which never run out."""
    owned: Counter[str] = Counter()
    for name, count in bag.items():
        owned[find_die(name, [FAIR, *rules.die], "bag")] += count
    del owned[FAIR]
    return dict(+owned)


def filled(rules: Rules, names: Iterable[str]) -> Pool:
    """A whole set: these dice, and fair ones for the rest."""
    names = list(names)
    return tuple(sorted(names + [FAIR] * (rules.dice - len(names))))


def die_named(rules: Rules, name: str) -> Die:
    """One of the dice that the rules define, whether or not it is in play."""
    return rules.changed(dice_set=filled(rules, [name])).kinds[name]


def sets_from(rules: Rules, bag: Bag) -> list[Pool]:
    """Every different set that can be made from `bag`, with fair dice to fill it."""
    chosen: list[Pool] = [()]
    for name, owned in sorted(owned_dice(rules, bag).items()):
        chosen = [
            (*so_far, *[name] * count)
            for so_far in chosen
            for count in range(min(owned, rules.dice - len(so_far)) + 1)
        ]
        if len(chosen) > MAX_SETS:
            raise InputError(
                f"bag: these dice make more than the limit of {MAX_SETS:,} sets. "
                "Leave out the weakest kinds."
            )
    return [filled(rules, names) for names in chosen]


def _batches(rules: Rules, sets: Sequence[Pool]) -> Iterator[_Batch]:
    names = {name for dice_set in sets for name in dice_set}
    die = {name: die_named(rules, name) for name in names}

    def form(slot: tuple[Die, int]) -> tuple[int, bool, int]:
        kind, count = slot
        return count, bool(kind.wild), len(kind.weights)

    by_shape: dict[object, list[tuple[Pool, Slots]]] = {}
    for dice_set in sets:
        slots = sorted(((die[name], count) for name, count in Counter(dice_set).items()), key=form)
        by_shape.setdefault(tuple(map(form, slots)), []).append((dice_set, slots))
    for alike in by_shape.values():
        for first in range(0, len(alike), _AT_ONCE):
            example = rules.changed(dice_set=alike[first][0])
            yield _Batch(example, dict(alike[first : first + _AT_ONCE]))


def _chances(batch: _Batch) -> Chances:
    """Under the names of the example's dice, the chances of the dice in their place in each set."""
    of_die = cache(value_chances)
    found = {}
    for place in zip(*batch.slots.values(), strict=True):
        dice = [of_die(die) for die, _ in place]
        values = sorted(set().union(*dice))
        example, _ = place[0]
        found[example.name] = {v: np.array([die.get(v, 0.0) for die in dice]) for v in values}
    return found


def check_screen(rules: Rules, sets: Sequence[Pool]) -> tuple[list[_Batch], float]:
    """Refuse a screen that is too large; else give its batches, and about how many seconds."""
    batches = list(_batches(rules, sets))
    steps = rules.steps_to(max(rules.target, rules.min_bank))
    seconds = 0.0
    for example, slots in batches:
        seconds += example.throws * (_TO_LAY_OUT + _A_STEP * steps * max(16, len(slots)))
    seconds *= 1.5 if rules.add_to_triples else 1  # for the pools with open faces
    if seconds > MAX_SECONDS:
        raise InputError(
            f"bag: screening its {len(sets):,} sets to {rules.target:,} would take about "
            f"{seconds / 60:,.0f} minutes, past the limit of {MAX_SECONDS // 60}. "
            "Leave out the weakest kinds, or lower the target."
        )
    return batches, seconds


def screen(rules: Rules, sets: Sequence[Pool]) -> dict[Pool, float]:
    """Each set's mean points in a turn, counted up to the target; the best set first."""
    batches, seconds = check_screen(rules, sets)
    found: dict[Pool, float] = {}
    for batch in progress(batches, "Sets of dice", long=seconds > 5):
        menus = Menus.of(batch.example, _chances(batch))
        worth = points_up_to_target(batch.example, menus)
        found.update(zip(batch.slots, worth.tolist(), strict=True))
    # Rounding keeps noise in the last bits from deciding between sets that are alike.
    ranked = sorted(found, key=lambda dice_set: (-round(found[dice_set], 8), dice_set))
    return {dice_set: found[dice_set] for dice_set in ranked}


def points_up_to_target(rules: Rules, menus: Menus) -> Floats:
    """[set]: what `solve_capped_turn` gives, for menus whose chances have a last axis of sets."""
    from studies.zilch_game.engine import kernels, lanes

    sets, prizes = menus.chance.shape[1], capped_prizes(rules)
    top, table = len(prizes) - 1, Pools(rules, menus)
    banking = prizes.take(np.arange(top + menus.longest), mode="clip")
    banking[1 : rules.steps_to(rules.min_bank)] = kernels.BARRED
    nodes, escape = lanes.share_maxima(menus), table.escapes

    def solve(first: int) -> Floats:
        some = np.arange(first, first + kernels.LANES).clip(max=sets - 1)
        chances = menus.chance.take(some, axis=1), menus.zilch.take(some, axis=1), escape[some]
        dice = lanes.lay_out(table, nodes, *chances)
        in_lanes, work = lanes.room(dice, top)
        in_lanes[:] = banking[:, None]
        kernels.sweep(dice, in_lanes, top, work)
        return work[0].copy()

    with lanes.threads() as pool:
        return np.concatenate(list(pool.map(solve, range(0, sets, kernels.LANES))))[:sets]
