"""The parameters of `zilch_turn`."""

from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from analysis.core.values import whole
from analysis.zilch.parameters import OptionalFlag, RollParameters
from analysis.zilch.rules import MAX_POINTS
from studies.shared.capped import Capped
from studies.zilch_turn.horizon import check_turn
from studies.zilch_turn.pool_table import pools


class TurnParameters(RollParameters, Capped):
    """For `zilch_turn`."""

    labels: ClassVar[dict[str, str]] = {
        "expected_points": "Mean points of a perfect turn",
        "p_zilch": "Chance that a perfect turn ends in a zilch",
        "long_run_points": "Points a turn in the long run, after any penalties",
        "bank_at": "For a turn's points alone, when to bank with 1, 2, … dice to roll",
        "card_points": "Mean points of a turn played by the card",
        "take_over_at": "For a turn's points alone, when to take over 1, 2, … dice",
        "advised_bank_at": "Under all the rules, the total at which to bank",
        "advised_take_over_at": "Under all the rules, the least bank at which to take over",
    }

    add_to_triples: OptionalFlag = None
    take_over: OptionalFlag = None
    turn_points: Annotated[int, whole(0, MAX_POINTS)]

    @property
    def seconds_a_trial(self) -> float:
        rules = self.house_rules
        hot_dice = check_turn(rules) / pools(rules).menus.longest  # about how often in a turn
        return 4e-6 * (1 + hot_dice)

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        self.house_rules.steps(self.turn_points, "turn_points")
        check_turn(self.house_rules)
        return self
