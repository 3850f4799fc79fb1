"""A way of playing the cargo, and how the simulators ask it about many turns at once."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from analysis.core.distribution import Throw
from analysis.core.errors import InputError, quoted
from analysis.core.estimate import Integers
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import Mask, Reroll

_SPOT_CHECKS = 16  # turns of each batch that a policy for arrays is also asked about alone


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


def is_plain(policy: Any, arrays: int = 1) -> bool:
    """Whether it takes one position, or else so many `arrays`, as a solution's policy does."""
    if callable(policy):
        signature = inspect.signature(policy)
        needed = [each for each in signature.parameters.values() if each.default is each.empty]
        needs_one = len(needed) == 1 and needed[0].kind != inspect.Parameter.VAR_POSITIONAL
        for arguments in [1] if needs_one else [arrays, 1]:
            with suppress(TypeError):
                signature.bind(*range(arguments))
                return arguments == 1
    raise InputError("A policy must be a function of one position that returns the dice to keep.")


def ask(policy: PlainPolicy, position: Position) -> Throw:
    """The dice that `policy` keeps, in rising order."""
    reply = policy(position)
    if np.iterable(reply):
        reply = tuple(reply)
        if all(map(np.isscalar, reply)) and Counter(reply) <= Counter(position.cargo):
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


def ask_together(policy: Callable[..., Any], cargoes: Integers, *columns: Integers) -> Mask:
    """Which dice a policy for arrays keeps. A turn gets the answer that it would get alone."""

    def asked(turns: slice) -> Mask:
        reply = policy(*(array[turns].copy() for array in (cargoes, *columns)))
        with suppress(ValueError):
            keep = np.broadcast_to(reply, cargoes[turns].shape)
            if keep.dtype == bool or np.isin(keep, [0, 1]).all():
                return keep.astype(bool)
        raise InputError(
            f"The policy returned {quoted(reply)}. Given arrays, it must return True or False for "
            "each die of each cargo: whether to keep it."
        )

    turns = range(len(cargoes))
    with suppress(ValueError, TypeError):  # as when an array is used as one number
        together, spots = asked(slice(None)), turns[:: 1 + len(turns) // _SPOT_CHECKS]
        if all((asked(slice(at, at + 1)) == together[at]).all() for at in spots):
            return together
    return np.array([asked(slice(at, at + 1)) for at in turns], bool).reshape(cargoes.shape)


def for_a_lone_player(game: Game, policy: Any) -> Reroll:
    """Either kind of policy, as `simulate_turns` calls it."""
    plain = is_plain(policy, arrays=3)

    def reroll(roll: int, cargoes: Integers, turns: Integers) -> Mask:
        if not plain:
            return ask_together(partial(policy, roll), cargoes, turns)
        nobody = np.zeros_like(turns)
        return ask_each(policy, 1, game.rolls, roll, cargoes, nobody, nobody)

    return reroll
