"""A line of a typed list, with the part that it plays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import takewhile

from analysis.draw_two.lists.headings import Heading, Pile
from analysis.draw_two.lists.listing import Entry, Line


class Role(Enum):
    CARD = "a card"
    HEADING = "a heading"
    COMMENT = "a comment"
    TITLE = "a title"
    TOTAL = "a total"
    RULE = "a rule"
    BARE = "words with no count, not yet placed"


@dataclass
class Part:
    line: Line
    role: Role
    heading: Heading  # what the line says, if it is a heading
    entry: Entry | None = None
    uncounted: bool = False


def cards_in(parts: Iterable[Part]) -> list[Entry]:
    return [part.entry for part in parts if part.entry]


def beyond(parts: list[Part], at: int, step: int = 1) -> Iterator[Part]:
    """The parts below the one at `at`, or with a step of -1, above it."""
    return (parts[place] for place in range(at + step, len(parts) if step > 0 else -1, step))


def run_from(parts: list[Part], at: int, step: int = 1) -> list[Entry]:
    """The cards next to a line, as far as any other line or one like "24 Lands"."""

    def is_card(part: Part) -> bool:
        return bool(part.entry) and part.heading.pile is not Pile.KIND

    return cards_in(takewhile(is_card, beyond(parts, at, step)))
