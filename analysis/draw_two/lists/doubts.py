"""Warnings about a library that holds cards which are probably not shuffled in."""

import re
from itertools import accumulate

from analysis.draw_two.lists.deck import name_key
from analysis.draw_two.lists.listing import COMMANDER, Listing, copies, shuffled


def doubts(listing: Listing) -> list[str]:
    found = _about_a_commander(listing), _about_a_leader(listing), _about_a_sideboard(listing)
    return [doubt for doubt in found if doubt]


def _about_a_commander(listing: Listing) -> str:
    library = shuffled(listing.entries)
    names = {name_key(entry.card.name) for entry in library}
    commanders = [entry.card.name for entry in listing.entries if entry.aside == COMMANDER]
    size = copies(library)
    if not 100 <= size <= 130 or len(names) < 40:
        return ""
    if twice := [name for name in commanders if name_key(name) in names]:
        return f"The commander, {twice[0]}, is in the library too. Name it in leave_out."
    singles = sum(entry.card.copies == 1 for entry in library)
    if commanders or singles < 0.75 * len(library):
        return ""
    return (
        f"These {size} cards look like a Commander deck with no commander marked, so the "
        "commander is counted in the library. Name it in leave_out."
    )


def _about_a_leader(listing: Listing) -> str:
    """One Piece lists a leader, by its card's code, and then fifty cards."""
    library = shuffled(listing.entries)
    first = library[0].card
    coded = re.search(r"\b[A-Z]{2,3}\d\d-\d{3}\b", first.name)
    if not coded or first.copies > 1 or 51 not in accumulate(e.card.copies for e in library):
        return ""
    return (
        f"{first.name} looks like a leader, and is counted in the library. "
        "Name it in leave_out, with any other card that is not shuffled in."
    )


def _about_a_sideboard(listing: Listing) -> str:
    """Sixty cards followed by up to fifteen, where nothing is marked as a sideboard."""
    entries = listing.entries
    sizes = list(accumulate(entry.card.copies for entry in entries))
    if entries != shuffled(entries) or 60 not in sizes or not 60 < sizes[-1] <= 75:
        return ""
    last, after = (entries[sizes.index(60) + step].line for step in (0, 1))
    if sizes[-1] < 75 and after.number == last.number + 1:
        return ""
    return (
        f"The library has {sizes[-1]} cards. If those from line {after.number} on are a "
        "sideboard, mark them as one or remove them."
    )
