"""The quantities that a claim can name, each at its article's own rules."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from analysis import ship_captain_crew as crew
from analysis import zilch
from analysis.core.distribution import mean
from analysis.draw_two.exact import Deal, p_none

_rules = cache(lambda: zilch.load_rules("article"))
_odds = cache(lambda: crew.by_chain(crew.Game()))


def _special_left_in(deck: int, specials: int, hand: int) -> Fraction:
    return 1 - p_none(deck - 1, specials, hand + 1)


def _cut_short(quantity: str, places: int, **at: Any) -> Fraction:
    return Fraction(math.floor(QUANTITIES[quantity](**at) * 10**places), 10**places)


QUANTITIES: dict[str, Callable[..., Any]] = {
    "one_or_five": lambda dice: zilch.p_one_or_five(_rules(), dice),
    "no_one_or_five": lambda dice: 1 - zilch.p_one_or_five(_rules(), dice),
    "one_or_five_count": lambda dice, throws: throws * zilch.p_one_or_five(_rules(), dice),
    "any_score": lambda dice: zilch.p_score(_rules(), dice),
    "crew_throws": lambda: crew.Game().sides ** crew.Game().dice,
    "crew_on_roll": lambda roll: _odds().p_complete_on_roll[roll - 1],
    "crew_by_roll": lambda roll: _odds().held[roll][-1],
    "turns_per_royal": lambda: 1 / _odds().p_complete_on_roll[0],
    "parts_held": lambda parts: _odds().p_parts_held[parts],
    "cargo_on_roll": lambda roll: mean(crew.cargo_on_roll(crew.Game(), roll)),
    "faces_due": lambda sides, outcome: sides * _odds().outcomes[outcome],
    "before": lambda **at: Deal(**at).p_before,
    "after_revealed": lambda **at: Deal(**at).p_after_revealed,
    "after_eager": lambda **at: Deal(**at).p_after_eager,
    "change_revealed": lambda **at: Deal(**at).p_after_revealed - Deal(**at).p_before,
    "change_eager": lambda **at: Deal(**at).p_after_eager - Deal(**at).p_before,
    # Slips that would explain a printed figure
    "cut_short": _cut_short,
    "rest_of": lambda printed: 1 - sum(Fraction(p.removesuffix("%")) / 100 for p in printed),
    "after_special_left_in": _special_left_in,
    "change_special_left_in": lambda **at: _special_left_in(**at) - Deal(**at).p_before,
    "change_hand_only_reversed": lambda deck, specials, hand: (
        p_none(deck, specials, hand + 1) - p_none(deck, specials, hand)
    ),
}
