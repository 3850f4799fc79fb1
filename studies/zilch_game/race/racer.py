"""A racer: a player who ignores the others, and reaches the target in the fewest turns.

The mean number of turns still needed from the score s is

    E(s) = 1 + min Σ P(s, s') E(s'),

over the ways P to play one turn, with E = 0 at the target. It is solved by policy iteration, as in
Puterman's *Markov Decision Processes*, until no turn can better any E by a part in 1e10.

A racer plans for `min_bank` and `opening`, but not for a penalty, a last turn or `take_over`.
Scores and totals are in the rules' units.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers, progress
from analysis.core.errors import InputError
from analysis.zilch.rules import Rules
from studies.shared.refusals import unsettled
from studies.zilch_game.simulate import choosing_offers
from studies.zilch_turn.capped import solve_capped_turn
from studies.zilch_turn.horizon import survival
from studies.zilch_turn.policy import Policy, Position, batched, best_choice
from studies.zilch_turn.pool_table import Menus, Pools, pools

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
    menu, top = table.menus, len(prizes) - 1
    banking = np.where(table.may_bank(np.arange(top))[..., None], prizes[:top, None], -np.inf)
    tie = max(1, np.abs(rolling).max(), np.abs(zilch).max()) / _PRECISION
    banks = banking >= rolling[:top] - tie

    gets_to_bank = np.ones((menu.longest, len(menu.size), 1))  # from each total past the top
    gets_to_bank[:, menu.whole_set] = table.escape
    past_top = gets_to_bank * prizes[top] + (1 - gets_to_bank) * zilch
    worth = np.concatenate([np.maximum(banking, rolling[:top]), past_top])
    arriving = _arrivals(menu, np.rint(worth / tie).astype(np.int64), banks)

    banked = np.zeros_like(prizes)
    banked[1:top] = (arriving[1:top] * banks[1:]).sum(axis=1)
    banked[top] = (arriving[top:] * gets_to_bank).sum(axis=(0, 1))
    return banked


def _arrivals(menu: Menus, ranks: Integers, banks: NDArray[np.bool_]) -> Floats:
    """[total, pool, score]: the chance of getting there, by always taking the highest rank."""
    lanes, width = ranks.shape[2], len(menu.size)
    # An option is a step through the table. With its number in the low bits of the rank that it
    # leads to, the maximum over a menu also says which option that was.
    steps, options = np.unique(menu.points * width + menu.leads_to, return_inverse=True)
    high_bits, numbers = ranks.reshape(-1, lanes) << _OPTION_BITS, np.arange(len(steps))[:, None]

    arriving = np.zeros(ranks.shape)
    arriving[0, menu.whole_set] = 1
    for total in range(len(banks)):
        rolled = arriving[total] if total == 0 else arriving[total] * ~banks[total]
        thrown = np.flatnonzero(rolled.any(axis=1)[menu.thrown])  # the menus that can come up
        if len(thrown):
            places = total * width + steps
            best = (high_bits[places] + numbers).take(options[:, thrown], axis=0).max(axis=0)
            chosen = (best & (2**_OPTION_BITS - 1)) * lanes + np.arange(lanes)
            chance = rolled[menu.thrown[thrown]] * menu.chance[thrown, None]
            flow = np.bincount(chosen.ravel(), chance.ravel(), len(steps) * lanes)
            arriving.reshape(-1, lanes)[places] += flow.reshape(-1, lanes)
    return arriving


MAX_STEPS = 1_000  # from the lowest score to the target
MAX_WORK = 5e9  # scores, times totals in a turn, times options
LONG_WORK = 1e9  # about five seconds
MAX_TURNS = 500  # for a racer to finish, on average

_TOLERANCE = 1e-10  # on the mean number of turns, as a share of it
_NEGLIGIBLE = 1e-15


@dataclass(frozen=True, eq=False)
class Race:
    """A solved race. Arrays are indexed by place in `scores`."""

    rules: Rules
    scores: Integers  # every score short of the target, in points
    to_go: Floats  # [score]: the mean number of turns still needed; then 0, for the target
    moves: Floats  # [score, score after a turn]: its chance; the rest of each row finishes
    residual: float
    _rolling: Floats  # [score, total, pool]: minus the turns needed after this one

    def place(self, score: ArrayLike) -> Integers:
        """Where a score is in `scores`."""
        return (np.asarray(score) - self.scores[0]) // self.rules.unit

    def mean_turns(self, score: int = 0) -> float:
        return float(self.to_go[self.place(score)])

    def turn_outcomes(self) -> Floats:
        """[score, total]: the chance of banking each total, in units; total 0 is a zilch.

        Any bank that reaches the target counts as reaching it exactly.
        """
        onward = np.column_stack([self.moves, (1 - self.moves.sum(axis=1)).clip(min=0)])
        return np.array([np.roll(row, -place) for place, row in enumerate(onward)])

    @cached_property
    def still_going(self) -> Floats:
        """[turns, score]: the chance of being short of the target after so many more turns.

        It runs until two racers are all but sure not to be both still going.
        """
        rows = [np.ones(len(self.scores))]
        while rows[-1].max() ** 2 > _NEGLIGIBLE:
            rows.append(self.moves @ rows[-1])
        return np.array(rows)

    def _worth(self, scores: Integers) -> Callable[..., tuple[Floats, Floats]]:
        """What rolling and banking are worth: in turns saved, or in a last turn as chances."""
        rules, mine, leading = self.rules, scores[0], scores.max(axis=0)
        places, least = self.place(mine), rules.least_bank(mine)
        last_turn = leading >= rules.target
        needed = np.where(last_turn, np.maximum(leading - mine + 1, least), 0)
        chase = survival(rules, rules.steps_to(int(needed.max())))

        def worth(game: Integers, totals: Integers, pool: Integers) -> tuple[Floats, Floats]:
            place, steps = places[game], totals // rules.unit
            rolling = self._rolling[place, steps.clip(max=self._rolling.shape[1] - 1), pool]
            banking = -self.to_go[(place + steps).clip(max=len(self.scores))]
            banking[totals < least[game]] = -np.inf
            if last_turn.any():
                short = -((totals - needed[game]) // rules.unit)
                chance = chase[short.clip(min=1).clip(max=len(chase) - 1), pool]
                rolling = np.where(last_turn[game], chance, rolling)
                banking = np.where(last_turn[game], np.where(short > 0, -np.inf, 1), banking)
            return rolling * rules.unit, banking * rules.unit

        return worth

    def player(self, scores: Integers, zilches: Integers) -> Policy:
        """One turn of each of many games; see `play_games`. In a last turn, chase the leader."""
        worth = self._worth(scores)

        @batched
        def policy(position: Position) -> tuple[ArrayLike, ArrayLike]:
            totals = position.total + position.points
            return best_choice(self.rules, position, *worth(position.game, totals, position.pool))

        return choosing_offers(policy, partial(self.takes_over, scores))

    def takes_over(self, scores: Integers, totals: Integers, dice: Integers) -> NDArray[np.bool_]:
        """Whether the dice left by a bank serve a racer better than a fresh turn does."""
        worth, games = self._worth(scores), np.arange(len(totals))
        pool = np.flatnonzero(pools(self.rules).menus.plain)
        return worth(games, totals, pool[dice])[0] > worth(games, 0 * totals, pool[-1])[0]

    def __repr__(self) -> str:
        return f"<Race to {self.rules.target:,}: {self.mean_turns():,.4f} turns on average>"


@lru_cache(maxsize=8)
def least_turns(rules: Rules) -> float:
    """No way of playing reaches the target in fewer turns than this, on average."""
    points = solve_capped_turn(rules).points_up_to_target
    opening = max(1, rules.steps_to(int(rules.least_bank(0))))
    p_open = float(survival(rules, opening)[:, -1].take(opening, mode="clip"))
    return max(rules.target / points, 1 / p_open) if points and p_open else math.inf


def race_work(rules: Rules) -> float:
    """About how many options one pass over every score looks at."""
    lowest = rules.floor // rules.unit
    scores = rules.steps_to(rules.target) - lowest
    return scores * (last_total(rules, lowest) - scores / 2) * pools(rules).menus.points.size


def check_race(rules: Rules) -> None:
    """Refuse a race that is too large to solve, or too long to follow."""
    if rules.take_over:
        raise InputError(
            "The solver of the race cannot honour take_over. Set take_over to false, or see "
            "zilch_match, which solves it for two, and zilch_table, which simulates it for more."
        )
    steps = last_total(rules, rules.floor // rules.unit)
    if steps > MAX_STEPS or race_work(rules) > MAX_WORK:
        raise InputError(
            f"The race to target = {rules.target} is too large: it spans {steps:,} steps of "
            f"{rules.unit}, and the limits are {MAX_STEPS:,} steps and {MAX_WORK:.0e} options a "
            "pass. Lower the target or the minimums, or use rounder scores or fewer dice."
        )
    if least_turns(rules) > MAX_TURNS:
        raise InputError(
            f"Under these rules a player needs more than {MAX_TURNS} turns on average to reach "
            f"{rules.target:,}, which is past the limit for a race. "
            "Lower target, min_bank or opening, or add dice."
        )


@lru_cache(maxsize=2)
def solve_race(rules: Rules) -> Race:
    """Solve the race by policy iteration, a block of scores at a time, from the target down."""
    check_race(rules)
    table = pools(rules)
    scores = np.arange(rules.floor // rules.unit, rules.steps_to(rules.target))
    count, totals = len(scores), last_total(rules, scores[0]) + 1
    to_go, moves = np.zeros(count + 1), np.zeros((count, count + 1))
    rolling = np.empty((count, totals, len(table.menus.size)))
    residual, pace = 0.0, least_turns(rules) / rules.steps_to(rules.target)
    ends = range(count, 0, -SIDE_BY_SIDE)
    for end in progress(ends, "Scores", long=race_work(rules) > LONG_WORK):
        block = np.arange(max(0, end - SIDE_BY_SIDE), end)
        to_go[block] = max(1, to_go[end]) + pace * (end - block)  # a first guess
        found, error = _settle(table, scores[block], block, to_go, moves)
        rolling[block] = found[np.arange(totals).clip(max=len(found) - 1)].transpose(2, 0, 1)
        residual = max(residual, error)
    return Race(rules, scores * rules.unit, to_go, moves[:, :-1].copy(), residual, rolling)


def _settle(
    table: Pools, scores: Integers, block: Integers, to_go: Floats, moves: Floats
) -> tuple[Floats, float]:
    """Improve the block's rows of `to_go` and `moves` until best play cannot better them."""
    for _ in range(50):
        prizes, zilch = prizes_from(table.rules, scores, -to_go), -to_go[block]
        rolling = table.play_for(prizes, zilch)
        residual = float(np.abs(1 - rolling[0, -1] + zilch).max())

        banked = banked_totals(table, prizes, zilch, rolling)
        for place, chances in zip(block[::-1], banked.T[::-1], strict=True):
            reached = (place + np.arange(len(chances))).clip(max=len(moves))
            moves[place] = np.bincount(reached, chances, len(to_go))
            p_bank = chances.sum()
            to_go[place] = (1 + moves[place] @ to_go) / p_bank
            moves[place, place] = max(0, 1 - p_bank)
        # Only now, since ways of playing that tie in the mean can differ in their moves.
        if residual <= _TOLERANCE * to_go.max():
            return rolling, residual
    raise unsettled("The length of the race", residual)
