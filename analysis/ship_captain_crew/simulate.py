"""Turns played with rolled dice, many side by side. Whoever calls supplies the way of playing."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.core.chance import Estimate, Integers, Sample, Seed, Throw, batches
from analysis.core.errors import InputError, quoted
from analysis.core.policies import different_rows, is_batched, settled_answers
from analysis.core.values import refuse
from analysis.ship_captain_crew.rules import Game

_MANY_THROWN = 100_000_000  # dice, if every turn threw them all on every roll
_BATCH = 100_000
_SET_ASIDE = 0  # shown by a die that has become a part

Mask = NDArray[np.bool_]


class Position(NamedTuple):
    """What a player with a crew knows. In a batch, `cargo`, `to_beat` and `tied` are arrays."""

    cargo: Throw
    rolls_left: int
    seat: int = 1
    to_beat: int = 0  # the best score so far; 0 if nobody has a crew
    tied: int = 1  # the players who have that score; 1 if nobody has a crew
    limit: int | None = None  # the rolls that this player is allowed in all


Policy = Callable[[Position], Any]
"""Returns the dice to keep. If it is `batched`: for each die of each cargo, whether to keep it."""


def ask(policy: Policy, positions: Position) -> Mask:
    """[turn, die]: which dice `policy` keeps in a batch of positions."""
    cargoes = np.asarray(positions.cargo)
    if is_batched(policy):
        keep = np.asarray(policy(positions))
        if keep.dtype != bool or keep.shape != cargoes.shape:
            raise InputError("A batched policy must return True or False for each die of `cargo`.")
        return keep

    _, rolls_left, seat, *_, limit = positions

    def answer(row: list[int]) -> Throw:
        to_beat, tied, *cargo = row
        reply = policy(Position(tuple(cargo), rolls_left, seat, to_beat, tied, limit))
        with suppress(TypeError, ValueError):
            kept = tuple(sorted(reply))
            is_mask = kept and isinstance(kept[0], bool | np.bool_)
            if not is_mask and sum(_mask(tuple(cargo), kept)) == len(kept):
                return kept
        raise InputError(
            f"The policy returned {quoted(reply)} for the cargo {tuple(cargo)}. It must return a "
            "list of the dice to keep: the whole cargo to stay, or [] to roll it all."
        )

    rows = np.column_stack(np.broadcast_arrays(positions.to_beat, positions.tied, *cargoes.T))
    different, which = different_rows(rows)
    answers = zip(different, settled_answers(answer, different), strict=True)
    return np.array([_mask(tuple(row[2:]), kept) for row, kept in answers])[which]


@lru_cache(maxsize=100_000)
def _mask(cargo: Throw, kept: Throw) -> list[bool]:
    return [cargo[:at].count(face) < kept.count(face) for at, face in enumerate(cargo)]


class Batch:
    """Turns in progress, one to a row."""

    def __init__(self, game: Game, turns: int) -> None:
        self.game = game
        self.dice = np.zeros((turns, game.dice), dtype=np.int16)
        self.rolling = np.ones((turns, game.dice), dtype=bool)
        self.held = np.zeros(turns, dtype=np.int64)
        self.crew_on = np.zeros(turns, dtype=np.int64)  # the roll that made the crew; 0 for none
        self.rolls_used = np.zeros(turns, dtype=np.int64)
        self.seat, self.to_beat, self.tied = 1, np.zeros_like(self.held), np.ones_like(self.held)

    @property
    def has_crew(self) -> Mask:
        return self.held == self.game.parts

    @property
    def scores(self) -> Integers:
        return np.where(self.has_crew, self.dice.sum(axis=1), 0)

    def play(self, rolls: int, policy: Policy | None, rng: np.random.Generator) -> None:
        for roll in range(1, rolls + 1):
            playing = self.rolling.any(axis=1)
            self.rolls_used += playing
            self.dice[self.rolling] = rng.integers(1, self.game.sides + 1, self.rolling.sum())
            self._set_parts_aside()
            self.crew_on[self.has_crew & (self.crew_on == 0)] = roll
            self.rolling = (self.dice != _SET_ASIDE) & ~self.has_crew[:, None]
            choosing = np.flatnonzero(self.has_crew & playing)
            if policy and self.game.cargo_dice and roll < rolls and len(choosing):
                self._offer_reroll(policy, choosing, rolls - roll, rolls)

    def _set_parts_aside(self) -> None:
        for part, face in enumerate(self.game.sequence):
            looking = np.flatnonzero(self.held == part)
            first_such_die = (self.dice.take(looking, axis=0) == face).argmax(axis=1)
            found = self.dice[looking, first_such_die] == face
            self.dice[looking[found], first_such_die[found]] = _SET_ASIDE
            self.held[looking[found]] += 1

    def _offer_reroll(self, policy: Policy, turns: Integers, left: int, limit: int) -> None:
        self.dice[turns] = np.sort(self.dice[turns], axis=1)  # the parts, then the cargo in order
        cargoes = self.dice[turns, self.game.parts :].astype(np.int64)
        known: Any = cargoes, left, self.seat, self.to_beat[turns], self.tied[turns], limit
        self.rolling[turns, self.game.parts :] = ~ask(policy, Position(*known))


@dataclass(frozen=True)
class Turns:
    """How simulated turns ended."""

    parts_held: Sample
    crew_on: Sample  # the roll that completed the sequence; 0 for none
    score: Sample

    def __repr__(self) -> str:
        turns = self.crew_on.trials
        crews = Estimate(turns - self.crew_on.counts.get(0, 0), turns)
        return f"<Turns: a crew in {crews}; mean score {self.score.mean:.3f}>"


def simulate_turns(game: Game, turns: int, seed: Seed, policy: Policy | None = None) -> Turns:
    """Play single turns. With no `policy`, the first cargo stands."""
    rng = np.random.default_rng(seed)
    tallies: list[Counter[int]] = [Counter(), Counter(), Counter()]
    for size in batch_sizes(game, turns):
        batch = Batch(game, size)
        batch.play(game.rolls, policy, rng)
        for tally, ends in zip(tallies, (batch.held, batch.crew_on, batch.scores), strict=True):
            tally.update(dict(enumerate(np.bincount(ends).tolist())))
    return Turns(*(Sample(dict(+tally)) for tally in tallies))  # + drops what never happened


def batch_sizes(game: Game, simulations: int, players: int = 1) -> Iterable[int]:
    """How many to play at a time, with a progress bar if they will take long."""
    if simulations < 1:
        raise refuse("simulations", simulations, "at least 1")
    long = simulations * game.dice * game.rolls * players > _MANY_THROWN
    return batches(simulations, _BATCH, long=long)
