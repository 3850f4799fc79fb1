"""The parameters of `zilch`, on which those of the other Zilch notebooks build."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.values import Simulated, Text, optional, optional_whole, read_choice, read_flag
from analysis.zilch.dice import MAX_DICE, read_dice_set, read_weights, read_wild
from analysis.zilch.rolls import as_roll, read_roll
from analysis.zilch.rules import ENDINGS, MAX_POINTS, Rules, load_rules, read_score

Target = Annotated[int | None, optional_whole(1, MAX_POINTS)]
OptionalFlag = Annotated[bool | None, optional(read_flag)]
OptionalPoints = Annotated[int | None, optional_whole(0, MAX_POINTS)]


class HouseParameters(Simulated):
    """The rules, and changes to them. A setting left at None keeps the value that they give it."""

    files: ClassVar[dict[str, str]] = {"rules": "rules"}
    other_names = Rules.other_names

    rules: Text
    dice: Annotated[int | None, optional_whole(1, MAX_DICE)]
    weights: Annotated[tuple[float, ...] | None, optional(read_weights)]
    score: Annotated[dict[str, int] | None, optional(read_score)]
    target: Target = None
    min_bank: OptionalPoints = None
    opening: OptionalPoints = None
    ending: Annotated[str | None, optional(lambda value: read_choice(value, *ENDINGS))] = None
    forced_hot_dice: OptionalFlag = None
    zilch_penalty: OptionalPoints = None
    dice_set: Annotated[tuple[str, ...] | None, optional(read_dice_set)] = None
    wild: Annotated[tuple[int, ...] | None, optional(read_wild)] = None

    @cached_property
    def house_rules(self) -> Rules:
        """The rules file with the overrides applied."""
        changes: dict[str, Any] = {
            name: value for name, value in self if name in Rules.model_fields and value is not None
        }
        rules = load_rules(self.rules, **changes)
        if "add_to_triples" in type(self).model_fields:  # it may be the file that sets it
            rules.check_in_effect("add_to_triples")
        return rules


class RollParameters(HouseParameters):
    """The rules, and a roll to look at."""

    roll: Annotated[tuple[int | str, ...], BeforeValidator(read_roll)]

    @model_validator(mode="after")
    def _fits_the_rules(self) -> Self:
        rules = self.house_rules
        if self.roll:
            as_roll(rules, self.roll)
        return self


class ThrowParameters(RollParameters):
    """For `zilch`. It still takes the settings of a whole game, though one throw needs none."""

    retired = "target", "min_bank", "opening", "ending", "forced_hot_dice", "zilch_penalty"
    labels: ClassVar[dict[str, str]] = {
        "p_score": "Chance that a throw scores, for 1, 2, … dice",
        "p_score_simulated": "Simulated chance that a throw scores, for 1, 2, … dice",
        "p_one_or_five": "Chance of a 1 or a 5, for 1, 2, … dice",
        "p_first_throw_scores": "Chance that the first throw scores",
        "mean_first_throw": "Mean score of the first throw",
    }

    @property
    def warnings(self) -> list[str]:
        given = [name for name in self.retired if getattr(self, name) is not None]
        note = f"The odds of one throw do not depend on {' or '.join(given)}. See zilch_turn."
        return [note] if given else []
