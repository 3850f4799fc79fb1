"""Whole rounds played with rolled dice. Whoever calls supplies the way of playing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from analysis.core.estimate import Estimate, Integers, Seed
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import Batch, Mask, batch_sizes
from studies.crew_strategy.policy import PlainPolicy, ask_each, ask_together, is_plain

Policy = Callable[[int, int, int, Integers, Integers, Integers], Mask]
"""From seat, limit on rolls, roll, cargoes, best scores so far and ties on them: dice to keep."""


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
    policy: PlainPolicy | Policy,
    rounds: int,
    seed: Seed,
    *,
    first_sets_rolls: bool = False,
) -> Rounds:
    """Play whole rounds; those tied on the best score split the pot.

    `policy` is a function of one `Position` that returns the dice to keep, or a solution's policy.
    """
    rng = np.random.default_rng(seed)
    ask: Any = ask_each if is_plain(policy, arrays=6) else _ask_arrays
    for_many = partial(ask, policy)
    pots = np.zeros(players)
    opened_with = np.zeros(game.cargo_dice * game.sides + 1)  # by the first player's score
    unbeaten = np.zeros_like(opened_with)
    for size in batch_sizes(game, rounds, players):
        scores, limits = _play_rounds(game, players, for_many, size, first_sets_rolls, rng)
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


def _ask_arrays(policy: Any, seat: int, limit: int, roll: int, *arrays: Integers) -> Mask:
    return ask_together(partial(policy, seat, limit, roll), *arrays)


def _play_rounds(
    game: Game,
    players: int,
    policy: Policy,
    rounds: int,
    first_sets_rolls: bool,
    rng: np.random.Generator,
) -> tuple[Integers, Integers]:
    """The scores as [round, seat], and the rolls that each round allowed its later seats."""
    scores = np.zeros((rounds, players), dtype=np.int64)
    limits = np.full(rounds, game.rolls)
    for seat in range(1, players + 1):
        for limit in np.unique(limits).tolist():
            these = np.flatnonzero(limits == limit)
            reroll = partial(_seeing_the_scores, policy, seat, limit, scores[these, : seat - 1])
            batch = Batch(game, len(these))
            batch.play(limit, reroll, rng)
            scores[these, seat - 1] = batch.scores
        if seat == 1 and first_sets_rolls:
            limits = batch.rolls_used
    return scores, limits


def _seeing_the_scores(
    policy: Policy,
    seat: int,
    limit: int,
    earlier_scores: Integers,
    roll: int,
    cargoes: Integers,
    turns: Integers,
) -> Mask:
    """Ask `policy`, telling it the best score so far and how many players have it."""
    earlier = earlier_scores[turns]
    best = earlier.max(axis=1, initial=0)
    ties = (earlier == best[:, None]).sum(axis=1)
    return policy(seat, limit, roll, cargoes, best, ties)
