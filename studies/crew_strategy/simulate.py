"""Whole rounds played with rolled dice. Whoever calls supplies the way of playing."""

from dataclasses import dataclass

import numpy as np

from analysis.core.chance import Estimate, Integers, Seed
from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import Batch, Policy, batch_sizes

TIES = ("split", "replay", "lose")


def check_ties(game: Game, ties: str) -> None:
    if ties not in TIES:
        raise refuse("ties", ties, "'split', 'replay' or 'lose'")
    if ties == "replay" and not game.cargo_dice:
        raise InputError(
            'ties = "replay" would never end, since with no cargo every round is tied. '
            "Add a die, or shorten the sequence."
        )


@dataclass(frozen=True)
class Rounds:
    """How simulated rounds ended."""

    seat_shares: list[Estimate]
    holds_up: dict[int, Estimate]  # by the first player's score, where they used every roll
    p_tie: Estimate

    def __repr__(self) -> str:
        shares = ", ".join(f"{share.value:.2%}" for share in self.seat_shares)
        return f"<Rounds: the seats took {shares} of {self.seat_shares[0].trials:,} pots>"


def simulate_rounds(
    game: Game,
    players: int,
    policy: Policy,
    rounds: int,
    seed: Seed,
    *,
    first_sets_rolls: bool = False,
    ties: str = "split",
) -> Rounds:
    """Play whole rounds. Under "replay", a tied round's pot is won in a later one."""
    check_ties(game, ties)
    rng = np.random.default_rng(seed)

    def play(size: int) -> tuple[Integers, Integers]:
        """The scores as [round, seat], and the rolls that each round allowed its later seats."""
        scores = np.zeros((size, players), dtype=np.int64)
        limits = np.full(size, game.rolls)
        for before in range(players):
            for limit in np.unique(limits).tolist():
                these = np.flatnonzero(limits == limit)
                batch = Batch(game, len(these))
                earlier = scores[these, :before]
                batch.seat, batch.to_beat = before + 1, earlier.max(axis=1, initial=0)
                leaders = (earlier == batch.to_beat[:, None]).sum(axis=1)
                batch.tied = np.where(batch.to_beat > 0, leaders, 1)
                batch.play(limit, policy, rng)
                scores[these, before] = batch.scores
            if not before and first_sets_rolls:
                limits = batch.rolls_used
        return scores, limits

    pots, tied_rounds = np.zeros(players), 0
    opened_with = np.zeros(game.cargo_dice * game.sides + 1)  # by the first player's score
    unbeaten = np.zeros_like(opened_with)
    for size in batch_sizes(game, rounds, players):
        scores, limits = play(size)
        winners = scores == scores.max(axis=1, keepdims=True)
        shares = winners / winners.sum(axis=1, keepdims=True)
        is_tie = (winners.sum(axis=1) > 1) | ~scores.any(axis=1)
        pots += (shares if ties == "split" else shares[~is_tie]).sum(axis=0)
        tied_rounds += int(is_tie.sum())

        unhurried = limits == game.rolls
        openings = scores[unhurried, 0]
        opened_with += np.bincount(openings, minlength=len(opened_with))
        unbeaten += np.bincount(openings, winners[unhurried, 0], minlength=len(unbeaten))
    holds_up = {
        score: Estimate(float(unbeaten[score]), int(opened_with[score]))
        for score in np.flatnonzero(opened_with).tolist()
    }
    played_for = rounds - tied_rounds if ties == "replay" else rounds
    if not played_for:
        raise InputError(f"Nobody took the pot in {rounds:,} simulated rounds. Simulate more.")
    seat_shares = [Estimate(float(won), played_for) for won in pots]
    return Rounds(seat_shares, holds_up, Estimate(tied_rounds, rounds))
