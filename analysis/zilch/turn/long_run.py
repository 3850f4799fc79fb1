"""Turn after turn, when a run of zilches is penalised."""

from dataclasses import dataclass

import numpy as np

from analysis.zilch.rules import Rules
from analysis.zilch.turn.policy import TIE
from analysis.zilch.turn.solve import Turn, solve_turn


@dataclass(frozen=True, eq=False)
class LongRun:
    """Turn after turn, under a penalty for a run of zilches."""

    points: float  # a turn, on average
    turns: list[Turn]  # how to play after 0, 1, … zilches in a row
    residual: float


def long_run(rules: Rules) -> LongRun:
    """The best mean points a turn when a run of zilches is penalised, by policy iteration."""
    turns = [solve_turn(rules)] * rules.zilch_run
    if not rules.zilch_penalty:
        return LongRun(turns[0].expected_points, turns, 0.0)
    run = np.arange(rules.zilch_run)
    after_zilch, penalty = (run + 1) % len(run), rules.zilch_penalty * (run == run[-1])
    for _ in range(50):
        zilch = np.array([turn.outcome.p_zilch for turn in turns])
        earned = np.array([turn.outcome.expected_points for turn in turns]) - zilch * penalty
        # rate + standing[k] = earned[k] + zilch[k] * standing[after_zilch[k]], with standing[0] = 0
        system = np.eye(len(run))
        system[run, after_zilch] -= zilch
        system[:, 0] = 1
        rate, *others = np.linalg.solve(system, earned)
        costs = penalty - np.array([0, *others])[after_zilch]
        residual = float(np.abs(costs - [turn.zilch_cost for turn in turns]).max())
        if residual <= TIE * (rules.unit + rules.zilch_penalty / 1000):
            return LongRun(float(rate), turns, residual)
        turns = [solve_turn(rules, zilch_cost=float(cost)) for cost in costs]
    raise ArithmeticError(f"The long-run value did not settle: the residual is {residual:.1e}.")
