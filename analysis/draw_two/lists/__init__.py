"""Deck lists as people save them.

`deck_list` recognises the format and hands over to its reader, in `sheet`, `native`, `exports` or,
last, `typed`. Each reader gives a `Listing`, which adds up to a `Deck`.
"""
