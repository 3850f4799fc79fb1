"""Text exports with habits of their own. Each reader gives None for a list that is not its own."""

import csv
import re
from dataclasses import replace

from analysis.draw_two.lists.deck import Card
from analysis.draw_two.lists.headings import Pile, pile_of, read_heading, why_aside
from analysis.draw_two.lists.listing import USUAL_SIZES, Line, Listing, copies
from analysis.draw_two.lists.parts import Part
from analysis.draw_two.lists.roles import read_parts
from analysis.draw_two.lists.totals import check_totals
from analysis.draw_two.lists.typed import read_sections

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
