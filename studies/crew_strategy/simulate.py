"""Whole rounds played with rolled dice. Whoever calls supplies the way of playing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from analysis.core.estimate import Estimate, Integers, Seed
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import Batch, Mask, batch_sizes
from studies.crew_strategy.policy import ask_each, ask_together, is_plain


@dataclass(frozen=True)
class Rounds:
    """How simulated rounds ended."""

    seat_shares: list[Estimate]
    holds_up: dict[int, Estimate]  # by the first player's score, where they used every roll

    def __repr__(self) -> str:
        shares = ", ".join(f"{share.value:.2%}" for share in self.seat_shares)
        return f"<Rounds: the seats took {shares} of {self.seat_shares[0].trials:,} pots>"


def simulate_rounds(
    game: Game,
    players: int,
    policy: Callable[..., Any],
    rounds: int,
    seed: Seed,
    *,
    first_sets_rolls: bool = False,
) -> Rounds:
    """Play whole rounds; those tied on the best score split the pot.

    `policy` is a function of one `Position` that returns the dice to keep, or a solution's policy:
    one of seat, limit on rolls, roll, and arrays of cargoes, best scores so far and ties on them.
    """
    rng = np.random.default_rng(seed)
    plain = is_plain(policy, arrays=6)

    def reroll(limit: int, earlier: Integers, roll: int, cargo: Integers, turns: Integers) -> Mask:
        """Ask `policy`, telling it the best score so far and how many players have it."""
        seat, best = earlier.shape[1] + 1, earlier[turns].max(axis=1, initial=0)
        ties = (earlier[turns] == best[:, None]).sum(axis=1)
        if plain:
            return ask_each(policy, seat, limit, roll, cargo, best, ties)
        return ask_together(partial(policy, seat, limit, roll), cargo, best, ties)

    def play(size: int) -> tuple[Integers, Integers]:
        """The scores as [round, seat], and the rolls that each round allowed its later seats."""
        scores = np.zeros((size, players), dtype=np.int64)
        limits = np.full(size, game.rolls)
        for before in range(players):
            for limit in np.unique(limits).tolist():
                these = np.flatnonzero(limits == limit)
                batch = Batch(game, len(these))
                batch.play(limit, partial(reroll, limit, scores[these, :before]), rng)
                scores[these, before] = batch.scores
            if not before and first_sets_rolls:
                limits = batch.rolls_used
        return scores, limits

    pots = np.zeros(players)
    opened_with = np.zeros(game.cargo_dice * game.sides + 1)  # by the first player's score
    unbeaten = np.zeros_like(opened_with)
    for size in batch_sizes(game, rounds, players):
        scores, limits = play(size)
        winners = scores == scores.max(axis=1, keepdims=True)
        shares = winners / winners.sum(axis=1, keepdims=True)
        pots += shares.sum(axis=0)

        unhurried = limits == game.rolls
        openings = scores[unhurried, 0]
        opened_with += np.bincount(openings, minlength=len(opened_with))
        unbeaten += np.bincount(openings, winners[unhurried, 0], minlength=len(unbeaten))
    holds_up = {
        score: Estimate(float(unbeaten[score]), int(opened_with[score]))
        for score in np.flatnonzero(opened_with).tolist()
    }
    return Rounds([Estimate(float(won), rounds) for won in pots], holds_up)
