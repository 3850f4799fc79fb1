"""Going through every pair of scores, on all cores.

Short of a penalty, a pair depends on its own mirror, through a zilch, and otherwise only on pairs
with a larger sum whose lower score is no lower. So the table is cut into strips of LANES lower
scores, and each strip into tiles of a few anti-diagonals. A tile can start once the tile before it
and its neighbour in the strip above are done. The tiles do not depend on the number of threads.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

import numba
import numpy as np

from analysis.core.effort import progress
from analysis.core.estimate import Floats, Integers
from studies.zilch_game.engine.board import Board
from studies.zilch_game.engine.kernels import LANES, Seat
from studies.zilch_game.engine.lanes import dice_of, room

TILE = 12  # anti-diagonals: long enough that handing a tile to a thread costs little

Solver = Callable[[Integers, Floats, Floats], float | None]
"""Solves a tile, given its blocks, and room for two passes' prizes and for their work."""


@contextmanager
def threads() -> Iterator[ThreadPoolExecutor]:
    """The kernels release the GIL. Plain threads spare the compiler two seconds of prange."""
    pool = ThreadPoolExecutor(numba.get_num_threads())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _blocks(size: int, lead: int, strip: int, tile: int) -> Integers:
    """[sum, 2, lane]: a tile's lower and higher scores, largest sum first. Spare lanes repeat."""
    lowest = strip * LANES
    sums = np.arange((tile + 1) * TILE - 1, tile * TILE - 1, -1)
    first = np.maximum(lowest, sums - size + 1)
    last = np.minimum(sums // 2, sums - lead).clip(max=lowest + LANES - 1)
    sums, first, last = (column[first <= last, None] for column in (sums, first, last))
    lower = np.minimum(first + np.arange(LANES), last)
    return np.stack([lower, sums - lower], axis=1)


def _tiles(size: int) -> list[tuple[int, int]]:
    """Each strip and tile, after those that it needs."""
    found = []
    for strip in range(-(-size // LANES)):
        least_sum, greatest_sum = 2 * strip * LANES, (strip + 1) * LANES + size
        found += [(strip, tile) for tile in range(least_sum // TILE, greatest_sum // TILE + 1)]
    return sorted(found, key=sum, reverse=True)


class Wavefront:
    def __init__(self, boards: tuple[Board, ...]) -> None:
        self._size, stride = boards[0].ladder.size, boards[0].ladder.stride
        seats = [
            Seat(dice_of(board), stride, board.least, board.tops(opponent), board.least_risk)
            for board, opponent in zip(boards, reversed(boards), strict=True)
        ]
        self.seats = seats[0], seats[-1]
        self._tops = [int(seat.top.max()) for seat in self.seats]

    def run(self, solve: Solver, *, lead: int = 0, long: bool = False) -> float:
        """Solve the pairs whose higher place is `lead` or more; return the largest result."""

        def task(blocks: Integers, needs: list[Future[float]]) -> float:
            rooms = [room(seat.dice, top) for seat, top in zip(self.seats, self._tops, strict=True)]
            prizes, work = (max(arrays, key=len) for arrays in zip(*rooms, strict=True))
            for earlier in needs:
                earlier.result()
            return solve(blocks, np.stack([prizes, prizes]), work) or 0.0

        with threads() as pool:
            tasks: dict[tuple[int, int], Future[float]] = {}
            latest: dict[int, int] = {}
            for strip, tile in _tiles(self._size):
                blocks = _blocks(self._size, lead, strip, tile)
                if not len(blocks):
                    continue
                # The strip above may have ended sooner: then its last tile is the one to wait for.
                above = tile if (strip + 1, tile) in tasks else latest.get(strip + 1, -1)
                needs = [tasks[at] for at in [(strip, tile + 1), (strip + 1, above)] if at in tasks]
                tasks[strip, tile], latest[strip] = pool.submit(task, blocks, needs), tile
            waiting = progress(list(tasks.values()), "Score pairs", long=long)
            return max(done.result() for done in waiting)
