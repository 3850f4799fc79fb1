"""How each card game deals, and what it lets a player spend. The games are files in data/games."""

import os
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from analysis.core.errors import InputError
from analysis.core.files import locate, read_toml
from analysis.core.tables import column_key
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
    whole,
)
from analysis.draw_two.decks.needs import WrittenGoal, read_goal
from analysis.draw_two.lists.deck import MAX_CARDS

MAX_BUDGET = 100
MAX_MULLIGANS = 10
MULLIGANS = ("none", "london", "swap", "until")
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


class Second(Checked):
    """What differs for the player who goes second."""

    hand: Annotated[int | None, optional_whole(1, MAX_CARDS)] = None
    draw_first: Annotated[bool | None, optional(read_flag)] = None


def _read_second(value: Any) -> Second:
    if not isinstance(value, dict):
        raise ValueError("a table headed [second], with hand or draw_first under it")
    return Second(**_respelt(value))


def _respelt(written: dict[str, Any]) -> dict[str, Any]:
    settings = {column_key(key): value for key, value in written.items()}
    if len(settings) < len(written):
        raise InputError("a setting is given twice, in different spellings.")
    return settings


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
    second: Annotated[Second, BeforeValidator(_read_second)] = Second()


def load_game(name_or_path: str | os.PathLike[str]) -> Game:
    """A bundled game by name, or a TOML file like theirs."""
    path = locate(name_or_path, "games", "game")
    written = read_toml(path)
    try:
        settings = _respelt(written)
        settings.setdefault("name", path.stem)
        return Game(**settings)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
