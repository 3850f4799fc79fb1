"""A deck as a table: a row for each card in a spreadsheet, or an object for each in JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from analysis.core.errors import InputError, quoted
from analysis.core.values import as_number, column_key, read_flag, read_whole, refuse
from studies.deck_lists.deck import COMMANDER, MAX_CARDS, MAX_DRAWS, USUAL_SIZES, Card, name_key
from studies.deck_lists.headings import OUTSIDE, Pile, pile_of, why_aside
from studies.deck_lists.listing import SHUFFLED, Entry, Line, Listing, copies, shuffled
from studies.shared.refusals import first_few
from studies.shared.spreadsheets import MAX_COLUMNS, MAX_ROWS, Table, is_total

_COLUMNS = {
    "count": "count|quantity|qty|copies|amount",
    "name": "name|card|card_name|nickname",
    "draws": "draws?",
    "tags": "tags?|category|categories",
    "board": "board|section|zone",
    "sideboard": "sideboard|sideboarded|maybeboard",
    "commander": "(is_?)?commander",
}
_FALLBACKS = {  # for a sheet that has none of the above
    "count": "(number_of|num|card)_?(copies|count|quantity)|quantityx|anzahl|menge|cantidad"
    "|quantite|quantidade|quantita|枚数|数量",
    "name": "#?card_?name|cards|title|(card_?)?id|karte|cart[ae]|nom(bre|e)?|カー..?名|名称",
}
NO_HEADER = "no row heads both a Count (or Quantity, Qty) and a Name column."
_HOLDS_CARDS = re.compile(r"(?i)cards|card_?list|containedobjects|slots")  # as a key in JSON

Cells = dict[str, list[Any]]  # a row's cells, by the role of their columns


def header_fit(keys: list[str]) -> int:
    """How many kinds of column a row heads; 0 unless it heads both a count and a name."""
    found = [role for role, places in _places(keys).items() if places]
    return len(found) if len(keys) > 1 and {"count", "name"} <= set(found) else 0


def name_fit(keys: list[str]) -> int:
    """The same for a table with no counts, in which each copy has a row of its own."""
    return int(len(keys) > 1 and bool(_places(keys)["name"]))


def _places(keys: list[str]) -> dict[str, list[int]]:
    plain = [name_key(key) for key in keys]
    places: dict[str, list[int]] = {}
    for role, words in (*_COLUMNS.items(), *_FALLBACKS.items()):
        found = [at for at, key in enumerate(plain) if re.fullmatch(words, key)]
        places[role] = places.get(role) or found
    return places


def of_words(column: Sequence[str]) -> bool:
    """Whether most cells are words, rather than numbers, letters or codes such as RF_101."""
    words = [cell for cell in column if re.search(r"^\D{2,}$|[^\W\d]{2} ", cell)]
    return 2 * len(words) > len(column)


def read_sheet(table: Table) -> Listing:
    places = _places([column_key(heading) for heading in table.header])
    columns = {at: [str(cells[at]) for _, cells in table.rows] for at in places["name"]}
    worded = [at for at in columns if of_words(columns[at]) and len(set(columns[at])) > 1]
    places["name"] = worded or places["name"]
    for role in "count", "name", "draws":
        if len(places[role]) > 1:
            names = " and ".join(quoted(table.header[at]) for at in places[role])
            raise InputError(f"the columns {names} could each be the {role}. Keep one.")
    if not places["count"]:
        return read_sheet(_with_counts(table, places["name"][0]))
    width = 1 + max(at for at, heading in enumerate(table.header) if heading)
    listing = Listing()
    for number, cells in table.above:
        listing.skip(_as_line(number, list(dict.fromkeys(cells))), "a title")  # once, if merged
    zones: dict[str, list[Entry]] = {}
    faults = []
    for number, cells in table.rows:
        line = _as_line(number, cells)
        row = {role: [cells[at] for at in found] for role, found in places.items()}
        name, count = " ".join(str(row["name"][0]).split()), row["count"][0]
        no_card = not name or is_total(cells)
        sums = [copies(listing.entries), copies(shuffled(listing.entries))] if no_card else []
        if as_number(count or name) in sums or (is_total(cells) and table.adds_up(number)):
            listing.skip(line, "a total")
        elif (count == "" and line.is_comment) or not line.text.strip("-:, "):
            listing.skip(line, "a comment or a rule")
        elif any(cell != "" for cell in cells[width:]):
            faults.append(f"row {number} has more cells than the header. Quote names with commas.")
        elif no_card:
            what = f"it names no card, and is not their total of {sums[0]}"
            faults.append(f"row {number} cannot be read: {what} ({quoted(line.text)}).")
        elif (number, places["count"][0] + 1) in table.merged:
            faults.append(f"row {number}: its count is a merged cell. Give each card its own.")
        else:
            try:
                card, aside = _card(table, number, name, row), _why_aside(number, row)
            except InputError as error:
                faults.append(str(error))
                continue
            zone = next((str(cell).rstrip(".") for cell in row["board"] if cell), "")
            listing.entries.append(Entry(line, card, aside))
            zones.setdefault(zone, []).append(listing.entries[-1])
    if faults:
        raise InputError(first_few(faults, 10, " "))
    _place_zones(listing, zones)
    tokens = [e for e in shuffled(listing.entries) if Pile.SPARE in map(pile_of, e.card.tags[:1])]
    listing.doubt(SHUFFLED, tokens, out=copies(shuffled(listing.entries)) not in USUAL_SIZES)
    return listing


def _place_zones(listing: Listing, zones: dict[str, list[Entry]]) -> None:
    """Set aside each board or zone that is named as outside the library, and doubt unknown ones."""
    has_main = Pile.MAIN in map(pile_of, zones)
    for zone, entries in zones.items():
        pile = pile_of(zone)
        if pile in OUTSIDE or (pile is Pile.LEADER and copies(entries) == 1):
            listing.set_aside(entries, OUTSIDE.get(pile, COMMANDER))
        elif zone and pile is not Pile.MAIN:
            for entry in entries:
                entry.card = entry.card.tagged([zone])
            if pile is not Pile.KIND and len(zones) > 1:
                listing.doubt(SHUFFLED, entries, out=has_main or pile is not Pile.UNKNOWN)


def _with_counts(table: Table, name: int) -> Table:
    """A count of 1 on each row, unless names seldom repeat and a cell could be a count."""
    rows = [(number, [1, *cells]) for number, cells in table.rows]
    numeric = any(
        re.match(r"[xX]?\d\d?(?![\d.])", str(cell)) for _, row in table.rows for cell in row
    )
    if numeric and len({cells[name] for _, cells in table.rows}) >= 0.9 * len(rows):
        raise InputError(NO_HEADER)
    return replace(table, header=["Count", *table.header], rows=rows, merged=frozenset())


def _as_line(number: int, cells: list[Any]) -> Line:
    return Line(number, ", ".join(str(cell) for cell in cells if cell != ""))


def _tags(row: Cells) -> list[str]:
    tags = [tag.strip(" #") for cell in row["tags"] for tag in re.split("[,;|]", str(cell))]
    return [tag for tag in tags if tag]


def _card(table: Table, number: int, name: str, row: Cells) -> Card:
    def whole(role: str, cell: object, most: int) -> int:
        try:
            return read_whole(table.number(cell), 0, most)
        except ValueError:
            allowed = f"a whole number from 0 to {most}"
            hint = " (quote a name that holds a comma)" if str(cell)[:1].isalpha() else ""
            raise refuse(f"row {number}: {role}", cell, allowed + hint) from None

    count = whole("count", re.sub("[xX×]$", "", str(row["count"][0])), MAX_CARDS)
    draws = whole("draws", next(iter(row["draws"]), "") or 0, MAX_DRAWS)
    return Card(name, count, draws).tagged(_tags(row))


def _why_aside(number: int, row: Cells) -> str:
    if any(str(cell).lower() in ("true", "yes", "y", "x", "1") for cell in row["commander"]):
        return why_aside("commander")
    boards = ["sideboard" for cell in row["sideboard"] if _is_sideboarded(number, cell)]
    return next(filter(None, map(why_aside, boards + _tags(row)[:1])), "")


def _is_sideboarded(number: int, cell: object) -> bool:
    """A number is refused: 1 could mean yes, or one further copy in the sideboard."""
    with suppress(ValueError):
        if not as_number(cell):
            return read_flag(cell or False)
    raise refuse(f"row {number}: sideboard", cell, "yes or no")


def read_json(document: str) -> Listing:
    """Arrays of objects as one sheet. An array's key is its board, and its cards are its rows."""
    try:
        root = json.loads(document, parse_float=str, parse_constant=str)
        piles = list(_piles(root, ""))
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON: {error}.") from None
    counted = [(board, pile) for board, pile in piles if any(header_fit([*c]) for c in pile)]
    cards = [{"board": board} | card for board, pile in counted or piles for card in pile]
    if not 0 < len(cards) <= MAX_ROWS:
        raise InputError(f"JSON needs an array of up to {MAX_ROWS:,} objects, each with a name.")
    header = list(dict.fromkeys(key for card in cards for key in card))[:MAX_COLUMNS]
    rows = [[card.get(key, "") for key in header] for card in cards]
    about = _cells(root) if isinstance(root, dict) else {}
    titles = [(1, [about[key]]) for key in ("name", "title", "commander") if key in about]
    return read_sheet(Table(header, list(enumerate(rows, start=1)), titles, "."))


def _piles(value: object, board: str) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """Each array of cards, or map from names to counts, with the key above it."""
    if isinstance(value, dict) and {type(count) for count in value.values()} == {int}:
        if pile_of(board) is not Pile.UNKNOWN:
            yield board, [{"name": name, "count": count} for name, count in value.items()]
    elif isinstance(value, dict):
        for key, inner in value.items():
            label = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)
            yield from _piles(inner, (board or "main") if _HOLDS_CARDS.fullmatch(key) else label)
    elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        if any(_HOLDS_CARDS.fullmatch(key) for item in value for key in item):
            for place, item in enumerate(value, start=1):
                yield from _piles(item, str(item.get("name") or f"array {place}"))
        elif any(_places(list(_cells(item)))["name"] for item in value):
            yield board, list(map(_cells, value))


def _cells(item: dict[str, Any]) -> dict[str, Any]:
    """An object's plain values, with those of a "card" within it."""
    inner = item["card"] if isinstance(item.get("card"), dict) else {}
    cells = {column_key(key): value for key, value in (inner | item).items()}
    lists = {key: ";".join(map(str, value)) for key, value in cells.items() if type(value) is list}
    return lists | {key: value for key, value in cells.items() if isinstance(value, str | int)}
