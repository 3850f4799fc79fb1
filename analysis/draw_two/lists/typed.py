"""The cautious reader: lists of "4 Name" under headings, as typed or as Arena and others export.

Each line is given its role, the cards are placed by their headings or else by blank lines, and
any totals that the list states are checked.
"""

from analysis.draw_two.lists.gaps import place_by_gaps
from analysis.draw_two.lists.listing import Line, Listing
from analysis.draw_two.lists.parts import Part, Role, cards_in
from analysis.draw_two.lists.roles import read_parts
from analysis.draw_two.lists.sections import place_by_headings
from analysis.draw_two.lists.totals import check_totals


def read_typed(lines: list[Line]) -> Listing:
    parts = read_parts(lines)
    listing = read_sections(parts)
    if not _is_divided(parts):
        place_by_gaps(listing, commented=any(part.role is Role.COMMENT for part in parts))
    check_totals(listing, parts)
    return listing


def read_sections(parts: list[Part], *, nesting: bool = True) -> Listing:
    listing = Listing(place_by_headings(parts, nesting))
    for part in parts:
        if not part.entry:
            listing.skip(part.line, part.role.value)
    if lines := sum(part.uncounted for part in parts):
        listing.warnings.append(f"Each line with no count is read as one card ({lines} in all).")
    return listing


def _is_divided(parts: list[Part]) -> bool:
    """Whether something other than blank lines says which cards are where."""
    entries = cards_in(parts)
    inside = range(entries[0].line.number, entries[-1].line.number) if entries else range(0)
    return (
        any(part.role is Role.HEADING for part in parts)
        or any(part.role is Role.COMMENT and part.line.number in inside for part in parts)
        or any(entry.aside for entry in entries)
    )
