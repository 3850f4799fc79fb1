"""Calling the kernels: menus as nodes that share their work, room for the lanes, and threads.

A *slot* is an entry of a pass's table, counted from the row in hand. An option's slot lies ahead,
at its points and its pool. A *node* is the better of two slots. A *shared* node is kept in a
negative slot for as long as others need it, and each menu ends as one node of its own.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers
from studies.zilch_game.engine import kernels
from studies.zilch_game.engine.board import Board
from studies.zilch_game.engine.kernels import FOLLOWED_LANES, LANES, PARTS, Dice, Turns
from studies.zilch_turn.pool_table import Menus, Pools

_CLOSE = 0.7  # a round takes the pairs that are at least this share as common as the commonest
GROUP = 512  # menus. Their shared nodes are worked out just before them, and so are still in cache


class Nodes(NamedTuple):
    """In the order of their evaluation."""

    first: NDArray[np.int32]  # [node]: a slot
    second: NDArray[np.int32]
    kept_in: NDArray[np.int32]  # [node]: a negative slot, or 0 for a menu. Menus keep their order
    groups: Integers  # [group, 3]: where its shared nodes start, where its menus do, and their end
    group_ends: Integers  # [pool]: where its groups end


def share_maxima(menus: Menus) -> Nodes:
    shared, last_pairs = _pair_off(menus)
    order: list[tuple[int, int, int]] = []  # a node's name, and those of its two slots
    made: set[int] = set()
    groups, group_ends = [], []
    for pool in range(len(menus.size)):
        of_pool = last_pairs[menus.thrown == pool].tolist()
        for first in range(0, len(of_pool), GROUP):
            group, start = of_pool[first : first + GROUP], len(order)
            needed = _needed([name for pair in group for name in pair], shared, made)
            order += [(name, *shared[name]) for name in sorted(needed, reverse=True)]
            order += [(0, one, other) for one, other in group]
            groups.append([start, start + len(needed), len(order)])
        group_ends.append(len(groups))
    kept_in, first_slot, second_slot = np.array(_find_slots(order), dtype=np.int32).T.copy()
    return Nodes(first_slot, second_slot, kept_in, np.array(groups), np.array(group_ends))


def _needed(names: list[int], shared: dict[int, tuple[int, int]], made: set[int]) -> list[int]:
    """The shared nodes that lie behind these names and are not yet `made`; they are now."""
    found = []
    while names:
        if (name := names.pop()) < 0 and name not in made:
            made.add(name)
            found.append(name)
            names += shared[name]
    return found


def _find_slots(order: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """Put slots for the names of shared nodes, reusing each as soon as its node is done with."""
    last_use = {name: at for at, (_, *pair) in enumerate(order) for name in pair}
    slot_of: dict[int, int] = {}
    vacant, found = list(range(-len(order), 0)), []
    for at, (name, one, other) in enumerate(order):
        slots = slot_of.get(one, one), slot_of.get(other, other)
        vacant += [slot_of[used] for used in (one, other) if used < 0 and last_use[used] == at]
        if name:
            slot_of[name] = vacant.pop()
        found.append((slot_of.get(name, 0), *slots))
    return found


def _pair_off(menus: Menus) -> tuple[dict[int, tuple[int, int]], Integers]:
    """Replace the commonest pairs of slots by nodes, until no menu has more than two.

    Returns the shared nodes, named -1, -2, …, and the two that are left of each menu.
    """
    slots, owner = _options(menus)
    names: dict[tuple[int, int], int] = {}
    while np.bincount(owner).max() > 2:
        left, right = _pairs_within_menus(owner)
        chosen = _commonest(slots, left, right)
        left, right = left[chosen], right[chosen]
        pairs = np.sort([slots[left], slots[right]], axis=0).tolist()
        slots[left] = [names.setdefault(pair, -1 - len(names)) for pair in zip(*pairs, strict=True)]
        slots, owner = np.delete(slots, right), np.delete(owner, right)
    lengths = np.bincount(owner)
    ends = np.cumsum(lengths)
    last_pairs = np.stack([slots[ends - lengths], slots[ends - 1]], axis=1)
    return {name: pair for pair, name in names.items()}, last_pairs


def _options(menus: Menus) -> tuple[Integers, Integers]:
    """Every option's slot and its menu, in order of menu."""
    owner, rank = np.nonzero(np.arange(len(menus.points)) < menus.options[:, None])
    return menus.points[rank, owner] * len(menus.size) + menus.leads_to[rank, owner], owner


def _pairs_within_menus(owner: Integers) -> tuple[Integers, Integers]:
    """Every two positions that belong to the same menu, if it has more than two."""
    lengths, at = np.bincount(owner), np.arange(len(owner))
    partners = np.where(lengths[owner] > 2, np.cumsum(lengths)[owner] - at - 1, 0)
    left = np.repeat(at, partners)
    nth = np.arange(len(left)) - np.repeat(np.cumsum(partners) - partners, partners)
    return left, left + 1 + nth


def _commonest(slots: Integers, left: Integers, right: Integers) -> Integers:
    """Which of these pairs to replace next: common ones, of which no two overlap."""
    low, high = np.minimum(slots[left], slots[right]), np.maximum(slots[left], slots[right])
    _, name, counts = np.unique((low << 32) + high, return_inverse=True, return_counts=True)
    common = np.flatnonzero(counts[name] >= _CLOSE * counts.max())
    left, right, name = left[common], right[common], name[common]
    priority = counts[name] * len(counts) + name
    best = np.zeros_like(slots)
    np.maximum.at(best, left, priority)
    np.maximum.at(best, right, priority)
    return common[(priority == best[left]) & (priority == best[right])]


def lay_out(table: Pools, nodes: Nodes, chance: Floats, zilch: Floats, escape: ArrayLike) -> Dice:
    """The chances are those of `table`, or else have a last axis with a set in each lane."""
    by_node = np.zeros((len(nodes.first), *chance.shape[1:]))
    by_node[nodes.kept_in == 0] = chance
    return Dice(
        longest=table.menus.longest,
        free=table.free,
        escape=np.array([escape, np.subtract(1, escape)]),
        zilch=zilch,
        chance=by_node,
        spare=1 - int(nodes.kept_in.min()),
        **nodes._asdict(),
    )


@lru_cache(maxsize=8)
def dice_of(board: Board) -> Dice:
    table, menus = board.pools, board.pools.menus
    return lay_out(table, share_maxima(menus), menus.chance, menus.zilch, table.escape)


def at_rest(dice: Dice) -> Dice:
    """The same dice, but with every option leading back to the row in hand."""
    first, second = (
        np.where(slots < 0, slots, slots % len(dice.free)) for slots in (dice.first, dice.second)
    )
    return dice._replace(first=first, second=second)


def _aligned(*shape: int) -> Floats:
    """An unfilled array that starts on a cache line."""
    size = int(np.prod(shape))
    raw = np.empty(size + 8)
    skip = -raw.ctypes.data % 64 // 8
    return raw[skip : skip + size].reshape(shape)


def room(dice: Dice, top: int, *, followed: bool = False) -> tuple[Floats, Floats]:
    """Arrays for the prizes and the work of passes that are cut off at `top` or sooner."""
    entry, rows = (PARTS, FOLLOWED_LANES) if followed else (LANES,), top + dice.longest
    return _aligned(rows, *entry), _aligned(dice.spare + rows * len(dice.free), *entry)


def room_by_pool(dice: Dice, top: int, passes: int) -> Floats:
    """[pass]: an array for what `sweep_by_pool` reads and writes, up to `top`."""
    return _aligned(passes, 2 * (top + 1) * len(dice.free), LANES)


def best_turns(dice: Dice, turns: Turns, losses: Floats) -> Floats:
    """What each turn is worth."""
    worth = np.empty(len(turns.top))
    kernels.best_turns(dice, turns, losses, *room(dice, turns.top.max()), worth)
    return worth


def follow_turns(dice: Dice, turns: Turns, losses: Floats, other_losses: Floats) -> Floats:
    """[turn, 3]: its worth; what its banks are worth by `other_losses`; its chance of a zilch."""
    found = np.empty((len(turns.top), PARTS))
    tables = room(dice, turns.top.max(), followed=True)
    kernels.follow_turns(dice, turns, losses, other_losses, *tables, found)
    return found


def tabulate(dice: Dice, prizes: Floats, tops: Integers, worth: Floats) -> None:
    """Write each turn's [total, pool] into `worth`, end to end, each as far as its top."""
    kernels.tabulate(dice, prizes, tops, *room(dice, tops.max()), worth)


def tabulate_by_pool(
    dice: Dice, prizes: Floats, lost: Floats, tops: Integers, worth: Floats
) -> None:
    """As `tabulate`, from prizes[turn, total, pool] and the worth of each turn's zilch."""
    width, resting, ends = len(dice.free), at_rest(dice), np.cumsum(tops + 1)
    (zilches, work), (by_pool,) = room(dice, tops.max()), room_by_pool(dice, tops.max(), 1)
    banks, table = by_pool[::2].reshape(-1, width, LANES), work[dice.spare :]
    zilches[:] = kernels.BARRED
    for first in range(0, len(tops), LANES):
        turns = np.arange(first, min(first + LANES, len(tops)))
        in_lanes, top = np.resize(turns, LANES), int(tops[turns].max())
        zilches[0], banks[: top + 1] = (
            lost[in_lanes],
            np.moveaxis(prizes[in_lanes, : top + 1], 0, 2),
        )
        kernels.sweep_by_pool(dice, resting, zilches, top, work, by_pool)
        for lane, (end, rows) in enumerate(zip(ends[turns], tops[turns] + 1, strict=True)):
            worth[end - rows : end] = table[: rows * width, lane].reshape(rows, width)


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """The kernels release the GIL. Plain threads spare the compiler two seconds of prange."""
    pool = ThreadPoolExecutor(numba.get_num_threads())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
