"""Lists in which a name with no count is one card."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from analysis.draw_two.lists.card_line import read_card
from analysis.draw_two.lists.headings import Pile
from analysis.draw_two.lists.parts import Part, Role, beyond

# Signs of sentences, code, links, deck codes and columns.
_NO_NAME = re.compile(r"^\W*\d+\W|[=|{}<>\\]|://|\w{25}|(\S+ ){12}|,\S|\d[,;]")
_NUMBERED = re.compile(r"(\d{1,3})[.)] ")
_MAY_BE_COUNTED = re.compile(r"[ (:]\d\d?\)?$")


def read_without_counts(parts: list[Part]) -> None:
    """Make a card of each bare line, but for a title and for headings that count their cards."""
    numbers = Counter(label for label, _, _ in {part.heading for part in parts})
    place = 1  # in a numbered list
    for at, part in enumerate(parts):
        line, (label, count, _) = part.line, part.heading
        if part.role is Role.HEADING:
            _check_heading(parts, at)
        if part.role is not Role.BARE:
            continue
        suit = numbers[label] > 3  # Hearts 2, Hearts 3 and so on
        if count and not suit and count == _cards_below(parts, at):
            part.role = Role.HEADING
        elif at == 0 and [other.line.block for other in parts[1:3]] == [1, 1]:
            part.role = Role.TITLE
        elif count and line.text.endswith(f": {count}"):
            _make_card(part, label, count)
        elif (numbered := _NUMBERED.match(line.text)) and int(numbered[1]) == place:
            _make_card(part, line.text[numbered.end() :])
            place += 1
        else:
            _make_card(part, line.text, suit=suit)


def _make_card(part: Part, text: str, count: int | None = None, *, suit: bool = False) -> None:
    line = part.line
    entry = read_card(line._replace(text=text), uncounted=count or 1)
    name = entry.card.name if entry else ""
    if not entry or _NO_NAME.search(name) or "\t" in line.raw.strip():
        raise line.has_columns() if len(re.split(r"[,;\t]\S", line.raw)) > 2 else line.unreadable()
    if _MAY_BE_COUNTED.search(name) and not suit:
        raise line.unreadable()
    part.role, part.entry, part.uncounted = Role.CARD, replace(entry, line=line), count is None


def _check_heading(parts: list[Part], at: int) -> None:
    """A word amid the names may be a card: Dominion has one called Library."""
    part, above = parts[at], parts[at - 1]
    amid_names = at > 0 and above.entry and above.line.block == part.line.block
    if amid_names and part.line.text.isalpha() and part.heading.pile is not Pile.SIDE:
        raise part.line.unreadable("Put '1' before a card, or a colon after a heading.")


def _cards_below(parts: list[Part], at: int) -> int:
    def is_card(part: Part) -> bool:
        named = part.entry or (part.role is Role.BARE and not part.heading.stated)
        return bool(named) and part.line.block == parts[at].line.block

    below = takewhile(is_card, beyond(parts, at))
    return sum(part.entry.card.copies if part.entry else 1 for part in below)
