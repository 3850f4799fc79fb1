"""Whole games, played to win."""
