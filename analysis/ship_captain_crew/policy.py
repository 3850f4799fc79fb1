"""A way of playing the cargo, written for one position at a time."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeGuard

import numpy as np
from numpy.typing import NDArray

from analysis.core.distribution import Throw
from analysis.core.errors import InputError, quoted
from analysis.core.estimate import Integers

Mask = NDArray[np.bool_]


class Position(NamedTuple):
    """What a player with a crew knows. These are the arguments of `Round.choices`."""

    cargo: Throw
    rolls_left: int
    seat: int = 1
    to_beat: int = 0  # the best score so far; 0 if nobody has a crew
    tied: int = 1  # the players who have that score; 1 if nobody has a crew
    limit: int | None = None  # the rolls that this player is allowed in all


PlainPolicy = Callable[[Position], Iterable[int]]
"""Returns the dice to keep: the whole cargo to stay, and none to roll it all."""


def is_plain(policy: object) -> TypeGuard[PlainPolicy]:
    """Whether it takes one position. The solvers' policies take several arrays."""
    if not callable(policy):
        return False
    takes = inspect.signature(policy).parameters.values()
    needed = [each for each in takes if each.default is each.empty]
    return len(needed) == 1 and needed[0].kind != inspect.Parameter.VAR_POSITIONAL


def ask(policy: PlainPolicy, position: Position) -> Throw:
    """The dice that `policy` keeps, in rising order."""
    reply = policy(position)
    if isinstance(reply, Iterable):
        reply = tuple(reply)
        if Counter(reply) <= Counter(position.cargo):
            return tuple(sorted(reply))
    raise InputError(
        f"The policy returned {quoted(reply)} for the cargo {position.cargo}. It must return a "
        "list of the dice to keep: the whole cargo to stay, or [] to roll it all."
    )


def ask_each(
    policy: PlainPolicy,
    seat: int,
    limit: int,
    roll: int,
    cargoes: Integers,
    best: Integers,
    ties: Integers,
) -> Mask:
    """Which dice to keep in many turns, asking once for each different position."""
    rows = np.column_stack([best, np.where(best > 0, ties, 1), cargoes])
    different, which = np.unique(rows, axis=0, return_inverse=True)
    keep = np.zeros((len(different), cargoes.shape[1]), dtype=bool)
    for row, (to_beat, tied, *cargo) in enumerate(different.tolist()):
        position = Position(tuple(cargo), limit - roll, seat, to_beat, tied, limit)
        for face, times in Counter(ask(policy, position)).items():
            first = cargo.index(face)
            keep[row, first : first + times] = True
    return keep[which.ravel()]
