"""A card of any game: what it says, as HTML for a screen and as a PDF to print."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple

import matplotlib
from IPython.display import display
from matplotlib.figure import Figure
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Flowable, Image, KeepTogether, Paragraph, SimpleDocTemplate, Table

from analysis.report.picture import picture_of, to_csv
from studies.at_the_table.attachments import attach
from studies.shared.charts import wrapped
from studies.shared.html_table import Cell, Row, html_table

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
    notes: Sequence[str] = ()


Block = str | Steps | Grid | Section
"""A string is a paragraph."""


@dataclass(frozen=True)
class Content:
    title: str
    subtitle: str
    blocks: Sequence[Block]


def as_html(card: Content) -> str:
    """For a phone or a screen reader."""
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
        notes = "".join(map(_block, block.notes))
        return f"{opening}<summary>{escape(block.heading)}</summary>\n{grids}{notes}</details>"
    return f"<p>{escape(block)}</p>"


def _grid(grid: Grid) -> str:
    rows: list[Row] = [[label, *map(_entry, entries)] for label, entries in grid.rows.items()]
    return html_table([grid.corner, *grid.columns], rows, grid.caption)


def _entry(entry: Entry) -> Cell:
    text = escape(entry.text)
    return Cell(f"<strong>{text}</strong>" if entry.bold else text, entry.shade)


_PAGE = 547, 720  # points, to fit both A4 and US Letter
_MARGIN, _ROOM, _GAP = 6, 523, 6  # reportlab pads the margin by 6 more
_TITLE, _LARGE, _BODY, _SMALL = 14, 11, 9, 7  # sizes of type
_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
_SHADES = {"": "#F3F3F3", "blue": "#BBD9EC", "orange": "#FBE3D0"}
_MOST_ROWS = 56  # of small type, under a heading and a caption
_LAST_CYRILLIC = "\u052f"


def as_pdf(card: Content) -> bytes:
    _register_fonts()
    story = [_paragraph(card.title, _TITLE, _BOLD), _subtitle(card.subtitle)]
    story += [part for block in card.blocks for part in _printed(block)]
    out = io.BytesIO()
    margins: Any = {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    SimpleDocTemplate(out, pagesize=_PAGE, title=card.title, invariant=1, **margins).build(story)
    return out.getvalue()


@cache
def _register_fonts() -> None:
    for name in _PLAIN, _BOLD:
        registerFont(TTFont(name, Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")))


def _paragraph(text: str, size: int, font: str = _PLAIN) -> Flowable:
    style = ParagraphStyle("", fontName=font, fontSize=size, leading=1.3 * size, spaceAfter=4)
    return Paragraph(escape(text), style)


def _subtitle(text: str) -> Flowable:
    """It holds users' words. Other scripts need more fonts and shaping, which a figure has."""
    if max(text) <= _LAST_CYRILLIC:
        return _paragraph(text, _BODY)
    figure = Figure(figsize=(_ROOM / 72, 0.1), dpi=300)
    figure.set_layout_engine("none")  # so that the picture is cropped to the words
    figure.text(0, 1, wrapped(text, 100), size=_BODY, parse_math=False)
    picture = picture_of(figure)
    width = min(_ROOM, 72 * picture.inches)
    return Image(io.BytesIO(picture.png), width, _PAGE[1], kind="bound", hAlign="LEFT")


def _printed(block: Block) -> list[Flowable]:
    if isinstance(block, Steps):
        return [_paragraph(f"{n}. {step}", _LARGE) for n, step in enumerate(block.steps, start=1)]
    if isinstance(block, Grid):
        entries = _table(block, block.columns, list(block.rows.items()), _LARGE, padding=10)
        return [KeepTogether([_paragraph(block.caption, _LARGE), entries])]
    if isinstance(block, Section):
        first, *others = _side_by_side([piece for grid in block.grids for piece in _pieces(grid)])
        notes = [_paragraph(note, _SMALL) for note in block.notes]
        again = _paragraph(f"{block.heading}, continued", _SMALL, _BOLD)
        rest = [KeepTogether([again, tables]) for tables in others]
        return [KeepTogether([_paragraph(block.heading, _LARGE, _BOLD), first]), *rest, *notes]
    return [_paragraph(block, _BODY)]


def _table(
    grid: Grid,
    columns: Sequence[str],
    rows: list[tuple[str, Sequence[Entry]]],
    size: int,
    padding: int,
) -> Table:
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), _PLAIN, size),
        ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("GRID", (1, 1), (-1, -1), 0.7, "white"),
    ]
    for y, (_, entries) in enumerate(rows, start=1):
        for x, entry in enumerate(entries, start=1):
            style.append(("BACKGROUND", (x, y), (x, y), _SHADES[entry.shade]))
            style.append(("FONTNAME", (x, y), (x, y), _BOLD if entry.bold else _PLAIN))
    cells = [[label, *(entry.text for entry in entries)] for label, entries in rows]
    labels, each = (width + 2 * padding for width in _widths(grid, size))
    widths = [labels] + [each] * len(columns)
    cells = [[grid.corner, *columns], *cells]
    return Table(cells, widths, 1.5 * size, style, repeatRows=1, hAlign="LEFT", spaceAfter=_GAP)


def _widths(grid: Grid, size: int) -> tuple[float, float]:
    """Of the widest label, and of the widest of the rest."""
    labels = max(stringWidth(label, _PLAIN, size) for label in [grid.corner, *grid.rows])
    entries = {*map(Entry, grid.columns), *(entry for row in grid.rows.values() for entry in row)}
    return labels, max(stringWidth(e.text, _BOLD if e.bold else _PLAIN, size) for e in entries)


def _pieces(grid: Grid) -> Iterator[tuple[str, Table]]:
    """The grid cut to fit a page, each piece with its caption and headings."""
    padding = 4 if len(grid.columns) < 8 else 1
    labels, each = (width + 2 * padding for width in _widths(grid, _SMALL))
    across = int((_ROOM - _GAP - labels) // each)
    for first in range(0, len(grid.columns), across):
        some = slice(first, first + across)
        rows = [(label, entries[some]) for label, entries in grid.rows.items()]
        for top in range(0, len(rows), _MOST_ROWS):
            piece = _table(grid, grid.columns[some], rows[top : top + _MOST_ROWS], _SMALL, padding)
            yield grid.caption, piece


def _side_by_side(pieces: list[tuple[str, Table]]) -> Iterator[Table]:
    """In order, as many as fit across the page."""
    widths = [max(stringWidth(c, _PLAIN, _SMALL), t.minWidth()) + _GAP for c, t in pieces]
    fit = max(1, int(_ROOM // max(widths)))
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), _PLAIN, _SMALL),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
    ]
    for first in range(0, len(pieces), fit):
        captions, tables = zip(*pieces[first : first + fit], strict=True)
        yield Table([captions, tables], max(widths), style=style, hAlign="LEFT", spaceAfter=_GAP)


Rows = Sequence[Mapping[str, object]]


def show_card(
    name: str, card: Content, rows: Rows, about_rows: str, published_in: str = ""
) -> None:
    paragraphs = [block for block in card.blocks if isinstance(block, str)]
    gist = "\n".join([card.title, card.subtitle, *paragraphs])
    display({"text/html": as_html(card), "text/plain": gist}, raw=True)
    attach(f"{name}.pdf", as_pdf(card), "The card, to print.", published_in)
    if rows:
        table = to_csv(list(rows[0]), [list(row.values()) for row in rows])
        attach(f"{name}.csv", table.encode(), about_rows, published_in)
