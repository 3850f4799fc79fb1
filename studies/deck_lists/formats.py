"""The files that programs save or export. Each reader gives None for a file that is not its own."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.sax import ContentHandler, SAXParseException

from defusedxml import DefusedXmlException, sax

from analysis.core.errors import InputError
from studies.deck_lists.deck import SET_ASIDE, Card
from studies.deck_lists.lines import Part, read_parts
from studies.deck_lists.listing import (
    USUAL_SIZES,
    Line,
    Listing,
    Pile,
    copies,
    is_comment,
    pile_of,
    read_heading,
    why_aside,
)
from studies.deck_lists.typed import check_totals, read_sections

_FORGE_CARD = re.compile(r"(?:(\d{1,9})x? )?([^|]+?)\+?(\|.*)?")
_XMAGE_CARD = re.compile(r"(SB: ?)?(\d{1,9}) \[[^\[\]:]+:[^\[\]]+\] (.+)")
_XMAGE_DETAIL = re.compile(r"NAME:|AUTHOR:|LAYOUT (MAIN|SIDEBOARD):|#")
_YUGIOH_CARD = re.compile(r"0*(\d{1,10})( ?(--|#).*)?")
_HEARTHSTONE_CARD = re.compile(r"(?:# ?(?:(\d)x )?|(\d)x )\(\d\d?\) (.+)")
_DECK_CODE = re.compile(r"[A-Za-z\d+/]{12,}=*")


def read_xml(document: str) -> Listing | None:
    """Cockatrice (.cod) lists cards within zones; MTGO (.dek) marks each of its sideboard."""
    if not re.match(r"\s*<[?!]?\w", document):
        return None
    listing, zone = Listing(), "main"
    for number, tag, given in _elements(document):
        if tag == "zone":
            zone = given.get("name", "")
        elif tag in ("card", "cards") and given:
            name = " ".join(given.get("name", "").split())
            count = given.get("number") or given.get("quantity", "")
            line = Line(number, f"{count} {name}")
            if not name or not re.fullmatch(r"\d{1,9}", count):
                raise InputError(f"line {number} lacks a card's name or number. Export it as text.")
            aside = zone != "main" or given.get("sideboard", "").lower() == "true"
            listing.add(line, Card(name, int(count)), SET_ASIDE if aside else "")
    if not listing.entries:
        raise InputError("this XML holds no cards of Cockatrice or MTGO. Export it as text.")
    return listing


def _elements(document: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """The line, tag and attributes of each element, with the names in lower case."""
    found = []

    class Collector(ContentHandler):
        def setDocumentLocator(self, locator: Any) -> None:
            self.locator = locator

        def startElement(self, name: str, attrs: Any) -> None:
            given = {key.lower(): value for key, value in attrs.items()}
            found.append((self.locator.getLineNumber(), name.lower(), given))

    undeclared = re.sub(r"<\?xml[^>]*>", "", document, count=1)  # it is decoded already
    try:
        sax.parseString(undeclared.encode(), Collector(), forbid_dtd=True)
    except SAXParseException as error:
        where = f"line {error.getLineNumber()}"
        raise InputError(f"{where} is not valid XML: {error.getMessage()}.") from None
    except DefusedXmlException:
        raise InputError("XML with a DOCTYPE or entities is not read. Export it as text.") from None
    return iter(found)


def read_forge(lines: list[Line]) -> Listing | None:
    """Sections in brackets, of which only [Main] is the library. A card is "4 Name|SET|1"."""
    texts = [line.text.lower() for line in lines]
    if "[main]" not in texts or not any(text == "[metadata]" or "|" in text for text in texts):
        return None
    listing, section = Listing(), ""
    for line, text in zip(lines, texts, strict=True):
        if re.fullmatch(r"\[[\w ]+\]", text):
            section = text[1:-1]
            listing.skip(line, "a heading")
        elif is_comment(text) or not (section == "main" or text[0].isdigit()):
            listing.skip(line, "about the deck")
        elif found := _FORGE_CARD.fullmatch(line.text):
            aside = "" if section == "main" else why_aside(pile_of(section)) or SET_ASIDE
            listing.add(line, Card(found[2].strip(), int(found[1] or 1)), aside)
        else:
            raise line.unreadable()
    return listing


def read_xmage(lines: list[Line]) -> Listing | None:
    """ "4 [SET:17] Name", with "SB:" before the sideboard's, and then the editor's layout."""
    cards = {line: _XMAGE_CARD.fullmatch(line.text) for line in lines}
    others = [line for line, found in cards.items() if not found]
    if len(others) == len(lines) or not all(_XMAGE_DETAIL.match(line.text) for line in others):
        return None
    listing = Listing()
    for line, found in cards.items():
        if found:
            listing.add(line, Card(found[3], int(found[2])), SET_ASIDE if found[1] else "")
        else:
            listing.skip(line._replace(text=line.text[:80]), "about the deck")
    return listing


def read_yugioh(lines: list[Line]) -> Listing | None:
    """A .ydk file: one card number to a line, below #main, #extra and !side."""
    numbers = any(re.fullmatch(r"\d{4,}", line.text) for line in lines)
    if not numbers or not any(line.text.lower() in ("#main", "#extra", "!side") for line in lines):
        return None
    listing, aside = Listing(), ""
    for line in lines:
        if found := _YUGIOH_CARD.fullmatch(line.text):
            listing.add(line, Card(found[1], 1), aside)
        elif line.text.lower() in ("#main", "#extra", "!side", "#side", "!extra"):
            aside = "" if line.text.lower() == "#main" else SET_ASIDE
            listing.skip(line, "a heading")
        elif is_comment(line.text):
            listing.skip(line, "a comment")
        else:
            raise line.unreadable("Write one card's number on each line.")
    return listing


def read_hearthstone(lines: list[Line]) -> Listing | None:
    """Cards as comments, "# 2x (1) Name", above a code. A sideboard's are indented."""
    cards = {line: _HEARTHSTONE_CARD.fullmatch(line.text) for line in lines}
    others = [line for line, found in cards.items() if not found and not is_comment(line.text)]
    if not all(_DECK_CODE.fullmatch(line.text) for line in others):
        return None
    if len(others) > 1 and any(cards.values()):
        raise others[1].refused("is the code of a second deck. Keep one deck in a file.")
    if not any(cards.values()):
        if len(others) == 1 and others[0].text.startswith("AAE"):
            raise others[0].refused("is a code with no names. Copy the deck from the game itself.")
        return None
    listing = Listing()
    for line, found in cards.items():
        if found:
            aside = SET_ASIDE if re.search(r"#\s{3}", line.raw) else ""
            listing.add(line, Card(found[3], int(found[1] or found[2] or 1)), aside)
        else:
            listing.skip(line, "the deck's code" if line in others else "a comment")
    return listing


_ARCHIDEKT = re.compile(r"\d+x .* \([a-z\d]{2,5}\) (\S*\d|\[|\*)|\d.* \[[^\[\]]*[a-z}]\]( \^.*)?$")
_POKEMON_HEADING = re.compile(r"(?i)\W*(pok[eé]mon|trainer)( cards)?\W*(\d+\W*)?")
_POKEMON_PRINTING = re.compile(
    r"( [A-Z][A-Z\d]{1,4}(-[A-Z]{1,4})?|(?<=Energy) Energy|(?<=Energy)) [A-Z]{0,4}\d+[a-z]?( PH)?$"
)
_NETRUNNER_FOOTER = re.compile(r"\d+ (influence spent|agenda points?)\b|Cards up to ")
_NETRUNNER_CARD = re.compile(r"\W*(\d)x (.+?)( _?\(.*\)_?)?[ •●○☆★🦄]*")
_NAME_FIRST = re.compile(r"(?P<name>.*[^\W\d].*?)(?P<mark> ?[,;:]+ ?| - | )(?P<count>\d{1,3})[,;]*")
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,3})(?P<mark>[,;] ?)(?P<name>.*[^\W\d].*?)[,;]*")


def read_archidekt(lines: list[Line]) -> Listing | None:
    """Its headings come in alphabetical order, so a Maybeboard may be anywhere among them."""
    counted = [line.text[:1_000] for line in lines if line.text[0].isdigit()]
    sets_only = len(counted) > 1 and all(
        re.fullmatch(r"\d+x .* \([a-z\d]{3}\)", c) for c in counted
    )
    if not sets_only and not any(map(_ARCHIDEKT.match, counted)):
        return None
    parts = read_parts(lines)
    for part in parts:
        if part.heading.pile is Pile.TOKENS:  # its category for the cards that make them
            part.heading = part.heading._replace(pile=Pile.KIND)
    return _read_headed(parts, re.compile(r" \([a-z\d]{2,5}\)$"), nesting=False)


def read_pokemon(lines: list[Line]) -> Listing | None:
    """Its printings are bare words, so they are dropped only where the list is surely one."""
    counted = [line for line in lines if re.match(r"(\* )?\d", line.text)]
    printed = counted and all(_POKEMON_PRINTING.search(line.text[-40:]) for line in counted)
    if not printed and not any(_POKEMON_HEADING.fullmatch(line.text[:40]) for line in lines):
        return None
    return _read_headed(read_parts(lines), _POKEMON_PRINTING, nesting=True)


def _read_headed(parts: list[Part], printing: re.Pattern[str], *, nesting: bool) -> Listing:
    """A list in which blank lines mean nothing, and names end in a `printing`."""
    listing = read_sections(parts, nesting=nesting)
    check_totals(listing, parts)
    for at, entry in enumerate(listing.entries):
        card = replace(entry.card, name=printing.sub("", entry.card.name))
        listing.entries[at] = replace(entry, card=card)
    return listing


def read_netrunner(lines: list[Line]) -> Listing | None:
    """NetrunnerDB: a title and an identity, cards by type, and then sums that are not cards."""
    if not any(_NETRUNNER_FOOTER.match(line.text) for line in lines):
        return None
    listing, tag, ended = Listing(), "", False
    for line in lines:
        text = re.sub(r"\[([^\[\]]*)\]\(http\S*\)", r"\1", line.text[:1_000])
        if found := _NETRUNNER_CARD.fullmatch(text):
            listing.add(line, Card(found[2], int(found[1])).tagged(filter(None, [tag])))
        elif found := re.match(r"(\d{1,4}) cards\b", text):
            if int(found[1]) != (size := copies(listing.entries)):
                raise line.refused(f"does not match the {size} cards above. Correct one or other.")
            listing.skip(line, "a total")
        elif ended := ended or bool(_NETRUNNER_FOOTER.match(text)):
            listing.skip(line, "a footer")
        elif (heading := read_heading(text)).stated is not None or text.endswith(":"):
            tag = heading.label
            listing.skip(line, "a heading")
        elif listing.entries or text[0].isdigit():
            raise line.unreadable("Write a card as '3x Name', or delete the line.")
        else:
            listing.skip(line, "a title, or the identity")
    return listing


def read_pairs(lines: list[Line]) -> Listing | None:
    """Two columns with no header: every line is "4,Name", or every line is "Name: 4"."""
    for form in _COUNT_FIRST, _NAME_FIRST:
        pairs = [found for line in lines if (found := form.fullmatch(line.text[:200]))]
        if len(pairs) == len(lines) > 1:
            break
    else:
        return None
    counts = [int(pair["count"]) for pair in pairs]
    if counts == list(range(counts[0], counts[0] + len(counts))) and len(counts) > 2:
        return None  # the rows are numbered
    if any(re.match(r"\W*\d+x? ", pair["name"]) for pair in pairs):
        return None  # the count comes first, and the number at the end is part of the name
    tabbed = all("\t" in line.raw for line in lines)
    spaced = not tabbed and any(pair["mark"] == " " for pair in pairs)
    if spaced and sum(counts) not in (*USUAL_SIZES, 30):
        return None
    listing = Listing()
    for line, pair, count in zip(lines, pairs, counts, strict=True):
        name = pair["name"]
        if name.startswith('"'):
            name, *more = next(csv.reader([name]))
            if more:
                raise line.has_columns()
        elif re.search(r",\S|;", name):
            raise line.has_columns()
        if name.lower().startswith("total") or why_aside(pile_of(name)):
            return None
        listing.add(line, Card(name, count))
    return listing
