"""The last round of a game, solved exactly for any number of players.

Say that m players hold the best score L. Let H(k, L, m) be the share of the win that each of them
can expect as the k-th *chaser* begins their last turn; after the last chaser it is 1 / m. A chaser
plays for their own share: H(k + 1, F, 1) for banking up to F > L, H(k + 1, L, m + 1) for a tie,
and nothing for less, which they never bank. Following that turn gives the holders

    H(k, L, m) = P(zilch) H(k + 1, L, m) + P(tie) H(k + 1, L, m + 1).

So one pass back through the chasers solves it, with no iteration. Under `take_over`, H also depends
on the dice that the last bank left, and a chaser starts from those if that is better for them.

Scores are followed until the chance of reaching one and then being passed is `_NEGLIGIBLE`.
"""

from collections.abc import Sequence

import numpy as np

from analysis.core.chance import Floats, Integers, progress
from analysis.core.errors import InputError
from analysis.zilch.rules import Rules
from studies.zilch_game.many.pairs import still_to_play, where_allowed
from studies.zilch_turn.horizon import horizon
from studies.zilch_turn.open_sets import closed_pools
from studies.zilch_turn.pool_table import pools

MAX_WORK = 3e11  # options looked at
MAX_CELLS = 30_000_000  # in the table of one chaser's turns
_LONG_WORK = 1e10
_NEGLIGIBLE = 1e-9


def last_round(
    seats: Sequence[Rules], scores: Sequence[int], seat: int, totals: Integers, in_hand: int
) -> Floats:
    """[total, pool]: the first player's share on banking so many units, in the last round.

    That is 0 for a score short of the target. `in_hand` is the most that they have at stake so far.
    """
    rules, (mine, *theirs) = seats[0], scores
    chasers = int(still_to_play(rules, np.array(scores), seat).sum())
    least, finals = max(rules.target, *theirs), mine + totals * rules.unit
    holders = 1 + np.equal.outer(finals, theirs).sum(axis=1)
    if not chasers:
        return ((finals >= least) / holders)[:, None]

    seats, scores = seats[: chasers + 1], scores[: chasers + 1]
    lowest = max(least, int(finals[0]))
    nearest, chasing = max(mine + in_hand, *scores), max(scores[1:])
    far = max(_far(each, rules.steps_to(nearest - chasing)) for each in seats)
    highest = max(least, nearest + far * rules.unit) + 2 * rules.unit
    from_each = [np.arange(lowest + (s - lowest) % rules.unit, highest, rules.unit) for s in scores]
    bests = np.unique(np.concatenate(from_each))
    most_tied = int(holders.max()) + chasers
    is_long = _check_size(seats[1:], highest - min(scores), len(bests), most_tied) > _LONG_WORK

    shares = np.ones((most_tied, len(bests), 1)) / np.arange(1, most_tied + 1)[:, None, None]
    for chaser in progress(range(chasers, 0, -1), "Last turns", long=is_long):
        shares = _before_chaser(seats[chaser], scores[chaser], scores[chaser - 1], bests, shares)
    return shares[holders - 1, _place(bests, finals)] * (finals >= least)[:, None]


def _far(rules: Rules, lead: int) -> int:
    """A gain, in units, that is not both made and then passed by someone `lead` units behind."""
    reaching = horizon(rules).survival.max(axis=1)
    passing = reaching.take(np.arange(len(reaching)) + lead, mode="clip")
    return int((reaching * passing > _NEGLIGIBLE).sum())


def _place(bests: Integers, finals: Integers) -> Integers:
    return bests.searchsorted(finals).clip(max=len(bests) - 1)


def _check_size(chasers: Sequence[Rules], span: int, bests: int, most_tied: int) -> float:
    tables = [pools(rules).menus for rules in chasers]
    rows = span // chasers[0].unit * bests
    work = float(rows * most_tied * sum(int(menus.options.sum()) for menus in tables))
    if work > MAX_WORK or rows * max(len(menus.size) for menus in tables) > MAX_CELLS:
        raise InputError(
            f"This last round is too large to solve: it spans {span:,} points, in steps of "
            f"{chasers[0].unit}. Check the scores, or leave out the opponents to play for points."
        )
    return work


def _before_chaser(
    rules: Rules, score: int, last_score: int, bests: Integers, after: Floats
) -> Floats:
    """H as a chaser on `score` begins, from H `after` their turn: [m - 1, best score, pool].

    The pool is that left by a player who came from `last_score`, and pool 0 is for no bank.
    """
    from studies.zilch_game.many.follow import Outlook, follow  # numba is slow to import

    top = max(rules.steps_to(int(bests[-1]) - score) + 1, rules.steps_to(int(rules.least_bank(0))))
    totals, lanes = np.arange(top + 1), np.arange(len(bests))
    finals = score + totals * rules.unit
    passes, ties = (compare.outer(finals, bests)[:, None] for compare in (np.greater, np.equal))
    leading = np.where(passes, after[0, _place(bests, finals)][..., None], -1.0)
    offered = ((bests - last_score) // rules.unit).clip(max=top)[:, None]
    offer = offered, closed_pools(rules), lanes[:, None]

    before = []
    for tied in range(len(after) - 1):
        sharing = after[tied + 1].T
        own = where_allowed(rules, np.where(ties, sharing, leading), totals, np.array([score]))
        prizes = Outlook(own, np.where(ties, own, 0.0))
        zilch = Outlook(np.zeros(len(bests)), after[tied, :, 0])
        turn = follow(pools(rules).menus, prizes, zilch)
        share = turn.other[0, -1, :, None]
        if rules.take_over and rules.has_opened(score):
            takes = turn.own[offer] > turn.own[0, -1, :, None]
            share = np.where(takes, turn.other[offer], share)
        before.append(share)
    return np.array(before)
