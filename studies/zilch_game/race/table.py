"""The plain race. No racer affects another, so each result follows from one racer's chances.

With G(t) for a racer's chance of still going after t turns, a seat wins in round t with the chance

    (G(t - 1) - G(t)) · Π G(t) of the earlier seats · Π G(t - 1) of the later ones.

The rounds are followed until under 1e-15 is left.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from analysis.core.chance import Floats, Integers, mean, progress
from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.zilch.rules import Rules
from studies.zilch_game.race.racer import Race, check_race, race_work
from studies.zilch_game.three.game import three_seconds

MAX_PLAYERS = 8

_NEGLIGIBLE = 1e-15
_MANY_ROUNDS = 3_000


@dataclass(frozen=True, eq=False)
class RaceTable:
    """Racers in their seats. The first to reach the target wins."""

    race: Race
    starts: tuple[int, ...]  # each seat's score as the game begins

    @property
    def rules(self) -> Rules:
        return plain_race(self.race.rules)

    @cached_property
    def endings(self) -> Floats:
        """[round, seat]: the chance that this turn ends the game."""
        return _endings(self.race.still_going[:, self.race.place(self.starts)])

    @property
    def seat_shares(self) -> list[float]:
        return self.endings.sum(axis=0).tolist()

    @property
    def rounds(self) -> dict[int, float]:
        """The distribution of the number of rounds begun."""
        return dict(enumerate(self.endings.sum(axis=1).tolist(), start=1))

    @property
    def turns(self) -> dict[int, float]:
        """The distribution of the number of turns, of all the players together."""
        return dict(enumerate(self.endings.ravel().tolist(), start=1))

    @property
    def mean_rounds(self) -> float:
        return mean(self.rounds)

    @property
    def mean_turns(self) -> float:
        return mean(self.turns)

    @cached_property
    def p_comeback(self) -> float:
        """The chance that whoever is first to bank half the target goes on to lose."""
        race, seats = self.race, np.arange(len(self.starts))
        short = 2 * race.scores < race.rules.target
        rounds = int(np.flatnonzero(self.endings.sum(axis=1) > _NEGLIGIBLE)[-1]) + 1
        going, moves = race.still_going[: rounds + 1, short], race.moves[np.ix_(short, short)]
        if not short[race.place(self.starts)].all():
            raise refuse("head_starts", list(self.starts), "under half the target, for a comeback")

        # Chances of being short of half way, before a round and after it, and also short of the
        # target after that round's 0, 1, … successors: each is [later round, seat].
        standing = np.eye(len(moves))[race.place(self.starts)]  # [seat, score]
        before, leader_wins = going @ standing.T, 0.0
        for left in progress(range(rounds + 1, 1, -1), "Rounds", long=rounds > _MANY_ROUNDS):
            standing = standing @ moves
            before, after = before[:left], going[:left] @ standing.T
            crosses_and_goes_on = np.vstack([before[:1] - after[:1], before[1:] - after[:-1]])
            crosses_and_finishes = -np.diff(crosses_and_goes_on, axis=0)
            for seat in seats:
                earlier = after[:-1, :seat].prod(axis=1)
                later = before[:-1, seat + 1 :].prod(axis=1)
                leader_wins += float(crosses_and_finishes[:, seat] @ (earlier * later))
            before = after
        return max(0.0, 1 - leader_wins)

    def evened_out(self, tilt: Floats | float = 1.0) -> "RaceTable":
        """The same table with head starts that even out the shares, each times its seat's `tilt`.

        The first guess is in proportion to what evens out two players. Then any run of
        neighbouring seats moves a step, for as long as that brings the shares closer together.
        Someone always starts on 0.
        """
        race, seats = self.race, np.arange(len(self.starts))
        going = race.still_going[:, race.scores >= 0]

        def shares(steps: Integers) -> Floats:
            return _endings(going[:, steps]).sum(axis=0)

        def unevenness(steps: Integers) -> float:
            tilted = shares(steps) * tilt
            return round(float((tilted / tilted.sum()).std()), 12)

        def evenest(trials: list[Integers]) -> Integers:
            allowed = [(trial - trial.min()).clip(max=going.shape[1] - 1) for trial in trials]
            return min(allowed, key=unevenness)

        fair = min(range(going.shape[1]), key=lambda step: shares(np.array([0, step])).std())
        guess = np.rint(2 * fair * seats / len(seats)).astype(np.int64)
        steps = evenest([0 * seats, guess, -guess])
        runs = [(first <= seats) & (seats <= last) for last in seats for first in range(last + 1)]
        while True:
            best = evenest([steps, *(steps + way * run for way in (-1, 1) for run in runs)])
            if (best == steps).all():
                return RaceTable(race, tuple((steps * race.rules.unit).tolist()))
            steps = best

    def __repr__(self) -> str:
        return f"<{len(self.starts)} racers: {self.mean_rounds:,.2f} rounds on average>"


def _endings(going: Floats) -> Floats:
    """From each seat's chance of still going after 0, 1, … rounds."""
    before, after = going[:-1], going[1:]
    endings = before - after
    for seat in range(going.shape[1]):
        endings[:, seat] *= after[:, :seat].prod(axis=1) * before[:, seat + 1 :].prod(axis=1)
    return endings.clip(min=0)


def race_table(race: Race, players: int, head_starts: Sequence[int] = ()) -> RaceTable:
    """Seat so many racers, on 0 or each on its one of `head_starts`."""
    if not 2 <= players <= MAX_PLAYERS:
        raise refuse("players", players, f"from 2 to {MAX_PLAYERS}")
    starts = tuple(head_starts) or (0,) * players
    if len(starts) != players or not np.isin(starts, race.scores).all():
        allowed = f"{players} multiples of {race.rules.unit}, each short of the target"
        raise refuse("head_starts", list(starts), allowed)
    return RaceTable(race, starts)


MAX_WORK = 2e10  # of a pass over one race, times the combinations
_LONG_WORK = 5e8
_THREE_STEPS = 40
_THREE_SECONDS = 2


def plain_race(rules: Rules) -> Rules:
    """The game that racers believe they are in: first to the target, each turn on its own."""
    return rules.changed(ending="first", zilch_penalty=0, take_over=False)


def beyond_a_race(rules: Rules) -> dict[str, str]:
    """The settings that a plain race lacks, each in words."""
    endings = {"final_round": "a final round", "equal_turns": "equal turns"}
    found = {
        "zilch_penalty": "a penalty" if rules.zilch_penalty else "",
        "ending": endings.get(rules.ending, ""),
        "take_over": "taking over" if rules.take_over else "",
    }
    return {name: words for name, words in found.items() if words}


def _removals(rules: Rules) -> dict[str, dict[str, object]]:
    found: dict[str, dict[str, object]] = {
        " ".join(key) if key.isdigit() else key.replace("_", " "): {"score": {key: 0}}
        for key, points in rules.score.items()
        if points
    }
    if rules.extra_dice != "none":
        found["dice past three of a kind"] = {"extra_dice": "none"}
    return found


def check_without_each(rules: Rules) -> None:
    if len(_removals(rules)) * race_work(rules) > MAX_WORK:
        raise InputError(
            f"The race to target = {rules.target} is too large to solve again without each of "
            f"{len(_removals(rules))} combinations. Lower the target, or use fewer dice."
        )


def without_each(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Each combination in words, and the rules without it, if a race is still possible then."""
    removals = _removals(rules)
    long = len(removals) * race_work(rules) > _LONG_WORK or rules.dice > 7
    for name, change in progress(removals.items(), "Combinations", long=long):
        with suppress(InputError):
            check_race(lesser := rules.changed(**change))
            yield name, lesser


def for_three(rules: Rules, target: int | None) -> Rules:
    """The nearest rules that three can be solved for; by default, to a target that is quick."""
    three = plain_race(rules).changed(opening=0)
    if target is not None:
        return three.changed(target=target)
    for steps in range(_THREE_STEPS, 0, -10):
        three = three.changed(target=min(rules.target, steps * rules.unit))
        if three_seconds(three) <= _THREE_SECONDS:
            break
    return three
