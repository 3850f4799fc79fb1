"""Variants against the question as it was asked: exact against exact, or on the same shuffles."""

from collections.abc import Hashable, Mapping
from functools import cache
from math import hypot, sqrt
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from analysis.core.chance import Z_95, Estimate
from analysis.core.errors import InputError
from studies.deck_turns.best import PAIRED_GAMES, BestPlay
from studies.deck_turns.play.opening import check_deals_end
from studies.deck_turns.question import Question

ROUNDING = 1e-9
FEWER_GAMES = PAIRED_GAMES // 2
LATER_STEPS = 20_000_000  # for the exact variants that come after the short answer's
# How far a change for the simulated player can be from one for best play: so much, and a share.
PLAYER_ERROR, PLAYER_SHARE = 0.0015, 0.06

Label = TypeVar("Label", bound=Hashable)
Wins = NDArray[np.bool_]


class Change(NamedTuple):
    """A difference between two chances, with its 95% margin."""

    size: float
    margin: float = 0.0

    @property
    def is_clear(self) -> bool:
        return abs(self.size) > self.margin + ROUNDING

    @property
    def is_gain(self) -> bool:
        return self.is_clear and self.size > 0


def paired(wins: Wins, others: Wins) -> Change:
    """The margin allows for the luck of the games that end differently, and for the player."""
    if wins is others:
        return Change(0.0)
    gained, lost, games = int((wins & ~others).sum()), int((others & ~wins).sum()), len(wins)
    luck = Z_95 * sqrt(gained + lost - (gained - lost) ** 2 / games) / games
    size = (gained - lost) / games
    return Change(size, hypot(luck, PLAYER_ERROR, PLAYER_SHARE * size))


class Compared(NamedTuple):
    """A variant's chance, and how that differs from the answer."""

    p_goal: float
    change: Change
    is_as_asked: bool
    wins: Wins | None = None  # of each game, if it was simulated

    @property
    def chance(self) -> float | Estimate:
        if self.wins is None:
            return self.p_goal
        return Estimate(self.p_goal * len(self.wins), len(self.wins))

    def over(self, other: "Compared") -> Change:
        """How much better this is than another row of the same table."""
        if self.wins is None or other.wins is None:
            return Change(self.p_goal - other.p_goal)
        return paired(self.wins, other.wins)


def leaders(rows: Mapping[Label, Compared]) -> list[Label]:
    """The best row, and any that it does not clearly beat."""
    top = max(rows.values(), key=lambda row: row.change.size)
    return [label for label, row in rows.items() if not top.over(row).is_clear]


def is_simulated(rows: Mapping[Label, Compared]) -> bool:
    return any(row.wins is not None for row in rows.values())


class Comparisons:
    """Tables of variants. They are solved while one shared budget lasts, and then simulated."""

    def __init__(self, best: BestPlay) -> None:
        self.best = best
        self.has_simulated = False
        self._exact = {best.question: best.p_goal} if best.is_exact else {}
        self._wins = cache(best.wins)
        self._games = PAIRED_GAMES

    def hurry(self) -> None:
        """Spend less on the tables from here on, which the short answer does not quote."""
        self._games = FEWER_GAMES
        self.best.solved.left = min(self.best.solved.left, LATER_STEPS)

    def __call__(self, variants: Mapping[Label, Question]) -> dict[Label, Compared]:
        """All exact or all simulated, so that any two rows compare fairly."""
        variants = {label: one for label, one in variants.items() if _can_be_dealt(one)}
        unsolved = dict.fromkeys(one for one in variants.values() if one not in self._exact)
        self._exact |= self.best.solved.chances(unsolved)
        if all(one in self._exact for one in variants.values()):
            return {label: self._solved(one) for label, one in variants.items()}
        self.has_simulated = True
        return {label: self._simulated(one) for label, one in variants.items()}

    def _solved(self, variant: Question) -> Compared:
        p_goal = self._exact[variant]
        return Compared(p_goal, Change(p_goal - self.best.p_goal), variant is self.best.question)

    def _simulated(self, variant: Question) -> Compared:
        """What the change does for the simulated player is added to the answer."""
        wins = self._wins(variant, self._games)
        change = paired(wins, self._wins(self.best.question, self._games))
        p_goal = min(1.0, max(0.0, self.best.p_goal + change.size))
        return Compared(p_goal, change, variant is self.best.question, wins)


def _can_be_dealt(variant: Question) -> bool:
    """False if there are too few cards for a hand, or hardly a hand that may be kept."""
    if variant.hand * variant.dealt + variant.prizes > sum(variant.library):
        return False
    try:
        check_deals_end(variant)
    except InputError:
        return False
    return True
