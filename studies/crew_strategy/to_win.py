"""A round in which each player in turn sees the scores so far and plays for a share of the pot.

All that matters to a player is how many are still to come, the best score so far, b, and how many
are tied on it, k. The first player faces b = 0 with nobody on it. Seats count from 1. With m
players to come, a leader can expect

    S[m](b, k) = P(below b) S[m-1](b, k) + P(exactly b) S[m-1](b, k + 1),

where the chances are those of the next player, who re-rolls for the most of S[m-1]. S[0] is what
the rule for `ties` pays. That is backward induction, and it stops at the first seat.

Under "replay" a tied round is also worth s[i] to seat i, whoever tied it, where

    s[i] = P(seat i wins the round alone) / (1 - P(the round is tied)).

The chances depend on s, so we guess it, solve, and repeat until it comes back exactly the same.
That is policy iteration (Howard, Dynamic Programming and Markov Processes, 1960). Among several
players it need not settle, and then the game is refused.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm
from typing import Self

import numpy as np

from analysis.core.chance import Integers, Throw, progress
from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import Position
from studies.crew_strategy.cargo_play import CargoPlay, Numbers, check_size
from studies.crew_strategy.simulate import check_ties

MAX_PLAYERS = 12
LONG = 100_000_000  # an effort that needs a progress bar
_MOST_GUESSES = 20  # at what a replay is worth; three is usual

Plan = dict[tuple[int, Throw], tuple[Throw, Fraction]]
"""For each (rolls left, cargo): what to keep, and the share lost by the keep for points."""


@dataclass(frozen=True, eq=False)
class Seat:
    """One seat's problems, indexed [..., best, ties] with ties from 0 to the seats before it."""

    play: CargoPlay
    payoff: Numbers  # [roll, score, best, ties]: the share for ending on that score, over `pot`
    pot: int
    kept: Integers  # [roll, cargo, best, ties]
    ends: Numbers  # [roll, score, best, ties], over play.denominator
    replays: Numbers | None = None  # as `payoff`: the chance that the round is then played again

    @classmethod
    def solved(
        cls, play: CargoPlay, wins: Numbers, replays: Numbers | None, pot: int, again: Fraction
    ) -> Self:
        """`wins` and `replays` are over `pot`, and a replay is worth `again`."""
        payoff = wins
        if replays is not None:
            payoff = wins * again.denominator + replays * again.numerator
            replays, pot = replays * again.denominator, pot * again.denominator
        rolls, scores, bests, ties = shape = play.game.rolls, *payoff.shape[1:]
        payoff = np.broadcast_to(payoff, shape)
        kept, _ = play.solve(payoff.reshape(rolls, scores, bests * ties))
        ends = play.outcomes(kept).reshape(shape)
        return cls(play, payoff, pot, kept.reshape(rolls, -1, bests, ties), ends, replays)

    def step_forward(self, facing: Numbers) -> Numbers:
        """The weight of each [best, ties] after this seat plays, from its weight before."""
        flow = self.ends.sum(axis=0) * facing  # [score, best, ties]
        scores, _, ties = flow.shape
        after = np.zeros((scores, ties + 1), dtype=object)
        for best in range(scores):
            after[best, :-1] += flow[:best, best].sum(axis=0)  # it falls short
            after[best, 1:] += flow[best, best]  # it draws level
            after[best, 1] += flow[best, :best].sum()  # it takes the lead with this score
        return after

    def step_back(self, after: Numbers) -> Numbers:
        """A leader's [best, ties] worth before this seat plays, from its worth after."""
        ends = self.ends.sum(axis=0)
        below = np.cumsum(ends, axis=0) - ends
        best = np.arange(len(ends))
        falls_short, draws_level = below[best, best], ends[best, best]
        return falls_short * after[:, :-1] + draws_level * after[:, 1:]


def _is_tie(scores: int, players: int) -> Numbers:
    """[best, ties]: whether a round that ends so is tied. One with no crew always is."""
    best, tied = np.ogrid[:scores, : players + 1]
    return ((best == 0) | (tied > 1)).astype(int).astype(object)


class Followers:
    """The seats after the first, for one limit on their rolls. Each map is by seat."""

    def __init__(self, play: CargoPlay, players: int, ties: str) -> None:
        pot = lcm(*range(1, players + 1))  # so that it splits evenly among any number
        split = [0] + [pot // tied for tied in range(1, players + 1)]
        is_tie = _is_tie(play.scores, players)
        at_the_end = np.array([split] * play.scores, dtype=object)
        if ties != "split":
            at_the_end *= 1 - is_tie
        self.play = play
        self.seats: dict[int, Seat] = {}
        self.share = {players: at_the_end}  # [best, ties]: a leader's, once that seat has played
        self.unbeaten = {players: np.full_like(at_the_end, pot)}  # that nobody beats the leader
        self.replays = {players: pot * is_tie} if ties == "replay" else {}  # that all play again
        self.pot = {players: pot}  # the denominator of all three

    def solve(self, seat: int, again: Fraction) -> None:
        """Solve a seat, to which a replay is worth `again`, once all those after it are solved."""
        play, share = self.play, self.share[seat]
        wins, replays = self._after_each_score(share, falls_short=0), None
        if self.replays:
            table = self.replays[seat]
            replays = self._after_each_score(table, falls_short=table[:, :-1])
        solved = self.seats[seat] = Seat.solved(play, wins, replays, self.pot[seat], again)
        self.share[seat - 1] = solved.step_back(share)
        self.unbeaten[seat - 1] = solved.step_back(self.unbeaten[seat])
        if replays is not None:
            self.replays[seat - 1] = (solved.ends.sum(axis=0) * replays[0]).sum(axis=0)
        self.pot[seat - 1] = self.pot[seat] * play.denominator

    def _after_each_score(self, table: Numbers, falls_short: Numbers | int) -> Numbers:
        """[1, score, best, ties]: `table` at the [best, ties] to which a player's score leads."""
        score, best, _ = np.ogrid[: self.play.scores, : self.play.scores, :1]
        one_more_tied, sole_leader = table[None, :, 1:], table[:, None, 1:2]
        not_ahead = np.where(score == best, one_more_tied, falls_short)
        return np.where(score > best, sole_leader, not_ahead)[None]


@dataclass(frozen=True, eq=False, repr=False)
class Round:
    """A solved round. Between equally good choices a player keeps the most dice, then the highest.

    Where a method takes `limit`, it is the number of rolls that the first player took; it matters
    only under `first_sets_rolls`, and defaults to all of them.
    """

    game: Game
    players: int
    first_sets_rolls: bool
    reroll: str
    is_large: bool  # so that going over it takes long enough for a progress bar
    _first: Seat
    _rest: dict[int, Followers]  # by limit
    ties: str = "split"
    _again: Sequence[Fraction] = ()  # under "replay": what each seat took a replay to be worth

    def __repr__(self) -> str:
        shares = ", ".join(f"{float(share):.2%}" for share in self.seat_shares)
        return f"<Round: the seats take {shares} of the pot>"

    @property
    def cargoes(self) -> list[Throw]:
        return self._first.play.hands.cargoes

    @cached_property
    def seat_shares(self) -> list[Fraction]:
        """Each seat's mean share of the pot; under "replay", its chance of taking it in the end."""
        return self._shares(for_points=False)

    @cached_property
    def shares_playing_for_points(self) -> list[Fraction]:
        """Each seat's share if it alone plays for points, and the others play as before."""
        return self._shares(for_points=True)

    @cached_property
    def p_tie(self) -> Fraction:
        """The chance that one round has a tie for the best score, or no crew."""
        is_tie = _is_tie(self._first.play.scores, self.players)
        endings = [leads[-1] for leads in self._leads.values()]
        return sum(
            (Fraction((lead * is_tie).sum(), out_of) for lead, out_of in endings), Fraction()
        )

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

    def shares_of_keeps(
        self, seat: int, to_beat: int = 0, tied: int = 1, limit: int | None = None
    ) -> dict[int, dict[Throw, Fraction]]:
        """By rolls left: every set of dice, best first, with the share that keeping it brings."""
        problem, best, ties = self._problem(seat, to_beat, tied, limit)
        return problem.play.every_keep(problem.payoff[:, :, best, ties], problem.pot)

    def plan(
        self,
        seat: int,
        to_beat: int = 0,
        tied: int = 1,
        limit: int | None = None,
        *,
        cargoes: Container[Throw] | None = None,
        over: Plan | None = None,
    ) -> Plan:
        """What to keep of each cargo (or just of `cargoes`), with any number of rolls left.

        Its gain is over the keep for points, or else `over` that of another plan.
        """
        problem, best, ties = self._problem(seat, to_beat, tied, limit)
        play, sets = problem.play, problem.play.hands
        to_win, worths = play.solve(problem.payoff[:, :, best, ties, None])
        wanted = [at for at, dice in enumerate(sets.cargoes) if cargoes is None or dice in cargoes]
        plan = {}
        for roll, worth in enumerate(worths):
            out_of = play.scale(roll) * problem.pot
            for at in wanted:
                key = len(worths) - roll, sets.cargoes[at]
                kept = to_win[roll, at, 0]
                other = sets.number[over[key][0]] if over else play.kept_for_points[roll, at, 0]
                plan[key] = sets.dice[kept], Fraction(worth[kept, 0] - worth[other, 0], out_of)
        return plan

    def policy(self, position: Position) -> Throw:
        """The dice to keep."""
        problem, best, ties = self._problem(*position[2:])
        choices = problem.kept[-1 - position.rolls_left, :, best, ties]
        return problem.play.hands.kept_of(position.cargo, choices)

    def _limit(self, limit: int | None) -> int:
        return limit if limit and self.first_sets_rolls else self.game.rolls

    def _seat(self, seat: int, limit: int | None) -> Seat:
        return self._first if seat == 1 else self._rest[self._limit(limit)].seats[seat]

    def _problem(
        self, seat: int, to_beat: int, tied: int, limit: int | None
    ) -> tuple[Seat, int, int]:
        check_seat(self.game, self.players, seat, to_beat, tied)
        return self._seat(seat, limit), to_beat, tied if to_beat else seat - 1

    def _shares(self, for_points: bool) -> list[Fraction]:
        seats = progress(range(1, self.players + 1), "Shares", long=self.is_large)
        return [self._share(seat, for_points) for seat in seats]

    def _share(self, seat: int, for_points: bool) -> Fraction:
        faced = [(self._first, np.ones((1, 1), dtype=object), 1)]
        if seat > 1:
            faced = [
                (rest.seats[seat], *self._leads[n][seat - 2]) for n, rest in self._rest.items()
            ]
        share = replays = Fraction()
        for problem, lead, out_of in faced:
            ends, play = problem.ends, problem.play
            if for_points:
                ends = play.outcomes(play.kept_for_points)[..., None]
            out_of *= play.denominator * problem.pot
            share += Fraction(((ends * problem.payoff).sum(axis=(0, 1)) * lead).sum(), out_of)
            if problem.replays is not None:
                replays += Fraction(
                    ((ends * problem.replays).sum(axis=(0, 1)) * lead).sum(), out_of
                )
        if not replays:
            return share
        wins_alone = share - replays * self._again[seat - 1]
        return wins_alone / (1 - replays)

    @cached_property
    def _leads(self) -> dict[int, list[tuple[Numbers, int]]]:
        """By limit, after each seat: the weight of each [best, ties], and its denominator."""
        opening, found = self._first.ends[:, :, 0, 0], {}
        for limit, rest in self._rest.items():
            scores = opening[limit - 1] if self.first_sets_rolls else opening.sum(axis=0)
            lead = np.column_stack([np.zeros_like(scores), scores])  # one player holds each score
            out_of = self._first.play.denominator
            found[limit] = [(lead, out_of)]
            for _, problem in sorted(rest.seats.items()):
                lead, out_of = problem.step_forward(lead), out_of * problem.play.denominator
                found[limit].append((lead, out_of))
        return found


def check_round(game: Game, players: int, reroll: str, first_sets_rolls: bool, ties: str) -> float:
    """As `check_size`, for a whole round."""
    if not 1 <= players <= MAX_PLAYERS:
        raise refuse("players", players, f"a whole number from 1 to {MAX_PLAYERS}")
    check_ties(game, ties)
    scores = game.cargo_dice * game.sides + 1
    seats_and_ties = players * (players + 1) // 2
    limits = (game.rolls + 1) // 2 if first_sets_rolls else 1  # on average, half as long
    problems = scores * seats_and_ties * limits
    if ties == "replay":  # it is solved about three times, in numbers twice as long
        return check_size(game, reroll, 3 * problems, 2 * players)
    return check_size(game, reroll, problems, players)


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
    game: Game,
    players: int = 4,
    reroll: str = "any",
    *,
    first_sets_rolls: bool = False,
    ties: str = "split",
) -> Round:
    """Solve a round. With `first_sets_rolls`, nobody rolls more often than the first player.

    A tied round's pot is "split", or all "replay" for it, or all "lose" it.
    """
    is_large = check_round(game, players, reroll, first_sets_rolls, ties) > LONG
    limits = range(1, game.rolls + 1) if first_sets_rolls else [game.rolls]
    plays = {n: CargoPlay(game.changed(rolls=n), reroll) for n in limits}

    def solved(again: list[Fraction]) -> Round:
        rest = {limit: Followers(play, players, ties) for limit, play in plays.items()}
        last_first = list(product(rest.values(), range(players, 1, -1)))
        for followers, seat in progress(last_first, "Seats", long=is_large):
            followers.solve(seat, again[seat - 1])
        stops = [rest.get(roll, rest[game.rolls]) for roll in range(1, game.rolls + 1)]
        first = _first_seat(stops, again[0])
        return Round(game, players, first_sets_rolls, reroll, is_large, first, rest, ties, again)

    again = [Fraction(1, players)] * players
    for _ in range(_MOST_GUESSES):
        table = solved(again)
        if ties != "replay" or table.seat_shares == again:
            return table
        again = table.seat_shares
    raise InputError(
        'ties = "replay" leaves this game no settled way to play: whichever is chosen, some '
        "player does better to change. Try another number of players or rolls."
    )


def _first_seat(stops: list[Followers], again: Fraction) -> Seat:
    """`stops` has, for each roll, who follows a first player who stops there."""
    pot = stops[-1].pot[1]

    def as_leader(tables: list[Numbers]) -> Numbers:
        scaled = [t[:, 1] * (pot // rest.pot[1]) for t, rest in zip(tables, stops, strict=True)]
        return np.array(scaled)[..., None, None]

    wins = as_leader([rest.share[1] for rest in stops])
    replays = as_leader([rest.replays[1] for rest in stops]) if stops[-1].replays else None
    return Seat.solved(stops[-1].play, wins, replays, pot, again)
