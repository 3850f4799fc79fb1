"""A way of playing a turn, and what the rules make of its wishes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers
from analysis.core.errors import InputError, quoted
from analysis.core.policies import batched, different_rows, is_batched, settled_answers
from analysis.zilch.rules import Rules

TIE = 1e-9  # in units of score: choices closer than this are equally good


@dataclass(frozen=True, eq=False)
class Position:
    """A throw that waits for a decision; or for a `batched` policy many, along a last axis.

    `points[k]` and `left[k]` describe the k-th keep. Keep 0 has the most points. In a batch, a
    throw with fewer keeps than the others repeats its first.
    """

    points: Integers  # [keep, throw]
    left: Integers  # [keep, throw]: how many dice to roll next
    total: Integers  # [throw]: the turn's points before this throw
    game: Integers  # [throw]: which of several games played side by side it belongs to
    pool: Any = None  # [keep, throw]: which dice those are, numbered by `pool_numbers`

    def __post_init__(self) -> None:
        if self.pool is None:  # with identical dice, pool n is n dice
            object.__setattr__(self, "pool", self.left)


Policy = Callable[[Position], tuple[ArrayLike, ArrayLike]]
"""Returns which keep to take and whether to bank."""

_MUST_RETURN = (
    "A policy must return the number of a keep that the throw offers, counting from 0, "
    "and then True to bank or False to roll."
)


def padded(starts: Integers, lengths: Integers, width: int) -> Integers:
    """[keep, throw]: places in a flat array of keeps. A throw with few repeats its first."""
    keep = np.arange(width)[:, None]
    return starts + keep * (keep < lengths)


def in_any_game(policy: Policy) -> Policy:
    """The same policy, not told the game: so a throw that many games share is asked about once."""
    if is_batched(policy):
        return policy
    return batched(lambda position: ask(policy, replace(position, game=0 * position.game)))


def ask(policy: Policy, position: Position) -> tuple[ArrayLike, ArrayLike]:
    """Each throw's keep, and the wish to bank."""
    width = len(position.points)
    if is_batched(policy):
        return _read_many(policy(position), width, position.total.shape)

    def answer(row: list[int]) -> tuple[int, bool]:
        total, game, count, *keeps = row
        points, left, pool = np.array(keeps).reshape(3, width)[:, :count]
        return _read_one(policy(Position(points, left, np.int64(total), game, pool)), count)  # type: ignore[arg-type]

    repeats = (position.points == position.points[0]) & (position.pool == position.pool[0])
    counts = 1 + (~repeats).sum(axis=0)
    fields = position.total, position.game, counts, position.points, position.left, position.pool
    different, which = different_rows(np.vstack(fields).T)
    keep, bank = np.array(settled_answers(answer, different))[which].T
    return keep, bank.astype(bool)


def _read_one(answer: Any, keeps: int) -> tuple[int, bool]:
    with suppress(TypeError, ValueError):
        keep, bank = answer
        # True is not taken for keep 1, since the two answers are then most likely swapped.
        if not isinstance(keep, bool) and -keeps <= index(keep) < keeps and bank in (True, False):
            return index(keep) % keeps, bool(bank)
    raise InputError(f"{_MUST_RETURN} This one returned {quoted(answer)} with {keeps} on offer.")


def _read_many(answer: Any, keeps: int, shape: tuple[int, ...]) -> tuple[ArrayLike, ArrayLike]:
    with suppress(TypeError, ValueError):
        keep, bank = map(np.asarray, answer)
        fits = {keep.shape, bank.shape} <= {(), shape}
        kinds = keep.dtype.kind, bank.dtype.kind
        if fits and kinds == ("i", "b") and 0 <= keep.min() <= keep.max() < keeps:
            return keep, bank
    raise InputError(f"{_MUST_RETURN} A batched one returns each for all throws, or for each.")


def decide(
    rules: Rules, policy: Policy, position: Position, score: ArrayLike = 1
) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """The points kept, the pool to roll next, and whether a player on `score` banks the turn.

    A player who would like to bank but may not rolls on.
    """
    keep, wish = ask(policy, position)
    chosen = np.asarray(keep), np.arange(len(position.total))
    points = position.points[chosen]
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
