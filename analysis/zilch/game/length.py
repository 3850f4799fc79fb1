"""How often a penalty falls in a game, found without solving it."""

import math
from functools import lru_cache

import numpy as np

from analysis.zilch.game.board import Board
from analysis.zilch.turn.capped import solve_capped_turn
from analysis.zilch.turn.outcome import evaluate


@lru_cache(maxsize=8)
def penalties_to_finish(board: Board) -> float:
    """The mean number of penalties from 0 to the target, for one who plays each turn for points.

    From a score with no zilches in a row, the next event is a bank or a penalty: a Markov chain.
    """
    rules, ladder = board.rules, board.ladder
    onward = np.zeros((ladder.size, ladder.size + 1))  # the last column is for the target
    penalised = np.zeros(ladder.size)
    for least in np.unique(board.least):
        places = np.flatnonzero(board.least == least)
        turn = rules.changed(min_bank=min(int(least) * rules.unit, int(rules.least_bank(0))))
        outcome = evaluate(turn, solve_capped_turn(turn).policy)
        penalised[places] = outcome.p_zilch**rules.zilch_run
        tries = sum(outcome.p_zilch**so_far for so_far in range(rules.zilch_run))
        for points, chance in outcome.distribution.items():
            reached = np.minimum(places + points // rules.unit * ladder.stride, ladder.size)
            onward[places, reached] += tries * chance * (points > 0)
    onward[np.arange(ladder.size), ladder.fallen] += penalised
    try:
        penalties = np.linalg.solve(np.eye(ladder.size) - onward[:, :-1], penalised)[ladder.zero]
    except np.linalg.LinAlgError:
        return math.inf
    return abs(float(penalties)) if penalties > -1e-9 else math.inf  # too many to survive rounding


def likely_passes(boards: tuple[Board, ...]) -> int:
    """About how many passes settle a game with a penalty: a fit to trials."""
    penalties = min(max(map(penalties_to_finish, boards)), 1e6)
    return int(5 + 4 * math.sqrt(penalties) + penalties)
