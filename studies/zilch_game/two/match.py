"""The two-player game, solved for the chance of winning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers
from analysis.core.values import refuse
from analysis.zilch.rules import Rules
from studies.zilch_game.engine.board import Board
from studies.zilch_game.simulate import TheirDice, choosing_offers, opposite
from studies.zilch_game.two.limits import (
    LONG_SECONDS,
    boards_of,
    check_match,
    check_runs,
    check_scores,
    match_seconds,
)
from studies.zilch_game.two.offers import Offers, offers_of
from studies.zilch_game.two.play import TakingOver, TwoPlayers
from studies.zilch_turn.open_sets import pool_number
from studies.zilch_turn.policy import Policy

_TIE = 1e-12  # chances closer than this are equal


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
    offers: Offers | None = None  # internal: under `take_over`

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
    def playbook(self) -> TwoPlayers:
        game = self.board, self.theirs.board, self.table[self.theirs.seat]
        if self.offers is None:
            return TwoPlayers(*game)
        return TakingOver(*game, self.offers, self.theirs.seat)

    def win_probability(
        self, my_score: int, their_score: int, my_zilches: int = 0, their_zilches: int = 0
    ) -> float:
        """The chance that the player about to start a fresh turn wins, both playing perfectly."""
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
        Under `take_over`, column 0 is NaN, and `bank_chances` takes its place.
        """
        position = self._position(my_score, their_score, my_zilches, their_zilches)
        return self.playbook.roll_chances(position, self.rules.steps(total, "turn_points"), rows)

    def bank_chances(
        self,
        my_score: int,
        their_score: int,
        total: int,
        rows: int,
        my_zilches: int = 0,
        their_zilches: int = 0,
    ) -> Floats:
        """As `roll_chances`, for banking and leaving each pool; -1 where the total is too small."""
        position = self._position(my_score, their_score, my_zilches, their_zilches)
        return self.playbook.bank_chances(position, self.rules.steps(total, "turn_points"), rows)

    def take_over_probability(
        self,
        my_score: int,
        their_score: int,
        total: int,
        dice: int | Iterable[str],
        my_zilches: int = 0,
    ) -> float | None:
        """Your chance if you roll the `dice` left by their bank of `total`; None if you may not.

        `their_score` includes that bank. Take the dice if this beats `win_probability`.
        """
        position = self._position(my_score, their_score, my_zilches, 0)
        if not self.board.may_take[position[0]]:
            return None
        rolling = self.playbook.roll_chances(position, self.rules.steps(total, "total"), 1)
        return float(rolling[0, pool_number(self.rules, dice)])

    def take_over_at(
        self, my_score: int, their_score: int, my_zilches: int = 0
    ) -> list[int | None]:
        """For 1, 2, … dice, the least bank of theirs that is worth taking over; None for none.

        With a mixed set, that is whichever dice they are.
        """
        board, position = self.board, self._position(my_score, their_score, my_zilches, 0)
        totals = np.arange(position[1] // board.ladder.stride + 1)  # all that they can have banked
        rolling = self.playbook.roll_chances(position, 0, len(totals))
        possible = (totals >= board.least[-1]) & board.may_take[position[0]]
        return self._least_by_size((rolling > rolling[0, -1] + _TIE) & possible[:, None])

    def _least_by_size(self, chosen: NDArray[np.bool_]) -> list[int | None]:
        """For 1, 2, … dice, the first of chosen[total, pool] to hold whichever dice they are."""
        rules, menus = self.rules, self.board.pools.menus
        sizes = menus.size * menus.plain
        by_size = [chosen[:, sizes == dice + 1].all(axis=1) for dice in range(rules.dice)]
        return [int(column.argmax()) * rules.unit if column.any() else None for column in by_size]

    def bank_at(
        self, my_score: int, their_score: int, my_zilches: int = 0, their_zilches: int = 0
    ) -> list[int | None]:
        """For 1, 2, … dice to roll, the least total at which banking is best; None for never.

        With a mixed set, that is the least at which to bank whichever dice they are. No face is
        open. Near the target or under `take_over`, rolling can be best again at a higher total.
        """
        board, table = self.board, self.board.pools
        position = self._position(my_score, their_score, my_zilches, their_zilches)
        to_go = board.ladder.units_to(max(board.ladder.size, position[1]), position[0])
        past_target = (board.reach + board.least[0]) // 2 if board.final_round else 0
        rows = int(max(to_go, board.least[0]) + past_target + 2)
        chances = self.playbook.best_chances(position, rows)
        banks = table.free & (self.playbook.bank_chances(position, 0, rows) >= chances - 1e-15)
        if self.theirs.board.has_last_turn:  # a free roll always helps, if only in the 16th digit
            banks &= table.menus.zilch > 0
        return self._least_by_size(banks)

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
        return choosing_offers(self.playbook.policy(positions), partial(self._takes, positions))

    def _takes(self, positions: Integers, totals: Integers, dice: Integers) -> NDArray[np.bool_]:
        assert self.offers is not None  # nobody is asked otherwise
        me, them, my_run, _ = positions
        taken = self.offers.taken(self.seat, my_run, me, them, totals // self.rules.unit)
        fresh = self.table[self.seat, my_run, 0, me, them.clip(max=self.table.shape[-1] - 1)]
        return taken[np.arange(len(dice)), self.offers.plain[dice - 1]] > fresh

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
        offers = {} if self.offers is None else {"offers": self.offers.chances}
        return {"table": self.table, "residual": residual, "seat": seat, **offers}

    @classmethod
    def restore(
        cls, rules: Rules, arrays: Mapping[str, Floats], their_dice_set: TheirDice = None
    ) -> Self:
        """A game from its `arrays`, which may be mapped from files."""
        seat, theirs = int(arrays.get("seat", 0)), opposite(rules, their_dice_set)
        boards = boards_of(theirs, rules) if seat else boards_of(rules, theirs)
        offers = offers_of(boards, np.asarray(arrays["offers"])) if rules.take_over else None
        return cls(boards, np.asarray(arrays["table"]), float(arrays["residual"]), seat, offers)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.restore, (self.rules, self.arrays(), self.theirs.rules)

    def __repr__(self) -> str:
        first = self.theirs if self.theirs.board.first_seat else self
        return f"<Match to {self.rules.target:,}: going first wins {first.wins[0, 0]:.2%}>"


def solve_match(rules: Rules, their_dice_set: TheirDice = None) -> Match:
    """Solve the two-player game, to 1e-9 in every win chance.

    You hold the dice of `rules`. So does your opponent, unless `their_dice_set` names others.
    """
    from studies.zilch_game.two.fill import fill

    check_match(rules, their_dice_set)
    boards = boards_of(rules, their_dice_set)
    offers = offers_of(boards) if rules.take_over else None
    long = match_seconds(rules, their_dice_set) >= LONG_SECONDS
    return Match(boards, *fill(boards, offers, long), offers=offers)
