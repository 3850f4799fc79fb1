"""Calling the kernels: a set of dice in their terms, and room for their tables."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.estimate import Floats, Integers
from analysis.zilch.game import kernels
from analysis.zilch.game.board import Board
from analysis.zilch.game.kernels import FOLLOWED_LANES, LANES, PARTS, Dice, Turns
from analysis.zilch.game.maxima import Nodes, share_maxima
from analysis.zilch.turn.pools import Pools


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
