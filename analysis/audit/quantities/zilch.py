"""The quantities of "Zilch and simulations"."""

from fractions import Fraction

from analysis import zilch

_RULES = zilch.load_rules("article")


def one_or_five(dice: int) -> Fraction:
    return zilch.p_one_or_five(_RULES, dice)


def no_one_or_five(dice: int) -> Fraction:
    return 1 - one_or_five(dice)


def one_or_five_count(dice: int, throws: int) -> Fraction:
    return throws * one_or_five(dice)


def any_score(dice: int) -> Fraction:
    return zilch.p_score(_RULES, dice)
