"""What a card says, apart from how it is set. All of its text is plain, with no markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Shade = Literal["", "blue", "orange"]


class Entry(NamedTuple):
    text: str
    shade: Shade = ""
    bold: bool = False


@dataclass(frozen=True)
class Grid:
    caption: str
    corner: str  # heads the rows' labels
    columns: Sequence[str]
    rows: Mapping[str, Sequence[Entry]]


@dataclass(frozen=True)
class Steps:
    steps: Sequence[str]


@dataclass(frozen=True)
class Section:
    """Grids in small type under one heading. On a screen it folds."""

    heading: str
    grids: Sequence[Grid]
    unfolded: bool


Block = str | Steps | Grid | Section
"""A string is a paragraph."""


@dataclass(frozen=True)
class Content:
    title: str
    subtitle: str
    blocks: Sequence[Block]
