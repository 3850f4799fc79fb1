"""A way of playing a turn, and what the rules make of its wishes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.errors import InputError
from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules

TIE = 1e-9  # in units of score: choices closer than this are equally good


@dataclass(frozen=True, eq=False)
class Position:
    """Throws that wait for a decision: many at once, along a last axis, or else just one.

    `points[k]` and `left[k]` describe the k-th keep. Keep 0 has the most points.
    """

    points: Integers  # [keep, throw]
    left: Integers  # [keep, throw]: how many dice to roll next
    total: Integers  # [throw]: the turn's points before this throw
    game: Integers  # [throw]: which of several games played side by side it belongs to
    pool: Any = None  # [keep, throw]: which dice those are, numbered as in `Rules.pools`

    def __post_init__(self) -> None:
        if self.pool is None:  # with identical dice, pool n is n dice
            object.__setattr__(self, "pool", self.left)


Policy = Callable[[Position], tuple[ArrayLike, ArrayLike]]
"""Returns which keep to take and whether to bank: one answer for all throws, or one for each.

A policy that cannot take arrays, such as one with a plain `if`, is asked one throw at a time.
"""


def padded(starts: Integers, lengths: Integers, width: int) -> Integers:
    """[keep, throw]: places in a flat array of keeps. A throw with few repeats its first."""
    keep = np.arange(width)[:, None]
    return starts + keep * (keep < lengths)


def _ask(policy: Policy, position: Position) -> tuple[ArrayLike, ArrayLike]:
    try:
        return policy(position)
    except (ValueError, TypeError):  # as numpy raises when an array is used as one number
        pass
    repeats = (position.points == position.points[0]) & (position.pool == position.pool[0])
    counts = 1 + (~repeats).sum(axis=0)
    points, left, pool = position.points.T, position.left.T, position.pool.T
    throws = zip(counts.tolist(), position.total.tolist(), position.game.tolist(), strict=True)
    answers: list[tuple[Any, Any]] = [
        policy(Position(points[at, :count], left[at, :count], total, game, pool[at, :count]))
        for at, (count, total, game) in enumerate(throws)
    ]
    return [int(keep) for keep, _ in answers], [bool(bank) for _, bank in answers]


def decide(
    rules: Rules, policy: Policy, position: Position, score: ArrayLike = 1
) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """The points kept, the pool to roll next, and whether a player on `score` banks the turn.

    A player who would like to bank but may not rolls on.
    """
    keep, wish = _ask(policy, position)
    chosen = np.asarray(keep), np.arange(len(position.total))
    try:
        points = position.points[chosen]
    except IndexError:
        raise InputError(
            "A policy must return the number of a keep that the throw offers, counting from 0, "
            "and whether to bank."
        ) from None
    allowed = rules.may_bank(position.left[chosen], position.total + points, score)
    return points, position.pool[chosen], np.asarray(wish, dtype=bool) & allowed


def best_choice(
    rules: Rules, position: Position, rolling: Floats, banking: Floats | Integers
) -> tuple[ArrayLike, ArrayLike]:
    """The best play, given what each keep is worth either way. Ties go to points, and banking."""
    tie = TIE * rules.unit
    allowed = rules.may_bank(position.left, position.total + position.points)
    banks = allowed & (rolling <= banking + tie)
    worth = np.where(banks, banking, rolling)
    keep = (worth >= worth.max(axis=0) - tie).argmax(axis=0)
    return keep, np.take_along_axis(banks, keep[None], axis=0)[0]
