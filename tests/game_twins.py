"""Whole games of Zilch by plain value iteration: every position at once, until nothing changes."""

from collections import defaultdict
from functools import cache, reduce
from itertools import product

import numpy as np
from zilch_twins import all_pools, all_throws, whole_set


def turn(rules, scores, bank, zilch, top):
    """[player, position]: each player's chance, when player 0 plays a turn for their own."""
    return rolls(rules, scores, lambda total, pool: bank(total), zilch, top)[whole_set(rules), 0]


def rolls(rules, scores, bank, zilch, top):
    """{(pool, total): those chances, on rolling}. A bank may depend on the pool that it leaves."""
    least = np.where(scores <= 0, max(rules.min_bank, rules.opening), rules.min_bank)
    throws = {
        pool: [
            (chance, sorted(keeps, reverse=True))
            for keeps, chance in all_throws(rules, pool).items()
        ]
        for pool in all_pools(rules)
    }
    must_roll = whole_set(rules) if rules.forced_hot_dice else None
    rolling, always_from = {}, least.max()

    def better(one, other):
        return np.maximum(one, other) if len(one) == 1 else np.where(other[0] > one[0], other, one)

    @cache
    def worth(pool, total):
        if total >= top:
            return bank(total, pool)
        if pool == must_roll:
            return rolling[pool, total]
        best = better(bank(total, pool), rolling[pool, total])
        return (
            best if total >= always_from else np.where(total >= least, best, rolling[pool, total])
        )

    def best(keeps, total):
        options = [worth(left, total + points) for points, left in keeps]
        return reduce(better, options) if options else zilch

    for total in reversed(range(0, top, rules.unit)):
        for pool, found in throws.items():
            rolling[pool, total] = sum(chance * best(keeps, total) for chance, keeps in found)
    return rolling


def enough(rules, longest):
    """A total at which to stop: one that surely wins, or else one too unlikely to matter."""
    if rules.ending == "first" and not rules.forced_hot_dice:
        return max(rules.target - rules.floor, rules.min_bank, rules.opening)
    return longest * rules.unit


def scores_of(rules):
    """Every score short of the target that banks and penalties can lead to."""
    found, new = set(), {0}
    while new:
        found |= new
        higher = {score + rules.unit for score in new if score + rules.unit < rules.target}
        new = (higher | {max(score - rules.zilch_penalty, rules.floor) for score in new}) - found
    return sorted(found)


def two_players(seats, top):
    """For each seat, {(my score, their score, my zilches, their zilches): the mover's chance}."""
    rules = seats[0]
    scores, runs = scores_of(rules), range(rules.zilch_run if rules.zilch_penalty else 1)
    positions = list(product(scores, scores, runs, runs))
    number = {position: at for at, position in enumerate(positions)}
    mine, theirs = np.array(positions).T[:2]

    def after_zilch(me, them, my_run, their_run):
        if my_run + 1 < len(runs):
            return them, me, their_run, my_run + 1
        return them, max(me - rules.zilch_penalty, rules.floor), their_run, 0

    @cache
    def after_bank(total):
        return np.array([number.get((j, i + total, run, 0), 0) for i, j, _, run in positions])

    @cache
    def last_turns(seat):
        """{(the chaser's score, the leader's): the chaser's chance}."""
        leaders = {score + total for score in scores for total in range(0, 2 * top, rules.unit)}
        pairs = list(product(scores, leaders))
        me, them = np.array(pairs).T

        def bank(total):
            return np.array([(me + total > them) + (me + total == them) / 2])

        return dict(zip(pairs, turn(seats[seat], me, bank, 0 * bank(0), top)[0], strict=True))

    @cache
    def caught(seat, total):
        if rules.ending == "first" or (rules.ending == "equal_turns" and seat == 0):
            return 0
        return np.array([last_turns(seat)[pair] for pair in zip(theirs, mine + total, strict=True)])

    zilched = [number[after_zilch(*position)] for position in positions]
    wins, change = np.full((len(seats), len(positions)), 0.5), 1
    while change > 1e-12:
        old = wins.copy()
        for seat, other in zip(range(len(seats)), reversed(range(len(seats))), strict=True):

            @cache
            def bank(total, other=other):
                goes_on = mine + total < rules.target
                return 1 - np.where([goes_on], wins[other, after_bank(total)], caught(other, total))

            wins[seat] = turn(seats[seat], mine, bank, 1 - wins[None, other, zilched], top)[0]
        change = np.abs(wins - old).max()
    return [dict(zip(positions, row, strict=True)) for row in wins]


def taking_over(rules, top):
    """The chance of rolling, by seat, position as above, pool and total; in last turns too."""
    scores, runs = scores_of(rules), range(rules.zilch_run if rules.zilch_penalty else 1)
    leaders = {score + total for score in scores for total in range(0, 2 * top, rules.unit)}
    positions = list(product(scores, sorted(leaders), runs, runs))
    number = {position: at for at, position in enumerate(positions)}
    mine, theirs = np.array(positions).T[:2]
    last_turn, may_take = theirs >= rules.target, (theirs > 0) | (rules.opening == 0)
    answers = {"first": [0, 0], "final_round": [1, 1], "equal_turns": [1, 0]}[rules.ending]

    @cache
    def after_bank(total):
        return np.array([number.get((j, i + total, run, 0), 0) for i, j, _, run in positions])

    def after_zilch(me, them, my_run, their_run):
        if my_run + 1 == len(runs):
            me = max(me - rules.zilch_penalty, rules.floor)
        return number.get((them, me, their_run, (my_run + 1) % len(runs)), 0)

    def improved(seat, reply):
        fresh = reply[whole_set(rules), 0]

        def bank(total, pool):
            taken = reply[pool, min(total, top - rules.unit)][:, after_bank(total)] * may_take
            loss = np.maximum(fresh[:, after_bank(total)], taken)
            goes_on = (mine + total < rules.target) | bool(answers[seat])
            return np.where(last_turn, (1 + np.sign(mine + total - theirs)) / 2, 1 - loss * goes_on)

        return rolls(rules, mine, bank, (1 - fresh[:, zilched]) * ~last_turn, top)

    zilched, change = [after_zilch(*position) for position in positions], 1
    seats = [defaultdict(lambda: np.full((1, len(positions)), 0.5))] * 2
    while change > 1e-11:
        old, first = seats, improved(0, seats[1])
        seats = [first, improved(1, first)]
        change = max(np.abs(seats[0][key] - old[0][key]).max() for key in first)
    return lambda seat, position, pool, total: seats[seat][pool, total][0, number[position]]


def three_players(rules, top):
    """{three scores: three chances}, or None if best replies never settle."""
    positions = list(product(scores_of(rules), repeat=3))
    number = {position: at for at, position in enumerate(positions)}
    mine = np.array(positions)[:, 0]

    @cache
    def following(total):
        return [number.get((second, third, first + total), 0) for first, second, third in positions]

    chances = np.full((3, len(positions)), 1 / 3)
    for _ in range(1000):

        @cache
        def bank(total, chances=chances):
            onward = np.roll(chances[:, following(total)], 1, axis=0)
            return np.where(mine + total < rules.target, onward, [[1], [0], [0]])

        old, chances = chances, turn(rules, mine, bank, bank(0), top)
        if np.abs(chances - old).max() < 1e-12:
            return dict(zip(positions, chances.T, strict=True))
    return None
