"""The parameters of `zilch_dice`."""

from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.errors import InputError
from analysis.core.values import Simulated, Text, optional_whole, whole
from analysis.zilch.combinations import MAX_POINTS
from analysis.zilch.dice import FAIR, Die, Pool, find_die, read_dice_set
from analysis.zilch.game.bag import (
    MAX_SECONDS,
    check_screen,
    die_named,
    filled,
    owned_dice,
    read_bag,
    sets_from,
)
from analysis.zilch.game.limits import check_match, match_seconds
from analysis.zilch.game.table_length import games_to_play
from analysis.zilch.rules import Rules, load_rules

MAX_GAMES = 100_000
MAX_LEADERS = 100
_EXAMPLE = {"devils_head": 1, "pie": 2, "odd": 4}


class BagParameters(Simulated):
    """For `zilch_dice`."""

    files: ClassVar[dict[str, str]] = {"rules": "rules"}

    rules: Text
    bag: Annotated[dict[str, int], BeforeValidator(read_bag)]
    their_dice_set: Annotated[tuple[str, ...], BeforeValidator(read_dice_set)]
    target: Annotated[int | None, optional_whole(1, MAX_POINTS)]
    leaders: Annotated[int, whole(1, MAX_LEADERS)]
    simulations: Annotated[int, whole(1, MAX_GAMES)]

    @cached_property
    def house_rules(self) -> Rules:
        """The rules, played with fair dice."""
        rules = load_rules(self.rules, **({"target": self.target} if self.target else {}))
        return rules.changed(dice_set=filled(rules, []))

    @cached_property
    def owned(self) -> dict[str, int]:
        """The `bag` under the rules' own names; or, if it is empty, an example."""
        defined = self.house_rules.die
        if self.bag:
            return owned_dice(self.house_rules, self.bag)
        if _EXAMPLE.keys() <= defined.keys():
            return dict(_EXAMPLE)
        return dict.fromkeys(list(defined)[:4], 2)

    @cached_property
    def theirs(self) -> Pool:
        rules = self.house_rules
        if len(self.their_dice_set) not in (0, rules.dice):
            raise InputError(
                f"their_dice_set names {len(self.their_dice_set)} dice, and the game has "
                f"{rules.dice}. Name each die, the fair ones too."
            )
        known = [FAIR, *rules.die]
        return filled(rules, (find_die(n, known, "their_dice_set") for n in self.their_dice_set))

    def die(self, name: str) -> Die:
        return die_named(self.house_rules, name)

    def games_to_play(self, rules: Rules) -> int:
        """`simulations`, or fewer if games under these `rules` are long."""
        seats = [rules, rules.changed(dice_set=self.theirs)]
        return max(1, games_to_play(self.simulations, seats))

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        rules, sets = self.house_rules, sets_from(self.house_rules, self.owned)
        check_screen(rules, sets)
        hardest = rules.changed(dice_set=max(sets, key=lambda names: len(set(names))))
        check_match(hardest, self.theirs)
        games = min(self.leaders + 1, len(sets))
        seconds = games * match_seconds(hardest, self.theirs)
        if seconds > MAX_SECONDS:
            raise InputError(
                f"leaders = {self.leaders}: solving {games} games to {rules.target:,} would take "
                f"about {seconds / 60:,.0f} minutes, past the limit of {MAX_SECONDS // 60}. "
                "Use fewer leaders, or lower the target."
            )
        return self
