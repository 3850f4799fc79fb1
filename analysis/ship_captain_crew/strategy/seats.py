"""Solving a round one seat at a time, from the last to the first."""

from dataclasses import dataclass
from math import lcm
from typing import Self

import numpy as np

from analysis.core.estimate import Integers
from analysis.ship_captain_crew.strategy.cargo_play import CargoPlay, Numbers


@dataclass(frozen=True, eq=False)
class Seat:
    """One seat's problems, indexed [..., best, ties] with ties from 0 to the seats before it."""

    play: CargoPlay
    payoff: Numbers  # [roll, score, best, ties]: the share for ending on that score, over `pot`
    pot: int
    kept: Integers  # [roll, cargo, best, ties]
    ends: Numbers  # [roll, score, best, ties], over play.denominator

    @classmethod
    def solved(cls, play: CargoPlay, payoff: Numbers, pot: int) -> Self:
        rolls, scores, bests, ties = payoff.shape
        kept, _ = play.solve(payoff.reshape(rolls, scores, bests * ties))
        ends = play.outcomes(kept).reshape(payoff.shape)
        return cls(play, payoff, pot, kept.reshape(rolls, -1, bests, ties), ends)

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


class Followers:
    """The seats after the first, for one limit on their rolls. Each map is by seat."""

    def __init__(self, play: CargoPlay, players: int) -> None:
        pot = lcm(*range(1, players + 1))  # so that it splits evenly among any number
        split = [0] + [pot // tied for tied in range(1, players + 1)]
        at_the_end = np.array([split] * play.scores, dtype=object)
        self.play = play
        self.seats: dict[int, Seat] = {}
        self.share = {players: at_the_end}  # [best, ties]: a leader's, once that seat has played
        self.unbeaten = {players: np.full_like(at_the_end, pot)}  # that nobody beats the leader
        self.pot = {players: pot}  # the denominator of both

    def solve(self, seat: int) -> None:
        """Solve a seat, once all those after it are solved."""
        play, share = self.play, self.share[seat]
        score, best = np.ogrid[: play.scores, : play.scores]
        one_more_tied, sole_leader = share[None, :, 1:], share[:, None, 1:2]
        payoff = np.where((score == best)[..., None], one_more_tied, 0)
        payoff = np.where((score > best)[..., None], sole_leader, payoff)
        on_any_roll = np.broadcast_to(payoff, (play.game.rolls, *payoff.shape))
        solved = self.seats[seat] = Seat.solved(play, on_any_roll, self.pot[seat])
        self.share[seat - 1] = solved.step_back(share)
        self.unbeaten[seat - 1] = solved.step_back(self.unbeaten[seat])
        self.pot[seat - 1] = self.pot[seat] * play.denominator
