"""Filling the table of a two-player game.

It is [seat, my zilches, their zilches, my place, their place], for the player about to roll. With
a final round, their places go on past the target, where it holds the chances of a last turn.
"""

from functools import partial

import numpy as np

from analysis.core.estimate import Floats
from analysis.zilch.game import kernels, penalty
from analysis.zilch.game.board import Board
from analysis.zilch.game.wavefront import Wavefront

ROUGH = 1e-4  # the tolerance of a first guess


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


def fill(boards: tuple[Board, ...], long: bool) -> tuple[Floats, float]:
    """The table, and the largest last correction to any chance in it."""
    table, front, size = _unsolved(boards), Wavefront(boards), boards[0].ladder.size
    penalised = bool(boards[0].rules.zilch_penalty)
    slopes, tolerance = np.full((len(boards), size), 0.8), min(1e-11, 2e-9 / size)
    settle = partial(kernels.settle, front.seats, table, slopes, ROUGH if penalised else tolerance)
    residual = front.run(settle, long=long and not penalised)
    if penalised:  # the game without the penalty is a first guess
        table[:] = table[:, :1, :1].copy()
        return table, penalty.settle(boards, table, front, long)
    if not residual <= tolerance:
        raise ArithmeticError(f"The win chances did not settle: the residual is {residual:.1e}.")
    return table, residual
