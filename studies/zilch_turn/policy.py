"""A way of playing a turn, and what the rules make of its wishes."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.errors import InputError, quoted
from analysis.core.estimate import Floats, Integers
from analysis.zilch.dice import MAX_DICE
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
    pool: Any = None  # [keep, throw]: which dice those are, numbered by `pool_numbers`

    def __post_init__(self) -> None:
        if self.pool is None:  # with identical dice, pool n is n dice
            object.__setattr__(self, "pool", self.left)


Policy = Callable[[Position], tuple[ArrayLike, ArrayLike]]
"""Returns which keep to take and whether to bank: one answer for all throws, or one for each.

Its answer to a throw is the one that it gives to that throw alone. To save time it may be asked
about many at once, unless it cannot take arrays or a sample shows that it mixes them up.
"""

P = TypeVar("P", bound=Callable[..., Any])
SINGLY = 100_000  # throws: so many can be asked about one at a time, in about a second
_SPOT_CHECKS, _SPOT_GAP = 8, 53  # the sample of a batch: its least size, and its widest gap
_MISUSE = ValueError, TypeError, IndexError  # as numpy raises when an array is used as one number
_MUST_RETURN = (
    "A policy must return the number of a keep that the throw offers, counting from 0, "
    "and whether to bank."
)


def batched(policy: P) -> P:
    """Vouch for a policy that takes any throws together, unmoved by the repeats of `padded`."""
    policy.batched = True  # type: ignore[attr-defined]
    return policy


def singly(policy: Policy) -> Policy:
    """The same policy, declining to take many throws at once unless it is `batched`."""

    def alone(position: Position) -> tuple[ArrayLike, ArrayLike]:
        if position.total.size > 1:
            raise TypeError("many throws")
        return policy(position)

    return policy if getattr(policy, "batched", False) else alone


def padded(starts: Integers, lengths: Integers, width: int) -> Integers:
    """[keep, throw]: places in a flat array of keeps. A throw with few repeats its first."""
    keep = np.arange(width)[:, None]
    return starts + keep * (keep < lengths)


def ask(policy: Policy, position: Position) -> tuple[ArrayLike, ArrayLike]:
    """Each throw's keep, and the wish to bank. The policy sees no keep that does not exist."""
    if getattr(policy, "batched", False):
        return policy(position)
    repeats = (position.points == position.points[0]) & (position.pool == position.pool[0])
    counts = 1 + (~repeats).sum(axis=0)
    answers, most = np.empty((2, len(counts)), dtype=np.int64), max(len(repeats), MAX_DICE)
    for count in np.flatnonzero(np.bincount(counts)):
        throws, overreached = np.flatnonzero(counts == count), False
        try:
            keep, bank = _ask_alike(policy, _part(position, np.s_[:count, throws]))
        except IndexError:
            rows, overreached = padded(np.array(0), np.array(count), most), True
            keep, bank = _ask_alike(policy, _part(position, (rows, throws)))
        if np.abs(keep).max() >= most:
            raise InputError(_MUST_RETURN)
        offered = (-count <= keep) & (keep < count)
        if overreached or not offered.all():
            warnings.warn("A policy used a keep that a throw lacks, and got keep 0.", stacklevel=1)
        answers[:, throws] = keep % count * offered, bank
    return answers[0], answers[1].astype(bool)


def _part(whole: Position, place: tuple[Any, Any]) -> Position:
    """Some keeps, of some throws."""
    total, game = whole.total[place[1]], whole.game[place[1]]
    return Position(whole.points[place], whole.left[place], total, game, whole.pool[place])


class _Batch(np.ndarray):
    """Many throws. It will not be made one number, as by `.max()`, which would mix them up."""

    def __array_finalize__(self, _: Any) -> None:
        if not self.ndim:
            raise TypeError("one number for many throws")


def _ask_alike(policy: Policy, position: Position) -> Integers:
    """[2, throw]: the answers to throws that offer equally many keeps."""
    throws = len(position.total)
    with suppress(*_MISUSE):
        batch = Position(*(array.copy().view(_Batch) for array in vars(position).values()))
        together = _read(policy(batch), throws)
        spots = np.s_[:: min(_SPOT_GAP, 1 + throws // _SPOT_CHECKS)]
        if (_ask_each(policy, _part(position, np.s_[:, spots])) == together[:, spots]).all():
            return together
    return _ask_each(policy, position)


def _ask_each(policy: Policy, position: Position) -> Integers:
    answers = []
    for at, throw in enumerate(map(Position, *(array.T for array in vars(position).values()))):
        try:
            answers.append(policy(throw))
        except _MISUSE:  # some take only arrays
            answers.append(policy(_part(position, np.s_[:, at : at + 1])))
    with suppress(*_MISUSE):  # it is quicker to read them all at once
        return _read(zip(*answers, strict=True), len(answers))
    return np.hstack([_read(answer, 1) for answer in answers])


def _read(answer: Any, throws: int) -> Integers:
    read = np.empty((2, throws), dtype=np.int64)
    try:
        keep, bank = answer
        keep, bank = np.asarray(keep), np.asarray(bank)
        if keep.dtype.kind not in "iub" or bank.dtype.kind == "U":  # "roll" would count as true
            raise TypeError
        read[0], read[1] = keep, bank.astype(bool)
    except (ValueError, TypeError):
        raise InputError(f"{_MUST_RETURN} This one returned {quoted(answer)}.") from None
    return read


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
