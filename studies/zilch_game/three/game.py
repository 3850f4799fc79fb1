"""The three-player game, each playing for their own win."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from analysis.core.chance import Floats, Integers
from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.zilch.rules import Rules
from studies.zilch_game.engine.board import Board, board_of
from studies.zilch_game.engine.playbook import Playbook
from studies.zilch_game.two.limits import LONG_SECONDS, MAX_WORK, WORK_A_SECOND
from studies.zilch_turn.policy import Policy

MAX_STEPS = 350  # from 0 to the target; the table takes 16 bytes times the cube of that
_DEARER = 1.5  # a position of three players, against one of two
_BOOKKEEPING = 3_000  # the rest of a position's work, in menus


@dataclass(frozen=True, eq=False)
class ThreePlayers:
    """A solved game. Scores are in points: the mover's, the next player's and the last's."""

    rules: Rules
    table: Floats  # internal: see rings.py
    deviation_bound: float  # nobody can add more to their chance by playing otherwise
    mixed_rings: int  # where best replies cycle, and a turn's play is chosen by lot

    @cached_property
    def playbook(self) -> Playbook:
        return _ThreePlayers(board_of(self.rules), self.table[1])

    def win_probabilities(self, mine: int, next: int, last: int) -> tuple[float, float, float]:
        """The three players' chances, in the same order, as the first starts a turn."""
        mover, mover_or_next = self.table[:, *check_three_scores(self.rules, mine, next, last)]
        return float(mover), max(0.0, float(mover_or_next - mover)), float(1 - mover_or_next)

    def roll_chances(self, mine: int, next: int, last: int, total: int, rows: int) -> Floats:
        """The mover's chances within a turn, as in `Match.roll_chances`."""
        position = check_three_scores(self.rules, mine, next, last)
        return self.playbook.roll_chances(position, self.rules.steps(total, "turn_points"), rows)

    def player(self, mine: Integers, next: Integers, last: Integers) -> Policy:
        """Perfect play for one turn of each of many games. In a mixed ring, one best reply."""
        return self.playbook.policy(np.array([mine, next, last]) // self.rules.unit)

    def arrays(self) -> dict[str, Floats]:
        """All that there is to store of the solution, besides the rules; see `restore`."""
        return {"table": self.table, "report": np.array([self.deviation_bound, self.mixed_rings])}

    @classmethod
    def restore(cls, rules: Rules, arrays: Mapping[str, Floats]) -> Self:
        """A game from its `arrays`, which may be mapped from files."""
        bound, mixed = arrays["report"]
        return cls(rules, np.asarray(arrays["table"]), float(bound), int(mixed))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.restore, (self.rules, self.arrays())

    def __repr__(self) -> str:
        shares = ", ".join(f"{chance:.2%}" for chance in self.win_probabilities(0, 0, 0))
        return f"<Three players to {self.rules.target:,}: the seats win {shares}>"


class _ThreePlayers(Playbook):
    def __init__(self, board: Board, losses_as_last: Floats) -> None:
        super().__init__(board)
        self._losses, self._size = losses_as_last, board.ladder.size

    def after_banking(self, positions: Integers, places: Integers) -> Floats:
        _, following, last = positions[..., None]
        loss = self._losses[following, last, places.clip(max=self._size - 1)]
        return 1 - loss * (places < self._size)

    def after_zilch(self, positions: Integers) -> Floats:
        mine, following, last = positions
        return 1 - self._losses[following, last, mine]

    def tops(self, positions: Integers) -> Integers:
        return self.board.tops(self.board)[positions[0], 0]


def check_three_scores(rules: Rules, mine: int, next: int, last: int) -> Integers:
    """The scores in units, or a refusal if the game is over."""
    scores = {"mine": mine, "next": next, "last": last}
    for name, score in scores.items():
        if score >= rules.target:
            raise refuse(name, score, f"below the target of {rules.target:,}, or the game is over")
    return np.array([rules.steps(score, name) for name, score in scores.items()])


def _work(rules: Rules) -> float:
    steps = rules.steps_to(rules.target)
    turn = board_of(rules).work(steps / 2)
    return steps**3 * (_DEARER * turn + _BOOKKEEPING)


def three_seconds(rules: Rules) -> float:
    """Roughly how long `solve_three_players` takes on one core, judged by sizes alone."""
    return _work(rules) / WORK_A_SECOND


def check_three_players(rules: Rules) -> None:
    """Refuse, by name, whatever the three-player solver cannot honour."""
    unmet = {
        "zilch_penalty": (rules.zilch_penalty, 0),
        "opening": (rules.opening, 0),
        "ending": (rules.ending, "first"),
        "take_over": (rules.take_over, False),
    }
    unmet = {name: values for name, values in unmet.items() if values[0] != values[1]}
    if unmet:
        found = " or ".join(f"{name} = {value}" for name, (value, _) in unmet.items())
        fix = " and ".join(f"{name} to {needed}" for name, (_, needed) in unmet.items())
        raise InputError(f"The three-player solver cannot honour {found}. Set {fix}.")
    if rules.mixed:
        raise InputError("The three-player solver needs identical dice, not a mixed dice_set.")
    steps = rules.steps_to(rules.target)
    if steps > MAX_STEPS or _work(rules) > MAX_WORK:
        raise InputError(
            f"target = {rules.target} is too large for the three-player solver: it is {steps:,} "
            f"steps of {rules.unit}, and the limits are {MAX_STEPS:,} steps and {MAX_WORK:.0e} "
            "menus. Lower the target, or use rounder scores or fewer dice."
        )
    board_of(rules).check_can_bank()


def solve_three_players(rules: Rules) -> ThreePlayers:
    """Solve the game for three with identical dice, and no penalty, opening or final round."""
    check_three_players(rules)
    from studies.zilch_game.three.rings import fill

    return ThreePlayers(rules, *fill(board_of(rules), three_seconds(rules) >= LONG_SECONDS))


def against_two(game: ThreePlayers, outcomes: Floats) -> tuple[float, float, float]:
    """The exact chance of a fixed way of playing, in each seat, against two perfect players.

    `outcomes[score, total]` is its chance of banking each total, in units; total 0 is a zilch.
    The perfect players do not adapt to it.
    """
    from studies.zilch_game.three.rings import fill_against

    board = game.playbook.board
    if len(outcomes) != board.ladder.size or not np.allclose(np.sum(outcomes, axis=1), 1):
        raise InputError(
            f"outcomes must have a row of chances that add up to 1 for each of the "
            f"{board.ladder.size} scores short of the target."
        )
    habit = np.ascontiguousarray(outcomes, dtype=float)
    long = three_seconds(game.rules) >= LONG_SECONDS
    first, second, third = fill_against(board, game.table, habit, long)[:, 0, 0, 0].tolist()
    return first, second, third
