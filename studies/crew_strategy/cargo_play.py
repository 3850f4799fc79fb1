"""Which cargo dice to re-roll, for any payoff on the final score.

Everything is exact. Arrays hold Python integers (or fractions) over a known denominator, and their
last axis runs over many payoffs at once, since a table of players poses hundreds of such problems.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.core.distribution import Throw, orderings
from analysis.core.errors import InputError
from analysis.core.estimate import Integers
from analysis.core.values import refuse
from analysis.ship_captain_crew.exact import by_chain
from analysis.ship_captain_crew.rules import Game

Numbers = NDArray[Any]  # of dtype object
REROLLS = ("any", "all")


@dataclass(frozen=True, eq=False)
class Hands:
    """Every set of up to all the cargo dice, smallest first. The last ones are whole cargoes."""

    dice: list[Throw]
    first_cargo: int
    grown: list[tuple[slice, Integers]]  # for each size: its sets, and [set, face] with a die added
    keeps: Integers  # [option, cargo]: most dice first, then highest; option 0 stands

    @cached_property
    def cargoes(self) -> list[Throw]:
        return self.dice[self.first_cargo :]

    @cached_property
    def totals(self) -> Integers:
        return np.array([sum(cargo) for cargo in self.cargoes])

    @cached_property
    def padded(self) -> Integers:
        """[set, die]: `dice`, filled out with 0."""
        return np.array([dice + (0,) * (len(self.dice[-1]) - len(dice)) for dice in self.dice])

    def number(self, cargo: Integers) -> Integers:
        """The place in `cargoes` of each sorted row."""
        places = (self.dice[-1][-1] + 1) ** np.arange(cargo.shape[1])[::-1]
        return np.searchsorted(self.padded[self.first_cargo :] @ places, cargo @ places)

    def mask(self, cargo: Integers, kept: Integers) -> NDArray[np.bool_]:
        """Which dice of each sorted row make up the set numbered `kept`."""
        rows, width, wanted = np.arange(len(cargo)), cargo.shape[1], self.padded[kept]
        keep, taken = np.zeros(cargo.shape, dtype=bool), np.zeros_like(rows)
        for die in range(width):  # both are sorted, so match them up from the lowest die
            keep[:, die] = cargo[:, die] == wanted[rows, taken]
            taken += keep[:, die]
        return keep


@lru_cache(maxsize=8)
def hands(cargo_dice: int, sides: int, reroll: str) -> Hands:
    if reroll not in REROLLS:
        raise refuse("reroll", reroll, " or ".join(map(repr, REROLLS)))
    faces = range(1, sides + 1)
    by_size = [list(combinations_with_replacement(faces, size)) for size in range(cargo_dice + 1)]
    number = {dice: at for at, dice in enumerate(dice for sets in by_size for dice in sets)}
    grown = [
        (
            slice(number[sets[0]], number[sets[-1]] + 1),
            np.array([[number[tuple(sorted((*dice, face)))] for face in faces] for dice in sets]),
        )
        for sets in by_size[:-1]
    ]
    sizes = range(cargo_dice + 1) if reroll == "any" else (0, cargo_dice)
    options = [
        sorted(
            {kept for size in sizes for kept in combinations(cargo, size)}, key=_most_and_highest
        )
        for cargo in by_size[-1]
    ]
    width = max(map(len, options))
    keeps = [[number[kept] for kept in row + row[-1:] * (width - len(row))] for row in options]
    return Hands(list(number), number[by_size[-1][0]], grown, np.array(keeps).T)


def _most_and_highest(kept: Throw) -> tuple[int, list[int]]:
    return -len(kept), [-face for face in reversed(kept)]


@dataclass(frozen=True, eq=False)
class CargoPlay:
    """The re-roll decisions of one game under one house rule."""

    game: Game
    reroll: str

    @property
    def hands(self) -> Hands:
        return hands(self.game.cargo_dice, self.game.sides, self.reroll)

    @property
    def scores(self) -> int:
        """Scores run from 0 up to, not including, this."""
        return self.game.cargo_dice * self.game.sides + 1

    @property
    def denominator(self) -> int:
        return self.game.sides ** (self.game.dice * self.game.rolls)

    @property
    def points(self) -> Numbers:
        """[roll, score]: the payoff of playing for points."""
        return np.array([list(range(self.scores))] * self.game.rolls, dtype=object)

    @cached_property
    def kept_for_points(self) -> Integers:
        return self.solve(self.points[..., None])[0]

    def solve(self, payoff: Numbers) -> tuple[Integers, list[Numbers]]:
        """Best play for payoff[roll, score, problem], paid on standing after that roll (from 0).

        Returns the dice to keep as [roll, cargo, problem], the first of equals winning; and for
        each roll but the last, what keeping each set of dice is worth, times `scale(roll)`.
        """
        sets, sides, last = self.hands, self.game.sides, self.game.rolls - 1
        whole = slice(sets.first_cargo, None)
        best = payoff[last, sets.totals]
        kept = np.empty((last + 1, *best.shape), dtype=np.int64)
        kept[last] = sets.keeps[0, :, None]
        worths: list[Numbers] = []
        for roll in range(last - 1, -1, -1):
            worth = np.empty((len(sets.dice), best.shape[1]), dtype=object)
            worth[whole] = best
            for smaller, grown in reversed(sets.grown):  # sum over the faces of one more die
                worth[smaller] = worth[grown].sum(axis=1)
            for size, (smaller, _) in enumerate(sets.grown):
                worth[smaller] *= sides**size
            worth[whole] = payoff[roll, sets.totals] * self.scale(roll)
            option = worth[sets.keeps].argmax(axis=0)
            kept[roll] = np.take_along_axis(sets.keeps.T, option, axis=1)
            best = np.take_along_axis(worth, kept[roll], axis=0)
            worths.insert(0, worth)
        return kept, worths

    def scale(self, roll: int) -> int:
        return self.game.sides ** (self.game.cargo_dice * (self.game.rolls - 1 - roll))

    def finish(self, kept: Integers, arrivals: Numbers) -> Numbers:
        """[roll, score, problem]: where the mass `arrivals[roll, cargo]` stands under `kept`."""
        sets, problems = self.hands, np.arange(kept.shape[2])
        ends = np.zeros((len(kept), self.scores, len(problems)), dtype=object)
        holding = np.zeros(kept.shape[1:], dtype=object)
        for roll, choice in enumerate(kept):
            mass = np.zeros((len(sets.dice), len(problems)), dtype=object)
            np.add.at(mass, (choice, problems), holding + arrivals[roll, :, None])
            np.add.at(ends[roll], sets.totals, mass[sets.first_cargo :])
            mass[sets.first_cargo :] = 0
            for smaller, grown in sets.grown:  # exact, as every weight carries the rolls to come
                np.add.at(mass, grown, (mass[smaller] // self.game.sides)[:, None])
            holding = mass[sets.first_cargo :]
        return ends

    def outcomes(self, kept: Integers) -> Numbers:
        """[roll, score, problem] over `denominator`, for a whole turn. No crew is 0 at the end."""
        arrivals = self.arrivals()
        ends = self.finish(kept, arrivals)
        ends[-1, 0] += self.denominator - arrivals.sum()
        return ends

    def arrivals(self) -> Numbers:
        """[roll, cargo] over `denominator`: the crew is completed on that roll, with that cargo."""
        return _arrivals(self.game, self.denominator, self.hands)

    def ranked(
        self, payoff: Numbers, dice: Sequence[int], rolls_left: int
    ) -> dict[Throw, Fraction]:
        """Each set of dice that may be kept, best first, with its mean payoff."""
        check_position(self.game, dice, rolls_left)
        sets, cargo, roll = self.hands, tuple(sorted(dice)), self.game.rolls - 1 - rolls_left
        if not rolls_left:
            return {cargo: Fraction(payoff[roll, sum(cargo)])}
        worth = self.solve(payoff[..., None])[1][roll][:, 0]
        options = sorted(sets.keeps[:, sets.cargoes.index(cargo)], key=lambda at: -worth[at])
        return {sets.dice[at]: Fraction(worth[at], self.scale(roll)) for at in options}

    def every_keep(self, payoff: Numbers, pot: int = 1) -> dict[int, dict[Throw, Fraction]]:
        """By rolls left: every set of dice, ordered as by `ranked`, and its payoff over `pot`."""
        dice, found = self.hands.dice, {}
        allowed = np.unique(self.hands.keeps).tolist()
        allowed.sort(key=lambda at: _most_and_highest(dice[at]))
        for roll, worth in enumerate(self.solve(payoff[..., None])[1]):
            best_first = sorted(allowed, key=worth[:, 0].__getitem__, reverse=True)  # stable
            out_of = self.scale(roll) * pot
            rolls_left = self.game.rolls - 1 - roll
            found[rolls_left] = {dice[at]: Fraction(worth[at, 0], out_of) for at in best_first}
        return found


def check_position(game: Game, cargo: Sequence[int], rolls_left: int) -> None:
    if len(cargo) != game.cargo_dice or not all(1 <= face <= game.sides for face in cargo):
        raise refuse("cargo", list(cargo), f"{game.cargo_dice} faces from 1 to {game.sides}")
    if not 0 <= rolls_left < game.rolls:
        raise refuse("rolls_left", rolls_left, f"from 0 to {game.rolls - 1}")


@lru_cache(maxsize=32)
def _arrivals(game: Game, denominator: int, sets: Hands) -> Numbers:
    parts = range(game.parts)
    ways = [[orderings(cargo + game.sequence[held:]) for cargo in sets.cargoes] for held in parts]
    each_throw = [
        [int(row[held] * denominator / game.sides ** (game.dice - held)) for held in parts]
        for row in by_chain(game).held[:-1]
    ]
    return np.array(each_throw, dtype=object) @ np.array(ways, dtype=object)


MAX_PLAYERS = 12
MAX_CARGOES = 5_000
MAX_DECISIONS = 100_000_000
MAX_EFFORT = 1_000_000_000  # decisions, each weighted by the length of its exact numbers
LONG = 100_000_000  # an effort that needs a progress bar
_BITS_A_STEP = 300  # a number this long takes as long to work on as to reach


def check_size(game: Game, reroll: str, problems: int = 1, players: int = 1) -> float:
    """The effort of solving so many problems. Refuses a game that is too large."""
    cargoes = comb(game.cargo_dice + game.sides - 1, game.cargo_dice)
    options = 2**game.cargo_dice if reroll == "any" else 2
    decisions = cargoes * (options + 2 * game.cargo_dice) * game.rolls * problems
    bits = players * game.rolls * game.dice * log2(game.sides)  # of the common denominator
    weight = 1 + bits / _BITS_A_STEP
    most = min(MAX_DECISIONS, int(MAX_EFFORT / weight))
    if cargoes > MAX_CARGOES:
        cause = f"{cargoes:,} different cargoes, where the limit is {MAX_CARGOES:,}"
    elif decisions > most:
        cause = f"{decisions:,} decisions to weigh, where the limit is {most:,}"
    else:
        return decisions * weight
    raise InputError(
        f"dice = {game.dice} and sides = {game.sides} make this game too large: {cause}. "
        "Use fewer dice, sides, rolls or players."
    )


def check_round(game: Game, players: int, reroll: str, first_sets_rolls: bool) -> float:
    """As `check_size`, for a whole round."""
    if not 1 <= players <= MAX_PLAYERS:
        raise refuse("players", players, f"a whole number from 1 to {MAX_PLAYERS}")
    scores = game.cargo_dice * game.sides + 1
    seats_and_ties = players * (players + 1) // 2
    limits = (game.rolls + 1) // 2 if first_sets_rolls else 1  # on average, half as long
    return check_size(game, reroll, scores * seats_and_ties * limits, players)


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
