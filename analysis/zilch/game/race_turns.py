"""A turn from each of many scores at once, for a player who cares only where it leaves them.

Scores and totals are in the rules' units.
"""

import numpy as np

from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules
from analysis.zilch.turn.pools import Pools

SIDE_BY_SIDE = 50  # scores: enough to keep numpy busy, and few enough to have turns of like length

_OPTION_BITS = 20
_PRECISION = 2.0**38  # options whose worth agrees to one part in this are tied


def last_total(rules: Rules, score: int) -> int:
    """The first total that reaches the target from `score`, and that anyone may bank."""
    return max(rules.steps_to(rules.target) - score, rules.steps_to(int(rules.least_bank(0))))


def prizes_from(rules: Rules, scores: Integers, worth: Floats) -> Floats:
    """[total, score]: what banking is worth, or minus infinity if it is too soon to bank.

    `worth` is that of holding each score up to the target, which comes last.
    """
    totals = np.arange(last_total(rules, scores.min()) + 1)[:, None]
    to_go = np.maximum(rules.steps_to(rules.target) - scores - totals, 0)
    return np.where(totals * rules.unit >= rules.least_bank(scores), worth[-1 - to_go], -np.inf)


def banked_totals(table: Pools, prizes: Floats, zilch: Floats, rolling: Floats) -> Floats:
    """[total, score]: the chance of banking each total, where `rolling` is from `Pools.play_for`.

    The last total stands for any higher one. What is missing from 1 is the chance of a zilch.
    Ties go to more points, and to banking, as in `best_choice`.
    """
    menu, top, lanes = table.menus, len(prizes) - 1, prizes.shape[1]
    banking = np.where(table.may_bank(np.arange(top))[..., None], prizes[:top, None], -np.inf)
    tie = max(1, np.abs(rolling).max(), np.abs(zilch).max()) / _PRECISION
    banks = banking >= rolling[:top] - tie
    past_top = np.ones((menu.longest, len(menu.size), 1))  # the chance of getting to bank
    past_top[:, menu.whole_set] = table.escape
    worth = np.concatenate(
        [np.maximum(banking, rolling[:top]), past_top * prizes[top] + (1 - past_top) * zilch]
    )

    # Each option is ranked by its worth and then by its number, so a maximum also says which.
    options = menu.points * len(menu.size) + menu.leads_to
    distinct, numbered = np.unique(options, return_inverse=True)
    ranks = np.rint(worth / tie).astype(np.int64) << _OPTION_BITS
    ranks = ranks.reshape(-1, lanes)
    numbers = np.arange(len(distinct))[:, None]

    arriving = np.zeros_like(worth)  # [total, pool, score]
    arriving[0, menu.whole_set] = 1
    for total in range(top):
        rolled = arriving[total] if total == 0 else arriving[total] * ~banks[total]
        thrown = np.flatnonzero(rolled.any(axis=1)[menu.thrown])
        if len(thrown):
            places = total * len(menu.size) + distinct
            best = (ranks[places] + numbers).take(numbered[:, thrown], axis=0).max(axis=0)
            chosen = (best & (2**_OPTION_BITS - 1)) * lanes + np.arange(lanes)
            chance = rolled[menu.thrown[thrown]] * menu.chance[thrown, None]
            flow = np.bincount(chosen.ravel(), chance.ravel(), len(distinct) * lanes)
            arriving.reshape(-1, lanes)[places] += flow.reshape(-1, lanes)

    banked = np.zeros_like(prizes)
    banked[1:top] = (arriving[1:top] * banks[1:]).sum(axis=1)
    banked[top] = (arriving[top:] * past_top).sum(axis=(0, 1))
    return banked
