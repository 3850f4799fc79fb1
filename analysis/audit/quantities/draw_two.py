"""The quantities of "What Are the Odds to 'Draw 2?'"."""

from fractions import Fraction

from analysis.draw_two.exact import Deal, p_none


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


# Slips that would explain a printed figure


def after_special_left_in(deck: int, specials: int, hand: int) -> Fraction:
    return 1 - p_none(deck - 1, specials, hand + 1)


def change_special_left_in(**game: int) -> Fraction:
    return after_special_left_in(**game) - before(**game)


def change_hand_only_reversed(deck: int, specials: int, hand: int) -> Fraction:
    return p_none(deck, specials, hand + 1) - p_none(deck, specials, hand)
