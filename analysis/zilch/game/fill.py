"""Filling the table of a two-player game.

It is [seat, my zilches, their zilches, my place, their place], for the player about to roll. With
a final round, their places go on past the target, where it holds the chances of a last turn.
"""

from collections import deque
from functools import partial

import numpy as np

from analysis.core.estimate import Floats
from analysis.core.progress import progress
from analysis.zilch.game import kernels
from analysis.zilch.game.board import Board
from analysis.zilch.game.wavefront import Wavefront

PENALTY_TOLERANCE = 2e-10  # on the change that one more pass makes
MAX_PASSES = 300
USUAL_PASSES = 12
MEMORY = 8  # how many earlier passes an extrapolation draws on
LEAN = 1.0
START = 1


def _unsolved(boards: tuple[Board, ...]) -> Floats:
    size, runs = boards[0].ladder.size, boards[0].runs
    beyond = max(board.chase.shape[1] - 1 for board in boards)
    table = np.zeros((len(boards), runs, runs, size, size + beyond))
    table[..., :size] = 0.5
    for chances, board in zip(table, boards, strict=True):
        for place in range(size if beyond else 0):
            last_turn = board.chase[int(place > board.ladder.zero), size - place :]
            chances[:, :, place, size : size + len(last_turn)] = last_turn
    return table


def _unsettled(residual: float) -> ArithmeticError:
    return ArithmeticError(f"The win chances did not settle: the residual is {residual:.1e}.")


def fill(boards: tuple[Board, ...], long: bool) -> tuple[Floats, float]:
    """The table, and the largest last correction to any chance in it."""
    table, front, size = _unsolved(boards), Wavefront(boards), boards[0].ladder.size
    if boards[0].rules.zilch_penalty:
        return table, _pass_until_settled(table, front, boards[0], long)
    slopes, tolerance = np.full((len(boards), size), 0.8), min(1e-11, 2e-9 / size)
    residual = front.run(partial(kernels.settle, front.seats, table, slopes, tolerance), long=long)
    if not residual <= tolerance:
        raise _unsettled(residual)
    return table, residual


def _pass_until_settled(table: Floats, front: Wavefront, board: Board, long: bool) -> float:
    """A penalty leads back to a lower score, so each pass has to lean on the one before."""
    after_penalty = table[:, :, 0, :, : board.ladder.size]  # all that a pass takes from the last
    before, history = after_penalty.copy(), _History()
    passes = progress(iter(range(MAX_PASSES)), "Passes", long=long, total=USUAL_PASSES)
    for done in passes:
        front.run(partial(kernels.revise, front.seats, table, before, board.ladder.fallen, LEAN))
        change = after_penalty - before
        residual = float(np.abs(change).max())
        if residual <= PENALTY_TOLERANCE:
            return residual
        if done < START:
            before = after_penalty.copy()
        else:
            before = history.extrapolate(after_penalty.copy(), change)
    raise _unsettled(residual)


class _History:
    """Anderson's acceleration: the blend of recent passes whose changes most nearly cancel."""

    def __init__(self) -> None:
        self._results: deque[Floats] = deque(maxlen=MEMORY)
        self._changes: deque[Floats] = deque(maxlen=MEMORY)

    def extrapolate(self, result: Floats, change: Floats) -> Floats:
        self._results.append(result)
        self._changes.append(change.ravel())
        changes = np.array(self._changes)
        products = np.einsum("an,bn->ab", changes, changes)  # not BLAS, whose sums vary by thread
        scale = np.sqrt(products.diagonal())
        similar = products / np.outer(scale, scale) + 1e-12 * np.eye(len(scale))
        weights = np.linalg.solve(similar, 1 / scale) / scale
        return np.einsum("a,a...->...", weights / weights.sum(), np.array(self._results))
