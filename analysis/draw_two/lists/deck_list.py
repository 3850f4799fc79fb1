"""Loading a deck from a text list or a spreadsheet."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, quoted
from analysis.core.files import locate, read_document
from analysis.core.tables import Table, column_key, read_table
from analysis.core.values import (
    as_number,
    is_blank,
    read_flag,
    read_map,
    read_structure,
    read_text,
    read_whole,
    refuse,
)
from analysis.draw_two.lists.deck import MAX_CARDS, MAX_DRAWS, Card, Deck, LeftOut, name_key
from analysis.draw_two.lists.text_list import Entry, as_left_out, is_aside, read_text_list

_COLUMNS = {
    "count": ("count", "quantity", "qty", "copies", "amount"),
    "name": ("name", "card", "card_name"),
    "draws": ("draw", "draws"),
    "tags": ("tag", "tags", "category", "categories"),
    "board": ("board", "section", "zone"),
    "sideboard": ("sideboard", "sideboarded", "maybeboard"),
}


def read_draws(value: object) -> dict[str, int]:
    given = read_map(value, "{Card name: 2, Another card: 1}")
    try:
        return {name: read_whole(count, 0, MAX_DRAWS) for name, count in given.items()}
    except ValueError as allowed:
        raise ValueError(f"a map from each card to {allowed}") from None


def read_tags(value: object) -> dict[str, list[str]]:
    example = "{Land: [Forest, Island]}"
    try:
        return {
            tag: [
                read_text(name) for name in (cards if isinstance(cards, list | tuple) else [cards])
            ]
            for tag, cards in read_map(value, example).items()
        }
    except ValueError:
        raise ValueError(f"written like {example}") from None


def read_leave_out(value: object) -> list[str]:
    """Names as a list, as [A, B] or as A; B. Other text is one name, commas and all."""
    example = '[Sol Ring, "Zorvane, Tide Regent"]'
    if is_blank(value):
        return []
    if isinstance(value, str):
        bracketed = value.strip().startswith("[")
        value = read_structure(value, example) if bracketed else value.split(";")
    try:
        names = [
            read_text(name) for name in (value if isinstance(value, list | tuple) else [value])
        ]
    except ValueError:
        raise ValueError(f"a name, or names written like {example}") from None
    return [name for name in names if name]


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
    table = read_table(path, _header_fit)
    document = "" if table or _is_sheet(path) else read_document(path)
    try:
        if table is None and _is_sheet(path):
            raise InputError("no row heads both a Count (or Quantity, Qty) and a Name column.")
        entries, others = _read_sheet(table) if table else read_text_list(document)
        deck = _library(entries, list(others))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    deck = deck.described(_read("draws", draws, read_draws), _read("tags", tags, read_tags))
    names = _read("leave_out", leave_out, read_leave_out)
    gone = {name_key(deck.cards[at].name) for n in names for at in deck.members(n, "leave_out")}
    entries = [replace(e, aside=e.aside or name_key(e.card.name) in gone) for e in entries]
    kept = tuple(card for card in deck.cards if name_key(card.name) not in gone)
    deck = replace(_library(entries, others), cards=kept)
    if deck.size == 100 and not deck.set_aside:
        warning = "This looks like a Commander deck with no commander marked. Name it in leave_out."
        return replace(deck, warnings=(warning,))
    return deck


def _read(name: str, value: object, reader: Any) -> Any:
    try:
        return reader(value)
    except ValueError as allowed:
        raise refuse(name, value, str(allowed)) from None


def _is_sheet(path: Path) -> bool:
    return path.suffix.lower() in (".csv", ".tsv", ".xlsx")


def _header_fit(keys: list[str]) -> int:
    found = {role for role, names in _COLUMNS.items() if set(names) & set(keys)}
    return len(found) if {"count", "name"} <= found else 0


def _read_sheet(table: Table) -> tuple[list[Entry], list[LeftOut]]:
    keys = [column_key(heading) for heading in table.header]
    places = {
        role: [at for at, k in enumerate(keys) if k in names] for role, names in _COLUMNS.items()
    }
    for role in "count", "name", "draws":
        if len(places[role]) > 1:
            names = " and ".join(quoted(table.header[at]) for at in places[role])
            raise InputError(f"the columns {names} could each be the {role}. Keep one.")
    named = max(at for at, key in enumerate(keys) if key)
    entries: list[Entry] = []
    others = [LeftOut(line, _joined(cells), "a title") for line, cells in table.above]
    for line, cells in table.rows:
        row = {role: [cells[at] for at in found] for role, found in places.items()}
        name, count, text = " ".join(str(row["name"][0]).split()), row["count"][0], _joined(cells)
        says_total = any(
            re.fullmatch(r"(?i)(grand )?(total|sum)( cards)?:?", str(c)) for c in cells
        )
        sums = {
            sum(e.card.copies for e in entries),
            sum(e.card.copies for e in entries if not e.aside),
        }
        if (
            (says_total or not name)
            and entries
            and sums & {as_number(table.number(c)) for c in (count, name)}
        ):
            others.append(LeftOut(line, text, "a total"))
            continue
        if count == "" and text.startswith(("#", "//")):
            others.append(LeftOut(line, text, "a comment"))
            continue
        if any(cell != "" for cell in cells[named + 1 :]):
            raise InputError(f"row {line} has more cells than the header. Quote names with commas.")
        if not name or says_total:
            raise InputError(
                f"row {line} cannot be read as a card or as their total, which is {max(sums)}: "
                f"{quoted(text)}."
            )
        tags = [tag.strip(" #") for cell in row["tags"] for tag in re.split("[,;|]", str(cell))]
        card = Card(
            name,
            _whole(table, line, "count", re.sub("[xX×]$", "", str(count)), MAX_CARDS),
            _whole(table, line, "draws", next(iter(row["draws"]), "") or 0, MAX_DRAWS),
        ).tagged(filter(None, tags))
        aside = any(is_aside(str(label)) for label in row["board"] + tags[:1])
        aside |= any(_sideboarded(line, cell) for cell in row["sideboard"])
        entries.append(Entry(line, text, card, aside))
    return entries, others


def _sideboarded(line: int, cell: object) -> bool:
    """A number is refused: 1 could mean yes, or one further copy in the sideboard."""
    with suppress(ValueError):
        if not as_number(cell):
            return read_flag(cell or False)
    raise refuse(f"row {line}: sideboard", cell, "yes or no")


def _joined(cells: list[Any]) -> str:
    return ", ".join(str(cell) for cell in cells if cell != "")


def _whole(table: Table, line: int, role: str, cell: object, most: int) -> int:
    try:
        return read_whole(table.number(cell), 0, most)
    except ValueError:
        raise refuse(f"row {line}: {role}", cell, f"a whole number from 0 to {most}") from None


def _library(entries: list[Entry], others: list[LeftOut]) -> Deck:
    """Add up repeated names, and set aside what is not shuffled."""
    cards: dict[str, Card] = {}
    size = 0
    for entry in entries:
        card, key = entry.card, name_key(entry.card.name)
        if entry.aside or not card.copies:
            others.append(as_left_out(entry))
            continue
        if (size := size + card.copies) > MAX_CARDS:
            raise InputError(
                f"line {entry.line} takes the library past the limit of {MAX_CARDS} cards."
            )
        if known := cards.get(key):
            if known.draws and card.draws and known.draws != card.draws:
                raise InputError(
                    f"row {entry.line} gives {quoted(card.name)} a second number of draws."
                )
            copies, draws = known.copies + card.copies, known.draws or card.draws
            card = replace(known, copies=copies, draws=draws).tagged(card.tags)
        cards[key] = card
    if not cards:
        raise InputError("the list puts no cards in the library. Write a card as '4 Name'.")
    return Deck(
        tuple(cards.values()), tuple(sorted(others)), tuple(e.card for e in entries if e.aside)
    )
