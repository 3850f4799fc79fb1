"""The parameters of the three Zilch notebooks."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.values import (
    Simulated,
    Text,
    optional,
    optional_whole,
    read_choice,
    read_flag,
    whole,
)
from analysis.zilch.combinations import MAX_POINTS
from analysis.zilch.dice import MAX_DICE, read_dice_set, read_weights, read_wild
from analysis.zilch.game.limits import check_match, check_scores
from analysis.zilch.rolls import as_roll, read_roll
from analysis.zilch.rules import ENDINGS, Rules, load_rules, read_score
from analysis.zilch.turn.horizon import check_turn

MAX_GAMES = 1_000_000

OptionalPoints = Annotated[int | None, optional_whole(0, MAX_POINTS)]


class ThrowParameters(Simulated):
    """For `zilch`. A setting left at None keeps the value that the rules give it."""

    files: ClassVar[dict[str, str]] = {"rules": "rules"}

    rules: Text
    dice: Annotated[int | None, optional_whole(1, MAX_DICE)]
    weights: Annotated[tuple[float, ...] | None, optional(read_weights)]
    score: Annotated[dict[str, int] | None, optional(read_score)]
    target: Annotated[int | None, optional_whole(1, MAX_POINTS)]
    min_bank: OptionalPoints
    opening: OptionalPoints
    ending: Annotated[str | None, optional(lambda value: read_choice(value, *ENDINGS))]
    forced_hot_dice: Annotated[bool | None, optional(read_flag)]
    zilch_penalty: OptionalPoints
    dice_set: Annotated[tuple[str, ...] | None, optional(read_dice_set)] = None
    wild: Annotated[tuple[int, ...] | None, optional(read_wild)] = None
    roll: Annotated[tuple[int | str, ...], BeforeValidator(read_roll)]

    @cached_property
    def house_rules(self) -> Rules:
        """The rules file with the overrides applied."""
        changes: dict[str, Any] = {
            name: value for name, value in self if name in Rules.model_fields and value is not None
        }
        return load_rules(self.rules, **changes)

    @model_validator(mode="after")
    def _fits_the_rules(self) -> Self:
        rules = self.house_rules
        if self.roll:
            as_roll(rules, self.roll)
        return self


class TurnParameters(ThrowParameters):
    """For `zilch_turn`."""

    turn_points: Annotated[int, whole(0, MAX_POINTS)]

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        self.house_rules.steps(self.turn_points, "turn_points")
        check_turn(self.house_rules)
        return self


class MatchParameters(TurnParameters):
    """For `zilch_match`."""

    simulations: Annotated[int, whole(1, MAX_GAMES)]
    me: OptionalPoints
    them: OptionalPoints

    @property
    def scores(self) -> tuple[int, int]:
        """`me` and `them`; by default a late position with the opponent ahead."""
        rules = self.house_rules
        me, them = (rules.target * part // 20 // rules.unit * rules.unit for part in (16, 19))
        return me if self.me is None else self.me, them if self.them is None else self.them

    @model_validator(mode="after")
    def _can_be_played_out(self) -> Self:
        check_match(self.house_rules)
        check_scores(self.house_rules, *self.scores)
        return self
