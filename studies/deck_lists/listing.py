"""What every reader takes and gives: the lines of a file, and what each was found to be."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from analysis.core.errors import InputError, quoted
from studies.deck_lists.deck import COMMANDER, Card, Deck, LeftOut, name_key
from studies.shared.refusals import first_few

SHUFFLED = "Are the cards on {} shuffled in?"
FENCE = re.compile(r"(?m)^ *```[\w -]*$")


class Line(NamedTuple):
    """A line that is not blank."""

    number: int
    text: str  # with single spaces
    raw: str = ""
    block: int = 0  # which run of lines between blank ones
    fenced: bool = False

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("//", "#", ";;"))


def split_lines(document: str) -> list[Line]:
    lines: list[Line] = []
    block, fenced = 0, False
    for number, raw in enumerate(document.replace("\u200b", "").split("\n"), start=1):
        text = " ".join(raw.split())
        if FENCE.match(text):
            text, fenced = "", not fenced
        if text.strip(",;"):
            lines.append(Line(number, text, raw, block, fenced))
        elif lines:
            block = lines[-1].block + 1
    return lines


def named(lines: list[Line]) -> str:
    """Lines for a message, by their numbers and the text of the first few."""
    numbers = [line.number for line in lines]
    in_a_row = len(lines) > 3 and numbers[-1] - numbers[0] == len(lines) - 1
    listed = f"{numbers[0]}-{numbers[-1]}" if in_a_row else first_few(numbers, 20)
    texts = first_few([quoted(line.text) for line in lines], 3)
    return f"line{'s' * (len(lines) > 1)} {listed} ({texts})"


def refuse_lines(faults: list[tuple[Line, str]]) -> None:
    """Refuse all the lines that cannot be read at once, each with its advice."""
    lines: dict[str, list[Line]] = {}
    for line, advice in faults:
        lines.setdefault(advice, []).append(line)
    if messages := [f"{named(lines[advice])} cannot be read. {advice}" for advice in lines]:
        raise InputError(" Also, ".join(messages))


@dataclass(eq=False)
class Entry:
    """A line that names a card."""

    line: Line
    card: Card
    aside: str = ""  # why it is not in the library, if the file says so
    loose: bool = False  # it may be no card at all


Reading = frozenset[Entry]  # what is left out


def copies(entries: Iterable[Entry]) -> int:
    return sum(entry.card.copies for entry in entries)


def shuffled(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if not entry.aside]


class Doubt(NamedTuple):
    """Something that a list does not say. Each choice is the cards to leave out."""

    question: str
    choices: list[list[Entry]]  # the likeliest first


@dataclass
class Listing:
    """A file as read: its cards, its other lines, and what it leaves open."""

    entries: list[Entry] = field(default_factory=list)
    others: list[LeftOut] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    totals: dict[int, Line] = field(default_factory=dict)  # the sizes that it states

    @property
    def commanders(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.aside == COMMANDER]

    def kept(self, reading: Reading) -> list[Entry]:
        return [entry for entry in shuffled(self.entries) if entry not in reading]

    def states(self, size: int) -> bool:
        stated = {*self.totals, sum(self.totals)} - {0}
        return size in stated or size + copies(self.commanders) in stated

    def skip(self, line: Line, reason: str) -> None:
        self.others.append(LeftOut(line.number, line.text, reason))

    def set_aside(self, entries: Iterable[Entry], why: str) -> None:
        for entry in entries:
            entry.aside = entry.aside or why

    def doubt(self, question: str, entries: list[Entry], *, out: bool = False) -> None:
        """Ask whether `entries` are in the library: likely so, unless `out`. They stand for {}."""
        if entries := shuffled(entries):
            about = question.format(named([entry.line for entry in entries]))
            self.doubts.append(Doubt(about, [entries, []] if out else [[], entries]))

    def doubt_marks(self) -> None:
        """Marks that cannot mean what they seem to: on every card, or on many commanders."""
        many = copies({entry.card.name: entry for entry in self.commanders}.values()) > 2
        marked = self.entries if not shuffled(self.entries) else self.commanders * many
        for entry in marked:
            entry.aside = ""
        self.doubt(SHUFFLED, marked, out=True)

    def deck(self) -> Deck:
        """Add up repeated names, and list what is not shuffled."""
        cards: dict[str, Card] = {}
        left_out, aside = list(self.others), []
        for entry in self.entries:
            card, key, (number, text, *_) = entry.card, name_key(entry.card.name), entry.line
            known = cards.get(key, replace(card, copies=0))
            if entry.aside or not card.copies:
                why = "text around the list" if entry.loose else entry.aside or "no copies"
                left_out.append(LeftOut(number, text, why))
                aside += [card] if card.copies and not entry.loose else []
            elif not key or re.search("[\x00-\x1f]", key):
                raise InputError(f"{named([entry.line])} gives its card no readable name.")
            elif known.draws and card.draws and known.draws != card.draws:
                raise InputError(f"row {number} gives its card a second number of draws.")
            else:
                total, draws = known.copies + card.copies, known.draws or card.draws
                cards[key] = replace(known, copies=total, draws=draws).tagged(card.tags)
        return Deck(tuple(cards.values()), tuple(sorted(left_out)), tuple(aside))
