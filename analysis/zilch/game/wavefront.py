"""Filling the table of win chances, on all cores.

A pair of scores depends on its own mirror, through a zilch, and otherwise only on pairs with a
larger sum whose lower score is no lower. So the table is cut into strips of LANES lower scores,
and each strip into tiles of a few anti-diagonals. A tile can start once the tile before it and
its neighbour in the strip above are done. The tiles are the same however many threads there are.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from analysis.core.estimate import Floats, Integers
from analysis.zilch.game.board import LANES, Board

Item = TypeVar("Item")

TILE = 12  # anti-diagonals: long enough that handing a tile to a thread costs little
LONG_WORK = 1e10  # in the units of board.work: about five seconds


def progress(items: Sequence[Item], work: float) -> Iterable[Item]:
    """A bar for long work. Size decides, not the clock, so that a notebook's output repeats."""
    return tqdm(items, desc="Score pairs", leave=False) if work >= LONG_WORK else items


def aligned(*shape: int) -> Floats:
    """An unfilled array with a last axis of LANES, starting on a cache line."""
    size = int(np.prod(shape)) * LANES
    raw = np.empty(size + 8)
    skip = -raw.ctypes.data % 64 // 8
    return raw[skip : skip + size].reshape(*shape, LANES)


def _blocks(target: int, strip: int, tile: int) -> Integers:
    """[sum, 2, lane]: a tile's lower and higher scores, largest sum first. Spare lanes repeat."""
    lowest = strip * LANES
    sums = np.arange((tile + 1) * TILE - 1, tile * TILE - 1, -1)
    first, last = np.maximum(lowest, sums - target + 1), np.minimum(lowest + LANES - 1, sums // 2)
    sums, first, last = (column[first <= last, None] for column in (sums, first, last))
    lower = np.minimum(first + np.arange(LANES), last)
    return np.stack([lower, sums - lower], axis=1)


def fill(board: Board, work: float) -> tuple[Floats, float]:
    """The win chance of every pair of scores, and the largest last correction to any."""
    import numba

    from analysis.zilch.game import kernels

    wins, slopes = np.full((board.target, board.target), 0.5), np.full(board.target, 0.8)
    rows = int(board.top.max()) + board.longest

    def solve(strip: int, tile: int, needs: list[Future[float]]) -> float:
        for earlier in needs:
            earlier.result()
        tables, shared = aligned(2, rows, board.dice + 1), aligned(board.ends[0])
        blocks = _blocks(board.target, strip, tile)
        return kernels.settle(board, wins, slopes, blocks, tables, shared)

    places = [
        (strip, tile)
        for strip in range(-(-board.target // LANES))
        for tile in range(
            2 * strip * LANES // TILE, ((strip + 1) * LANES + board.target) // TILE + 1
        )
    ]
    # The kernel releases the GIL. Plain threads spare the compiler two seconds of numba's prange.
    pool = ThreadPoolExecutor(numba.get_num_threads())
    try:
        tasks: dict[tuple[int, int], Future[float]] = {}
        for strip, tile in sorted(places, key=sum, reverse=True):
            above = max(tile, 2 * (strip + 1) * LANES // TILE)  # that strip may have ended already
            needs = [tasks[at] for at in [(strip, tile + 1), (strip + 1, above)] if at in tasks]
            tasks[strip, tile] = pool.submit(solve, strip, tile, needs)
        return wins, max(task.result() for task in progress(list(tasks.values()), work))
    finally:
        pool.shutdown(cancel_futures=True)
