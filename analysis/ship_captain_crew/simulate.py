"""Turns and rounds played with rolled dice. Whoever calls supplies the way of playing."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from analysis.core.distribution import tally
from analysis.core.estimate import Estimate, Integers, Sample, Seed, batches, sample
from analysis.ship_captain_crew.rules import Game

Mask = NDArray[np.bool_]
Reroll = Callable[[int, Integers, Integers], Mask]
"""Given the roll just made (from 1), sorted cargoes and whose turns they are: the dice to keep."""
Policy = Callable[[int, int, int, Integers, Integers, Integers], Mask]
"""The same from seat, limit on rolls, roll, cargoes, best scores so far and ties on them."""


def _play_turns(
    game: Game, rolls: int, turns: int, reroll: Reroll | None, rng: np.random.Generator
) -> tuple[Integers, Integers, Integers, Integers]:
    """For each turn: parts held, the roll that completed them (or 0), rolls used, and score."""
    dice = np.zeros((turns, game.dice), dtype=np.int16)
    held, crew_on, used = np.zeros((3, turns), dtype=np.int64)
    is_part, rolling = np.zeros(dice.shape, dtype=bool), np.ones(dice.shape, dtype=bool)
    for roll in range(1, rolls + 1):
        dice[rolling] = rng.integers(1, game.sides + 1, int(rolling.sum()))
        playing = rolling.any(axis=1)
        used += playing
        for part, face in enumerate(game.sequence):
            match = (dice == face) & ~is_part
            found = np.flatnonzero((held == part) & match.any(axis=1))
            is_part[found, match[found].argmax(axis=1)] = True
            held[found] += 1
        crew = np.flatnonzero((held == game.parts) & playing)
        crew_on[crew] = np.where(crew_on[crew], crew_on[crew], roll)
        cargo = np.sort(dice[crew][~is_part[crew]].reshape(len(crew), game.cargo_dice), axis=1)
        dice[crew, game.parts :], is_part[crew] = cargo, np.arange(game.dice) < game.parts
        rolling = (held < game.parts)[:, None] & ~is_part
        if reroll and game.cargo_dice and roll < rolls:
            rolling[crew, game.parts :] = ~reroll(roll, cargo.astype(np.int64), crew)
    return held, crew_on, used, (dice * ~is_part).sum(axis=1) * (held == game.parts)


@dataclass(frozen=True)
class Turns:
    parts_held: Sample
    crew_on: Sample  # the roll that completed the sequence; 0 for none
    score: Sample


def simulate_turns(game: Game, turns: int, seed: Seed, reroll: Reroll | None = None) -> Turns:
    """Play single turns. With no `reroll`, the first cargo stands."""
    rng = np.random.default_rng(seed)
    base = 2048  # above any count of parts, roll or score, so that one number carries all three

    def play(size: int) -> Integers:
        held, crew_on, _, score = _play_turns(game, game.rolls, size, reroll, rng)
        return held + base * (crew_on + base * score)

    counts = sample(play, turns).counts.items()
    return Turns(*(Sample(tally((c // base**at % base, n) for c, n in counts)) for at in range(3)))


@dataclass(frozen=True)
class Rounds:
    seat_shares: list[Estimate]
    holds_up: dict[int, Estimate]  # by the first player's score, where they used every roll


def simulate_rounds(
    game: Game,
    players: int,
    policy: Policy,
    rounds: int,
    seed: Seed,
    *,
    first_sets_rolls: bool = False,
) -> Rounds:
    """Play whole rounds; those tied on the best score split the pot."""
    rng, scores_possible = np.random.default_rng(seed), game.cargo_dice * game.sides + 1
    won, led, stood = np.zeros(players), np.zeros(scores_possible), np.zeros(scores_possible)

    def reroll(
        seat: int, limit: int, before: Integers, roll: int, cargo: Integers, at: Integers
    ) -> Mask:
        best = before[at].max(axis=1, initial=0)
        return policy(seat, limit, roll, cargo, best, (before[at] == best[:, None]).sum(axis=1))

    for size in batches(rounds, 100_000):
        scores, limits = np.zeros((size, players), dtype=np.int64), np.full(size, game.rolls)
        for seat in range(players):
            for limit in np.unique(limits).tolist():
                at = np.flatnonzero(limits == limit)
                play = partial(reroll, seat + 1, limit, scores[at, :seat])
                _, _, used, scores[at, seat] = _play_turns(game, limit, len(at), play, rng)
            if seat == 0 and first_sets_rolls:
                limits = used
        winners = scores == scores.max(axis=1, keepdims=True)
        won += (winners / winners.sum(axis=1, keepdims=True)).sum(axis=0)
        full = limits == game.rolls
        led += np.bincount(scores[full, 0], minlength=scores_possible)
        stood += np.bincount(scores[full, 0], winners[full, 0], minlength=scores_possible)
    holds_up = {int(s): Estimate(float(stood[s]), int(led[s])) for s in np.flatnonzero(led)}
    return Rounds([Estimate(float(share), rounds) for share in won], holds_up)
