"""Advisers: one self-contained page for a game's rules, which looks up tables computed here."""

from analysis.report.advisers.crew import crew_adviser
from analysis.report.advisers.zilch import zilch_adviser

__all__ = ["crew_adviser", "zilch_adviser"]
