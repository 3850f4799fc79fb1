"""A strategy card: two rows of round numbers, simple enough to use at a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.chance import Floats, Integers, Throw
from analysis.core.errors import InputError
from analysis.core.policies import batched
from analysis.zilch.rules import Rules
from studies.shared.keeps import scorer
from studies.zilch_turn.open_sets import pool_numbers
from studies.zilch_turn.outcome import follow, positions
from studies.zilch_turn.policy import Policy, Position, decide
from studies.zilch_turn.pool_table import pools
from studies.zilch_turn.solve import Turn, table_play

_POSITIONS = 4_000  # the likeliest throws of a turn, on which the bonuses are tuned


class OpenSet(NamedTuple):
    """A card's figures for so many dice `left`, while later dice may join those `kept`."""

    kept: Throw
    left: int
    bank_at: int | None
    bonus: int


@dataclass(frozen=True)
class Card:
    """The lists are for 1, 2, … dice left to roll.

    A keep that takes the turn to its `bank_at` is worth its points, and is banked. Any other is
    worth its points plus its `bonus`, and is rolled on from. Take the keep that is worth most.
    A keep that leaves one of `open_sets` goes by its figures; of two, by those with more bonus.
    """

    bank_at: list[int | None]
    bonus: list[int]
    take_over_at: list[int | None] | None = None
    open_sets: Sequence[OpenSet] = ()
    line_of_pool: Sequence[int] = ()  # with `open_sets`, which follow on from the lists

    def figures(self, left: Integers | int, pool: Integers | int) -> tuple[Any, Any]:
        """The total to bank at, infinite for never, and the bonus."""
        totals = [*self.bank_at, *(line.bank_at for line in self.open_sets)]
        bank_at = np.array([math.inf if at is None else at for at in totals])
        bonus = np.array([*self.bonus, *(line.bonus for line in self.open_sets)])
        line = np.array(self.line_of_pool)[pool] if self.open_sets else np.subtract(left, 1)
        return bank_at[line], bonus[line]

    @batched
    def policy(self, position: Position) -> tuple[ArrayLike, ArrayLike]:
        bank_at, bonus = self.figures(position.left, position.pool)
        banks = position.total + position.points >= bank_at
        worth = position.points + np.where(banks, 0, bonus)
        keep = worth.argmax(axis=0)
        return keep, np.take_along_axis(banks, keep[None], axis=0)[0]


def strategy_card(turn: Turn, *, open_sets: bool = False) -> Card:
    """The solved turn's banking totals, with the round bonuses that lose least against it.

    With `open_sets`, it also has figures for each set that `add_to_triples` lets grow.
    """
    rules = turn.rules
    if rules.mixed:
        raise InputError(
            "A strategy card goes by the number of dice left, so it cannot serve a mixed dice_set."
        )
    position, weight = _likely_positions(turn)

    def worth(card: Card) -> float:
        """The mean result of following the card for one decision, and best play after it."""
        points, pool, banks = decide(rules, card.policy, position)
        states = pool, position.total + points
        return float(np.where(banks, turn.bank_values(*states), turn.roll_values(*states)) @ weight)

    # Start from what the dice are truly worth early in a turn, then nudge while that helps.
    grain, early = _grain(turn), round(max(0, turn.expected_points) / 4)
    plain = np.flatnonzero(pools(rules).menus.plain)[1:]
    bonus = np.round((turn.roll_values(plain, np.array(early)) - early) / grain).astype(int) * grain
    card = Card(turn.bank_at, bonus.tolist(), turn.take_over_at)
    if open_sets:
        card = _with_open_sets(card, turn, early)
    nudges = np.vstack([np.eye(rules.dice, dtype=int), np.tri(rules.dice, dtype=int)[1:]])
    best, improved = worth(card), True
    while improved:
        improved = False
        for size, nudge in product((1, -1, 2, -2, 4, -4), nudges):
            trial = replace(card, bonus=(card.bonus + size * grain * nudge).tolist())
            if (value := worth(trial)) > best + 1e-6 * grain:
                card, best, improved = trial, value, True
    return card


@lru_cache(maxsize=4)
def table_card(rules: Rules) -> Card:
    """The card to print: for every rule that bears on a turn, with no zilch on the slate."""
    return strategy_card(table_play(rules)[0], open_sets=True)


def _with_open_sets(card: Card, turn: Turn, early: int) -> Card:
    """Each bonus is what rolling gains when the set's own points follow an `early` total."""
    rules, grain, numbers = turn.rules, _grain(turn), pool_numbers(turn.rules)
    one_throw, prices, lines = pools(rules).menus.one_throw, scorer(rules).splits, {}
    for (dice, kept), pool in numbers.items():
        matters = not math.isclose(one_throw[pool], one_throw[numbers[dice, ()]])
        if matters and len(set(kept)) == 1 and kept in prices:
            total = np.array(early + prices[kept])
            gain = float(turn.roll_values(np.array(pool), total) - total)
            figures = turn.bank_from(dice, kept), round(gain / grain) * grain
            lines[kept, len(dice)] = OpenSet(kept, len(dice), *figures)
    places = {key: rules.dice + place for place, key in enumerate(lines)}

    def line_of(left: int, opened: Throw) -> int:
        keys = [((face,) * opened.count(face), left) for face in sorted(set(opened))]
        listed = [key for key in keys if key in lines]
        return places[max(listed, key=lambda key: lines[key].bonus)] if listed else left - 1

    line_of_pool = [line_of(len(dice), opened) for dice, opened in numbers]
    return replace(card, open_sets=list(lines.values()), line_of_pool=line_of_pool)


def given_up(turn: Turn, policy: Policy) -> float:
    """How much less a turn is worth under `policy`, with the charges that `turn` makes."""
    rules, menu, earned = turn.rules, pools(turn.rules).menus, 0.0
    every_menu = np.arange(len(menu.chance))
    for total, rolling, _, zilch in follow(rules, policy):
        position = positions(rules, menu, every_menu, np.full_like(every_menu, total))
        points, pool, banks = decide(rules, policy, position)
        banked = banks * turn.bank_values(pool, position.total + points)
        earned += banked @ (rolling[menu.thrown, 0] * menu.chance) - zilch[0] * turn.zilch_cost
    return max(0.0, turn.expected_points - earned)


def _grain(turn: Turn) -> int:
    """Bonuses come in the rules' unit, or in a rounder one where that is very fine."""
    if turn.rules.unit >= turn.expected_points / 60:
        return turn.rules.unit
    return 10 ** math.floor(math.log10(turn.expected_points / 15))


def _likely_positions(turn: Turn) -> tuple[Position, Floats]:
    menu = pools(turn.rules).menus
    visits = [(total, rolling[:, 0]) for total, rolling, _, _ in follow(turn.rules, turn.policy)]
    visits = sorted(visits, key=lambda visit: -round(visit[1].sum(), 12))[:300]
    weight = np.array([rolling[menu.thrown] * menu.chance for _, rolling in visits])
    count = _POSITIONS * max(1, turn.rules.dice - 5)
    likeliest = np.argsort(-weight.round(12), axis=None, kind="stable")[:count]
    visit, number = np.unravel_index(likeliest, weight.shape)
    totals = np.array([total for total, _ in visits])[visit]
    return positions(turn.rules, menu, number, totals), weight[visit, number]
