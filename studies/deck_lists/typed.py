"""Which cards of a typed or exported list are the library.

What the file says comes first: a heading that names a pile, or a stated total. Where it says
nothing, the sizes of usual decks decide. A guess gets a warning, unless a total bears it out.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, pairwise

from analysis.core.errors import InputError, first_few
from studies.deck_lists.deck import SET_ASIDE
from studies.deck_lists.lines import Part, Role, cards_in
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
from studies.deck_lists.roles import read_parts, run_from

_SIDEBOARD = 15
_FULL_SIZES = (60, 99, 100)  # forty cards may be a deck, or only a deck's spells
_SHORT = (Pile.COMMANDER, Pile.COMPANION, Pile.LEADER)  # these end at a blank line
_UNTITLED = Part(Line(0, ""), Role.TITLE, Heading())
_SKIPPED = "No card is read from {}. To count one, write it as '1 Name' among the others."
_LEFT_OUT = "The cards under {} are left out. To count them, write 'Deck' instead, and at the top."
_COUNTED = "The cards under {} are counted. To leave them out, write 'Sideboard' there instead."

Guesses = dict[bool, list[Line]]  # headings, by whether their cards were set apart

# Programs whose blank lines mean nothing, and whose printings could pass for part of a name.
_ARCHIDEKT_LINE = re.compile(
    r"\d+x .* \([a-z\d]{2,5}\) (\S*\d|\[|\*)|\d.* \[[^\[\]]*[a-z}]\]( \^.*)?$"
)
_ARCHIDEKT = re.compile(r" \([a-z\d]{2,5}\)$")
_POKEMON = re.compile(
    r"( [A-Z][A-Z\d]{1,4}(-[A-Z]{1,4}|(?<=\d)[a-z])?|(?<=Energy) Energy|(?<=Energy))"
    r" [A-Z]{0,4}\d+[a-z]?( PH)?$"
)
_NETRUNNER = re.compile(r"( _?\(.*\)_?)?[ •●○☆★🦄]{,30}$")


def read_typed(lines: list[Line]) -> Listing:
    parts = read_parts(lines)
    printing = _printing(parts)
    guesses: Guesses = {True: [], False: []}
    listing = Listing(_place_by_headings(parts, guesses, alphabetical=printing is _ARCHIDEKT))
    if printing:
        for at, entry in enumerate(listing.entries):
            card = replace(entry.card, name=printing.sub("", entry.card.name))
            listing.entries[at] = replace(entry, card=card)
    elif not _is_divided(parts):
        _place_by_gaps(listing, commented=any(part.role is Role.COMMENT for part in parts))
    for part in parts:
        if not part.entry:
            listing.skip(part.line, part.role.value)
    if ones := sum(part.uncounted for part in parts):
        listing.warnings.append(f"Each line with no count is read as one card ({ones} in all).")
    if copies(shuffled(listing.entries)) not in _stated(parts):
        listing.warn([part.line for part in parts if part.doubted], _SKIPPED)
        listing.warn(guesses[True], _LEFT_OUT)
    listing.warn(guesses[False], _COUNTED)
    _check_counts(listing, parts)
    return listing


def _printing(parts: list[Part]) -> re.Pattern[str] | None:
    """How names are marked, if the list is surely from Archidekt, Pokémon or NetrunnerDB."""
    texts, cards = [part.line.text for part in parts], [e.line.text for e in cards_in(parts)]
    sets_only = len(cards) > 1 and all(re.fullmatch(r"\d+x .* \([a-z\d]{3}\)", c) for c in cards)
    headed = {part.heading.label.lower().removesuffix(" cards") for part in parts if not part.entry}
    if any(re.match(r"\d+ (influence spent|agenda points?)\b|Cards up to ", t) for t in texts):
        return _NETRUNNER
    if sets_only or any(map(_ARCHIDEKT_LINE.match, cards)):
        return _ARCHIDEKT
    if headed & {"pokemon", "pokémon", "trainer"} or all(_POKEMON.search(c[-40:]) for c in cards):
        return _POKEMON
    return None


def _stated(parts: list[Part]) -> set[int | None]:
    """The sizes given in totals, and in headings of the deck."""
    mains = [part for part in parts if part.role is Role.HEADING and part.heading.pile is Pile.MAIN]
    return {part.heading.stated for part in parts if part.role is Role.TOTAL or part in mains}


def _is_divided(parts: list[Part]) -> bool:
    """Whether something other than blank lines says which cards are where."""
    entries = cards_in(parts)
    inside = range(entries[0].line.number, entries[-1].line.number) if entries else range(0)
    return (
        any(part.role is Role.HEADING for part in parts)
        or any(part.role is Role.COMMENT and part.line.number in inside for part in parts)
        or any(entry.aside for entry in entries)
        or copies(entries) in _stated(parts).intersection(USUAL_SIZES)
    )


@dataclass(eq=False)
class Section:
    """Cards, and the heading or comment above them."""

    top: Part
    entries: list[Entry] = field(default_factory=list)

    @property
    def pile(self) -> Pile:
        return self.top.heading.pile

    @property
    def size(self) -> int:
        is_format = self.pile is not Pile.SIDE and len(self.entries) > 4  # "Commander" as a title
        return 0 if why_aside(self.pile) and not is_format else copies(shuffled(self.entries))

    def placed(self, *, apart: bool) -> list[Entry]:
        """Its cards, set aside or else tagged with the heading."""
        if apart:
            return [entry.put_aside(why_aside(self.pile) or SET_ASIDE) for entry in self.entries]
        named = self.top.role is Role.HEADING and self.pile is not Pile.MAIN
        tags = [self.top.heading.label] if named and self.top.heading.label else []
        return [replace(entry, card=entry.card.tagged(tags)) for entry in self.entries]


def _sections(parts: list[Part]) -> list[Section]:
    """A comment is a remark under a plain heading, and heads its own cards elsewhere."""
    sections = [Section(_UNTITLED)]
    for part in parts:
        last, pile = sections[-1], part.heading.pile
        plain = last.top.role is Role.HEADING and not is_comment(last.top.line.text)
        heads = pile is Pile.SECOND or (last.entries and (last.pile in _SHORT or not plain))
        if part.role is Role.HEADING or (part.role is Role.COMMENT and heads):
            sections.append(Section(part))
        elif part.entry:
            after_a_gap = last.entries and last.entries[-1].line.block < part.line.block
            if last.pile in _SHORT and after_a_gap:
                sections.append(Section(_UNTITLED))
            sections[-1].entries.append(part.entry)
    return sections


def _place_by_headings(parts: list[Part], guesses: Guesses, *, alphabetical: bool) -> list[Entry]:
    """Every card, tagged or set aside. `guesses` gains the headings that leave a doubt.

    Under `alphabetical` headings, a Maybeboard may be anywhere, and Tokens are their makers.
    """
    sections, stated = _sections(parts), _stated(parts)
    main = next((section for section in sections if section.pile is Pile.MAIN), sections[0])
    stated &= {main.top.heading.stated, *_FULL_SIZES}  # other totals may be those of groups
    entries, sideboard = [], None
    total = sum(section.size for section in sections)
    above, below = 0, total
    for section in sections:
        below -= section.size
        if section.pile in (Pile.SIDE, Pile.MAIN):
            sideboard = section if section.pile is Pile.SIDE and not alphabetical else None
        if not section.size or (alphabetical and section.pile in (Pile.TOKENS, Pile.UNKNOWN)):
            apart = not section.size
            sure = apart or section.pile is Pile.UNKNOWN or total in USUAL_SIZES
        elif sideboard:
            apart, sure = _is_within(sideboard, section, above, below)
            sideboard = sideboard if apart else None
        else:
            apart, sure = _stands_apart(section, above, below, main, stated)
        if not sure:
            top = section.entries[0] if section.top is _UNTITLED else section.top
            guesses[apart].append(top.line)
        entries += section.placed(apart=apart)
        above += 0 if apart else section.size
    return entries


def _is_within(sideboard: Section, section: Section, above: int, below: int) -> tuple[bool, bool]:
    """Whether a section that follows a sideboard is part of it, and whether that is sure."""
    is_group = section.pile in (Pile.KIND, Pile.UNKNOWN) or above + below == 0
    is_group = is_group and section.top.role is Role.HEADING
    if not is_group or not sideboard.entries or (above and is_comment(section.top.line.text)):
        return True, True
    apart = above >= 40 and above + section.size + below not in USUAL_SIZES
    return apart, (apart and above in _FULL_SIZES) if above else section.pile is not Pile.TOKENS


def _stands_apart(
    section: Section, above: int, below: int, main: Section, stated: set[int | None]
) -> tuple[bool, bool]:
    """Whether a section is outside the library, and whether that is sure.

    `above` and `below` count the other cards. `main` is headed as the deck, or else comes first.
    """
    pile, size, headed = section.pile, section.size, section.top.role is Role.HEADING
    whole, rest = above + size + below, above + below
    needed = whole in stated or (whole in USUAL_SIZES and rest not in stated)
    spare = rest in stated or (rest in USUAL_SIZES and whole not in stated)
    named, unknown = main.pile is Pile.MAIN, headed and pile is Pile.UNKNOWN
    if pile in _SHORT:
        return size == 1, pile is Pile.LEADER
    if pile is Pile.TOKENS:  # or else the cards that make them
        return spare or (above > 0 and not needed and not below), above > 0 and spare and not needed
    if needed and not spare:
        return False, True
    if named and section.top.line.number < main.top.line.number:
        apart = spare or ((unknown or pile is Pile.SECOND) and size <= below)
        return apart, not apart and not unknown
    if pile is Pile.SECOND and above:
        return named or spare or headed, False
    if unknown and above and (above in stated or above == main.size >= 39):
        return named or above in stated, False
    if pile is Pile.MAIN:  # it may be a second deck
        return False, min(above, size + below) < 40
    return False, needed or above not in (USUAL_SIZES if unknown else _FULL_SIZES)


_AFTER_A_GAP = f"{SET_ASIDE}: a sideboard, after a blank line (if not, put 'Deck' at the top)"
_GAP_ADVICE = "a line 'Sideboard' where the library ends, or 'Deck' at the top if it is all library"


def _place_by_gaps(listing: Listing, commented: bool) -> None:
    """Set aside the blocks of lines that are not the library, or ask."""
    entries = listing.entries
    blocks = [list(run) for _, run in groupby(entries, key=lambda entry: entry.line.block)]
    if len(blocks) < 2 or len(blocks) == len(entries) > 2:  # one block, or double-spaced
        return
    sizes = [copies(block) for block in blocks]
    exported = not commented and all(re.match(r"\d+ (?![x×] |\[)", e.line.text) for e in entries)
    if len(sizes) == 2 and sum(sizes) == 100 and min(sizes) <= 2:
        commanders = blocks[sizes.index(min(sizes))]
        listing.entries = [e.put_aside(COMMANDER) if e in commanders else e for e in entries]
        guessed = [] if exported else [entry.line for entry in commanders]
        listing.warn(guessed, "The commander is taken from {}.")
        return
    kept, sure = (_exported_blocks if exported else _typed_blocks)(sizes)
    starts = first_few([block[0].line.number for block in blocks[1:]], 50)
    doubt = f"blank line above line {starts} may or may not start a sideboard."
    if not kept:
        raise InputError(f"the {doubt} Put {_GAP_ADVICE}.")
    library = [entry for block in blocks[:kept] for entry in block]
    listing.entries = library + [entry.put_aside(_AFTER_A_GAP) for entry in entries[len(library) :]]
    if not sure:
        taken = f"The library is taken to have {copies(library)} cards"
        listing.warnings.append(f"The {doubt} {taken}. To be sure, put {_GAP_ADVICE}.")


def _exported_blocks(sizes: list[int]) -> tuple[int, bool]:
    """How many blocks are the library, or 0; and whether that is sure.

    A program parts off a sideboard with a blank line, but people who type "4 Name" group cards too.
    """
    blocks, first, last, total = len(sizes), sizes[0], sizes[-1], sum(sizes)
    if first in (98, 99, 100):
        return 1, first != 98
    if total in USUAL_SIZES and not (blocks == 2 and first in USUAL_SIZES):
        return blocks, blocks > 2 or last > _SIDEBOARD
    if total - last in (60, 98, 99) and last <= _SIDEBOARD:
        return blocks - 1, total - last != 98
    if blocks > 2 and (total - last < 40 <= total or max(sizes) < 30):
        return blocks, total - last < 40 <= total
    if first >= 40 and total not in USUAL_SIZES and (blocks == 2 or max(sizes[1:]) <= _SIDEBOARD):
        return 1, first in USUAL_SIZES
    return int(blocks == 2 and last <= min(_SIDEBOARD, first * 2 / 3)), False


def _typed_blocks(sizes: list[int]) -> tuple[int, bool]:
    """The same for people who type "4x Name", and use blank lines freely."""
    last, before = sizes[-1], sum(sizes[:-1])
    if before + last in USUAL_SIZES:
        return len(sizes), True
    if before >= 60 and last <= _SIDEBOARD:
        return len(sizes) - 1, False
    return len(sizes), max(sizes) < 39


def _check_counts(listing: Listing, parts: list[Part]) -> None:
    """Warn of each total, or count in a heading, that sums no whole groups of cards next to it."""
    library = copies(shuffled(listing.entries))
    commanders = copies([entry for entry in listing.entries if entry.aside == COMMANDER])
    sums = list(accumulate(copies(cards_in([part])) for part in parts))
    ends = {0, sums[-1]}
    for total, (part, below) in zip(sums, pairwise(parts), strict=False):
        ends |= set() if below.entry and below.line.block == part.line.block else {total}
    wrong = []
    for at, part in enumerate(parts):
        right = {None, library, library + commanders, *(abs(end - sums[at]) for end in ends)}
        if part.role is Role.HEADING and part.heading.pile is not Pile.MAIN:
            right.add(len(run_from(parts, at)))  # Pokémon counts lines
        if part.role in (Role.TOTAL, Role.HEADING) and part.heading.stated not in right:
            wrong.append(part.line)
    listing.warn(wrong, f"The count on {{}} does not match the cards. The library has {library}.")
