"""The cards below each heading, placed in or out of the library."""

from dataclasses import dataclass, field, replace

from analysis.core.errors import InputError
from analysis.draw_two.lists.deck import SET_ASIDE
from analysis.draw_two.lists.headings import Heading, Pile, why_aside
from analysis.draw_two.lists.listing import USUAL_SIZES, Entry, Line, copies, is_comment, shuffled
from analysis.draw_two.lists.parts import Part, Role

_SHORT = (Pile.COMMANDER, Pile.COMPANION, Pile.LEADER)  # these end at a blank line
_FULL_SIZES = (60, 99, 100)  # forty cards may be a deck, or only a deck's spells
_UNTITLED = Part(Line(0, ""), Role.TITLE, Heading())


@dataclass
class Section:
    """Cards, and the heading or comment above them."""

    top: Part
    entries: list[Entry] = field(default_factory=list)
    total_above: int | None = None  # as stated, if it is that of a full deck

    @property
    def pile(self) -> Pile:
        return self.top.heading.pile

    @property
    def size(self) -> int:
        return 0 if why_aside(self.pile) else copies(shuffled(self.entries))

    def placed(self, aside: str) -> list[Entry]:
        """Its cards, set aside if there is a reason, or else tagged with the heading."""
        if aside:
            return [entry.put_aside(aside) for entry in self.entries]
        named = self.top.role is Role.HEADING and self.pile is not Pile.MAIN
        tags = [self.top.heading.label] if named and self.top.heading.label else []
        return [replace(entry, card=entry.card.tagged(tags)) for entry in self.entries]

    def doubt(self, why: str) -> InputError:
        return self.top.line.refused(
            f"{why}. Write 'Deck' in its place if its cards are shuffled in, or 'Sideboard' if not."
        )


def place_by_headings(parts: list[Part], nesting: bool) -> list[Entry]:
    """Every card, tagged or set aside. With `nesting`, a sideboard may have headings within it."""
    sections = _sections(parts)
    main = next((section for section in sections if section.pile is Pile.MAIN), None)
    sideboard: Section | None = None
    entries: list[Entry] = []
    above, below = 0, sum(section.size for section in sections)
    for section in sections:
        below -= section.size
        if section.pile is Pile.SIDE and nesting:
            sideboard = section
        elif sideboard and not _is_within(sideboard, section, above):
            sideboard = None
        apart = sideboard or _stands_apart(section, above, below, main)
        placed = section.placed(why_aside(section.pile) or (SET_ASIDE if apart else ""))
        above += copies(shuffled(placed))
        entries += placed
    return entries


def _sections(parts: list[Part]) -> list[Section]:
    sections, total = [Section(_UNTITLED)], None
    for part in parts:
        last = sections[-1]
        if part.entry:
            after_a_gap = last.entries and last.entries[-1].line.block < part.line.block
            if last.pile in _SHORT and after_a_gap:
                sections.append(Section(_UNTITLED))
            sections[-1].entries.append(part.entry)
        elif part.role is Role.TOTAL and part.heading.stated in _FULL_SIZES:
            total = part.heading.stated
        elif part.role is Role.HEADING or part.heading.pile is Pile.SECOND:
            sections.append(Section(part, total_above=total))
        elif part.role is Role.COMMENT and last.entries and _ends_at_a_comment(last):
            sections.append(Section(part))
    return sections


def _ends_at_a_comment(section: Section) -> bool:
    """A comment ends a section whose own heading is a comment, and is a remark in any other."""
    return section.pile in _SHORT or is_comment(section.top.line.text)


def _is_within(sideboard: Section, section: Section, above: int) -> bool:
    """Whether a section that follows a sideboard is part of it."""
    if section.pile is Pile.MAIN:
        return False
    if section.pile not in (Pile.KIND, Pile.UNKNOWN) or section.top.role is not Role.HEADING:
        return True
    if sideboard.entries and not above:  # the sideboard came first
        return False
    if not sideboard.entries or is_comment(section.top.line.text) or above in _FULL_SIZES:
        return True
    raise section.doubt("follows a sideboard, and may be part of it")


def _stands_apart(section: Section, above: int, below: int, main: Section | None) -> bool:
    """Where a heading does not settle it, judge by the numbers of cards above and below."""
    pile, size = section.pile, section.size
    if pile in (Pile.COMMANDER, Pile.COMPANION) and len(section.entries) > 4:
        raise section.top.line.refused("heads too many cards. Put 'Deck' above the library.")
    if pile is Pile.LEADER or not size:
        return size == 1
    if pile in (Pile.TOKENS, Pile.SECOND):
        return _is_another_pile(section, above, below, main)
    if not above or above + size + below in USUAL_SIZES:
        return False
    if pile is Pile.MAIN and min(above, size) >= 40:
        raise section.top.line.refused("starts a second deck. Keep one deck in a file.")
    if pile is not Pile.UNKNOWN or section.top.role is not Role.HEADING:
        return False
    if above == section.total_above:
        return True
    if above in _FULL_SIZES or (main and above == main.size >= 39):
        raise section.doubt(f"follows a deck of {above} cards")
    return False


def _is_another_pile(section: Section, above: int, below: int, main: Section | None) -> bool:
    """Tokens may head the cards that make them, and "Tide Deck" may be the list's title."""
    usual_with = above + section.size + below in USUAL_SIZES
    usual_without = above + below in USUAL_SIZES
    if usual_with and not usual_without:
        return False
    if section.pile is Pile.SECOND and main:
        return above > 0 or section.size <= min(15, below)
    if not above:
        return False
    extra_deck = section.top.heading.label.lower() == "extra" and above >= 40 and not below
    if (usual_without or extra_deck) and not usual_with:
        return True
    if section.pile is Pile.TOKENS and below and not usual_with:  # one category among others
        return False
    raise section.doubt("may or may not be in the library")
