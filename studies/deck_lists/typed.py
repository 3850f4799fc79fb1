"""The cautious reader: lists of "4 Name" under headings, as typed or as Arena and others export.

Each line is given its role, the cards are placed by their headings or else by blank lines, and
any totals that the list states are checked.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from analysis.core.errors import InputError, quoted
from studies.deck_lists.deck import SET_ASIDE
from studies.deck_lists.lines import Part, Role, beyond, cards_in, read_parts
from studies.deck_lists.listing import (
    COMMANDER,
    USUAL_SIZES,
    Entry,
    Heading,
    Line,
    Listing,
    Pile,
    copies,
    is_comment,
    shuffled,
    why_aside,
)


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


_SIDEBOARD = 15
_AFTER_A_GAP = f"{SET_ASIDE}: a sideboard, after a blank line (if not, put 'Deck' at the top)"


def place_by_gaps(listing: Listing, commented: bool) -> None:
    """Set aside the blocks of lines that are not the library, or ask."""
    entries = listing.entries
    blocks = [list(run) for _, run in groupby(entries, key=lambda entry: entry.line.block)]
    if len(blocks) < 2 or len(blocks) == len(entries) > 2:  # one block, or double-spaced
        return
    sizes = [copies(block) for block in blocks]
    if (apart := _commander_block(sizes)) is not None:
        blocks[apart] = [entry.put_aside(COMMANDER) for entry in blocks[apart]]
        listing.entries = [entry for block in blocks for entry in block]
        return
    exported = not commented and all(re.match(r"\d+ (?![x×] )", e.line.text) for e in entries)
    kept = _library_blocks(sizes) if exported else _typed_library_blocks(sizes)
    if kept is None or (len(blocks[0]) == kept == 1 and sizes[-1] >= 40):
        raise _doubt(blocks)
    library = [entry for block in blocks[:kept] for entry in block]
    rest = entries[len(library) :]
    listing.entries = library + [entry.put_aside(_AFTER_A_GAP) for entry in rest]
    if rest and copies(library) not in USUAL_SIZES:
        listing.warnings.append(
            f"The blank line above line {rest[0].line.number} is taken to start a sideboard. "
            "If it does not, put a line 'Deck' at the top."
        )


def _commander_block(sizes: list[int]) -> int | None:
    """One or two cards that stand apart at just one end of a hundred."""
    ends = [end for end in (0, -1) if sizes[end] <= 2]
    return ends[0] if sum(sizes) == 100 and len(ends) == 1 and len(sizes) == 2 else None


def _library_blocks(sizes: list[int]) -> int | None:
    """How many blocks are the library, where a program may have parted off a sideboard."""
    first, last, total = sizes[0], sizes[-1], sum(sizes)
    before = total - last
    if first in (98, 99, 100):
        return 1
    if total in USUAL_SIZES:
        return None if len(sizes) == 2 and first in USUAL_SIZES else len(sizes)
    if before in (60, 98, 99) and last <= _SIDEBOARD:
        return len(sizes) - 1
    if len(sizes) > 2 and before < 40 <= total:
        return len(sizes)
    if any(abs(total - size) <= 1 < abs(first - size) for size in (50, *USUAL_SIZES)):
        return None  # all of it is nearly a usual deck
    if first >= 40 and (len(sizes) == 2 or max(sizes[1:]) <= _SIDEBOARD):
        return 1
    return 1 if len(sizes) == 2 and last <= min(_SIDEBOARD, first * 2 / 3) else None


def _typed_library_blocks(sizes: list[int]) -> int | None:
    """People use blank lines freely, so only a likely sideboard is in doubt."""
    last, total = sizes[-1], sum(sizes)
    before = total - last
    likely = (before >= 60 and last <= _SIDEBOARD) or (before >= 40 and last == _SIDEBOARD)
    likely = likely or sizes[0] in (60, 99, 100)
    return None if likely and total not in USUAL_SIZES else len(sizes)


def _doubt(blocks: list[list[Entry]]) -> InputError:
    numbers = [str(block[0].line.number) for block in blocks[1:]]
    where = numbers[0] if len(numbers) == 1 else f"{', '.join(numbers[:-1][:5])} or {numbers[-1]}"
    return InputError(
        f"the blank line above line {where} may or may not start a sideboard. Put a line "
        "'Sideboard' where the library ends, or a line 'Deck' at the top if it is all library."
    )


def check_totals(listing: Listing, parts: list[Part]) -> None:
    """Refuse a wrong total of the deck. A wrong count in a heading or comment is a warning."""
    library = copies(shuffled(listing.entries))
    commanders = copies([entry for entry in listing.entries if entry.aside == COMMANDER])
    wholes = {library, library + commanders, copies(listing.entries)}
    stale = []
    for at, part in enumerate(parts):
        stated, line = part.heading.stated, part.line
        if stated is None or part.role not in (Role.TOTAL, Role.HEADING):
            continue
        of_the_deck = part.role is Role.TOTAL or part.heading.pile is Pile.MAIN
        if (of_the_deck and stated in wholes) or stated in _sizes_nearby(parts, at):
            continue
        if of_the_deck and not is_comment(line.text):
            raise line.refused(
                f"states {stated} cards, but the library has {library}. "
                "Add or remove the cards at fault, or correct that number."
            )
        stale.append(f"Line {line.number}, {quoted(line.text)}, does not match the cards listed.")
    listing.warnings += stale[:1]


def _sizes_nearby(parts: list[Part], at: int) -> set[int]:
    """What the count on a line may mean of the cards next to it."""
    below = cards_in(takewhile(_is_in_the_section, beyond(parts, at)))
    if parts[at].role is Role.TOTAL:
        above = cards_in(takewhile(_is_in_the_section, beyond(parts, at, -1)))
        return {copies(below), copies(above), copies(cards_in(parts[:at]))}
    block = [entry for entry in below if entry.line.block == below[0].line.block]
    pile = cards_in(takewhile(_is_in_the_pile, beyond(parts, at)))
    lines = set() if parts[at].heading.pile is Pile.MAIN else {len(below)}  # as Pokémon counts
    return {copies(below), copies(block), copies(pile)} | lines


def _is_in_the_section(part: Part) -> bool:
    return part.role not in (Role.HEADING, Role.TOTAL)


def _is_in_the_pile(part: Part) -> bool:
    return part.role is not Role.HEADING or part.heading.pile in (Pile.KIND, Pile.UNKNOWN)
