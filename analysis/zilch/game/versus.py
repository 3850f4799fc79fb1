"""Perfect play against an opponent who follows a fixed way of playing a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.estimate import Floats, Integers
from analysis.zilch.game.board import LANES, work
from analysis.zilch.game.match import Match
from analysis.zilch.game.wavefront import progress
from analysis.zilch.turn.outcome import evaluate
from analysis.zilch.turn.policy import Policy, Position


@dataclass(frozen=True, eq=False)
class Rival:
    """A player who follows `policy` whatever the scores, with two exceptions that anyone makes.

    They bank as soon as that reaches the target, and in the last turn of a final round they
    chase the leader as well as can be done. `opening_policy`, if given, serves until they open.
    """

    match: Match
    policy: Policy
    opening_policy: Policy | None = None

    def player(self, my_scores: Integers, their_scores: Integers) -> Policy:
        """One turn of each of many games; see `simulate_games`."""
        rules = self.match.rules
        last_turn = their_scores >= rules.target
        # Only the games in their last turn need a table; the rest share that of a 0-0 game.
        chase = last_turn.any() and self.match.player(
            my_scores * last_turn, their_scores * last_turn
        )

        def policy(position: Position) -> tuple[ArrayLike, ArrayLike]:
            mine, totals = my_scores[position.game], position.total + position.points
            choice = self.policy(position)
            if self.opening_policy:
                choice = _where(mine == 0, self.opening_policy(position), choice)
            finish = rules.may_bank(position.left, totals, mine)
            finish &= mine + totals >= rules.target
            choice = _where(finish.any(axis=0), (finish.argmax(axis=0), True), choice)
            return _where(last_turn[position.game], chase(position), choice) if chase else choice

        return policy

    def turn_outcomes(self) -> Floats:
        """[score, total]: the chance that the rival banks each total from each score."""
        rules = self.match.rules
        opening = rules.changed(min_bank=max(rules.min_bank, rules.opening))
        outcomes = [
            evaluate(rules if score else opening, self.player(np.array([score]), np.array([0])))
            for score in self.match.scores
        ]
        longest = max(max(outcome.distribution) for outcome in outcomes) // rules.unit
        table = np.zeros((len(outcomes), longest + 1))
        for row, outcome in zip(table, outcomes, strict=True):
            row[np.array(list(outcome.distribution)) // rules.unit] = [
                *outcome.distribution.values()
            ]
        return table


def head_to_head(match: Match, rivals: Sequence[Rival]) -> list[tuple[float, float]]:
    """For each rival, the exact chance that perfect play wins, moving first and moving second."""
    size, habits = match.board.target, [rival.turn_outcomes() for rival in rivals]
    # Like match.wins: for each rival, one table with perfect play to move and one with the rival.
    tables = np.zeros((len(rivals), 2, size, size))
    for both in progress(range(2 * size - 2, -1, -1), work(match.rules) * 3):
        mine = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        theirs = both - mine
        best = _best_outcomes(match, mine, theirs)
        for habit, (perfect, rival) in zip(habits, tables, strict=True):
            win, zilch = _next_turn(match, best, rival, mine, theirs)
            loss, reprieve = _next_turn(match, habit[theirs], perfect, theirs, mine)
            # x = win + zilch (1 - y) and y = loss + reprieve (1 - x), solved for x
            x = (win + zilch * (1 - loss - reprieve)) / (1 - zilch * reprieve)
            perfect[mine, theirs], rival[theirs, mine] = x, loss + reprieve * (1 - x)
    return [(float(first), 1 - float(second)) for first, second in tables[:, :, 0, 0]]


def _where(
    condition: ArrayLike, then: tuple[ArrayLike, ArrayLike], otherwise: tuple[ArrayLike, ArrayLike]
) -> tuple[ArrayLike, ArrayLike]:
    return np.where(condition, then[0], otherwise[0]), np.where(condition, then[1], otherwise[1])


def _best_outcomes(match: Match, mine: Integers, theirs: Integers) -> Floats:
    """[pair, total]: the chance that perfect play banks each total."""
    from analysis.zilch.game import kernels

    banked = np.zeros((len(mine), int(match.tops(mine, theirs).max()) + match.board.longest))
    for block, (table, top) in enumerate(match.tables(mine, theirs)):
        kernels.spread(match.board, table, top, banked[block * LANES : (block + 1) * LANES])
    return banked


def _next_turn(
    match: Match, banked: Floats, opponent: Floats, mine: Integers, theirs: Integers
) -> tuple[Floats, Floats]:
    """The chance of banking this turn and going on to win, and the chance of a zilch."""
    from analysis.zilch.game import kernels

    worth = np.empty((banked.shape[1], 1, len(mine)))
    kernels.fill_banks(match.board, opponent, mine, theirs, 0, worth)
    return (banked[:, 1:] * worth[1:, 0].T).sum(axis=1), banked[:, 0]
