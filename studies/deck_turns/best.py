"""Best play for a goal: its chance by each turn, exactly or else by a player that has practised."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.core.chance import Estimate, Seed
from analysis.core.errors import InputError
from analysis.core.values import read_setting, read_whole
from studies.deck_goals.needs import Goal
from studies.deck_lists.deck import Deck
from studies.deck_turns.play.opening import Hands, check_deals_end
from studies.deck_turns.play.rules import Array
from studies.deck_turns.question import Question
from studies.deck_turns.settings import Settings, ask

if TYPE_CHECKING:  # numba loads only when there is work for it
    from studies.deck_turns.exact.opening import ExactOpening
    from studies.deck_turns.exact.reach import Solved
    from studies.deck_turns.simulated.practised import Practised

MAX_GAMES = 1_000_000
USUAL_GAMES = 100_000
PAIRED_GAMES = 20_000


class BestPlay:
    """The chance of a goal when every choice is the best, on what a player can know.

    Past exact reach, so many `games` are simulated. With none, that is refused.
    """

    games, seed = USUAL_GAMES, 0  # for a pickle that holds only its question

    def __init__(self, question: Question, games: int = 0, seed: Seed = 0) -> None:
        check_deals_end(question)
        self.question, self.games, self.seed = question, games, _whole(seed)

    def __getstate__(self) -> dict[str, Any]:
        """The answers so far, without the tables that found them."""
        tables = "solved", "_player"
        return {name: value for name, value in vars(self).items() if name not in tables}

    @cached_property
    def solved(self) -> "Solved":
        from studies.deck_turns.exact.reach import Solved

        return Solved(self.question)

    @cached_property
    def _player(self) -> "Practised":
        from studies.deck_turns.simulated.practised import Practised

        return Practised(self.question, self.seed)

    @cached_property
    def is_exact(self) -> bool:
        """False if `p_goal` is that of the simulated player, and so a floor under best play."""
        return self.question.turn in self.solved.by_turn

    @cached_property
    def chance(self) -> float | Estimate:
        """`p_goal`, with its margin if it has one."""
        return self._on_turn(self.question.turn)

    @cached_property
    def chances(self) -> dict[int, float | Estimate]:
        """`p_goal_by_turn`, with the margins of those turns that have one."""
        first, last = self.question.from_turn, self.question.turn
        return {turn: self._on_turn(turn) for turn in range(first, last)} | {last: self.chance}

    @property
    def p_goal(self) -> float:
        """The chance that the goal is met when the last turn ends."""
        return value_of(self.chance)

    @property
    def p_goal_by_turn(self) -> dict[int, float]:
        """The chance for each turn, when play aims at the end of that turn."""
        return {turn: value_of(chance) for turn, chance in self.chances.items()}

    def _on_turn(self, turn: int) -> float | Estimate:
        if turn in self.solved.by_turn:
            return self.solved.by_turn[turn]
        if not self.games:
            raise InputError("This question is too large to solve exactly. Give it games to play.")
        return self.simulated(turn)

    @cached_property
    def unplayed(self) -> "BestPlay":
        """The same for a player who plays lands and nothing else."""
        if not any(effect.acts for effect in self.question.effects):
            return self
        return BestPlay(self.question.unplayed(), self.games, self.seed)

    def simulated(self, turn: int) -> Estimate:
        """The share of games won when play aims at a turn, or with no card played if more."""
        games = self.games if turn == self.question.turn else -(-self.games // 4)
        wins = self.wins(replace(self.question, turn=turn), games)
        floor = 0 if self.unplayed is self else self.unplayed.solved.by_turn.get(turn, 0)
        return Estimate(max(int(wins.sum()), floor * games), games)

    def simulate(self, games: int, seed: Seed) -> Estimate:
        """Shuffle, follow the best choices or else the simulated player's, and count the wins."""
        games = read_setting("games", games, read_whole, 1, MAX_GAMES)
        if self.is_exact:
            wins = self.best_wins(games, _whole(seed))
        else:
            wins = self._player.wins(self.question, games, _whole(seed))
        return Estimate(int(wins.sum()), games)

    def best_wins(self, games: int, seed: int) -> Array:
        """Whether each game meets the goal under exact best play."""
        from studies.deck_turns.simulated.practised import follow

        def play(opening: "ExactOpening") -> Array:
            opening.chance()
            return follow(opening, lambda: opening.solver.work.memo, games, seed)

        return self.solved.again(play)

    def wins(self, variant: Question, games: int = PAIRED_GAMES) -> Array:
        """Whether each game meets the goal: one player, and the same shuffles for every variant."""
        return self._player.wins(variant, games, self.seed)

    def hands(self, variant: Question) -> Hands:
        """Every opening hand and what best play does with it, or else a sample of them."""
        return self.solved.hands(variant) or self._player.hands(variant)

    def __repr__(self) -> str:
        share = f"{self.p_goal:.2%} of the time" if self.is_exact else f"simulated, {self.chance}"
        return f"<BestPlay: the goal by turn {self.question.turn}, {share}>"


def _whole(seed: Seed) -> int:
    return int(np.random.default_rng(seed).integers(2**62))


def value_of(chance: float | Estimate) -> float:
    return chance.value if isinstance(chance, Estimate) else chance


def best_play(deck: Deck, goal: Goal = (), **settings: Any) -> BestPlay:
    """Best play for `goal`. The settings are those of the notebook `draw_two_turns`."""
    settings["goal"] = goal
    return BestPlay(ask(deck, Settings(**settings)), games=USUAL_GAMES)
