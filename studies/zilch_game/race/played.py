"""Racers under rules that go beyond the plain race, which takes simulated games."""

from dataclasses import dataclass

import numpy as np

from analysis.core.chance import Estimate, Floats, Sample, progress
from analysis.zilch.rules import Rules
from studies.zilch_game.race.table import RaceTable
from studies.zilch_game.simulate import Games, play_games

FITTING_ROUNDS = 4
FITTING_GAMES = 5_000  # in each round, however few are simulated for the results


@dataclass(frozen=True, eq=False)
class PlayedTable:
    """The results of a `RaceTable`, under the same names, from games played under `rules`."""

    plain: RaceTable
    rules: Rules
    games: Games

    @property
    def starts(self) -> tuple[int, ...]:
        return self.plain.starts

    @property
    def seat_shares(self) -> list[Estimate]:
        return self.games.shares

    @property
    def rounds(self) -> dict[int, float]:
        begun = self.games.rounds
        return {rounds: begun.share_of(rounds).value for rounds in range(1, max(begun.counts) + 1)}

    @property
    def mean_rounds(self) -> Sample:
        return self.games.rounds

    @property
    def mean_turns(self) -> Sample:
        return self.games.turns

    @property
    def p_comeback(self) -> Estimate:
        return self.games.comebacks

    def _log_tilt(self) -> Floats:
        """How much more each seat wins than in the plain race. One win more keeps it finite."""
        wins = np.array([share.successes for share in self.seat_shares])
        due = np.multiply(self.plain.seat_shares, self.mean_turns.trials)
        return np.log((wins + 1) / (due + 1))

    def _unevenness(self) -> float:
        return float(np.std([share.value for share in self.seat_shares]))

    def evened_out(self, games: int, rng: np.random.Generator) -> "PlayedTable":
        """The table with head starts that even out these rules; or this one, if none was found.

        The plain race says exactly what a head start does. Simulated games say how far the other
        rules tilt each seat's share from it. So we even the tilted race, play so many `games` from
        those starts, and correct the tilt, trusting later rounds more. The evenest starts are then
        measured in fresh games, as many as this table had.
        """
        tried = [play_table(self.plain, self.rules, games, rng)]
        for _ in progress(range(FITTING_ROUNDS), "Head starts", long=games > 5 * FITTING_GAMES):
            weights = np.arange(1, len(tried) + 1) ** 2
            tilt = np.exp(np.average([each._log_tilt() for each in tried], 0, weights))
            tried.append(play_table(self.plain.evened_out(tilt), self.rules, games, rng))
        best = min(tried, key=PlayedTable._unevenness)
        if not any(best.starts):
            return self
        return play_table(best.plain, self.rules, self.mean_turns.trials, rng)


Table = RaceTable | PlayedTable


def play_table(table: RaceTable, rules: Rules, games: int, rng: np.random.Generator) -> PlayedTable:
    """Let the racers of `table` play whole games under `rules`."""
    seats, racers = [rules] * len(table.starts), [table.race.player] * len(table.starts)
    return PlayedTable(table, rules, play_games(seats, racers, games, rng, table.starts, 10_000))
