"""What a player takes to the table: cards to print, and advisers for a phone."""

from studies.at_the_table.attachments import attach, save
from studies.at_the_table.crew_card import show_reroll_card
from studies.at_the_table.crew_page import crew_adviser
from studies.at_the_table.zilch_card import show_zilch_card
from studies.at_the_table.zilch_page import zilch_adviser

__all__ = ["attach", "crew_adviser", "save", "show_reroll_card", "show_zilch_card", "zilch_adviser"]
