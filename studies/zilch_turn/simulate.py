"""Turns played with rolled dice. Whoever calls supplies the way of playing.

Each throw is scored by `keeps`. Nothing here comes from the solvers' menus, which it checks.
"""

from array import array
from functools import cache, lru_cache

import numpy as np

from analysis.core.chance import Integers, Sample, Seed, Throw, sample
from analysis.zilch.rolling import Cup
from analysis.zilch.rolls import Roll
from analysis.zilch.rules import Rules
from studies.shared.keeps import legal_keeps
from studies.zilch_turn.open_sets import number_after, open_sets, pool_numbers, scorer_after
from studies.zilch_turn.policy import Policy, Position, decide, in_any_game, padded


class _Referee:
    """Says what each rolled throw offers, and remembers it for the next time that it falls."""

    def __init__(self, rules: Rules, every_keep: bool) -> None:
        self._rules, self._every_keep = rules, every_keep
        self._cup, self._pools, self._sets = Cup(rules), list(pool_numbers(rules)), open_sets(rules)
        self.dice = np.array([rules.pools[dice] for dice, _ in self._pools])  # as in `Rules.pools`
        self._open = np.array([self._sets.index(opened) for _, opened in self._pools])
        self.unopened = np.flatnonzero(self._open == 0)  # the pool for each of `Rules.pools`
        self._offers = array("q")  # the points, dice left and pool of every offer met so far
        self._look_up = cache(self._enter)

    def roll(self, pools: Integers, rng: np.random.Generator) -> Integers:
        """Throw each of `pools`. A code says how the dice fell, and which sets were open."""
        codes, dice = np.zeros_like(pools), self.dice[pools]
        names = list(self._rules.pools)
        for number, times in enumerate(np.bincount(dice).tolist()):
            if times:
                codes[dice == number] = self._cup.roll(names[number], times, rng)
        return codes * len(self._sets) + self._open[pools]

    def _offered(self, roll: Roll, opened: Throw) -> list[tuple[int, int, int]]:
        score = scorer_after(self._rules, opened)
        found: dict[object, tuple[int, int, int]] = {}
        for keep in legal_keeps(self._rules, roll, score):  # most points first
            pool = number_after(self._rules, roll, keep.faces, opened)
            offer = keep.points, keep.left, pool
            found.setdefault(offer if self._every_keep else pool, offer)
        return sorted(found.values(), key=lambda offer: (-offer[0], -offer[2]))

    def _enter(self, code: int) -> tuple[int, int]:
        """Where a throw's offers start, and how many there are."""
        thrown, sets = divmod(code, len(self._sets))
        offered = self._offered(self._cup.read(thrown), self._sets[sets])
        start = len(self._offers) // 3
        for offer in offered:
            self._offers.extend(offer)
        return start, len(offered)

    def position(self, codes: Integers, total: Integers, game: Integers) -> Position:
        """Those of these throws that are not zilches."""
        distinct, which = np.unique(codes, return_inverse=True)
        starts, counts = np.array([self._look_up(code) for code in distinct.tolist()])[which].T
        scored = counts > 0
        places = padded(starts[scored], counts[scored], max(1, counts.max()))
        offers = np.frombuffer(self._offers, dtype=np.int64)
        points, left, pool = (offers[3 * places + field] for field in range(3))
        return Position(points, left, total[scored], game[scored], pool)


_referee = lru_cache(maxsize=8)(_Referee)


def play_from(
    rules: Rules,
    policy: Policy,
    scores: Integers,
    every_keep: bool,
    rng: np.random.Generator,
    total: Integers,
    dice: Integers,
) -> tuple[Integers, Integers]:
    """The bank and the dice left, from a turn by a player on each of `scores`.

    It starts by rolling `dice` with `total` at stake. Dice are numbered as in `Rules.pools`.
    A zilch banks 0 and leaves none.
    """
    referee = _referee(rules.throwing, every_keep)
    banked, left, game = np.zeros_like(scores), np.zeros_like(scores), np.arange(len(scores))
    pool = referee.unopened[dice]
    while len(game):
        position = referee.position(referee.roll(pool, rng), total, game)
        if not len(position.game):
            break
        points, pool, banks = decide(rules, policy, position, scores[position.game])
        game, total = position.game, position.total + points
        ended, going = game[banks], ~banks
        banked[ended], left[ended] = total[banks], pool[banks]
        game, total, pool = game[going], total[going], pool[going]
    return banked, referee.dice[left]


def simulate_turns(
    rules: Rules, policy: Policy, turns: int, seed: Seed, *, every_keep: bool = False
) -> Sample:
    """Play `turns` fresh turns, with no opening to make, and tally the points banked."""
    rng = np.random.default_rng(seed)
    policy = in_any_game(policy)

    def play(size: int) -> Integers:
        ones = np.ones(size, dtype=np.int64)
        fresh = 0 * ones, (len(rules.pools) - 1) * ones
        return play_from(rules, policy, ones, every_keep, rng, *fresh)[0]

    return sample(play, turns, long=turns > 2_000_000)
