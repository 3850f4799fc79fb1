"""One player for a question and all its variants, and games that follow the exact solver."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from analysis.core.chance import batches
from studies.deck_turns.play.opening import Hands, Opening
from studies.deck_turns.play.rules import Array, Kinds
from studies.deck_turns.question import Question
from studies.deck_turns.simulated.deals import deal
from studies.deck_turns.simulated.judgement import WEIGHT, WEIGHTS
from studies.deck_turns.simulated.table import Judged, Table

PRACTICE = 3_000_000, 14_000_000  # the fewest and the most stages that are judged
MORE_PRACTICE = 400_000, 1_000_000  # for other rules or another turn
BATCH = 10_000
HAND_GAMES = 20_000


class Practised:
    def __init__(self, question: Question, seed: int) -> None:
        self.question, self.seed = question, seed

    @cached_property
    def _table(self) -> Table:
        kinds = Kinds(self.question)
        table = Table(kinds, np.zeros(WEIGHTS, WEIGHT))
        table.practise(kinds, *PRACTICE, self.seed)
        return table

    def _opening(self, variant: Question) -> Judged:
        kinds, table = Kinds(variant), self._table
        if variant.turn != self.question.turn or not kinds.has_rules(table.graph.rules):
            table = Table(kinds, table.player.weights.copy())
            table.practise(kinds, *MORE_PRACTICE, self.seed)
        return Judged(kinds, table, self.seed, like=self.question)

    def wins(self, variant: Question, games: int, seed: int) -> Array:
        """Whether each game meets the goal. Every variant gets the same shuffles."""
        opening = self._opening(variant)
        deals = (deal(opening, self.question, seed, *batch) for batch in _numbered(games))
        return np.concatenate([opening.table.play(opening.kinds, dealt) for dealt in deals])

    def hands(self, variant: Question) -> Hands:
        """A sample of hands, each with the outcome of one game in which it is kept as dealt."""
        opening = self._opening(variant)
        kinds, shares = opening.kinds, np.full(HAND_GAMES, 1 / HAND_GAMES)
        keeping_all = Judged(Kinds(replace(variant, mulligan="none")), opening.table, self.seed)
        dealt = deal(keeping_all, self.question, self.seed, 0, HAND_GAMES)
        wins = opening.table.play(kinds, dealt).astype(float)
        return opening.verdicts(dealt.hands, shares, wins, is_exact=False)


def _numbered(games: int) -> Iterator[tuple[int, int]]:
    return enumerate(batches(games, BATCH, long=games > 50 * BATCH))


def follow(opening: Opening, memo: Callable[[], Array], games: int, seed: int) -> Array:
    """Whether each game is won by the choices in the solver's memo, as it then is."""
    kinds, wins = opening.kinds, []
    for batch in _numbered(games):
        dealt = deal(opening, kinds.question, seed, *batch)
        opening.worth(dealt.hands[dealt.keeping == opening.size], opening.size)  # solves any new
        wins.append(Table(kinds, np.zeros(0, WEIGHT), memo()).play(kinds, dealt))
    return np.concatenate(wins)
