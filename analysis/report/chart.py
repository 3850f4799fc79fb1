"""A finished figure: picture, alt text, data, and a digest that lets nbval see it change."""

import base64
import csv
import io
import re
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib.style
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from analysis.core.values import as_number
from analysis.report import fonts
from analysis.report.figure_digest import digest_of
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
    warning: str = ""  # depends on the machine's fonts, so it is kept from what nbval compares

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        stored = {"figure": self.name, "csv": self.csv}
        if self.warning:
            stored["warning"] = self.warning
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

            def attempt(style: dict[str, Any], warning: str) -> tuple[Chart, frozenset[str]]:
                with _house_style(style | {"figure.figsize": (inches, PAGE_HEIGHT)}):
                    figure, data = draw(*args, **kwargs)
                    alt, csv, digest = _alt(figure, shows), _csv(data), digest_of(figure)
                    if warning:
                        _warn(figure, warning)
                    png = _png(figure)
                    pdf = _pdf(figure) if printable else None
                made = Chart(draw.__name__, alt, digest, png, csv, pdf, inches, warning)
                return made, fonts.lacking(figure)

            made, lacking = attempt({}, "")
            if lacking:
                families, boxes = fonts.stand_ins(lacking)
                # A PDF can embed any kind of font as outlines (type 3).
                style = {"font.family": [fonts.HOUSE_FONT, *families], "pdf.fonttype": 3}
                made, _ = attempt(style, fonts.what_to_install(boxes) if boxes else "")
            return made

        return finished

    return decorate


@contextmanager
def _house_style(changes: dict[str, Any]) -> Iterator[None]:
    styles: list[Any] = ["default", str(Path(__file__).with_name("style.mplstyle")), changes]
    with matplotlib.style.context(styles), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        yield


def _alt(figure: Figure, shows: str) -> str:
    title, subtitle = (" ".join(text.get_text().split()) for text in figure.texts[:2])
    return f"{title}. {shows}. {subtitle}."


def _csv(data: Any) -> str:
    frame = pd.DataFrame(data).astype(object)
    return to_csv(list(frame.columns), frame.to_numpy().tolist())


def _warn(figure: Figure, warning: str) -> None:
    """Write in a strip added at the foot, which is seen wherever the picture goes."""
    width, height = figure.get_size_inches()
    figure.set_size_inches(width, height + 0.4)
    kept = height / (height + 0.4)
    for text in figure.texts:
        text.set_y(1 - kept + kept * text.get_position()[1])
    if engine := figure.get_layout_engine():
        left, bottom, across, up = engine.get()["rect"]
        area = (left, 1 - kept + kept * bottom, across, kept * up)
        figure.set_layout_engine("constrained", rect=area)
    figure.text(0.012, 0.07 / height, textwrap.fill(warning, 76), size=9, color="#B34700")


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


def _balanced(text: str, width: int) -> str:
    """Wrap into lines of about equal length, so that no word is left alone on the last."""
    lines = _wrapped(text, width).count("\n") + 1
    tries = (_wrapped(text, narrower) for narrower in range(max(1, len(text) // lines), width + 1))
    return next(tried for tried in tries if tried.count("\n") + 1 == lines)


def _wrapped(text: str, width: int, **options: Any) -> str:
    """As textwrap.fill, but a wide letter counts twice."""
    padded = "".join(letter + "\0" * fonts.is_wide(letter) for letter in text)
    return textwrap.fill(padded, width, **options).replace("\0", "")


def canvas(
    title: str, subtitle: str, height: float = 3.3, caption: str = "", **grid: Any
) -> tuple[Figure, Any]:
    """A figure with its heading, and axes that have `height` inches; `grid` is as for subplots."""
    width = matplotlib.rcParams["figure.figsize"][0]
    large, small = int(9.3 * width), int(13.7 * width)  # the letters that fit on a line
    title = _balanced(title, large)
    subtitle = _wrapped(subtitle, small, max_lines=4)
    caption = _wrapped(caption, small)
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


def to_csv(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """CSV with commas and decimal points, in which no text can pass for a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([_inert(cell) for cell in row] for row in [header, *rows])
    return out.getvalue()


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.12g}"
    if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) and as_number(cell) is None:
        return f"'{cell}"
    return cell
