"""Loading a deck: recognise the format of its list, read it, and add what the caller knows."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from analysis.core.errors import InputError, quoted
from analysis.core.files import MAX_ROWS, locate, read_document
from analysis.core.values import (
    is_blank,
    read_map,
    read_setting,
    read_structure,
    read_text,
    read_whole,
)
from studies.deck_lists import formats
from studies.deck_lists.deck import MAX_DRAWS, SET_ASIDE, Deck, name_key
from studies.deck_lists.listing import COMMANDER, FENCE, Listing, copies, shuffled, split_lines
from studies.deck_lists.sheet import NO_HEADER, header_fit, name_fit, read_sheet
from studies.deck_lists.typed import read_typed
from studies.spreadsheets import is_workbook, read_table

MAX_LINES, MAX_CHARACTERS = 2_000, 200_000  # of a list that is not a table
_FORMATS = (  # in the order that they are tried
    formats.read_forge,
    formats.read_yugioh,
    formats.read_hearthstone,
    formats.read_row,
    formats.read_pairs,
)


def load_deck(
    name_or_path: str | os.PathLike[str],
    draws: Mapping[str, int] | None = None,
    tags: Mapping[str, Sequence[str]] | None = None,
    leave_out: str | Sequence[str] = (),
) -> Deck:
    """Read a bundled deck or a deck list. `draws` and `tags` add to what the list says.

    `leave_out` names cards or tags to take out of the library, such as a commander.
    """
    path = locate(name_or_path, "decks", "deck_list")
    try:
        listing = _read_file(path)
        deck = listing.deck()
    except InputError as error:
        named = str(error).startswith((path.name, str(path)))
        raise InputError(str(error) if named else f"{path.name}: {error}") from None
    tags = read_setting("tags", tags, read_tags)
    described = deck.described(read_setting("draws", draws, read_draws), tags)
    for name in read_setting("leave_out", leave_out, read_leave_out):
        _take_out(name, listing, described, tags)
    doubts = _about_a_commander(listing), _about_a_leader(listing), _about_a_sideboard(listing)
    listing.warnings += filter(None, doubts)
    deck = listing.deck()
    known = {name_key(card.name): card for card in described.cards}
    cards = [replace(known[name_key(card.name)], copies=card.copies) for card in deck.cards]
    return replace(deck, cards=tuple(cards))


def _read_file(path: Path) -> Listing:
    document = "" if is_workbook(path) else read_document(path, keep_fences=True)
    if document.count("\n") > MAX_ROWS and len(re.findall(r"\w.*", document)) > MAX_ROWS:
        limits = f"{MAX_LINES:,} lines for a list, and {MAX_ROWS:,} rows for a table"
        raise InputError(f"it is too long: the limit is {limits}.")
    tabular = path.suffix.lower() in (".csv", ".tsv", ".xlsx")
    if re.search(r"(?m)^\| ?:?-{2,}", document) and document.count("\n") <= MAX_LINES:
        return _read_text_list(document)  # Markdown, whose tables may be several
    if table := read_table(path, header_fit) or (tabular and read_table(path, name_fit)):
        return read_sheet(table)
    if is_workbook(path):
        raise InputError(NO_HEADER)
    try:
        return _read_text_list(document)
    except InputError:
        if tabular and re.match(r"\s*[^\d\n]+[,;\t][^\d\n]+\n", document):  # an unknown header
            raise InputError(NO_HEADER) from None
        raise


def _read_text_list(document: str) -> Listing:
    if len(document) > MAX_CHARACTERS:
        raise InputError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if len(lines := split_lines(document)) > MAX_LINES:
        raise InputError(f"it is longer than the limit of {MAX_LINES:,} lines.")
    unfenced = FENCE.sub("", document)
    if re.match(r'\s*(\[\s*)?\{\s*"', unfenced):
        raise InputError("JSON is not read. Export the deck as text or CSV.")
    listings = (read(lines) for read in _FORMATS)
    return formats.read_xml(unfenced) or next(filter(None, listings), None) or read_typed(lines)


def _take_out(name: str, listing: Listing, deck: Deck, tags: Mapping[str, Sequence[str]]) -> None:
    """Set aside the lines that `name` covers: a card's, or those that have a tag."""
    key = name_key(name)
    if key not in (name_key(card.name) for card in deck.set_aside):
        deck.members(name, "leave_out")  # which refuses an unknown name
    given = [card for tag, cards in tags.items() if name_key(tag) == key for card in cards]
    names = {key, *map(name_key, given)}
    for at, entry in enumerate(listing.entries):
        if name_key(entry.card.name) in names or key in map(name_key, entry.card.tags):
            listing.entries[at] = entry.put_aside(f"{SET_ASIDE}: named in leave_out")
    if not any(entry.card.copies for entry in shuffled(listing.entries)):
        raise InputError(f"leave_out: without {quoted(name)}, the library has no cards.")


def read_draws(value: object) -> dict[str, int]:
    given = read_map(value, "{Card name: 2, Another card: 1}")
    try:
        return {name: read_whole(count, 0, MAX_DRAWS) for name, count in given.items()}
    except ValueError as allowed:
        hint = "quote a name that holds a comma"
        raise ValueError(f"a map from each card to {allowed} ({hint})") from None


def read_tags(value: object) -> dict[str, list[str]]:
    example = "{Land: [Forest, Island]}"
    try:
        tags = {tag: _names(cards) for tag, cards in read_map(value, example).items()}
        if not any("" in names for names in tags.values()):
            return tags
    except ValueError:
        pass
    raise ValueError(f"written like {example} (quote a name that holds a comma)")


def read_leave_out(value: object) -> list[str]:
    """Names as a list, as [A, B] or as A; B. Other text is one name, commas and all."""
    example = '[Sol Ring, "Zorvane, Tide Regent"]'
    if is_blank(value):
        return []
    if isinstance(value, str):
        bracketed = value.strip().startswith("[")
        value = read_structure(value, example) if bracketed else value.split(";")
    try:
        return [name for name in _names(value) if name]
    except ValueError:
        raise ValueError(f"a name, or a list like {example} (quote commas and colons)") from None


def _names(value: object) -> list[str]:
    return [read_text(name) for name in (value if isinstance(value, list | tuple) else [value])]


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
    headed = (after.number - 1, "a heading") in ((out.line, out.reason) for out in listing.others)
    warned = any("'Sideboard'" in warning for warning in listing.warnings)
    if warned or headed or (sizes[-1] < 75 and after.number == last.number + 1):
        return ""
    return (
        f"The library has {sizes[-1]} cards. If those from line {after.number} on are a "
        "sideboard, mark them as one or remove them."
    )
