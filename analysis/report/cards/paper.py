"""A card drawn for printing."""

import hashlib
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Transform

from analysis.report import fonts
from analysis.report.cards.content import Content
from analysis.report.cards.layout import HEIGHT, WIDTH, Page, Word, font, lay_out
from analysis.report.chart import Chart, Drawing, chart

_SHADES = {"": "#F3F3F3", "blue": "#BBD9EC", "orange": "#FBE3D0"}
_AS_TEXT = 12  # the first lines of a page, which matplotlib can then be asked about


class _Words(Artist):
    """Words that are already laid out. Thousands of Text objects would take seconds to draw."""

    zorder = 3

    def __init__(self, words: list[Word], transform: Transform) -> None:
        super().__init__()
        self.words = words
        self.set_transform(transform)

    def draw(self, renderer: RendererBase) -> None:
        ink = renderer.new_gc()
        fonts_used = {look: font(*look) for look in {(w.size, w.bold) for w in self.words}}
        for word in self.words:
            x, y = self.get_transform().transform((word.x, word.y))
            if renderer.flipy():
                y = renderer.get_canvas_width_height()[1] - y
            renderer.draw_text(ink, x, y, word.text, fonts_used[word.size, word.bold], angle=0)
        ink.restore()


def drawn(page: Page, height: float = HEIGHT) -> Figure:
    figure = Figure(figsize=(WIDTH / 72, height / 72))
    from_top_left = Affine2D().scale(1 / WIDTH, -1 / height).translate(0, 1) + figure.transFigure
    corners = [
        [(x, y), (x + width, y), (x + width, y + tall), (x, y + tall)]
        for x, y, width, tall, _ in page.boxes
    ]
    shades = [_SHADES[box.shade] for box in page.boxes]
    figure.add_artist(
        PolyCollection(corners, facecolors=shades, edgecolors="white", transform=from_top_left)
    )
    figure.add_artist(_Words(page.words[_AS_TEXT:], from_top_left))
    for x, y, text, size, bold in page.words[:_AS_TEXT]:
        look = font(size, bold)
        figure.text(x, y, text, transform=from_top_left, parse_math=False, fontproperties=look)
    return figure


def as_pdf(card: Content) -> bytes:
    with _set_in([]):
        pages = [drawn(page) for page in lay_out(card)]
        lacking = fonts.lacking(pages[0])  # only the heading holds users' words
        if not lacking:
            return _bound(pages)
    families, boxes = fonts.stand_ins(lacking)
    if boxes:
        card = replace(card, blocks=[*card.blocks, fonts.what_to_install(boxes)])
    with _set_in(families):
        return _bound([drawn(page) for page in lay_out(card)])


@contextmanager
def _set_in(other_fonts: list[str]) -> Iterator[None]:
    styles: list[Any] = ["default", {"font.family": [fonts.HOUSE_FONT, *other_fonts]}]
    with matplotlib.style.context(styles), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        yield


def _bound(pages: list[Figure]) -> bytes:
    out = io.BytesIO()
    with PdfPages(out, metadata=dict.fromkeys(["Creator", "Producer", "CreationDate"])) as pdf:
        for page in pages:
            pdf.savefig(page)
    return out.getvalue()


def as_chart(name: str, shows: str, card: Content, data: Any) -> Chart:
    """A picture of the first page, which carries the whole PDF."""

    def draw() -> Drawing:
        first = lay_out(card)[0]
        return drawn(first, min(first.filled, HEIGHT)), data

    picture = chart(shows, printable=True)(draw)()
    alt = f"{card.title}. {shows}. {card.subtitle}."
    digest = hashlib.sha256(repr(card).encode()).hexdigest()[:12]
    return replace(picture, name=name, alt=alt, digest=digest, pdf=as_pdf(card))
