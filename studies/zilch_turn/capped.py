"""A turn played for points that count only up to the target.

No more can be of use, and so this turn has an end even with dice that never zilch. The equation
is that of `solve`, with a bank worth min(t, target), and the one pass starts from the target.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from analysis.core.chance import Floats
from analysis.core.policies import batched
from analysis.zilch.rules import Rules
from studies.zilch_turn.horizon import check_can_bank, check_steps
from studies.zilch_turn.open_sets import Kept, pool_number
from studies.zilch_turn.policy import Position, best_choice
from studies.zilch_turn.pool_table import pools


@dataclass(frozen=True, eq=False)
class CappedTurn:
    """A solved turn. Values are the mean of the points banked, or of the target if that is less."""

    rules: Rules
    _rolling: Floats  # [total in units, pool]; the last row serves for any higher total

    @property
    def points_up_to_target(self) -> float:
        return float(self._rolling[0, -1])

    def roll_value(self, dice: int | Iterable[str], total: int, kept: Kept = ()) -> float:
        """The worth of rolling `dice` with `total` at stake, as in `Turn.roll_value`."""
        row = min(self.rules.steps(total, "turn_points"), len(self._rolling) - 1)
        return float(self._rolling[row, pool_number(self.rules, dice, kept)])

    @batched
    def policy(self, position: Position) -> tuple[ArrayLike, ArrayLike]:
        """Best play. Between equal choices it takes more points, and banks."""
        totals = position.total + position.points
        rows = np.minimum(totals // self.rules.unit, len(self._rolling) - 1)
        banking = np.minimum(totals, self.rules.target)
        return best_choice(self.rules, position, self._rolling[rows, position.pool], banking)

    def __repr__(self) -> str:
        return f"<Turn: {self.points_up_to_target:,.2f} points, up to {self.rules.target:,}>"


def capped_prizes(rules: Rules) -> Floats:
    """What banking each total, in units, is worth; as far as the first that cannot be bettered."""
    top = rules.steps_to(max(rules.target, rules.min_bank))
    check_steps(rules, top)
    return np.minimum(np.arange(top + 1.0) * rules.unit, rules.target)


def solve_capped_turn(rules: Rules) -> CappedTurn:
    """Solve a fresh turn for points up to the target, with `min_bank` but no opening or penalty."""
    check_can_bank(rules)
    return CappedTurn(rules, pools(rules).play_for(capped_prizes(rules)))
