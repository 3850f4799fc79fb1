"""What a card says, and the card as HTML, for a phone or a screen reader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Literal, NamedTuple

from studies.html_table import Cell, Row, html_table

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


def as_html(card: Content) -> str:
    style = Path(__file__).with_name("card.css").read_text(encoding="utf-8")
    blocks = "\n".join(map(_block, card.blocks))
    # The first two classes keep MathJax away from a $ in the name of a rule set.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore odds-card">\n<style>\n{style}</style>\n'
        f"<p><strong>{escape(card.title)}</strong><br/>{escape(card.subtitle)}</p>\n"
        f"{blocks}\n</div>"
    )


def _block(block: Block) -> str:
    if isinstance(block, Steps):
        steps = "".join(f"<li>{escape(step)}</li>" for step in block.steps)
        return f"<ol>{steps}</ol>"
    if isinstance(block, Grid):
        return _grid(block)
    if isinstance(block, Section):
        grids = "\n".join(map(_grid, block.grids))
        opening = "<details open>" if block.unfolded else "<details>"
        return f"{opening}<summary>{escape(block.heading)}</summary>\n{grids}</details>"
    return f"<p>{escape(block)}</p>"


def _grid(grid: Grid) -> str:
    rows: list[Row] = [[label, *map(_entry, entries)] for label, entries in grid.rows.items()]
    return html_table([grid.corner, *grid.columns], rows, grid.caption)


def _entry(entry: Entry) -> Cell:
    text = escape(entry.text)
    return Cell(f"<strong>{text}</strong>" if entry.bold else text, entry.shade)
