"""The settings of a question about a deck, as typed. Those left empty are the game's own."""

from collections import Counter
from typing import Annotated

from pydantic import BeforeValidator, Field

from analysis.core.values import (
    Checked,
    Text,
    optional,
    optional_whole,
    read_choice,
    read_flag,
    read_map,
    read_structure,
    read_text,
    read_whole,
    whole,
)
from analysis.draw_two.decks.needs import WrittenGoal, read_goal
from analysis.draw_two.decks.turns.effects import WrittenEffects, read_effects
from analysis.draw_two.decks.turns.games import MAX_MULLIGANS, MULLIGANS, read_budget
from analysis.draw_two.lists.deck import MAX_CARDS

MAX_TURNS = 30


def _read_cards(value: object) -> dict[str, int]:
    """Some cards: a map from names to copies, or a list with a name for each copy."""
    example = "{Combo A: 1, Land: 3} or [Combo A, Land, Land]"
    given = read_structure(value, example)
    try:
        if isinstance(given, list | tuple):
            return dict(Counter(map(read_text, given)))
        copies = read_map(given, example)
        return {name: read_whole(count, 0, MAX_CARDS) for name, count in copies.items()}
    except ValueError:
        raise ValueError(f"written like {example} (quote names with commas)") from None


def _read_mulligan(value: object) -> str | None:
    """Here the word "none" is a choice, and not a blank."""
    if value is None or str(value).strip().lower() in ("", "null", "~"):
        return None
    return read_choice(value, *MULLIGANS)


class Settings(Checked):
    """Everything that is asked about a deck."""

    goal: Annotated[WrittenGoal, BeforeValidator(read_goal)] = Field(default=[])
    effects: Annotated[WrittenEffects, BeforeValidator(read_effects)] = Field(default={})
    game: Text = "magic"
    turn: Annotated[int | None, optional_whole(1, MAX_TURNS)] = None
    mulligans: Annotated[int, whole(0, MAX_MULLIGANS)] = 0
    keep: Annotated[WrittenGoal, BeforeValidator(read_goal)] = Field(default=[])
    held: Annotated[dict[str, int], BeforeValidator(_read_cards)] = Field(default={})
    gone: Annotated[dict[str, int], BeforeValidator(_read_cards)] = Field(default={})
    from_turn: Annotated[int, whole(1, MAX_TURNS)] = 1
    hand: Annotated[int | None, optional_whole(1, MAX_CARDS)] = None
    draw_first: Annotated[bool | None, optional(read_flag)] = None
    budget: Annotated[int | str | None, optional(read_budget)] = None
    mulligan: Annotated[str | None, BeforeValidator(_read_mulligan)] = None
    free_mulligans: Annotated[int | None, optional_whole(0, MAX_MULLIGANS)] = None
