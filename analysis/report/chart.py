"""A finished figure: picture, alt text, data, and a digest that lets nbval see it change."""

import base64
import hashlib
import io
import math
import textwrap
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from analysis.core.tables import to_csv
from analysis.report.notebook import METADATA_KEY

WIDTH = 5.6  # inches; across a phone, a point of type is then about a pixel
PAGE_WIDTH, PAGE_HEIGHT = 7.6, 10.0  # a printable figure fits both A4 and US Letter
PIXELS_AN_INCH = 108  # as shown on a wide screen
GREY = "#666666"

Arguments = ParamSpec("Arguments")
Drawing = tuple[Figure, Any]
"""A figure, and its data in any form that pandas takes."""


@dataclass(frozen=True)
class Chart:
    name: str
    alt: str
    digest: str
    png: bytes
    csv: str
    pdf: bytes | None
    inches: float = WIDTH

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        stored = {"figure": self.name, "csv": self.csv}
        if self.pdf:
            stored["pdf"] = base64.b64encode(self.pdf).decode()
        picture = {"image/png": base64.b64encode(self.png).decode()}
        size = {"alt": self.alt, "width": round(self.inches * PIXELS_AN_INCH)}
        return picture, {"image/png": size, METADATA_KEY: stored}

    def __repr__(self) -> str:
        """nbval skips pictures but compares this."""
        return f"<Figure {self.name}: {self.alt} [{self.digest}]>"


def chart(
    shows: str, *, printable: bool = False
) -> Callable[[Callable[Arguments, Drawing]], Callable[Arguments, Chart]]:
    """Draw in the house style and return a Chart named after the function.

    `shows` describes the picture; the alt text is that, the title and the subtitle.
    """

    def decorate(draw: Callable[Arguments, Drawing]) -> Callable[Arguments, Chart]:
        @wraps(draw)
        def finished(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Chart:
            inches = PAGE_WIDTH if printable else WIDTH
            sheet = str(Path(__file__).with_name("style.mplstyle"))
            style: list[Any] = ["default", sheet, {"figure.figsize": (inches, PAGE_HEIGHT)}]
            with matplotlib.style.context(style), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
                figure, data = draw(*args, **kwargs)
                frame = pd.DataFrame(data).astype(object)
                csv = to_csv(list(frame.columns), frame.to_numpy().tolist())
                heading = [" ".join(text.get_text().split()) for text in figure.texts[:2]]
                alt = f"{heading[0]}. {shows}. {heading[1]}."
                digest = hashlib.sha256(repr(list(_plotted(figure))).encode()).hexdigest()[:12]
                png = _png(figure)
                pdf = _pdf(figure) if printable else None
            return Chart(draw.__name__, alt, digest, png, csv, pdf, inches)

        return finished

    return decorate


def _png(figure: Figure) -> bytes:
    """Lays out and draws in one pass, where savefig would draw twice."""
    out = io.BytesIO()
    FigureCanvasAgg(figure).print_png(out, metadata={"Software": None})
    return out.getvalue()


def _pdf(figure: Figure) -> bytes:
    out = io.BytesIO()
    blank = dict.fromkeys(["Creator", "Producer", "CreationDate"])
    figure.savefig(out, format="pdf", metadata=blank)
    return out.getvalue()


def _plotted(figure: Figure) -> Iterator[object]:
    """The words and numbers that were drawn, free of anything that depends on fonts or layout."""

    def rounded(values: Any) -> list[float]:
        # To about seven decimals. The factor of pi keeps round numbers off the rounding edges.
        filled: np.ndarray = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan).ravel()
        return (np.round(filled * math.pi * 1e6) + 0.0).tolist()

    yield [text.get_text() for text in figure.texts]
    for axes in figure.axes:
        if axes.get_label() == "<colorbar>":
            continue
        yield [axes.get_title("left"), axes.get_xlabel(), axes.get_ylabel()]
        yield [text.get_text() for text in axes.texts]
        if legend := axes.get_legend():
            yield [text.get_text() for text in legend.texts]
        for axis in axes.xaxis, axes.yaxis:
            yield getattr(axis.get_major_formatter(), "seq", None)  # labels that were given
        yield from (rounded(line.get_xydata()) for line in axes.lines)
        yield from (
            rounded(bar.get_bbox().bounds) for bar in axes.patches if isinstance(bar, Rectangle)
        )
        for marks in axes.collections:
            if isinstance(marks, QuadMesh):
                yield rounded(marks.get_array())
            elif isinstance(marks, PathCollection):
                yield rounded(marks.get_offsets())
            elif isinstance(marks, LineCollection):
                yield [rounded(segment) for segment in marks.get_segments()]


def _balanced(text: str, width: int) -> str:
    """Wrap into lines of about equal length, so that no word is left alone on the last."""
    lines = len(textwrap.wrap(text, width))
    narrowest = next(
        w for w in range(len(text) // lines, width + 1) if len(textwrap.wrap(text, w)) == lines
    )
    return textwrap.fill(text, narrowest)


def canvas(
    title: str, subtitle: str, height: float = 3.3, caption: str = "", **grid: Any
) -> tuple[Figure, Any]:
    """A figure with its heading, and axes that have `height` inches; `grid` is as for subplots."""
    width = matplotlib.rcParams["figure.figsize"][0]
    large, small = int(9.3 * width), int(13.7 * width)  # the letters that fit on a line
    title = _balanced(title, large)
    subtitle = textwrap.fill(subtitle, small, max_lines=4)
    caption = textwrap.fill(caption, small)
    title_height = 0.12 + 0.2 * (title.count("\n") + 1)
    heading = title_height + 0.16 * (subtitle.count("\n") + 1) + 0.08
    footing = 0.08 + 0.16 * len(caption.splitlines()) if caption else 0.0
    total = min(PAGE_HEIGHT, height + heading + footing)
    figure = Figure(figsize=(width, total))
    area = (0.005, footing / total, 0.99, 1 - (heading + footing) / total)
    figure.set_layout_engine("constrained", rect=area)
    figure.text(0.012, 1 - 0.08 / total, title, size=11.5, weight="bold", va="top")
    figure.text(0.012, 1 - title_height / total, subtitle, size=9, color=GREY, va="top")
    figure.text(0.988, 0.07 / total, caption, size=9, color=GREY, ha="right")
    return figure, figure.subplots(**grid)
