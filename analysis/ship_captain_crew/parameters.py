"""The parameters of the two Ship, Captain & Crew notebooks."""

from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from analysis.core.values import Flag, Simulated, one_of, optional_whole, refuse, whole
from analysis.ship_captain_crew.rules import MAX_DICE, MAX_ROLLS, MAX_SIDES, Faces, Game
from analysis.ship_captain_crew.strategy.cargo_play import REROLLS, check_position
from analysis.ship_captain_crew.strategy.for_points import check_size
from analysis.ship_captain_crew.strategy.to_win import MAX_PLAYERS, check_round, check_seat


class Position(NamedTuple):
    """The arguments of `Round.choices`."""

    cargo: tuple[int, ...]
    rolls_left: int
    seat: int
    to_beat: int
    tied: int
    limit: int


class _GameParameters(Game, Simulated):
    @property
    def game(self) -> Game:
        return Game(**{name: getattr(self, name) for name in Game.model_fields})


class OddsParameters(_GameParameters):
    """For `ship_captain_crew`."""

    stand_in_sides: Annotated[int, whole(2, 1000)]


class StrategyParameters(_GameParameters):
    """For `ship_captain_crew_strategy`. Whatever is left out of the position is derived."""

    reroll: Annotated[str, one_of(*REROLLS)]
    players: Annotated[int, whole(1, MAX_PLAYERS)]
    first_sets_rolls: Flag
    cargo: Faces
    rolls_left: Annotated[int | None, optional_whole(0, MAX_ROLLS)]
    seat: Annotated[int | None, optional_whole(1, MAX_PLAYERS)]
    to_beat: Annotated[int | None, optional_whole(0, MAX_DICE * MAX_SIDES)]
    tied: Annotated[int, whole(1, MAX_PLAYERS)]
    roll_limit: Annotated[int | None, optional_whole(1, MAX_ROLLS)]

    @property
    def position(self) -> Position:
        """By default the last seat, with one roll left and a good cargo that is just not enough."""
        seat, limit, dice = (
            self.seat or self.players,
            self.roll_limit or self.rolls,
            self.cargo_dice,
        )
        good = [min(self.sides, (2 * self.sides + 2) // 3 + (die == 0)) for die in range(dice)]
        cargo = tuple(sorted(self.cargo or good))
        to_beat = min(sum(cargo) + 1, dice * self.sides) if seat > 1 else 0
        return Position(
            cargo,
            min(1, limit - 1) if self.rolls_left is None else self.rolls_left,
            seat,
            to_beat if self.to_beat is None else self.to_beat,
            self.tied,
            limit,
        )

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        game, (cargo, rolls_left, seat, to_beat, tied, limit) = self.game, self.position
        check_size(game, "any")
        check_round(game, self.players, self.reroll, self.first_sets_rolls)
        if limit > game.rolls:
            raise refuse("roll_limit", limit, f"at most rolls = {game.rolls}")
        if limit < game.rolls and (seat == 1 or not self.first_sets_rolls):
            raise refuse(
                "roll_limit", limit, "left out, except for a later seat under first_sets_rolls"
            )
        check_position(game.model_copy(update={"rolls": limit}), cargo, rolls_left)
        check_seat(game, self.players, seat, to_beat, tied)
        return self
