"""Deck lists as people save them.

load_deck("example").size
"""

from studies.deck_lists.deck import Card, Deck
from studies.deck_lists.load import load_deck

__all__ = ["Card", "Deck", "load_deck"]
