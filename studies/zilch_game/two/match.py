"""The two-player game, solved for the chance of winning."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.estimate import Floats, Integers
from analysis.core.values import refuse
from analysis.zilch.rules import Rules
from studies.zilch_game.engine.board import Board
from studies.zilch_game.engine.playbook import Playbook
from studies.zilch_game.simulate import TheirDice, opposite
from studies.zilch_game.two.limits import (
    LONG_SECONDS,
    boards_of,
    check_match,
    check_runs,
    check_scores,
    match_seconds,
)
from studies.zilch_turn.policy import Policy


@dataclass(frozen=True, eq=False)
class Match:
    """A solved game, seen from one seat. Scores are in points, and the first is the mover's.

    Zilches are those in a row so far. They count only under a `zilch_penalty`. Under equal turns,
    `solve_match` gives the seat that goes first.
    """

    boards: tuple[Board, ...]  # internal: one for each seat of `table`
    table: Floats  # internal: see fill.py
    residual: float  # the largest last correction made to any win chance
    seat: int = 0

    @property
    def board(self) -> Board:
        return self.boards[self.seat]

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @cached_property
    def theirs(self) -> "Match":
        """The same game from the other seat, which is this one if the seats are alike."""
        return self if len(self.boards) == 1 else replace(self, seat=1 - self.seat)

    def in_seat(self, seat: int) -> "Match":
        """The game with your dice going first (0) or second (1), which matters under equal turns.

        With different dice, the other order takes a solve of its own.
        """
        if seat not in (0, 1):
            raise refuse("seat", seat, "0 to go first, or 1 to go second")
        return self if self.rules.ending != "equal_turns" or seat == self.seat else self._swapped

    @cached_property
    def _swapped(self) -> "Match":
        if self.theirs.rules == self.rules:
            return self.theirs
        first, second = (board.rules for board in self.boards)
        return replace(solve_match(second, first), seat=1 - self.seat)

    @cached_property
    def scores(self) -> Integers:
        """Every score from 0 that is short of the target: the labels of `wins`."""
        return np.arange(self.rules.steps_to(self.rules.target)) * self.rules.unit

    @cached_property
    def wins(self) -> Floats:
        """[my score, their score], each in units: `win_probability` with no zilches in a row."""
        ladder = self.board.ladder
        labelled = slice(ladder.zero, ladder.size, ladder.stride)
        return np.ascontiguousarray(self.table[self.seat, 0, 0, labelled, labelled])

    @cached_property
    def playbook(self) -> "_TwoPlayers":
        return _TwoPlayers(self.board, self.theirs.board, self.table[self.theirs.seat])

    def win_probability(
        self, my_score: int, their_score: int, my_zilches: int = 0, their_zilches: int = 0
    ) -> float:
        """The chance that the player about to start a turn wins, both playing perfectly."""
        board, ladder = self.board, self.board.ladder
        me, them = ladder.place(my_score, "my_score"), ladder.place(their_score, "their_score")
        check_runs(self.rules, my_zilches, their_zilches)
        if me >= ladder.size:
            return ((me > them) + (me >= them)) / 2
        runs = int(my_zilches) % board.runs, int(their_zilches) % board.runs
        chances = self.table[self.seat, *runs, me]
        return float(chances[them]) if them < len(chances) else 0.0

    def roll_chances(
        self,
        my_score: int,
        their_score: int,
        total: int,
        rows: int,
        my_zilches: int = 0,
        their_zilches: int = 0,
    ) -> Floats:
        """[row, pool]: the win chance with `total` + row units at stake.

        Column 0 is for banking (-1 where not allowed). With identical dice, column n is for
        rolling n of them; for a mixed set or under `add_to_triples`, see `pool_number`.
        """
        position = self._position(my_score, their_score, my_zilches, their_zilches)
        return self.playbook.roll_chances(position, self.rules.steps(total, "turn_points"), rows)

    def bank_at(
        self, my_score: int, their_score: int, my_zilches: int = 0, their_zilches: int = 0
    ) -> list[int | None]:
        """For 1, 2, … dice to roll, the least total at which banking is best; None for never.

        With a mixed set, that is the least at which to bank whichever dice they are. No face is
        open. Near the target, rolling can be best again at a higher total.
        """
        rules, board, table = self.rules, self.board, self.board.pools
        position = self._position(my_score, their_score, my_zilches, their_zilches)
        to_go = board.ladder.units_to(max(board.ladder.size, position[1]), position[0])
        past_target = (board.reach + board.least[0]) // 2 if board.final_round else 0
        rows = int(max(to_go, board.least[0]) + past_target + 2)
        chances = self.playbook.best_chances(position, rows)
        banks = table.free & (chances[:, :1] >= chances - 1e-15)
        if self.theirs.board.has_last_turn:  # a free roll always helps, if only in the 16th digit
            banks &= table.menus.zilch > 0
        sizes = table.menus.size * table.menus.plain
        by_size = [banks[:, sizes == dice + 1].all(axis=1) for dice in range(rules.dice)]
        return [int(column.argmax()) * rules.unit if column.any() else None for column in by_size]

    def fairest_head_start(self) -> int:
        """The second player's starting score that brings the game closest to even."""
        return int(self.scores[np.abs(self.wins[0] - 0.5).round(9).argmin()])

    def player(
        self,
        my_scores: Integers,
        their_scores: Integers,
        my_zilches: ArrayLike = 0,
        their_zilches: ArrayLike = 0,
    ) -> Policy:
        """Perfect play for one turn of each of many games; see `simulate_games`."""
        positions = self._positions(my_scores, their_scores, my_zilches, their_zilches)
        return self.playbook.policy(positions)

    def _position(self, me: int, them: int, *runs: int) -> Integers:
        check_scores(self.rules, me, them, *runs)
        if them >= self.rules.target and not self.board.has_last_turn:
            raise refuse("them", them, "below the target, as the first seat has no last turn")
        return self._positions(me, them, *runs)

    def _positions(self, *scores_and_runs: ArrayLike) -> Integers:
        given = np.array(np.broadcast_arrays(*scores_and_runs), dtype=np.int64)
        return np.concatenate([self.board.ladder.places(given[:2]), given[2:] % self.board.runs])

    def arrays(self) -> dict[str, Floats]:
        """All that there is to store of the solution, besides the rules; see `restore`."""
        seat, residual = np.array(self.seat), np.array(self.residual)
        return {"table": self.table, "residual": residual, "seat": seat}

    @classmethod
    def restore(
        cls, rules: Rules, arrays: Mapping[str, Floats], their_dice_set: TheirDice = None
    ) -> Self:
        """A game from its `arrays`, which may be mapped from files."""
        seat, theirs = int(arrays.get("seat", 0)), opposite(rules, their_dice_set)
        boards = boards_of(theirs, rules) if seat else boards_of(rules, theirs)
        return cls(boards, np.asarray(arrays["table"]), float(arrays["residual"]), seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.restore, (self.rules, self.arrays(), self.theirs.rules)

    def __repr__(self) -> str:
        first = self.theirs if self.theirs.board.first_seat else self
        return f"<Match to {self.rules.target:,}: going first wins {first.wins[0, 0]:.2%}>"


class _TwoPlayers(Playbook):
    """A position is my place, their place, my zilches and their zilches."""

    def __init__(self, board: Board, opponent: Board, their_wins: Floats) -> None:
        super().__init__(board)
        self._opponent, self._losses, self._size = opponent, their_wins, board.ladder.size

    def after_banking(self, positions: Integers, places: Integers) -> Floats:
        _, them, _, their_run = positions[..., None]
        end = self._losses.shape[-1]
        loss = self._losses[their_run, 0, them.clip(max=self._size - 1), places.clip(max=end - 1)]
        worth = 1 - loss * (places < end)
        if (last_turn := them >= self._size).any():
            return np.where(last_turn, (1 + np.sign(places - them)) / 2, worth)
        return worth

    def after_zilch(self, positions: Integers) -> Floats:
        me, them, my_run, their_run = positions
        my_run = (my_run + 1) % self.board.runs
        me = np.where(my_run, me, self.board.ladder.fallen[me])
        loss = self._losses[their_run, my_run, them.clip(max=self._size - 1), me]
        return np.where(them < self._size, 1 - loss, 0.0)

    @cached_property
    def _usual_tops(self) -> Integers:
        return self.board.tops(self._opponent)

    def tops(self, positions: Integers) -> Integers:
        me, them = positions[:2]
        overtaking = np.maximum(self.board.ladder.units_to(them + 1, me), self.board.least[me])
        usual = self._usual_tops[me, them.clip(max=self._size - 1)]
        return np.where(them < self._size, usual, overtaking)


def solve_match(rules: Rules, their_dice_set: TheirDice = None) -> Match:
    """Solve the two-player game, to 1e-9 in every win chance.

    You hold the dice of `rules`. So does your opponent, unless `their_dice_set` names others.
    """
    from studies.zilch_game.two.fill import fill

    check_match(rules, their_dice_set)
    boards = boards_of(rules, their_dice_set)
    return Match(boards, *fill(boards, match_seconds(rules, their_dice_set) >= LONG_SECONDS))
