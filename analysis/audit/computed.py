"""The quantities that a claim in data/claims/ can name, each at its article's own rules."""

import math
from fractions import Fraction
from typing import Any

from analysis import ship_captain_crew as crew
from analysis import zilch
from analysis.core.chance import mean
from analysis.core.errors import InputError, quoted
from analysis.draw_two import Deal, p_none


def compute(quantity: str, at: dict[str, Any]) -> Fraction:
    """The value of the function here that is called `quantity`, for the parameters in `at`."""
    function: Any = globals().get(quantity)
    if getattr(function, "__module__", "") != __name__:
        raise InputError(f"{quoted(quantity)} is not a quantity in {__name__}.")
    return Fraction(function(**at))


# Slips that any article might make


def cut_short(quantity: str, places: int, **at: Any) -> Fraction:
    scale = 10**places
    return Fraction(math.floor(compute(quantity, at) * scale), scale)


def rest_of(printed: list[str]) -> Fraction:
    return Fraction(100 - sum(Fraction(text.removesuffix("%")) for text in printed), 100)


# Zilch and simulations

_RULES = zilch.load_rules("article")


def one_or_five(dice: int) -> Fraction:
    return 1 - Fraction(4, 6) ** dice


def no_one_or_five(dice: int) -> Fraction:
    return 1 - one_or_five(dice)


def one_or_five_count(dice: int, throws: int) -> Fraction:
    return throws * one_or_five(dice)


def any_score(dice: int) -> Fraction:
    return zilch.p_score(_RULES, dice)


# Ship, Captain & Crew – A Statistical Voyage

_GAME = crew.Game()
_ODDS = crew.by_chain(_GAME)


def crew_throws() -> int:
    return int(_GAME.sides**_GAME.dice)


def crew_on_roll(roll: int) -> Fraction:
    return _ODDS.p_complete_on_roll[roll - 1]


def crew_by_roll(roll: int) -> Fraction:
    return _ODDS.held[roll][-1]


def turns_per_royal() -> Fraction:
    return 1 / crew_on_roll(1)


def parts_held(parts: int) -> Fraction:
    return _ODDS.p_parts_held[parts]


def cargo_on_roll(roll: int) -> Fraction:
    return mean(crew.cargo_on_roll(_GAME, roll))


def faces_due(sides: int, outcome: int) -> Fraction:
    return sides * _ODDS.outcomes[outcome]


# What Are the Odds to "Draw 2?"


def before(**game: int) -> Fraction:
    return Deal(**game).p_before


def after_revealed(**game: int) -> Fraction:
    return Deal(**game).p_after_revealed


def after_eager(**game: int) -> Fraction:
    return Deal(**game).p_after_eager


def change_revealed(**game: int) -> Fraction:
    return after_revealed(**game) - before(**game)


def change_eager(**game: int) -> Fraction:
    return after_eager(**game) - before(**game)


# Slips that would explain its printed figures


def after_special_left_in(deck: int, specials: int, hand: int) -> Fraction:
    return 1 - p_none(deck - 1, specials, hand + 1)


def change_special_left_in(**game: int) -> Fraction:
    return after_special_left_in(**game) - before(**game)


def change_hand_only_reversed(deck: int, specials: int, hand: int) -> Fraction:
    return p_none(deck, specials, hand + 1) - p_none(deck, specials, hand)
