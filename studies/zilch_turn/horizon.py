"""How far a turn can run, which is where the solvers may cut it off.

Hot dice mean that a turn has no upper bound. But the chance of gaining many points without a
zilch falls off geometrically, for any way of playing, and it can be computed from the rules.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from analysis.core.chance import Floats
from analysis.core.errors import InputError
from analysis.zilch.rules import Rules
from studies.zilch_turn.pool_table import Menus, pools

TOLERANCE = 1e-10  # in units of score, on the expected points of a turn
MAX_STEPS = 1_000_000
MAX_WORK = 3_000_000_000  # steps times options


class Unbounded(InputError):
    """A turn that is endless, or too long to follow. It can still be played up to a target."""


_INSTEAD = " zilch_match can give the chance of winning, and a turn's mean up to the target."


@dataclass(frozen=True, eq=False, repr=False)
class Horizon:
    survival: Floats  # [gain, pool]: the best chance of gaining at least that much without a zilch
    most_gain: float  # no way of playing gains more than this on average, even if zilches are free

    @property
    def steps(self) -> int:
        return len(self.survival) - 1


def _one_cycle(menu: Menus, at_hot_dice: float, *, plus_points: bool) -> Floats:
    """[pool]: the best mean of `at_hot_dice`, and of any points, up to a zilch or hot dice."""
    value = np.zeros(len(menu.size))
    for _ in range(menu.size.max()):  # each pass settles the pools of one more die
        value[menu.whole_set] = at_hot_dice
        at_any_total = np.broadcast_to(value, (menu.longest + 1, len(value)))
        value = menu.roll(at_any_total, np.array([0]), plus_points=plus_points)[0]
    return value


def check_can_bank(rules: Rules) -> None:
    if not pools(rules).escape:
        raise InputError(
            "Under these rules every keep uses all the dice, and forced_hot_dice then forbids "
            "banking, so nobody can ever score. Switch forced_hot_dice off, or add dice."
        )


def check_turn(rules: Rules) -> float:
    """Refuse rules whose turn is endless or too long to solve; else bound its mean gain."""
    menu = pools(rules).menus
    check_steps(rules, menu.longest, _INSTEAD)  # before any table of that length is made
    hot_again = _one_cycle(menu, 1.0, plus_points=False)[menu.whole_set]
    if hot_again > 1 - 1e-12:
        raise Unbounded(
            "Under these rules a player can always score with all the dice and roll again, so "
            + ("a turn never ends" if rules.forced_hot_dice else "a turn is worth unboundedly much")
            + ". Remove a combination or change the dice, so that a zilch is possible."
            + _INSTEAD
        )
    check_can_bank(rules)
    cycle_gain = _one_cycle(menu, 0.0, plus_points=True)
    cycles = math.log(TOLERANCE) / math.log(hot_again) if hot_again else 1
    steps = cycles * cycle_gain[menu.whole_set] + menu.longest + rules.steps_to(rules.min_bank)
    check_steps(rules, steps, _INSTEAD)
    return float(cycle_gain.max() / (1 - hot_again))


def step_limit(rules: Rules) -> int:
    """The most totals that a turn may be followed for."""
    return min(MAX_STEPS, MAX_WORK // int(pools(rules).menus.options.sum()))


def is_long(menu: Menus, steps: int) -> bool:
    """Whether a pass over so many totals takes long enough to want a progress bar."""
    return steps // menu.shortest > 200_000 or steps * int(menu.options.sum()) > MAX_WORK / 2


def check_steps(rules: Rules, steps: float, advice: str = "") -> None:
    if steps > step_limit(rules):
        raise Unbounded(
            f"Under these rules a turn must be followed for {steps:,.0f} or more steps of "
            f"{rules.unit} (the unit of the scores), past the limit of {step_limit(rules):,}. "
            f"Use rounder scores, a lower min_bank, or rules with more zilches.{advice}"
        )


def horizon(rules: Rules) -> Horizon:
    """Follow the best chance of surviving until what lies beyond cannot matter."""
    return _horizon(rules.throwing, _most_gain(rules))


_most_gain = lru_cache(maxsize=64)(check_turn)


@lru_cache(maxsize=16)
def _horizon(throwing: Rules, most_gain: float) -> Horizon:
    negligible = TOLERANCE / max(most_gain, 100)
    return Horizon(survival(throwing, step_limit(throwing) + 1, negligible), most_gain)


def survival(rules: Rules, gains: int, negligible: float = 0.0) -> Floats:
    """[gain, pool]: the best chance of gaining at least that much without a zilch.

    It goes up to `gains`, or until every chance is `negligible`.
    """
    menu = pools(rules).menus
    # Totals are counted back from the end of the table, whose last rows are for having got there.
    table = np.ones((menu.longest + 1, len(menu.size)))
    goal = len(table) - 1 - menu.longest  # the row for a gain of 0
    block, gain = np.arange(menu.shortest), 0
    while gain < gains and table[goal - gain].max() > negligible:
        if goal - gain < len(block):
            check_steps(rules, gain)
            room = np.empty((len(table) + len(block), len(menu.size)))
            table, goal = np.vstack([room, table]), goal + len(room)
        gain += len(block)
        first = goal - gain
        table[first : first + len(block)] = menu.roll(table, first + block)
    if negligible and gain >= gains:
        check_steps(rules, gain)
    return table[goal - gain : goal + 1][::-1]
