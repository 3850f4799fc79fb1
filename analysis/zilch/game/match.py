"""The two-player game, solved for the chance of winning.

Only the win chance of each pair of scores is kept. A turn's policy is rebuilt from it on demand.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.errors import InputError
from analysis.core.estimate import Floats, Integers
from analysis.core.values import refuse
from analysis.zilch.game.board import LANES, Board, check_match, lay_out, match_pools, work
from analysis.zilch.game.wavefront import aligned, fill
from analysis.zilch.rules import Rules
from analysis.zilch.turn.horizon import horizon
from analysis.zilch.turn.policy import Policy, Position


@dataclass(frozen=True, eq=False)
class Match:
    """A solved game. Scores are in points, and the first is that of the player about to roll."""

    rules: Rules
    residual: float  # the largest last correction made to any win chance
    wins: Floats  # [my score, their score], each in units
    board: Board  # internal: the rules as the kernels read them

    @cached_property
    def scores(self) -> Integers:
        """Every score short of the target: the labels of `wins`."""
        return np.arange(self.board.target) * self.rules.unit

    def win_probability(self, my_score: int, their_score: int) -> float:
        """The chance that the player about to start a turn wins, both playing perfectly."""
        me = self.rules.steps(my_score, "my_score")
        them = self.rules.steps(their_score, "their_score")
        if max(me, them) < self.board.target:
            return float(self.wins[me, them])
        if min(me, them) >= self.board.target:
            return (1 + int(np.sign(me - them))) / 2
        if me > them:
            return 1.0
        return _chance_of_catching(self.board, me, them)

    def roll_chances(self, my_score: int, their_score: int, total: int, rows: int) -> Floats:
        """[row, dice]: the win chance with `total` + row units at stake.

        Column 0 is for banking (-1 where not allowed), column n for rolling n dice.
        """
        check_scores(self.rules, my_score, their_score)
        me, them = (np.array([score // self.rules.unit]) for score in (my_score, their_score))
        start, menu = self.rules.steps(total, "turn_points"), match_pools(self.rules).menus
        top = rows + horizon(self.rules).steps + int(self.board.least.max())
        table, lost = self._sweep(me, them, start, top)
        worth = table[:, :, 0]
        chances = menu.roll(worth, np.arange(rows)) + menu.zilch * lost[0]
        chances[:, 0] = worth[:rows, 0]
        return chances

    def bank_at(self, my_score: int, their_score: int) -> list[int | None]:
        """For 1, 2, … dice to roll, the least total at which banking is best; None for never.

        Near the target, rolling can be best again at a higher total.
        """
        rules, board = self.rules, self.board
        to_go = max(board.target, rules.steps_to(their_score)) - my_score // rules.unit
        rows = max(to_go, int(board.least.max())) + board.chase.shape[1] // 2 + 2
        chances = self.roll_chances(my_score, their_score, 0, rows)
        banks = chances[:, :1] >= chances[:, 1:] - 1e-15
        banks[:, -1] &= not rules.forced_hot_dice
        if rules.ending == "final_round":  # a free roll always helps, if only in the 16th digit
            banks &= board.zilch[1:] > 0
        return [int(column.argmax()) * rules.unit if column.any() else None for column in banks.T]

    def fairest_head_start(self) -> int:
        """The second player's starting score that brings the game closest to even."""
        return int(self.scores[np.abs(self.wins[0] - 0.5).round(9).argmin()])

    def player(self, my_scores: Integers, their_scores: Integers) -> Policy:
        """Perfect play for one turn of each of many games; see `simulate_games`."""
        unit, width = self.rules.unit, self.board.dice + 1
        scores = np.stack([my_scores, their_scores]) // unit
        pairs, pair_of = np.unique(scores, axis=1, return_inverse=True)
        tops = self.tops(*pairs)
        rows = int(tops.max()) + self.board.longest
        worth = np.empty((rows, width, len(tops) + LANES))
        for first, (table, _) in zip(range(0, len(tops), LANES), self.tables(*pairs), strict=True):
            worth[: len(table), :, first : first + LANES] = table
            worth[len(table) :, :, first : first + LANES] = table[-1]

        def policy(position: Position) -> tuple[ArrayLike, ArrayLike]:
            pair, each = pair_of[position.game], np.arange(len(position.game))
            row = np.minimum((position.total + position.points) // unit, rows - 1)
            value = worth[row, position.pool, pair]
            keep = value.argmax(axis=0)
            return keep, worth[row[keep, each], 0, pair] >= value[keep, each]

        return policy

    def tops(self, mine: Integers, theirs: Integers) -> Integers:
        """The cut-off of a turn for each pair of scores, in units."""
        board = self.board
        usual = board.top[mine, np.minimum(theirs, board.target - 1)]
        return np.where(theirs < board.target, usual, np.maximum(theirs - mine + 1, usual))

    def tables(self, mine: Integers, theirs: Integers) -> Iterator[tuple[Floats, int]]:
        """A swept table (see kernels.py) and its cut-off for every LANES pairs of scores."""
        for first in range(0, len(mine), LANES):
            me, them = mine[first : first + LANES], theirs[first : first + LANES]
            top = int(self.tops(me, them).max())
            yield self._sweep(me, them, 0, top)[0], top

    def _sweep(self, me: Integers, them: Integers, start: int, top: int) -> tuple[Floats, Floats]:
        from analysis.zilch.game import kernels

        board = self.board
        me, them = np.resize(me, LANES), np.resize(them, LANES)
        table = aligned(top + board.longest, board.dice + 1)
        kernels.fill_banks(board, self.wins, me, them, start, table)
        lost = (them < board.target) * (1 - self.wins[np.minimum(them, board.target - 1), me])
        kernels.sweep(board, table, top, lost, aligned(board.ends[0]))
        return table, lost


def _chance_of_catching(board: Board, me: int, them: int) -> float:
    chase = board.chase[min(me, 1)]
    return float(chase[them - me]) if them - me < len(chase) else 0.0


def check_scores(rules: Rules, me: int, them: int) -> None:
    """Refuse scores at which there is no turn left to play."""
    rules.steps(me, "me")
    rules.steps(them, "them")
    if me >= rules.target:
        raise refuse("me", me, f"below the target of {rules.target:,}, or the game is over")
    if them >= rules.target and rules.ending == "first":
        raise refuse("them", them, f"below the target of {rules.target:,}, or the game is over")
    if them - rules.target > horizon(rules).steps * rules.unit:
        raise InputError(f"them = {them} is further past the target than one turn can reach.")


def solve_match(rules: Rules) -> Match:
    """Solve the two-player game, to 1e-9 in every win chance."""
    check_match(rules)
    board = lay_out(rules)
    wins, residual = fill(board, work(rules))
    if not residual <= board.tolerance:
        raise ArithmeticError(f"The win chances did not settle: the residual is {residual:.1e}.")
    return Match(rules, residual, wins, board)
