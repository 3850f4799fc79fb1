"""Cards for the table. Each is written once, as content, and then set as text and for print."""

from analysis.report.cards.crew import show_reroll_card
from analysis.report.cards.zilch import show_zilch_card

__all__ = ["show_reroll_card", "show_zilch_card"]
