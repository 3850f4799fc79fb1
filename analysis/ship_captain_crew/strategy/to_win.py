"""A round in which each player in turn sees the scores so far and plays for a share of the pot.

All that matters to a player is how many are still to come, the best score so far, and how many
are tied on it. The first player faces a best of 0 with nobody on it. Seats count from 1.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np
from numpy.typing import NDArray

from analysis.core.dice import Throw
from analysis.core.estimate import Integers
from analysis.core.values import refuse
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.strategy.cargo_play import CargoPlay, Numbers
from analysis.ship_captain_crew.strategy.for_points import check_size

MAX_PLAYERS = 12


@dataclass(frozen=True, eq=False)
class _Seat:
    """One seat's problems, indexed [..., best, ties] with ties from 0 to the seats before it."""

    play: CargoPlay
    payoff: Numbers  # [roll, score, best, ties]: the share for ending on that score, over `pot`
    pot: int
    kept: Integers  # [roll, cargo, best, ties]
    ends: Numbers  # [roll, score, best, ties], over play.denominator

    @classmethod
    def solved(cls, play: CargoPlay, payoff: Numbers, pot: int) -> "_Seat":
        kept = play.solve(payoff.reshape(*payoff.shape[:2], -1))[0]
        ends = play.outcomes(kept).reshape(payoff.shape)
        return cls(play, payoff, pot, kept.reshape(*kept.shape[:2], *payoff.shape[2:]), ends)

    def step_back(self, after: Numbers) -> Numbers:
        """A leader's [best, ties] worth before this seat plays, from its worth after."""
        ends = self.ends.sum(axis=0)
        below, level = np.cumsum(ends, axis=0) - ends, np.arange(len(ends))
        return below[level, level] * after[:, :-1] + ends[level, level] * after[:, 1:]


@dataclass(frozen=True, eq=False)
class _Followers:
    """The seats after the first, for one limit on their rolls."""

    seats: dict[int, _Seat]
    share: dict[int, Numbers]  # [seat][best, ties]: a leader's share once that seat has played
    unbeaten: dict[int, Numbers]  # likewise, the chance that nobody beats the leader
    pot: dict[int, int]  # [seat]: the denominator of both


def _followers(play: CargoPlay, players: int) -> _Followers:
    pot = lcm(*range(1, players + 1))
    share = np.array([[0] + [pot // n for n in range(1, players + 1)]] * play.scores, dtype=object)
    table = _Followers({}, {players: share}, {players: share * 0 + pot}, {players: pot})
    score, best = np.ogrid[: play.scores, : play.scores]
    for seat in range(players, 1, -1):
        share = table.share[seat]
        payoff = np.where((score == best)[..., None], share[None, :, 1:], 0)
        payoff = np.where((score > best)[..., None], share[:, None, 1:2], payoff)
        payoff = np.broadcast_to(payoff, (play.game.rolls, *payoff.shape))
        solved = table.seats[seat] = _Seat.solved(play, payoff, table.pot[seat])
        table.share[seat - 1] = solved.step_back(share)
        table.unbeaten[seat - 1] = solved.step_back(table.unbeaten[seat])
        table.pot[seat - 1] = table.pot[seat] * play.denominator
    return table


@dataclass(frozen=True, eq=False, repr=False)
class Round:
    """A solved round. Between equally good choices a player keeps the most dice, then the highest.

    Where a method takes `limit`, it is the number of rolls that the first player took; it matters
    only under `first_sets_rolls`, and defaults to all of them.
    """

    game: Game
    players: int
    first_sets_rolls: bool
    _first: _Seat
    _rest: dict[int, _Followers]  # by limit

    def __repr__(self) -> str:
        shares = ", ".join(f"{float(share):.2%}" for share in self.seat_shares)
        return f"<Round: the seats take {shares} of the pot>"

    @cached_property
    def seat_shares(self) -> list[Fraction]:
        """Each seat's mean share of the pot."""
        return self._shares(for_points=False)

    @cached_property
    def shares_playing_for_points(self) -> list[Fraction]:
        """Each seat's share if it alone plays for points, and the others play as before."""
        return self._shares(for_points=True)

    def holds_up(self, score: int, seat: int, limit: int | None = None) -> Fraction:
        """The chance that no later player beats `score`, with which `seat` has taken the lead."""
        rest = self._rest[self._limit(limit)]
        return Fraction(rest.unbeaten[seat][score, 1], rest.pot[seat])

    def choices(
        self,
        cargo: Sequence[int],
        rolls_left: int,
        seat: int,
        to_beat: int = 0,
        tied: int = 1,
        limit: int | None = None,
    ) -> dict[Throw, Fraction]:
        """Each set of dice that may be kept, best first, with the share of the pot it brings."""
        problem, best, ties = self._problem(seat, to_beat, tied, limit)
        ranked = problem.play.ranked(problem.payoff[:, :, best, ties], cargo, rolls_left)
        return {kept: worth / problem.pot for kept, worth in ranked.items()}

    def plan(
        self, seat: int, to_beat: int = 0, tied: int = 1, limit: int | None = None
    ) -> dict[tuple[int, Throw], tuple[Throw, Fraction]]:
        """For each (rolls left, cargo): what to keep, and the share lost by the keep for points."""
        problem, best, ties = self._problem(seat, to_beat, tied, limit)
        play, sets = problem.play, problem.play.hands
        kept, worths = play.solve(problem.payoff[:, :, best, ties, None])
        greedy = play.kept_for_points
        return {
            (len(worths) - roll, cargo): (
                sets.dice[win],
                Fraction(worth[win, 0] - worth[points, 0], play.scale(roll) * problem.pot),
            )
            for roll, worth in enumerate(worths)
            for cargo, (win,), (points,) in zip(sets.cargoes, kept[roll], greedy[roll], strict=True)
        }

    def policy(
        self, seat: int, limit: int, roll: int, cargo: Integers, best: Integers, ties: Integers
    ) -> NDArray[np.bool_]:
        """Which dice to keep of many sorted cargoes at once; see `simulate_rounds`."""
        problem = self._seat(seat, limit)
        sets = problem.play.hands
        return sets.mask(cargo, problem.kept[roll - 1, sets.number(cargo), best, ties])

    def _limit(self, limit: int | None) -> int:
        return limit if limit and self.first_sets_rolls else self.game.rolls

    def _seat(self, seat: int, limit: int | None) -> _Seat:
        return self._first if seat == 1 else self._rest[self._limit(limit)].seats[seat]

    def _problem(
        self, seat: int, to_beat: int, tied: int, limit: int | None
    ) -> tuple[_Seat, int, int]:
        check_seat(self.game, self.players, seat, to_beat, tied)
        return self._seat(seat, limit), to_beat, tied if to_beat else seat - 1

    def _shares(self, for_points: bool) -> list[Fraction]:
        shares = [Fraction(0)] * self.players
        for seat, problem, facing, out_of in self._positions():
            ends, play = problem.ends, problem.play
            if for_points:
                ends = play.outcomes(play.kept_for_points)[..., None]
            won = ((ends * problem.payoff).sum(axis=(0, 1)) * facing).sum()
            shares[seat - 1] += Fraction(won, out_of * play.denominator * problem.pot)
        return shares

    def _positions(self) -> Iterator[tuple[int, _Seat, Numbers, int]]:
        """Each seat under each limit, with the weight of each [best, ties] and its denominator."""
        yield 1, self._first, np.ones((1, 1), dtype=object), 1
        opening = self._first.ends[:, :, 0, 0]
        for limit, rest in self._rest.items():
            lead = opening[limit - 1] if self.first_sets_rolls else opening.sum(axis=0)
            facing, out_of = np.column_stack([lead * 0, lead]), self._first.play.denominator
            for seat, problem in sorted(rest.seats.items()):
                yield seat, problem, facing, out_of
                flow = problem.ends.sum(axis=0) * facing  # [score, best, ties]
                facing = np.zeros((len(flow), seat + 1), dtype=object)
                for best in range(len(flow)):
                    facing[best, :-1] += flow[:best, best].sum(axis=0)
                    facing[best, 1:] += flow[best, best]
                    facing[best, 1] += flow[best, :best].sum()
                out_of *= problem.play.denominator


def check_round(game: Game, players: int, reroll: str, first_sets_rolls: bool) -> None:
    if not 1 <= players <= MAX_PLAYERS:
        raise refuse("players", players, f"a whole number from 1 to {MAX_PLAYERS}")
    positions = (game.cargo_dice * game.sides + 1) * players * (players + 1) // 2
    check_size(game, reroll, positions * ((game.rolls + 1) // 2 if first_sets_rolls else 1))


def check_seat(game: Game, players: int, seat: int, to_beat: int, tied: int) -> None:
    low, high = game.cargo_dice, game.cargo_dice * game.sides
    if not 1 <= seat <= players:
        raise refuse("seat", seat, f"from 1 to players = {players}")
    if to_beat and seat == 1:
        raise refuse("to_beat", to_beat, "0 for the first player, who has no score to beat")
    if to_beat and not low <= to_beat <= high:
        raise refuse("to_beat", to_beat, f"0, or a possible score from {low} to {high}")
    if not 1 <= tied <= max(1, seat - 1):
        raise refuse("tied", tied, f"from 1 to {max(1, seat - 1)} for seat {seat}")


def play_to_win(
    game: Game, players: int = 4, reroll: str = "any", *, first_sets_rolls: bool = False
) -> Round:
    """Solve a round. With `first_sets_rolls`, nobody rolls more often than the first player."""
    check_round(game, players, reroll, first_sets_rolls)
    limits = range(1, game.rolls + 1) if first_sets_rolls else [game.rolls]
    plays = {n: CargoPlay(game.changed(rolls=n), reroll) for n in limits}
    rest = {limit: _followers(play, players) for limit, play in plays.items()}
    pot = rest[game.rolls].pot[1]
    after = [rest[roll if first_sets_rolls else game.rolls] for roll in range(1, game.rolls + 1)]
    payoff = np.array([table.share[1][:, 1] * (pot // table.pot[1]) for table in after])
    first = _Seat.solved(plays[game.rolls], payoff[..., None, None], pot)
    return Round(game, players, first_sets_rolls, first, rest)
