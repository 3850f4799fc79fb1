"""The cautious reader: lists of "4 Name" under headings, as typed or as Arena and others export.

The lines are given their roles, grouped under their headings, and placed in or out of the library.
Then any totals that the list states are checked.
"""

from dataclasses import dataclass, field, replace

from analysis.draw_two.lists.deck import SET_ASIDE
from analysis.draw_two.lists.gaps import place_by_gaps
from analysis.draw_two.lists.headings import Heading, Pile, why_aside
from analysis.draw_two.lists.listing import (
    USUAL_SIZES,
    Entry,
    Line,
    Listing,
    copies,
    is_comment,
    shuffled,
)
from analysis.draw_two.lists.roles import Part, Role, cards_in, read_parts
from analysis.draw_two.lists.totals import check_totals

_SHORT = (Pile.COMMANDER, Pile.COMPANION, Pile.LEADER)  # these end at a blank line
_WHICH_PILE = "Write 'Deck' in its place if its cards are shuffled in, or 'Sideboard' if not."


@dataclass
class Section:
    """Cards, and the heading or comment above them."""

    top: Part
    entries: list[Entry] = field(default_factory=list)

    @property
    def pile(self) -> Pile:
        return self.top.heading.pile

    def placed(self, aside: str) -> list[Entry]:
        """Its cards, set aside if there is a reason, or else tagged with the heading."""
        if aside:
            return [entry.put_aside(aside) for entry in self.entries]
        named = self.top.role is Role.HEADING and self.pile is not Pile.MAIN
        tags = [self.top.heading.label] if named and self.top.heading.label else []
        return [replace(entry, card=entry.card.tagged(tags)) for entry in self.entries]


def read_typed(lines: list[Line]) -> Listing:
    parts = read_parts(lines)
    listing = read_sections(parts)
    if not _is_divided(parts):
        place_by_gaps(listing, commented=any(part.role is Role.COMMENT for part in parts))
    check_totals(listing, parts)
    return listing


def read_sections(parts: list[Part], *, nesting: bool = True) -> Listing:
    """Place the cards by their headings. With `nesting`, a sideboard may have headings within."""
    listing = Listing()
    for part in parts:
        if not part.entry:
            listing.skip(part.line, part.role.value)
    sections = _sections(parts)
    has_main = any(section.pile is Pile.MAIN for section in sections)
    sideboard: Section | None = None
    for at, section in enumerate(sections):
        if section.pile is Pile.SIDE and nesting:
            sideboard = section
        elif section.pile is Pile.MAIN or (
            sideboard and not _is_within(sideboard, section, listing)
        ):
            sideboard = None
        aside = why_aside(section.pile) or (SET_ASIDE if sideboard else "")
        if section.pile in (Pile.COMMANDER, Pile.COMPANION) and len(section.entries) > 4:
            raise section.top.line.refused("heads too many cards. Put 'Deck' above the library.")
        aside = aside or _why_apart(section, sections[at + 1 :], listing, has_main)
        listing.entries += section.placed(aside)
    if uncounted := sum(part.uncounted for part in parts):
        listing.warnings.append(f"{uncounted} lines have no count, and each is read as one card.")
    return listing


def _sections(parts: list[Part]) -> list[Section]:
    untitled = Part(Line(0, ""), Role.TITLE, Heading())
    sections = [Section(untitled)]
    for part in parts:
        last = sections[-1]
        if part.entry:
            after_a_gap = last.entries and last.entries[-1].line.block < part.line.block
            if last.pile in _SHORT and after_a_gap:
                sections.append(Section(untitled))
            sections[-1].entries.append(part.entry)
        elif (
            part.role is Role.HEADING
            or part.heading.pile is Pile.SECOND
            or (part.role is Role.COMMENT and last.entries and _ends_at_a_comment(last))
        ):
            sections.append(Section(part))
    return sections


def _ends_at_a_comment(section: Section) -> bool:
    """A comment ends a section whose own heading is a comment, and is a remark in any other."""
    return section.pile in _SHORT or is_comment(section.top.line.text)


def _is_within(sideboard: Section, section: Section, listing: Listing) -> bool:
    """Whether a section that follows a sideboard is part of it."""
    if section.pile in (*_SHORT, Pile.TOKENS, Pile.SECOND) or not section.top.line.number:
        return True
    if sideboard.entries and not shuffled(listing.entries):  # the sideboard came first
        return section.top.role is not Role.HEADING
    if not sideboard.entries or is_comment(section.top.line.text):
        return True
    if copies(shuffled(listing.entries)) in USUAL_SIZES[1:]:
        return True
    raise section.top.line.refused(f"follows a sideboard, and may be part of it. {_WHICH_PILE}")


def _why_apart(section: Section, later: list[Section], listing: Listing, has_main: bool) -> str:
    """Why a section whose heading does not settle it is not in the library; empty if it is."""
    line, pile, size = section.top.line, section.pile, copies(shuffled(section.entries))
    if pile is Pile.LEADER:
        return SET_ASIDE if size == 1 else ""
    above = copies(shuffled(listing.entries))
    later = [other for other in later if not why_aside(other.pile)]
    rest = above + sum(copies(shuffled(other.entries)) for other in later)
    usual_with, usual_without = rest + size in USUAL_SIZES, rest in USUAL_SIZES
    if pile is Pile.SECOND and has_main and rest and (usual_without or not usual_with):
        return SET_ASIDE
    if not size or not above:
        return ""
    if pile in (Pile.TOKENS, Pile.SECOND):
        if usual_with != usual_without:
            return SET_ASIDE if usual_without else ""
        among_categories = pile is Pile.TOKENS and any(other.entries for other in later)
        if usual_with or not among_categories:
            raise line.refused(f"may or may not be in the library. {_WHICH_PILE}")
    elif pile is Pile.MAIN and min(above, size) >= 40 and not usual_with:
        raise line.refused("starts a second deck. Keep one deck in a file.")
    elif pile is Pile.UNKNOWN and section.top.role is Role.HEADING:
        if above in USUAL_SIZES[1:] and not usual_with:
            raise line.refused(f"follows a full deck of {above}. {_WHICH_PILE}")
    return ""


def _is_divided(parts: list[Part]) -> bool:
    """Whether something other than blank lines says which cards are where."""
    entries = cards_in(parts)
    inside = range(entries[0].line.number, entries[-1].line.number) if entries else range(0)
    return (
        any(part.role is Role.HEADING for part in parts)
        or any(part.role is Role.COMMENT and part.line.number in inside for part in parts)
        or any(entry.aside for entry in entries)
    )
