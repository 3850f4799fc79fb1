"""How each card game deals, and what it lets a player spend."""

import os
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from analysis.core.errors import InputError
from analysis.core.files import locate, read_toml
from analysis.core.values import (
    Checked,
    Flag,
    Text,
    as_number,
    one_of,
    optional,
    optional_whole,
    read_flag,
    read_text,
    read_whole,
    respelt,
    whole,
)
from studies.deck_goals.needs import WrittenGoal, read_goal, read_values
from studies.deck_lists.deck import MAX_CARDS
from studies.deck_turns.mana import MAX_BUDGET

MAX_MULLIGANS = 10
MULLIGANS = ("none", "london", "swap", "until")
EXTRA_COPIES = ("add", "trade")
TURN = "turn"  # the budget that equals the turn's number


def read_budget(value: object) -> int | str:
    """A number for each turn, `turn`, or the name of the cards that act as lands."""
    try:
        if as_number(value) is not None:
            return read_whole(value, 0, MAX_BUDGET)
        name = read_text(value)
    except ValueError:
        raise ValueError(
            f"a whole number from 0 to {MAX_BUDGET}, {TURN!r}, or a card or tag such as Land"
        ) from None
    return TURN if name.lower() == TURN else name


def names_cards(budget: int | str) -> bool:
    return isinstance(budget, str) and budget != TURN


class Second(Checked):
    """What differs for the player who goes second."""

    hand: Annotated[int | None, optional_whole(1, MAX_CARDS)] = None
    draw_first: Annotated[bool | None, optional(read_flag)] = None
    coin: Annotated[int, whole(0, MAX_BUDGET)] = 0  # more to spend, on one turn of their choice


def _read_second(value: Any) -> Second:
    if not isinstance(value, dict):
        raise ValueError("a table headed [second], with hand, draw_first or coin under it")
    return Second(**respelt(value))


class Game(Checked):
    """A game's own settings, for the player who goes first."""

    name: Text
    hand: Annotated[int, whole(1, MAX_CARDS)]
    draw_first: Flag
    budget: Annotated[int | str, BeforeValidator(read_budget)] = 0
    mulligan: Annotated[str, one_of(*MULLIGANS)] = "none"
    free_mulligans: Annotated[int, whole(0, MAX_MULLIGANS)] = 0
    keep: Annotated[WrittenGoal, BeforeValidator(read_goal)] = Field(default=[])  # for `until`
    one_turn: Flag = False
    values: Annotated[dict[str, dict[str, int]], BeforeValidator(read_values)] = Field(default={})
    extra_copy: Annotated[str, one_of(*EXTRA_COPIES)] = "trade"
    prizes: Annotated[int, whole(0, MAX_CARDS)] = 0  # set aside unseen, once the hand is kept
    first_budget: Annotated[int | None, optional_whole(0, MAX_BUDGET)] = None  # of the first turn
    most_budget: Annotated[int | None, optional_whole(0, MAX_BUDGET)] = None
    sums_when_played: Flag = False  # a card with a cost adds to a sum only once it is played
    most_copies: Annotated[int | None, optional_whole(1, MAX_CARDS)] = None  # of one card
    seldom: tuple[Text, ...] = ()  # cards of `values` that not every game has on sale
    costs_needed: Flag = False  # a card with no cost is taken for an oversight
    budget_name: Text = ""  # what players call it, in the plural
    second: Annotated[Second, BeforeValidator(_read_second)] = Second()

    def seat(self, second: bool, *, has_lands: bool) -> dict[str, Any]:
        """The fields of a question that depend on who goes first."""
        differing = self.second.model_dump(exclude_none=True, exclude={"coin"})
        if second:
            return differing | {"coin": self.second.coin, "first_budget": None}
        own = {setting: getattr(self, setting) for setting in differing}
        return own | {"coin": 0, "first_budget": None if has_lands else self.first_budget}


def load_game(name_or_path: str | os.PathLike[str]) -> Game:
    """A bundled game by name, or a TOML file like theirs."""
    path = locate(name_or_path, "games", "game")
    written = read_toml(path)
    try:
        settings = respelt(written)
        settings["name"] = settings.get("name") or path.stem
        return Game(**settings)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
