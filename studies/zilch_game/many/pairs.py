"""The chance of winning against several opponents, from the exact games against each of them.

Let p be the chance against one opponent in the game for two, under all the rules. The chances
against several are joined by Gumbel's copula:

    -log P = (sum of (-log p) ** a) ** (1 / a).

The games hang together only through the player's own luck. With none left, at the target, a = 1
and the chances multiply. With all of it left, a is large and only the strongest opponent counts.
Among k + 1 equal players P must be 1 / (k + 1), which takes a = log k / log log2(k + 1). So a² - 1
is given that value, times the ratio of the player's points to go to the opponents'. Opponents
count towards k and that ratio by their -log p, so that one far behind drops out. Their points
to go count a `min_bank` more, which trials against the game for three favour.

It is exact for one opponent, and otherwise an estimate, which benchmarks/advice.py measures. Under
`take_over` only the next player is offered the dice. last_round.py solves the last round exactly.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.core.chance import Floats, Integers
from analysis.zilch.rules import Rules
from studies.zilch_game.two.match import Match
from studies.zilch_game.two.play import TakingOver
from studies.zilch_turn.pool_table import pools

Solve = Callable[[Rules, Rules], Match]
"""As `solve_match`."""

_SLIGHT = 1e-300


class Stakes(NamedTuple):
    """What can come of a turn in each of some games, as `play_by_pool` takes it."""

    prizes: Floats  # [total, pool, game]: for banking and leaving that pool; -1 where not allowed
    zilch: Floats  # [game]


def duels(seats: Sequence[Rules], seat: int, solve: Solve) -> list[Match]:
    """The first of `seats` against each of the others. `seat` is their place in a round, from 0."""
    mine, *others = seats
    solved: dict[tuple[Rules, Rules], Match] = {}
    found = []
    for after, theirs in enumerate(others, start=1):
        they_began = mine.ending == "equal_turns" and seat + after >= len(seats)
        pair = (theirs, mine) if they_began else (mine, theirs)
        if pair not in solved:
            solved[pair] = solve(*pair)
        found.append(solved[pair].theirs if they_began else solved[pair])
    return found


def still_to_play(rules: Rules, scores: Integers, seat: int) -> NDArray[np.bool_]:
    """[opponent, ...]: who has a turn to come, if this one is in the last round or begins it."""
    to_play = ~np.logical_or.accumulate(scores[1:] >= rules.target)
    if rules.ending == "equal_turns":
        to_play[len(scores) - seat - 1 :] = False
    return to_play & (rules.ending != "first")


def against_all(rules: Rules, each: Floats, mine: Integers, theirs: Integers) -> Floats:
    """The chance of beating everyone, from that of beating `each`, along the first axis."""
    threats = _SLIGHT - np.log(each.clip(_SLIGHT, 1))
    threats /= threats.max(axis=0)
    rivals = threats.sum(axis=0)
    my_way = (rules.target - mine).clip(0)
    their_way = (threats * (rules.target - theirs).clip(1)).sum(axis=0) / rivals + rules.min_bank
    if_equal = np.log(rivals + 1e-6) / np.log(np.log2(rivals + 1 + 1e-6))  # not 0 / 0 for one rival
    power = np.sqrt(1 + (if_equal**2 - 1) * my_way / their_way)
    return each.min(axis=0).clip(0) ** ((threats**power).sum(axis=0) ** (1 / power))


def estimate(
    matches: Sequence[Match], scores: Integers, zilches: Integers, seat: int, totals: Integers
) -> Stakes:
    """The stakes of banking `totals`, in units, where `matches` are from `duels`.

    Scores and zilches in a row are [player, game]: first the mover, then the rest in order of play.
    """
    board = matches[0].board
    rules, places, runs = board.rules, board.ladder.places(scores), zilches % board.runs
    reached = places[0][:, None] + totals * board.ladder.stride  # [game, total]
    banks, zilching = [], []
    for other, match in enumerate(matches, start=1):
        pair = np.array([places[0], places[other], runs[0], runs[other]])
        zilching.append(match.playbook.after_zilch(pair))
        if other == 1 and isinstance(match.playbook, TakingOver):
            banks.append(match.playbook.prizes_by_pool(pair, totals).clip(0))
        else:
            banks.append(match.playbook.after_banking(pair, reached)[..., None])
    each = np.array(np.broadcast_arrays(*banks))  # [opponent, game, total, pool]

    finals, theirs = (
        (scores[0][:, None] + totals * rules.unit)[..., None],
        scores[1:, :, None, None],
    )
    is_last = np.maximum(finals, theirs.max(axis=0)) >= rules.target
    is_done = is_last & ~still_to_play(rules, scores, seat)[..., None, None]
    each = np.where(is_done, finals >= theirs, each)
    holders = 1 + (is_done & (finals == theirs)).sum(axis=0)
    chances = against_all(rules, each, finals, theirs) / holders
    prizes = where_allowed(rules, chances.transpose(1, 2, 0), totals, scores[0])
    fallen = np.maximum(scores[0] - rules.zilch_penalty * (runs[0] == board.runs - 1), rules.floor)
    return Stakes(prizes, against_all(rules, np.array(zilching), fallen, scores[1:]))


def where_allowed(rules: Rules, chances: Floats, totals: Integers, mine: Integers) -> Floats:
    """[total, pool, game]: `chances` for every pool, or -1 for a bank that the rules forbid."""
    dice = pools(rules).menus.size[:, None]
    allowed = rules.may_bank(dice, totals[:, None, None] * rules.unit, mine)
    return np.where(allowed & (totals[:, None, None] > 0), chances, -1.0)
