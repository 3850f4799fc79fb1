"""What every reader takes and gives: the lines of a file, and what each was found to be."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from analysis.core.errors import InputError, quoted
from analysis.draw_two.lists.deck import MAX_CARDS, SET_ASIDE, Card, Deck, LeftOut, name_key

COMMANDER = f"{SET_ASIDE}: a commander"
USUAL_SIZES = (40, 60, 99, 100)
HOW_TO_WRITE = "If it is a card, write it as '4 Name'. If it is not, begin the line with '//'."


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    text: str  # with single spaces
    raw: str = ""
    block: int = 0  # which run of lines between blank ones

    def refused(self, why: str) -> InputError:
        return InputError(f"line {self.number}: {quoted(self.text)} {why}")

    def unreadable(self, advice: str = HOW_TO_WRITE) -> InputError:
        return InputError(f"line {self.number} cannot be read: {quoted(self.text)}. {advice}")

    def has_columns(self) -> InputError:
        return InputError(
            f"line {self.number} has more columns than a count and a name. "
            "Put a row of headings above them, such as Count, Name, Draws and Tags."
        )


def split_lines(document: str) -> list[Line]:
    lines: list[Line] = []
    block = 0
    for number, raw in enumerate(document.replace("\u200b", "").split("\n"), start=1):
        text = " ".join(raw.split())
        if text.strip(",;"):
            lines.append(Line(number, text, raw, block))
        elif lines:
            block = lines[-1].block + 1
    return lines


def is_comment(text: str) -> bool:
    return bool(re.match(r"//|#|;;", text))


@dataclass(frozen=True)
class Entry:
    """A line that names a card."""

    line: Line
    card: Card
    aside: str = ""  # why it is not in the library, if it is not

    def put_aside(self, why: str = SET_ASIDE) -> "Entry":
        return replace(self, aside=self.aside or why)


def copies(entries: list[Entry]) -> int:
    return sum(entry.card.copies for entry in entries)


def shuffled(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not entry.aside]


@dataclass
class Listing:
    """A file as read: its cards, its other lines, and any doubts."""

    entries: list[Entry] = field(default_factory=list)
    others: list[LeftOut] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, line: Line, card: Card, aside: str = "") -> None:
        self.entries.append(Entry(line, card, aside))

    def skip(self, line: Line, reason: str) -> None:
        self.others.append(LeftOut(line.number, line.text, reason))

    def deck(self) -> Deck:
        """Add up repeated names, and set aside what is not shuffled."""
        entries = [entry for entry in self.entries if entry.card.copies]
        left_out = [
            LeftOut(entry.line.number, entry.line.text, entry.aside or "no copies")
            for entry in self.entries
            if entry.aside or not entry.card.copies
        ]
        return Deck(
            cards=_added_up(shuffled(entries)),
            left_out=tuple(sorted(self.others + left_out)),
            set_aside=tuple(entry.card for entry in entries if entry.aside),
            warnings=tuple(self.warnings),
        )


def _added_up(entries: list[Entry]) -> tuple[Card, ...]:
    cards: dict[str, Card] = {}
    size = 0
    for entry in entries:
        card, key, number = entry.card, name_key(entry.card.name), entry.line.number
        if not key:
            raise entry.line.unreadable()
        if (size := size + card.copies) > MAX_CARDS:
            raise InputError(
                f"line {number} takes the library past the limit of {MAX_CARDS} cards."
            )
        if known := cards.get(key):
            if known.draws and card.draws and known.draws != card.draws:
                raise InputError(
                    f"row {number} gives {quoted(card.name)} a second number of draws."
                )
            total, draws = known.copies + card.copies, known.draws or card.draws
            card = replace(known, copies=total, draws=draws).tagged(card.tags)
        cards[key] = card
    if not cards:
        raise InputError("the list puts no cards in the library. Write a card as '4 Name'.")
    return tuple(cards.values())
