"""How far a turn can run, which is where the solvers may cut it off.

Hot dice mean that a turn has no upper bound. But the chance of gaining many points without a
zilch falls off geometrically, for any way of playing, and it can be computed from the rules.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from analysis.core.errors import InputError
from analysis.core.estimate import Floats
from analysis.zilch.rules import Rules
from analysis.zilch.turn.menus import Menus, menus

TOLERANCE = 1e-10  # in units of score, on the expected points of a turn
MAX_STEPS = 1_000_000
MAX_WORK = 3_000_000_000  # steps times options


@dataclass(frozen=True, eq=False)
class Horizon:
    survival: Floats  # [gain, dice]: the best chance of gaining at least that much without a zilch
    most_gain: float  # no way of playing gains more than this on average, even if zilches are free

    @property
    def steps(self) -> int:
        return len(self.survival) - 1

    @property
    def error(self) -> float:
        """The most that is lost by having to bank once `steps` more have been gained."""
        return float(self.survival[-1].max()) * self.most_gain


def _one_cycle(menu: Menus, reward: Floats, at_hot_dice: float) -> Floats:
    """[dice]: the best mean of `reward` plus `at_hot_dice`, up to a zilch or the next hot dice."""
    dice = len(menu.zilch) - 1
    value, weights = np.zeros(dice + 1), menu.weights()
    for thrown in range(1, dice + 1):
        after = np.where(menu.left == dice, at_hot_dice, value[menu.left])
        value[thrown] = (reward + after).max(axis=0) @ weights[:, thrown]
    return value


def check_turn(rules: Rules) -> float:
    """Refuse rules whose turn is endless or too long to solve; else bound its mean gain."""
    menu = menus(rules)
    hot_again = _one_cycle(menu, np.zeros(menu.points.shape), 1.0)[-1]
    if hot_again > 1 - 1e-12:
        raise InputError(
            "Under these rules a player can always score with all the dice and roll again, so "
            + ("a turn never ends" if rules.forced_hot_dice else "a turn is worth unboundedly much")
            + ". Remove a combination or change the dice, so that a zilch is possible."
        )
    if rules.forced_hot_dice and (menu.left[:, menu.thrown == rules.dice] == rules.dice).all():
        raise InputError(
            "Under these rules every keep uses all the dice, and forced_hot_dice then forbids "
            "banking, so nobody can ever score. Switch forced_hot_dice off, or add dice."
        )
    cycle_gain = _one_cycle(menu, menu.points.astype(float), 0.0)
    cycles = math.log(TOLERANCE) / math.log(hot_again) if hot_again else 1
    _check_steps(rules, cycles * cycle_gain[-1] + menu.longest + rules.steps_to(rules.min_bank))
    return float(cycle_gain.max() / (1 - hot_again))


def _check_steps(rules: Rules, steps: float) -> None:
    limit = min(MAX_STEPS, MAX_WORK // menus(rules).points.size)
    if steps > limit:
        raise InputError(
            f"Under these rules a turn must be followed for {steps:,.0f} or more steps of "
            f"{rules.unit} (the unit of the scores), past the limit of {limit:,}. "
            "Use rounder scores, a lower min_bank, or rules with more zilches."
        )


@lru_cache(maxsize=16)
def horizon(rules: Rules) -> Horizon:
    """Follow the best chance of surviving until what lies beyond cannot matter."""
    most_gain, menu = check_turn(rules), menus(rules)
    width, pad, weights = rules.dice + 1, menu.longest, menu.weights()
    block = int(menu.points.min())  # this many gains in a row do not depend on one another
    offsets = (np.arange(block)[:, None] + pad - menu.points[:, None]) * width + menu.left[:, None]
    table = np.ones((pad + 1, width))  # row pad + g is for a gain of g; up to 0 is certain
    gain = 0
    while table[pad + gain].max() * max(most_gain, 100) > TOLERANCE:
        if pad + gain + block >= len(table):
            _check_steps(rules, gain)
            table = np.vstack([table, np.zeros((len(table) + block, width))])
        after = table[gain + 1 :].ravel()[offsets]
        table[pad + gain + 1 : pad + gain + 1 + block] = after.max(axis=0) @ weights
        gain += block
    return Horizon(table[pad : pad + gain + 1], most_gain)
