"""What a player takes to the table: cards to print, and advisers for a phone."""

from studies.at_the_table.advisers import crew_adviser, zilch_adviser
from studies.at_the_table.crew_card import show_reroll_card
from studies.at_the_table.zilch_card import show_zilch_card

__all__ = ["crew_adviser", "show_reroll_card", "show_zilch_card", "zilch_adviser"]
