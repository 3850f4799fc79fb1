"""A deck as it is played: turns, costs and mulligans, and the best play for a goal.

best_play(load_deck("example"), {"Combo A": 1, "Land": 3}, turn=4, mulligans=1).p_goal
"""

from studies.deck_turns.best import BestPlay, best_play
from studies.deck_turns.parameters import TurnParameters
from studies.deck_turns.variants import (
    chances,
    draw_styles,
    example_rule,
    land_counts,
    lightened,
    mulligans,
    one_more,
    opening_hands,
    seats,
    unplayed,
)

__all__ = [
    "BestPlay",
    "TurnParameters",
    "best_play",
    "chances",
    "draw_styles",
    "example_rule",
    "land_counts",
    "lightened",
    "mulligans",
    "one_more",
    "opening_hands",
    "seats",
    "unplayed",
]
