"""The chance of a crew by formula, its cargo, and one die that stands in for the hunt."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import comb

import numpy as np

from analysis.core.chance import Exact, normalised
from analysis.ship_captain_crew.rules import Game


@dataclass(frozen=True)
class Odds:
    """`held[r][h]` is the chance of holding exactly h parts after r rolls."""

    held: list[list[Fraction]]

    @property
    def p_complete(self) -> Fraction:
        return self.held[-1][-1]

    @property
    def p_complete_on_roll(self) -> list[Fraction]:
        return [after[-1] - before[-1] for before, after in pairwise(self.held)]

    @property
    def p_parts_held(self) -> list[Fraction]:
        return self.held[-1]

    @property
    def outcomes(self) -> list[Fraction]:
        """The chance of completing on each roll, then of never completing."""
        return [*self.p_complete_on_roll, 1 - self.p_complete]

    def __repr__(self) -> str:
        whole, first = float(self.p_complete), float(self.p_complete_on_roll[0])
        return f"<Odds: a crew in {whole:.2%} of turns, {first:.2%} on the first roll>"


def _p_shows(dice: int, sides: int, needs: Sequence[int]) -> Fraction:
    """The chance of at least needs[0] of one face, needs[1] of another, and so on.

    Condition on how many dice show the first face; the others are then fair over the other faces.
    """
    if not needs:
        return Fraction(1)
    hit = Fraction(1, sides)
    chance = Fraction(0)
    for count in range(needs[0], dice - sum(needs[1:]) + 1):
        exactly = comb(dice, count) * hit**count * (1 - hit) ** (dice - count)
        chance += exactly * _p_shows(dice - count, sides - 1, needs[1:])
    return chance


def transitions(game: Game) -> list[list[Fraction]]:
    """`[h][g]`: the chance that one roll takes a player from h parts to g."""
    rows = []
    for held in range(game.parts + 1):
        at_least = [
            _p_shows(game.dice - held, game.sides, list(Counter(game.sequence[held:end]).values()))
            for end in range(game.parts + 1)
        ]
        rows.append([this - more for this, more in pairwise([*at_least, Fraction(0)])])
    return rows


def by_chain(game: Game) -> Odds:
    """Conditional probability: a Markov chain on the number of parts held."""
    step = np.array(transitions(game), dtype=object)
    held = [[Fraction(1)] + [Fraction(0)] * game.parts]
    for _ in range(game.rolls):
        held.append(list(np.array(held[-1], dtype=object) @ step))
    return Odds(held)


@lru_cache(maxsize=64)
def cargo(game: Game, held: int) -> Exact:
    """The cargo's total, given that a roll with `held` parts in hand completes the sequence.

    With every part already held nothing is known of the dice, so that is the fair distribution.
    """
    missing, most = Counter(game.sequence[held:]), game.cargo_dice
    # ways[spare][total]: orderings of the dice placed so far, `spare` of which are cargo
    ways = np.zeros((most + 1, most * game.sides + 1), dtype=object)
    ways[0, 0], placed = 1, 0
    for face in range(1, game.sides + 1):
        grown = np.zeros_like(ways)
        placed += missing[face]
        for spare in range(most + 1):
            totals = ways[spare, : spare * game.sides + 1]
            for extra in range(most - spare + 1):
                spots = comb(placed + spare + extra, missing[face] + extra)
                grown[spare + extra, extra * face : extra * face + len(totals)] += totals * spots
        ways = grown
    return normalised(enumerate(ways[most]))


def cargo_on_roll(game: Game, roll: int | None = None) -> Exact:
    """The cargo that comes with a crew completed on `roll`, or on any roll, before re-rolls."""
    before, step = by_chain(game).held[:-1], transitions(game)
    rows = before if roll is None else [before[roll - 1]]
    return normalised(
        (total, weight * chance)
        for held in range(game.parts)
        if (weight := sum(row[held] for row in rows) * step[held][-1])
        for total, chance in cargo(game, held).items()
    )


def best_die(sides: int, outcomes: Sequence[Fraction]) -> list[int]:
    """The faces to give each outcome: round down, then spare faces go to the largest remainders."""
    faces = [int(chance * sides) for chance in outcomes]
    shortest_first = sorted(range(len(faces)), key=lambda at: faces[at] - outcomes[at] * sides)
    for at in shortest_first[: sides - sum(faces)]:
        faces[at] += 1
    return faces
