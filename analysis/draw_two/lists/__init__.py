"""Deck lists as people save them."""
