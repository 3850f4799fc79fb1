"""Real decks: chains of draws, goals, and the copies that they need.

goal_odds(load_deck("example"), {"Combo A": 1, "Land": 3}).with_draws(hand=7)
"""

from studies.deck_goals.chains import cards_seen
from studies.deck_goals.copies import copies_reaching, levers
from studies.deck_goals.goals import goal_odds
from studies.deck_goals.needs import Target
from studies.deck_goals.parameters import DeckParameters
from studies.deck_goals.simulate import simulate_deck

__all__ = [
    "DeckParameters",
    "Target",
    "cards_seen",
    "copies_reaching",
    "goal_odds",
    "levers",
    "simulate_deck",
]
