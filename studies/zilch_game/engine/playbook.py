"""A solved game's play. Only the chances between turns are kept, so a turn is rebuilt on demand."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.chance import Floats, Integers
from studies.zilch_game.engine.board import Board
from studies.zilch_turn.policy import Policy, Position, batched
from studies.zilch_turn.pool_table import Pools

KEPT_BYTES = 200_000_000  # of turns rebuilt for simulated games, which meet them again and again
_AT_ONCE = 256  # turns
_AT_REST = 1e-15


def play_by_pool(table: Pools, prizes: Floats, zilch: ArrayLike) -> Floats:
    """As `Pools.play_for`, where prizes[total, pool] depend on the dice that a bank leaves.

    A prize of -1 bars a bank. The last row holds for any higher total, and there it may still pay
    to roll on and leave other dice, so that row is played over until it stops rising.
    """
    menu, top = table.menus, len(prizes) - 1
    banking = np.where(table.free.reshape(-1, *[1] * (prizes.ndim - 2)), prizes, -1.0)
    zilching = np.multiply.outer(menu.zilch, np.broadcast_to(zilch, prizes.shape[2:]))
    worth, rolling = np.empty((top + 1 + menu.longest, *prizes.shape[1:])), np.empty(prizes.shape)
    worth[top:], risen = banking[top].clip(0), 1.0
    while risen > _AT_REST:
        rolling[top] = menu.roll(worth, np.array([top]))[0] + zilching
        better = np.maximum(rolling[top], worth[top])
        risen, worth[top:] = (better - worth[top]).max(), better
    for last in range(top - 1, -1, -menu.shortest):
        totals = np.arange(max(0, last + 1 - menu.shortest), last + 1)
        rolling[totals] = menu.roll(worth, totals) + zilching
        worth[totals] = np.maximum(rolling[totals], banking[totals])
    return rolling


class Playbook(ABC):
    """Turns from positions. Each position is a column of integers, the mover's place first."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._starts: dict[tuple[int, ...], int] = {}  # where a position's turn is, in `_kept`
        self._kept, self._used = np.empty((0, 0)), 0

    @abstractmethod
    def after_banking(self, positions: Integers, places: Integers) -> Floats:
        """[position, total]: the mover's chance, once they have banked up to each of `places`."""

    @abstractmethod
    def after_zilch(self, positions: Integers) -> Floats:
        """[position]: the mover's chance, once they have zilched."""

    @abstractmethod
    def tops(self, positions: Integers) -> Integers:
        """[position]: the total from which there is nothing to gain by rolling on."""

    @cached_property
    def _longest(self) -> int:
        return self.board.pools.menus.longest

    def _prizes(self, positions: Integers, totals: Integers) -> Floats:
        """[position, total]: the worth of banking; -1 where that is not allowed."""
        mine = positions[0][:, None]
        worth = self.after_banking(positions, mine + totals * self.board.ladder.stride)
        return np.where(totals >= self.board.least[mine], worth, -1.0)

    def _top_for(self, position: Integers, start: int, rows: int) -> int:
        """A cut-off, counted from the total `start`, that leaves the first `rows` sound."""
        board = self.board
        to_go = int(board.ladder.units_to(board.ladder.size, position[0])) - start
        enough = rows + board.reach if board.final_round else min(to_go, rows + board.reach)
        return max(rows, enough, int(board.least[position[0]]) - start)

    def bank_chances(self, position: Integers, start: int, rows: int) -> Floats:
        """[row, pool]: the chance on banking `start` + row units, and leaving that pool."""
        prizes = self._prizes(position[:, None], start + np.arange(rows))[0]
        return prizes[:, None].repeat(len(self.board.pools.menus.size), axis=1)

    def roll_chances(self, position: Integers, start: int, rows: int) -> Floats:
        """[row, pool]: the chance with `start` + row units at stake. Pool 0 is for banking.

        This needs no compiled code, so that advice from a stored game comes at once.
        """
        totals = start + np.arange(self._top_for(position, start, rows) + 1)
        prizes = self._prizes(position[:, None], totals)[0]
        chances = self.board.any_bank.play_for(prizes, self.after_zilch(position[:, None])[0])
        chances[:, 0] = prizes
        return chances[:rows]

    def best_chances(self, position: Integers, rows: int) -> Floats:
        """As `roll_chances` from a total of 0, but with the choice of banking any pool instead."""
        tops = np.array([self._top_for(position, 0, rows)])
        worth = np.empty((tops[0] + 1, len(self.board.pools.menus.size)))
        self._tabulate(position[:, None], tops, worth)
        return worth[:rows]

    def _tabulate(self, positions: Integers, tops: Integers, worth: Floats) -> None:
        from studies.zilch_game.engine.lanes import dice_of, tabulate

        prizes = self._prizes(positions, np.arange(tops.max() + self._longest))
        prizes[:, 0] = self.after_zilch(positions)
        tabulate(dice_of(self.board), prizes, tops, worth)

    def _look_up(self, positions: Integers, tops: Integers) -> Integers:
        """Where each position's turn starts in `_kept`, having rebuilt those that are not there."""
        keys = list(zip(*positions.tolist(), strict=True))
        new = {key: at for at, key in enumerate(keys) if key not in self._starts}
        order = np.array(list(new.values()), dtype=np.int64)
        if self._used + (tops[order] + 1).sum() > len(self._kept):
            if self._starts:  # start afresh, in a new array: earlier policies still read the old
                self._starts, self._used = {}, 0
                self._kept = np.empty((0, 0))
                return self._look_up(positions, tops)
            pools = len(self.board.pools.menus.size)
            self._kept = np.empty((max(KEPT_BYTES // (8 * pools), (tops[order] + 1).sum()), pools))
        order = order[np.argsort(tops[order], kind="stable")]  # like lengths share a pass
        for first in range(0, len(order), _AT_ONCE):
            some = order[first : first + _AT_ONCE]
            self._tabulate(positions[:, some], tops[some], self._kept[self._used :])
            for at, top in zip(some.tolist(), tops[some].tolist(), strict=True):
                self._starts[keys[at]] = self._used
                self._used += top + 1
        return np.array([self._starts[key] for key in keys], dtype=np.int64)

    def policy(self, positions: Integers) -> Policy:
        """Perfect play for one turn of each of many games. Ties go to points, and to banking."""
        tops, unit = self.tops(positions), self.board.rules.unit
        starts = self._look_up(positions, tops)
        worth = self._kept

        @batched
        def policy(position: Position) -> tuple[ArrayLike, ArrayLike]:
            totals = (position.total + position.points) // unit
            rows = starts[position.game] + np.minimum(totals, tops[position.game])
            value = worth[rows, position.pool]
            keep = value.argmax(axis=0)
            row, pool = (np.take_along_axis(each, keep[None], 0) for each in (rows, position.pool))
            game = np.ravel(position.game)
            total = row.ravel() - starts[game]
            banking = self._banking(positions[:, game], total[:, None], pool.ravel())
            return keep, banking.reshape(keep.shape) >= value.max(axis=0)

        return policy

    def _banking(self, positions: Integers, totals: Integers, pools: Integers) -> Floats:
        """[position]: the worth of banking one total from each, and leaving one pool."""
        return self._prizes(positions, totals)[:, 0]
