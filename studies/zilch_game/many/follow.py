"""A compiled backward pass that follows one player's best turn for somebody else's sake."""

from typing import NamedTuple

import numpy as np

from analysis.core.chance import Floats, Integers
from studies.shared.compiling import compiled
from studies.zilch_turn.pool_table import Menus

_AT_ONCE = 64  # turns side by side: few enough to stay in the processor's cache
_AT_REST = 1e-15


class Outlook(NamedTuple):
    """What something is worth to the player, and to an onlooker."""

    own: Floats
    other: Floats


def follow(menus: Menus, prizes: Outlook, zilch: Outlook) -> Outlook:
    """As `play_by_pool`, for a player who cares only for their own prizes[total, pool, turn]."""
    table = menus.points, menus.leads_to, menus.options, menus.thrown, menus.chance, menus.zilch
    rolling = np.empty((2, *prizes.own.shape))
    for first in range(0, rolling.shape[-1], _AT_ONCE):
        some = np.s_[..., first : first + _AT_ONCE]
        banking, zilching = (np.array([each[some] for each in pair]) for pair in (prizes, zilch))
        rolling[some] = _follow(*table, banking, zilching)
    return Outlook(*rolling)


@compiled
def _follow(
    points: Integers,
    leads_to: Integers,
    options: Integers,
    thrown: Integers,
    chance: Floats,
    p_zilch: Floats,
    banking: Floats,
    zilching: Floats,
) -> Floats:
    """The first axis of the last two, and of the result, is the player and then the onlooker."""
    _, totals, pools, turns = banking.shape
    worth, rolling = np.maximum(banking, 0.0), np.empty_like(banking)
    own, other = np.empty(turns), np.empty(turns)
    total = totals - 1
    while total >= 0:
        for whose in range(2):
            for pool in range(pools):
                for turn in range(turns):
                    rolling[whose, total, pool, turn] = p_zilch[pool] * zilching[whose, turn]
        for menu in range(len(chance)):
            own[:] = -1.0
            for option in range(options[menu]):
                after, pool = min(total + points[option, menu], totals - 1), leads_to[option, menu]
                own_after, other_after = worth[0, after, pool], worth[1, after, pool]
                for turn in range(turns):
                    mine, theirs, so_far = own_after[turn], other_after[turn], other[turn]
                    other[turn] = theirs if mine > own[turn] else so_far
                    own[turn] = max(mine, own[turn])
            own_mean, other_mean = rolling[0, total, thrown[menu]], rolling[1, total, thrown[menu]]
            weight = chance[menu]
            for turn in range(turns):
                own_mean[turn] += weight * own[turn]
                other_mean[turn] += weight * other[turn]

        risen = 0.0
        for pool in range(1, pools):
            for turn in range(turns):
                if rolling[0, total, pool, turn] > banking[0, total, pool, turn]:
                    risen = max(risen, rolling[0, total, pool, turn] - worth[0, total, pool, turn])
                    worth[0, total, pool, turn] = rolling[0, total, pool, turn]
                    worth[1, total, pool, turn] = rolling[1, total, pool, turn]
        if total < totals - 1 or risen <= _AT_REST:  # the last row leads back to itself
            total -= 1
    return rolling
