"""Which cargo dice to re-roll, for any payoff on the final score; and so for the most points.

Keeping the dice K with r rolls left is worth

    W(K, r) = payoff(total of K), if K is the whole cargo, and otherwise
    W(K, r) = the mean, over the cargoes C that the roll gives, of max W(K', r - 1) for K' in C.

That is backward induction from the last roll, so it stops after one step for each roll (Puterman,
Markov Decision Processes, 1994, chapter 4).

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

from analysis.core.chance import Exact, Integers, Throw, mean, normalised, orderings
from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.ship_captain_crew.exact import by_chain
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import Policy, Position, ask

Numbers = NDArray[Any]  # of dtype object
REROLLS = ("any", "all", "none")

MAX_CARGOES = 5_000
MAX_DECISIONS = 100_000_000
MAX_EFFORT = 1_000_000_000  # decisions, each weighted by the length of its exact numbers
_BITS_A_STEP = 300  # a number this long takes as long to work on as to reach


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
    def number(self) -> dict[Throw, int]:
        """The place of each set in `dice`."""
        return {dice: at for at, dice in enumerate(self.dice)}

    def kept_of(self, cargo: Throw, choices: Integers) -> Throw:
        """The dice kept of `cargo`, given the number of the set kept of each cargo."""
        return self.dice[choices[self.number[cargo] - self.first_cargo]]


@lru_cache(maxsize=8)
def hands(cargo_dice: int, sides: int, reroll: str) -> Hands:
    if reroll not in REROLLS:
        raise refuse("reroll", reroll, "'any', 'all' or 'none'")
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
    sizes = {"any": range(cargo_dice + 1), "all": [0, cargo_dice], "none": [cargo_dice]}[reroll]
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


@dataclass(frozen=True, eq=False)
class PointsPlay:
    """A way of re-rolling that ignores the other players, and what it yields."""

    _play: CargoPlay
    _kept: Integers

    def __repr__(self) -> str:
        return f"<PointsPlay: {float(self.expected_score):.3f} points a turn>"

    @cached_property
    def scores(self) -> Exact:
        """The distribution of a turn's score; 0 is no crew."""
        return normalised(enumerate(self._play.outcomes(self._kept).sum(axis=0)[:, 0]))

    @property
    def expected_score(self) -> Fraction:
        return mean(self.scores)

    def after_crew_on(self, roll: int, *, fair: bool = False) -> Exact:
        """The final score when the crew comes on `roll` (from 1).

        With `fair`, the first cargo is taken to be fair dice, which is the naive guess.
        """
        play = self._play
        arrivals = np.zeros_like(play.arrivals())
        fresh = [orderings(cargo) * play.denominator for cargo in play.hands.cargoes]
        arrivals[roll - 1] = fresh if fair else play.arrivals()[roll - 1]
        return normalised(enumerate(play.finish(self._kept, arrivals).sum(axis=0)[:, 0]))

    def with_stand_in(self, faces: Sequence[int]) -> Exact:
        """The score when a die replaces the hunt, with `faces` as `best_die` gives them."""
        crews = [
            (score, count * chance)
            for roll, count in enumerate(faces[:-1], start=1)
            for score, chance in self.after_crew_on(roll, fair=True).items()
        ]
        return normalised([(0, faces[-1]), *crews])

    def choices(self, cargo: Sequence[int], rolls_left: int) -> dict[Throw, Fraction]:
        """Each set of dice that may be kept, best first, with the mean score under best play."""
        return self._play.ranked(self._play.points, cargo, rolls_left)

    def policy(self, position: Position) -> Throw:
        """The dice to keep."""
        return self._play.hands.kept_of(position.cargo, self._kept[-1 - position.rolls_left, :, 0])


def play_for_points(game: Game, reroll: str = "any") -> PointsPlay:
    """Solve the re-rolls: of "any" cargo dice, only of "all" together, or "none"."""
    check_size(game, reroll)
    play = CargoPlay(game, reroll)
    return PointsPlay(play, play.kept_for_points)


def evaluate(game: Game, policy: Policy, reroll: str = "any") -> PointsPlay:
    """What a lone player scores, exactly, by keeping the dice that `policy(position)` returns."""
    check_size(game, reroll)
    play = CargoPlay(game, reroll)
    sets = play.hands
    cargoes = np.array(sets.cargoes, dtype=np.int64)
    nobody = np.zeros(len(cargoes), dtype=np.int64)

    def choices(rolls_left: int) -> list[int]:
        keep = np.ones(cargoes.shape, dtype=bool)
        if game.cargo_dice and rolls_left:
            known: Any = cargoes.copy(), rolls_left, 1, nobody, nobody + 1, game.rolls
            keep = ask(policy, Position(*known))
        kept = [sets.number[tuple(dice[mask])] for dice, mask in zip(cargoes, keep, strict=True)]
        if not (sets.keeps == kept).any(axis=0).all():
            raise InputError(f"The policy re-rolls in a way that reroll = {reroll!r} forbids.")
        return kept

    kept = [choices(rolls_left) for rolls_left in reversed(range(game.rolls))]
    return PointsPlay(play, np.array(kept)[..., None])


def total_variation(first: Exact, second: Exact) -> Fraction:
    """The most by which two distributions disagree on the chance of any event."""
    none = Fraction(0)
    return sum((abs(first.get(x, none) - second.get(x, none)) for x in {*first, *second}), none) / 2
