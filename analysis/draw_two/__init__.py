"""Cards that draw cards: one play, chains of plays, real decks, and decks as they are played.

Deal(deck=99, specials=9, hand=11).p_after_eager
cards_seen(25, hand=5, draw_cards={2: 10})
goal_odds(load_deck("example"), {"Combo A": 1, "Land": 3}).with_draws(hand=7)
best_play(load_deck("example"), {"Combo A": 1, "Land": 3}, turn=4, mulligans=1).p_goal
"""

from analysis.draw_two.decks.chains import cards_seen
from analysis.draw_two.decks.copies import levers
from analysis.draw_two.decks.goals import goal_odds
from analysis.draw_two.decks.simulate import simulate_deck
from analysis.draw_two.decks.turns.best import best_play
from analysis.draw_two.exact import Deal
from analysis.draw_two.lists.deck import Card, Deck
from analysis.draw_two.lists.deck_list import load_deck
from analysis.draw_two.simulate import simulate_deals

__all__ = [
    "Card",
    "Deal",
    "Deck",
    "best_play",
    "cards_seen",
    "goal_odds",
    "levers",
    "load_deck",
    "simulate_deals",
    "simulate_deck",
]
