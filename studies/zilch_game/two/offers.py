"""What a bank leaves to the opponent under `take_over`: an *offer* of a total and some dice.

Let R(i, j, t, p) be the chance of a player on i against j who rolls the pool p with t at stake, so
that a fresh turn is W(i, j) = R(i, j, 0, every die). An opponent who has opened takes the better:

    banking t and leaving p is worth 1 - max(W'(j, i + t), R'(j, i + t, t, p)).

R' is a row of a turn at a larger sum of scores. So fill.py's order and stopping rule still serve,
as long as those rows are kept. A pair keeps the totals up to the banker's score, or up to its top,
past which nothing changes. In a last turn the taker has just i - j to make up, whatever t is.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.core.chance import Floats, Integers
from studies.zilch_game.engine.board import Board
from studies.zilch_turn.open_sets import pool_numbers


class Offers(NamedTuple):
    """The chances of a player who takes the dice. The seat and the first place are theirs."""

    chances: Floats  # [row, column]: a row for each total, and a column for each choice of dice
    start: Integers  # [seat, their zilches, their place, the banker's]: the row for a total of 0
    highest: Integers  # [seat, their place, the banker's]: the last total with a row
    column: Integers  # [pool]: that of its dice, since no set stays open for the taker
    plain: Integers  # [column]: its pool
    may_take: NDArray[np.bool_]  # [their place]
    chases: Floats  # [seat, the banker's lead before banking, column]: in a last turn
    stride: int

    def taken(
        self, seat: int, run: Integers, taker: Integers, banker: Integers, totals: Integers
    ) -> Floats:
        """[..., pool]: the taker's chance, or 0 if they may not take. `banker` holds the bank."""
        size = len(self.may_take)
        pair = taker, banker.clip(max=size - 1)
        rows = self.start[seat, run, *pair] + np.minimum(totals, self.highest[seat, *pair])
        found = self.chances[rows]
        if (last_turn := np.broadcast_to(banker >= size, rows.shape)).any():
            lead = np.broadcast_to(banker - totals * self.stride - taker, rows.shape)[last_turn]
            found[last_turn] = self.chases[seat, lead.clip(0, size - 1)]
        found *= self.may_take[taker][..., None]
        return found[..., self.column]


def _highest(boards: tuple[Board, ...]) -> Integers:
    banked = np.arange(boards[0].ladder.size) // boards[0].ladder.stride
    tops = [board.tops(other) for board, other in zip(boards, reversed(boards), strict=True)]
    return np.minimum(tops, banked)


def count_offers(boards: tuple[Board, ...]) -> int:
    """How many chances a solved game keeps for its offers."""
    rows = int((_highest(boards) + 1).sum()) * boards[0].runs
    return rows * (len(boards[0].rules.pools) - 1)


def offers_of(boards: tuple[Board, ...], chances: Floats | None = None) -> Offers:
    """The offers with these `chances`, or with room for them."""
    board, highest = boards[0], _highest(boards)
    lengths = (highest[:, None] + 1).repeat(board.runs, axis=1)
    start = lengths.cumsum().reshape(lengths.shape) - lengths
    column = np.array([board.rules.pools[dice] - 1 for dice, _ in pool_numbers(board.rules)])
    plain, leads = np.flatnonzero(board.pools.menus.plain)[1:], np.arange(board.ladder.size)
    chases = np.array([seat.chase_by_pool(leads)[:, plain] for seat in boards], order="C")
    if chances is None:
        chances = np.zeros((lengths.sum(), len(plain)))
    stride = board.ladder.stride
    return Offers(chances, start, highest, column, plain, board.may_take, chases, stride)
