"""The parameters of the Zilch notebooks."""

from abc import abstractmethod
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.capped import Capped
from analysis.core.errors import InputError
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
from analysis.zilch.game.race import check_race
from analysis.zilch.game.race_table import MAX_PLAYERS
from analysis.zilch.game.race_variants import check_without_each, for_three, plain_race
from analysis.zilch.game.seats import opposite
from analysis.zilch.game.table_length import games_to_play
from analysis.zilch.game.three import check_three_players
from analysis.zilch.rolls import as_roll, read_roll
from analysis.zilch.rules import ENDINGS, Rules, load_rules, read_score
from analysis.zilch.turn.horizon import check_turn
from analysis.zilch.turn.pools import pools

MAX_GAMES = 1_000_000

OptionalPoints = Annotated[int | None, optional_whole(0, MAX_POINTS)]
OptionalScore = Annotated[int | None, optional_whole(-MAX_POINTS, MAX_POINTS)]


class HouseParameters(Simulated):
    """The rules, and changes to them. A setting left at None keeps the value that they give it."""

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

    @cached_property
    def house_rules(self) -> Rules:
        """The rules file with the overrides applied."""
        changes: dict[str, Any] = {
            name: value for name, value in self if name in Rules.model_fields and value is not None
        }
        return load_rules(self.rules, **changes)


class ThrowParameters(HouseParameters):
    """For `zilch`."""

    roll: Annotated[tuple[int | str, ...], BeforeValidator(read_roll)]

    @model_validator(mode="after")
    def _fits_the_rules(self) -> Self:
        rules = self.house_rules
        if self.roll:
            as_roll(rules, self.roll)
        return self


class TurnParameters(ThrowParameters, Capped):
    """For `zilch_turn`."""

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


class GameParameters(HouseParameters):
    """What the notebooks about whole games share."""

    simulations: Annotated[int, whole(1, MAX_GAMES)]
    lowest_score: Annotated[int | None, optional_whole(-MAX_POINTS, 0)] = None

    @abstractmethod
    def seats(self) -> list[Rules]:
        """Each player's rules."""

    @cached_property
    def games(self) -> int:
        """How many games to simulate: `simulations`, or fewer if they are very long."""
        return games_to_play(self.simulations, self.seats())

    @property
    def warnings(self) -> list[str]:
        if self.games == self.simulations:
            return []
        if not self.games:
            return ["A game under these rules is too long to simulate, so none is."]
        return [f"A game under these rules is long, so only {self.games:,} are simulated."]


class MatchParameters(GameParameters, ThrowParameters):
    """For `zilch_match`."""

    turn_points: Annotated[int, whole(0, MAX_POINTS)]
    me: OptionalScore
    them: OptionalScore
    my_zilches: Annotated[int, whole(0, 9)] = 0
    their_zilches: Annotated[int, whole(0, 9)] = 0
    their_dice_set: Annotated[tuple[str, ...] | None, optional(read_dice_set)] = None

    @property
    def scores(self) -> tuple[int, int]:
        """`me` and `them`; by default a late position with the opponent ahead."""
        rules = self.house_rules
        me, them = (rules.target * part // 20 // rules.unit * rules.unit for part in (16, 19))
        return me if self.me is None else self.me, them if self.them is None else self.them

    def seats(self) -> list[Rules]:
        return [self.house_rules, opposite(self.house_rules, self.their_dice_set)]

    @model_validator(mode="after")
    def _can_be_played_out(self) -> Self:
        self.house_rules.steps(self.turn_points, "turn_points")
        check_match(self.house_rules, self.their_dice_set)
        check_scores(self.house_rules, *self.scores, self.my_zilches, self.their_zilches)
        return self


class TableParameters(GameParameters):
    """For `zilch_table`."""

    players: Annotated[int, whole(2, MAX_PLAYERS)]
    three_target: Annotated[int | None, optional_whole(1, MAX_POINTS)]

    @cached_property
    def rules_for_three(self) -> Rules:
        return for_three(self.house_rules, self.three_target)

    def seats(self) -> list[Rules]:
        return [self.house_rules] * self.players

    @model_validator(mode="after")
    def _can_be_raced(self) -> Self:
        rules = self.house_rules
        if rules.mixed:
            raise InputError(
                "dice_set: a full table is solved only for dice of one kind, and these are "
                f"{', '.join(rules.kinds)}. For a mixed set, see zilch_match and zilch_dice."
            )
        check_race(rules)
        check_without_each(plain_race(rules))
        try:
            check_three_players(self.rules_for_three)
            check_race(self.rules_for_three)
        except InputError as error:
            raise InputError(f"three_target: {error}") from None
        return self
