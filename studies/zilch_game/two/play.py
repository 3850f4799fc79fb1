"""The turns of a solved two-player game, rebuilt from its table."""

from functools import cached_property

import numpy as np

from analysis.core.chance import Floats, Integers
from studies.zilch_game.engine.board import Board
from studies.zilch_game.engine.playbook import Playbook, play_by_pool
from studies.zilch_game.two.offers import Offers


class TwoPlayers(Playbook):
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


class TakingOver(TwoPlayers):
    """The same under `take_over`, where a bank's worth depends on the dice that it leaves."""

    def __init__(
        self, board: Board, opponent: Board, their_wins: Floats, offers: Offers, their_seat: int
    ) -> None:
        super().__init__(board, opponent, their_wins)
        self._offers, self._their_seat = offers, their_seat

    def prizes_by_pool(self, positions: Integers, totals: Integers) -> Floats:
        """[position, total, pool]: the worth of banking; -1 where that is not allowed."""
        me, them, _, their_run = positions[..., None]
        reached, taker = me + totals * self.board.ladder.stride, them.clip(max=self._size - 1)
        taken = self._offers.taken(self._their_seat, their_run, taker, reached, totals)
        taken[them[:, 0] >= self._size] = 0  # nobody follows a last turn
        return np.minimum(self._prizes(positions, totals)[..., None], 1 - taken)

    def bank_chances(self, position: Integers, start: int, rows: int) -> Floats:
        return self.prizes_by_pool(position[:, None], start + np.arange(rows))[0]

    def roll_chances(self, position: Integers, start: int, rows: int) -> Floats:
        prizes = self.bank_chances(position, start, self._top_for(position, start, rows) + 1)
        chances = play_by_pool(self.board.pools, prizes, self.after_zilch(position[:, None])[0])
        chances[:, 0] = np.nan
        return chances[:rows]

    def _tabulate(self, positions: Integers, tops: Integers, worth: Floats) -> None:
        from studies.zilch_game.engine.lanes import dice_of, tabulate_by_pool

        prizes = self.prizes_by_pool(positions, np.arange(tops.max() + 1))
        tabulate_by_pool(dice_of(self.board), prizes, self.after_zilch(positions), tops, worth)

    def _banking(self, positions: Integers, totals: Integers, pools: Integers) -> Floats:
        worth = self.prizes_by_pool(positions, totals)[np.arange(len(pools)), 0, pools]
        return worth * (1 + 1e-14)  # or rounding could keep dice that never zilch rolling for ever
