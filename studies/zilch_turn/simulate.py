"""Turns played with rolled dice. Whoever calls supplies the way of playing.

Each throw is scored by `keeps`. Nothing here comes from the solvers' menus, which it checks.
"""

from array import array
from functools import cache, lru_cache

import numpy as np

from analysis.core.estimate import Integers, Sample, Seed, sample
from analysis.zilch.exact import throw_chances
from analysis.zilch.rolling import Cup
from analysis.zilch.rolls import Roll, pool_after
from analysis.zilch.rules import Rules
from analysis.zilch.scoring import legal_keeps
from studies.zilch_turn.policy import Policy, Position, decide, padded


class _Referee:
    """Says what each rolled throw offers, and remembers it for the next time that it falls."""

    def __init__(self, rules: Rules, every_keep: bool) -> None:
        self.cup = Cup(rules)
        self._rules, self._every_keep = rules, every_keep
        self._offers = array("q")  # the points, dice left and pool of every offer met so far
        self._look_up = cache(self._enter)
        self._width = 1
        if not rules.mixed:  # a policy can count on as many keeps as the richest throw has
            rolls = [roll for n in range(rules.dice) for roll in throw_chances(rules, n + 1)]
            self._width = max(len(self._offered(roll)) for roll in rolls)

    def _offered(self, roll: Roll) -> list[tuple[int, int, int]]:
        rules = self._rules
        found: dict[object, tuple[int, int, int]] = {}
        for keep in legal_keeps(rules, roll):  # most points first
            pool = rules.pools[pool_after(rules, roll, keep.faces)] if rules.mixed else keep.left
            offer = keep.points, keep.left, pool
            found.setdefault(offer if self._every_keep else pool, offer)
        return sorted(found.values(), key=lambda offer: (-offer[0], -offer[2]))

    def _enter(self, code: int) -> tuple[int, int]:
        """Where a throw's offers start, and how many there are."""
        start, offered = len(self._offers) // 3, self._offered(self.cup.read(code))
        for offer in offered:
            self._offers.extend(offer)
        return start, len(offered)

    def position(self, codes: Integers, total: Integers, game: Integers) -> Position:
        """Those of these throws that are not zilches."""
        distinct, which = np.unique(codes, return_inverse=True)
        starts, counts = np.array([self._look_up(code) for code in distinct.tolist()])[which].T
        scored = counts > 0
        places = padded(starts[scored], counts[scored], max(self._width, counts.max()))
        offers = np.frombuffer(self._offers, dtype=np.int64)
        points, left, pool = (offers[3 * places + field] for field in range(3))
        return Position(points, left, total[scored], game[scored], pool)


_referee = lru_cache(maxsize=8)(_Referee)


def play_turns(
    rules: Rules, policy: Policy, scores: Integers, every_keep: bool, rng: np.random.Generator
) -> Integers:
    """The points banked in one turn by a player on each of `scores`; 0 for a zilch."""
    referee, pools = _referee(rules.throwing, every_keep), list(rules.pools)
    banked, game = np.zeros_like(scores), np.arange(len(scores))
    total, pool = np.zeros_like(scores), np.full_like(scores, len(pools) - 1)
    while len(game):
        codes = np.zeros_like(game)
        for number, times in enumerate(np.bincount(pool).tolist()):
            if times:
                codes[pool == number] = referee.cup.roll(pools[number], times, rng)
        position = referee.position(codes, total, game)
        if not len(position.game):
            break
        points, pool, banks = decide(rules, policy, position, scores[position.game])
        game, total = position.game, position.total + points
        banked[game[banks]] = total[banks]
        game, total, pool = game[~banks], total[~banks], pool[~banks]
    return banked


def simulate_turns(
    rules: Rules, policy: Policy, turns: int, seed: Seed, *, every_keep: bool = False
) -> Sample:
    """Play `turns` turns, with no opening to make, and tally the points banked."""
    rng = np.random.default_rng(seed)

    def play(size: int) -> Integers:
        return play_turns(rules, policy, np.ones(size, dtype=np.int64), every_keep, rng)

    return sample(play, turns, long=turns > 2_000_000)
