"""Playing the cargo for the highest mean score."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analysis.core.distribution import Exact, Throw, mean, normalised, orderings
from analysis.core.estimate import Integers
from analysis.ship_captain_crew.rules import Game
from studies.crew_strategy.cargo_play import CargoPlay, check_size
from studies.crew_strategy.policy import PlainPolicy, Position, ask, is_plain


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

    def policy(self, roll: int, cargo: Integers, _turns: Integers) -> NDArray[np.bool_]:
        """Which dice to keep of many sorted cargoes at once; see `simulate_turns`."""
        sets = self._play.hands
        return sets.mask(cargo, self._kept[roll - 1, sets.number(cargo), 0])


def play_for_points(game: Game, reroll: str = "any") -> PointsPlay:
    """Solve the re-rolls: of "any" cargo dice, or only of "all" together."""
    check_size(game, reroll)
    play = CargoPlay(game, reroll)
    return PointsPlay(play, play.kept_for_points)


def evaluate(game: Game, policy: PlainPolicy) -> PointsPlay:
    """What a lone player scores, exactly, by keeping the dice that `policy(position)` returns."""
    check_size(game, "any")
    is_plain(policy)  # or it is refused
    play = CargoPlay(game, "any")
    number = {dice: at for at, dice in enumerate(play.hands.dice)}

    def choice(cargo: Throw, rolls_left: int) -> Throw:
        if not (cargo and rolls_left):
            return cargo
        return ask(policy, Position(cargo, rolls_left, limit=game.rolls))

    kept = [
        [number[choice(cargo, rolls_left)] for cargo in play.hands.cargoes]
        for rolls_left in reversed(range(game.rolls))
    ]
    return PointsPlay(play, np.array(kept)[..., None])
