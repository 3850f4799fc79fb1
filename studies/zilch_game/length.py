"""Roughly how long a game lasts, found without solving it: to refuse or cut short a long one."""

import math
from collections.abc import Sequence
from functools import lru_cache

from analysis.zilch.rules import Rules
from studies.zilch_turn.capped import solve_capped_turn
from studies.zilch_turn.horizon import survival
from studies.zilch_turn.outcome import evaluate

USUAL_TURNS = 150  # of all the players together: a game of up to this many is simulated in full
MOST_TURNS = 100  # of each player: a game of more is not simulated


@lru_cache(maxsize=8)
def least_turns(rules: Rules) -> float:
    """No way of playing reaches the target in fewer turns than this, on average."""
    points = solve_capped_turn(rules).points_up_to_target
    opening = max(1, rules.steps_to(int(rules.least_bank(0))))
    p_open = float(survival(rules, opening)[:, -1].take(opening, mode="clip"))
    return max(rules.target / points, 1 / p_open) if points and p_open else math.inf


def rough_turns(rules: Rules) -> float:
    """About how many turns one player needs, after any penalties."""
    turns = least_turns(rules)
    if not rules.zilch_penalty or turns > MOST_TURNS:
        return turns
    p_zilch = evaluate(rules, solve_capped_turn(rules).policy).p_zilch
    turns_in_a_run = sum(p_zilch**so_far for so_far in range(rules.zilch_run))
    lost = rules.zilch_penalty * p_zilch**rules.zilch_run / turns_in_a_run
    gained = rules.target / turns - lost
    return rules.target / gained if gained > 0 else math.inf


def games_to_play(wanted: int, seats: Sequence[Rules]) -> int:
    """How many games to simulate: fewer if they are long, and none if they are very long."""
    turns = min(map(rough_turns, set(seats)))
    if turns > MOST_TURNS:
        return 0
    return min(wanted, math.ceil(wanted * USUAL_TURNS / (turns * len(seats))))
