"""The rules of a two-player game, laid out as the plain arrays that the kernels read."""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analysis.core.errors import InputError
from analysis.core.estimate import Floats, Integers
from analysis.zilch.rules import Rules
from analysis.zilch.turn.horizon import horizon
from analysis.zilch.turn.pools import Menus, Pools, pools

LANES = 16
MAX_STEPS = 2_000  # from 0 to the target
MAX_WORK = 1e12  # score pairs, times totals in a turn, times menus
LEAST_CHANCE_TO_BANK = 1e-5
CUTOFF_ERROR = 1e-12  # on the win chance, for each turn played


class Board(NamedTuple):
    """Scores are in units. Arrays of two rows are for a score of 0, then for any other."""

    dice: int
    target: int
    longest: int  # the most that one throw adds
    forced: bool
    escape: float  # the best chance of getting from hot dice to a legal bank; 1 unless forced
    tolerance: float
    least: Integers  # [opened]: the least total that may be banked
    chase: Floats  # [opened, lead]: the chance that a last turn overtakes; 0 with no final round
    top: Integers  # [my score, their score]: the turn total at which a pass is cut off
    zilch: Floats  # [dice]
    # Menus that share options share their maximum. Node k is the better of first[k] and
    # second[k]: each is an option's place in the table, from the row of the total before it, or
    # -j for an earlier node j. Nodes 1 to ends[0] are the shared maxima; nodes from ends[n - 1]
    # to ends[n] are the menus of n dice.
    ends: Integers
    first: Integers
    second: Integers
    chance: Floats


def match_pools(rules: Rules) -> Pools:
    """With a final round, fewer points can be better: reaching the target starts that round."""
    return pools(rules, every_keep=rules.ending == "final_round")


def work(rules: Rules) -> float:
    """About how many menus one pass over every score pair evaluates."""
    target, reach = rules.steps_to(rules.target), horizon(rules).steps
    totals = reach / 2 + target / 4 if rules.ending == "final_round" else target / 2
    totals = max(min(totals, reach), rules.steps_to(rules.min_bank))
    return target**2 * totals * len(match_pools(rules).menus.chance)


def check_match(rules: Rules) -> None:
    """Refuse, by name, whatever the two-player solver cannot honour."""
    if rules.zilch_penalty:
        raise InputError(
            f"The two-player solver cannot honour zilch_penalty = {rules.zilch_penalty}. "
            "Switch it off with `-p zilch_penalty 0`, or load_rules(…, zilch_penalty=0)."
        )
    steps = rules.steps_to(rules.target)
    if steps > MAX_STEPS or work(rules) > MAX_WORK:
        raise InputError(
            f"target = {rules.target} is too large for the two-player solver: it is {steps:,} "
            f"steps of {rules.unit}, and the limits are {MAX_STEPS:,} steps and {MAX_WORK:.0e} "
            "menus a pass. Lower the target, or use rounder scores or fewer dice."
        )
    survival = horizon(rules).survival[:, -1]
    for name, least in ("min_bank", rules.min_bank), ("opening", rules.opening):
        if survival[min(max(1, rules.steps_to(least)), len(survival) - 1)] < LEAST_CHANCE_TO_BANK:
            raise InputError(
                f"With {name} = {least}, fewer than one turn in {1 / LEAST_CHANCE_TO_BANK:,.0f} "
                "can be banked, which is past the limit of the two-player solver."
            )


def lay_out(rules: Rules) -> Board:
    menu, target = match_pools(rules).menus, rules.steps_to(rules.target)
    least = np.array([max(1, rules.steps_to(max(rules.min_bank, o))) for o in (rules.opening, 0)])
    escape = match_pools(rules).escape
    chase = np.zeros((2, 1))
    if rules.ending == "final_round":
        chase = _chase(rules, least)
    return Board(
        *(menu.whole_set, target, menu.longest, rules.forced_hot_dice, escape),
        *(min(1e-11, 2e-9 / target), least, chase, _tops(rules, least, chase), menu.zilch),
        *_nodes(menu),
    )


def _chase(rules: Rules, least: Integers) -> Floats:
    """The best chance that one turn makes up each deficit, a tie counting half."""
    table = match_pools(rules.changed(min_bank=0))
    reach = horizon(rules).steps + int(least.max())

    def by_points_to_go(at_zero: float) -> Floats:
        prizes = np.concatenate([np.zeros(reach), [at_zero, 1.0]])
        rolling = table.play_for(prizes)[reach::-1, -1]
        rolling[0] = max(rolling[0], at_zero * table.free[-1])
        return rolling

    # A player who must bank more than the deficit wins outright on getting there.
    may_tie, outright, deficit = by_points_to_go(0.5), by_points_to_go(1.0), np.arange(reach + 1)
    return np.array([np.where(deficit < need, outright[need], may_tie) for need in least])


def _tops(rules: Rules, least: Integers, chase: Floats) -> Integers:
    """The first total at which the chance of getting there, times what is left to gain, is tiny."""
    target, survival = rules.steps_to(rules.target), horizon(rules).survival[:, -1]
    scores, most_chase = np.arange(target), chase.max(axis=0)
    totals = np.arange(len(survival))
    # For each lead at the start of the turn, the first total that will do once past the target.
    leads = np.arange(1 - target, target)[:, None] + totals
    enough = survival * most_chase[leads.clip(0, len(most_chase) - 1)] <= CUTOFF_ERROR
    past_target = enough.argmax(axis=1)[np.subtract.outer(scores, scores) + target - 1]
    top = np.minimum(np.maximum(past_target, target - scores[:, None]), len(survival) - 1)
    return np.maximum(top, least[np.minimum(scores, 1), None])


def _nodes(menu: Menus) -> tuple[Integers, Integers, Integers, Floats]:
    """Replace the commonest pairs of options by nodes until every menu is one pair."""
    remaining = [
        set(options) for options in (menu.points * len(menu.zilch) + menu.leads_to).T.tolist()
    ]
    pairs = [(0, 0)]
    while long := [options for options in remaining if len(options) > 2]:
        holders = defaultdict(list)
        for options in long:
            for pair in combinations(sorted(options), 2):
                holders[pair].append(options)
        ranked = sorted(holders, key=lambda pair: -len(holders[pair]))
        enough = 0.7 * len(holders[ranked[0]])  # take all that come close before counting again
        for pair in (pair for pair in ranked if len(holders[pair]) >= enough):
            still = [held for held in holders[pair] if len(held) > 2 and held.issuperset(pair)]
            if len(still) >= enough:
                for options in still:
                    options.difference_update(pair)
                    options.add(-len(pairs))
                pairs.append(pair)
    ends = len(pairs) + np.searchsorted(menu.thrown, np.arange(len(menu.zilch)), side="right")
    first, second = np.array(pairs + [(min(held), max(held)) for held in remaining]).T.copy()
    return ends, first, second, np.pad(menu.chance, (len(pairs), 0))
