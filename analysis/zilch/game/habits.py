"""What a fixed policy banks, from every score at once, if it stops on reaching the target."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.errors import InputError
from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules
from analysis.zilch.turn.outcome import NEGLIGIBLE, destinations
from analysis.zilch.turn.policy import Policy, Position
from analysis.zilch.turn.pools import pools


def banked_from(rules: Rules, policy: Policy, scores: Integers) -> Floats:
    """[score, total]: the chance of banking each total, in units. Total 0 is a zilch.

    Either all of `scores` have opened, or none. The policy is asked once about each menu and
    total, and the chances of all the scores are pushed forward side by side.
    """
    rules = rules.changed(min_bank=int(rules.least_bank(scores[0])))
    menu, to_go = pools(rules).menus, rules.steps_to(rules.target) - scores // rules.unit
    ahead = np.zeros((menu.longest + 1, len(menu.size), len(scores)))  # [gain, pool, score]
    ahead[0, menu.whole_set] = 1
    banked, zilch = [], np.zeros(len(scores))
    for total, (usual, greatest_bank) in enumerate(_moves(rules, policy)):
        banked.append(ahead[0, 0])
        zilch += menu.zilch @ ahead[0]
        live = np.flatnonzero(ahead[0, 1:].any(axis=0))
        gain, pool = np.divmod(greatest_bank[:, None], len(menu.size))
        finishes = (pool == 0) & (total + gain >= to_go[live])
        places = np.where(finishes, greatest_bank[:, None], usual[:, None]) * len(scores) + live
        chances = ahead[0][:, live][menu.thrown] * menu.chance[:, None]
        arriving = np.bincount(places.ravel(), chances.ravel(), ahead.size).reshape(ahead.shape)
        ahead = np.concatenate([ahead[1:] + arriving[1:], np.zeros_like(ahead[:1])])
        if ahead.sum() < NEGLIGIBLE:
            return np.column_stack([zilch, *banked[1:]])
    raise InputError(f"The policy was still rolling at {total * rules.unit:,} points.")


def _moves(rules: Rules, policy: Policy) -> Iterator[tuple[Integers, Integers]]:
    """For each total: where the policy takes each menu, and where banking the most does."""

    def bank_the_most(position: Position) -> tuple[ArrayLike, ArrayLike]:
        allowed = rules.may_bank(position.left, position.total + position.points)
        return allowed.argmax(axis=0), True

    menu = pools(rules).menus
    return zip(
        destinations(rules, menu, policy), destinations(rules, menu, bank_the_most), strict=True
    )
