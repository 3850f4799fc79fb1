"""Games played as the phone adviser plays them, and rollouts that judge its choices.

A rollout's result is who won, less the luck of each turn: the change in an estimate of the chance,
less the mean of that change. Luck averages 0 however poor the estimate is, so this takes away most
of the noise and adds no bias. The rules must have no penalty and no equal turns.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers
from analysis.core.policies import batched
from studies.zilch_game.many.follow import Outlook, follow
from studies.zilch_game.many.pairs import against_all, estimate
from studies.zilch_game.simulate import choosing_offers
from studies.zilch_game.two.match import Match
from studies.zilch_turn.policy import Policy, Position
from studies.zilch_turn.simulate import play_from

TOTALS = np.arange(160)  # in units; a longer turn is banked
_AT_ONCE = 250


class Turns:
    """One turn of each of some games, for the first of scores[player, game]."""

    def __init__(self, match: Match, scores: Integers, onlooker: int = 0) -> None:
        self._rules, rivals = match.rules, [match] * (len(scores) - 1)
        self.prizes, zilch = estimate(rivals, scores, 0 * scores, 0, TOTALS)
        self.watched = np.broadcast_to(_chance_of(onlooker, match, scores), self.prizes.shape)
        banking, zilching = Outlook(self.prizes, self.watched), Outlook(zilch, self.watched[0, 0])
        self.rolling = follow(match.board.pools.menus, banking, zilching)

    def row(self, totals: Integers) -> Integers:
        return (totals // self._rules.unit).clip(max=TOTALS[-1])

    def takes(self, totals: Integers, dice: Integers) -> NDArray[np.bool_]:
        own = self.rolling.own
        return own[self.row(totals), dice, np.arange(len(dice))] > own[0, -1]

    def policy(self) -> Policy:
        @batched
        def policy(position: Position) -> tuple[ArrayLike, ArrayLike]:
            at = self.row(position.total + position.points), position.pool, position.game
            banking, rolling = self.prizes[at], self.rolling.own[at]
            keep = np.maximum(banking, rolling).argmax(axis=0)
            return keep, np.take_along_axis(banking >= rolling, keep[None], 0)[0]

        return choosing_offers(policy, self.takes)


def _chance_of(onlooker: int, match: Match, scores: Integers) -> Floats:
    """[total, pool, game]: roughly any player's chance, once the first has banked that total."""
    rules, table, size = match.rules, match.table[0, 0, 0], match.board.ladder.size
    totals, first = TOTALS[:, None, None], scores[0] // rules.unit
    order = [*scores[1:] // rules.unit, first + totals]
    me, each, theirs = (onlooker - 1) % len(order), [], []
    for other in set(range(len(order))) - {me}:
        sooner, later = sorted([me, other])
        mover, waiting = order[sooner].clip(max=size - 1), order[later]
        chance = table[mover, waiting.clip(max=table.shape[1] - 1)]
        if match.offers and not sooner:
            taken = match.offers.taken(0, np.array(0), mover, waiting + 0 * totals, totals)
            chance = np.maximum(chance, taken[:, 0].transpose(0, 2, 1) * (totals > 0))
        before = order if rules.ending == "first" else order[: sooner + 1]
        is_done = sum(place >= size for place in before) > 0
        chance = np.where(is_done, (1 + np.sign(order[sooner] - waiting)) / 2, chance)
        each.append(chance if sooner == me else 1 - chance)
        theirs.append(order[other] * rules.unit)
    alike = np.array(np.broadcast_arrays(*each, *theirs, totals + first))
    return against_all(rules, alike[: len(each)], order[me] * rules.unit, alike[len(each) : -1])


class Move(NamedTuple):
    scores: tuple[int, ...]  # the mover's first
    total: int
    dice: int
    bank: bool


def rollouts(match: Match, moves: list[Move], times: int, rng: np.random.Generator) -> Floats:
    """[move, rollout]: estimates of the mover's chance, if everyone then follows the adviser."""
    every = [move for move in moves for _ in range(times)]
    parts = [every[first : first + _AT_ONCE] for first in range(0, len(every), _AT_ONCE)]
    return np.concatenate([_play_out(match, part, rng) for part in parts]).reshape(-1, times)


def _play_out(match: Match, moves: list[Move], rng: np.random.Generator) -> Floats:
    rules = match.rules
    scores, total, dice, banks = (np.array(column).T for column in zip(*moves, strict=True))
    results, live, me, is_first = np.zeros(len(moves)), np.arange(len(moves)), 0, True
    while len(live):
        turns, games = Turns(match, scores, me), np.arange(len(live))
        if not is_first:
            may = rules.take_over & (total > 0) & rules.has_opened(scores[0])
            taken = may & turns.takes(total, dice)
            total, dice = total * taken, np.where(taken, dice, rules.dice)
        banked, left = play_from(rules, turns.policy(), scores[0], True, rng, total, dice)
        luck = turns.watched[turns.row(banked), left, games]
        luck = luck - turns.rolling.other[turns.row(total), dice, games]
        if is_first:
            banked, left = np.where(banks, total, banked), np.where(banks, dice, left)
            luck *= ~banks
        results[live] -= luck
        scores[0] += banked
        scores, me, is_first = np.roll(scores, -1, axis=0), (me - 1) % len(scores), False

        over = scores[-1 if rules.ending == "first" else 0] >= rules.target
        on_top = scores[:, over] == scores[:, over].max(axis=0)
        results[live[over]] += on_top[me] / on_top.sum(axis=0)
        live, scores, total, dice = live[~over], scores[:, ~over], banked[~over], left[~over]
    return results
