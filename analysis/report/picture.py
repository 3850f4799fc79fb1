"""Any matplotlib figure as a notebook keeps it: a picture, alt text, its data, and a digest.

A picture's bytes differ between builds of matplotlib, so nbval compares the digest instead.
"""

import base64
import csv
import hashlib
import io
import logging
import math
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from IPython.core.getipython import get_ipython
from matplotlib import font_manager, pyplot
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator, PercentFormatter

from analysis.core.values import as_number
from analysis.report.notebook import METADATA_KEY

PIXELS_AN_INCH = 108  # as shown on a wide screen
MISSING_LETTER = "Glyph .* missing|Matplotlib currently does not"
_WHAT_TO_INSTALL = (
    "Some letters are drawn as boxes. Install their Noto font (fonts.google.com/noto; on Debian "
    "and Ubuntu, fonts-noto-cjk or fonts-noto-core), and run again."
)


@cache
def _pending_style() -> dict[Any, Any]:
    """The house style, until `use_house_style` makes it the session's own."""
    sheet = Path(__file__).with_name("style.mplstyle")
    return dict(matplotlib.rc_params_from_file(sheet, use_default_template=False))


def house_style() -> dict[Any, Any]:
    """Our rcParams, without those that the reader has changed from matplotlib's defaults."""
    now, default = matplotlib.rcParams, matplotlib.rcParamsDefault
    return {key: value for key, value in _pending_style().items() if now[key] == default[key]}


def use_house_style() -> None:
    """Apply it to every figure from now on. Whatever the reader sets, before or after, wins."""
    matplotlib.rcParams.update(house_style())
    _pending_style().clear()


@dataclass(frozen=True)
class Picture:
    name: str
    alt: str
    digest: str
    png: bytes
    csv: str
    inches: float
    warning: str  # depends on the machine's fonts, so it is kept from what nbval compares

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        shown = {
            "image/png": base64.b64encode(self.png).decode(),
            "text/plain": f"<Figure {self.name}: {self.alt} [{self.digest}]>",
        }
        stored = {"figure": self.name, "csv": self.csv}
        if self.warning:
            stored["warning"] = self.warning
        size = {"alt": self.alt, "width": round(self.inches * PIXELS_AN_INCH)}
        return shown, {"image/png": size, METADATA_KEY: stored}


def watch_figures() -> None:
    """Have this kernel show every matplotlib figure as a Picture."""
    if (shell := get_ipython()) is None or shell.display_formatter is None:
        return
    formatter = shell.display_formatter
    pyplot.draw_if_interactive()  # starts the inline backend, which would undo the lines below
    if "inline" in pyplot.get_backend():
        pyplot.uninstall_repl_displayhook()  # or each figure is drawn once more, for no window
    formatter.formatters["image/png"].pop(Figure, None)
    formatter.mimebundle_formatter.for_type(Figure, _shown)


def _shown(figure: Figure) -> Any:
    return picture_of(figure)._repr_mimebundle_()


def picture_of(figure: Figure) -> Picture:
    """The figure as it stands now, with what `describe` said of it."""
    shows, data = vars(figure).get(METADATA_KEY, ("", None))
    name = re.sub(r"[^\w-]+", "_", str(figure.get_label()))[:80] or "figure"
    digest = digest_of(figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", MISSING_LETTER)  # one sentence says it for all
        png = _png(figure, digest)
        texts = figure.findobj(Text)  # which drawing has filled in
        letters = "".join(text.get_text() for text in texts)
        families, warning = stand_ins(frozenset(filter(str.isprintable, letters)))
        if families or warning:
            for text in texts:
                text.set_fontfamily([*text.get_fontfamily(), *families])
            png = _png(figure, digest, warning)
    inches = int.from_bytes(png[16:20]) / figure.dpi  # a PNG gives its width there
    return Picture(name, _alt(figure, shows), digest, png, _csv(data), inches, warning)


def _covered(path: str, letters: frozenset[str]) -> frozenset[str]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return frozenset()
    if not font.scalable or "lastresort" in font.family_name.lower().replace(" ", ""):
        return frozenset()  # pictures, or a box for every letter
    return frozenset(letter for letter in letters if font.get_char_index(ord(letter)))


@cache
def stand_ins(letters: frozenset[str]) -> tuple[list[str], str]:
    """Installed fonts for letters that ours lacks, and what to install for any that remain."""
    letters -= _covered(font_manager.findfont("DejaVu Sans"), letters)
    if not letters:
        return [], ""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # many have no bold
    paths = font_manager.findSystemFonts()  # matplotlib's own list misses newer ones
    paths.sort(key=lambda path: ("serif" in path.lower(), "regular" not in path.lower(), path))
    covers = {path: _covered(path, letters) for path in paths}
    families = []
    while any(letters & found for found in covers.values()):
        best = max(covers, key=lambda path: len(letters & covers[path]))
        font_manager.fontManager.addfont(best)
        families.append(font_manager.FontProperties(fname=best).get_name())
        letters -= covers[best]
    return families, _WHAT_TO_INSTALL if letters else ""


def _png(figure: Figure, digest: str, warning: str = "") -> bytes:
    """It carries its digest, and any warning is written below it, to go wherever it goes."""
    out, metadata = io.BytesIO(), {"Software": None, "Digest": digest}
    note = figure.text(0.012, 0, textwrap.fill(warning, 76), size=9, color="#B34700", va="top")
    if warning or not figure.get_constrained_layout():
        figure.savefig(out, format="png", dpi="figure", bbox_inches="tight", metadata=metadata)
    else:  # lays out and draws in one pass, where savefig draws twice
        FigureCanvasAgg(figure).print_png(out, metadata=metadata)
    note.remove()
    return out.getvalue()


def _alt(figure: Figure, shows: str) -> str:
    """The title, what the picture shows, and the subtitle."""
    headings = [text.get_text() for text in figure.texts]
    headings += [title for axes in figure.axes for title in _titles(axes)]
    title, subtitle, *_ = [*filter(None, headings), "", ""]
    labels = [label for axes in figure.axes[:1] for label in (axes.get_ylabel(), axes.get_xlabel())]
    parts = title, shows or " by ".join(filter(None, labels)) or "A chart", subtitle
    return " ".join(f"{' '.join(part.split())}." for part in parts if part)


def _titles(axes: Axes) -> list[str]:
    return [axes.get_title("left"), axes.get_title("center"), axes.get_title("right")]


def digest_of(figure: Figure) -> str:
    """Of the words, numbers, scales and colours, and nothing that depends on fonts or layout."""
    plotted: list[object] = [text.get_text() for text in figure.texts]
    for axes in figure.axes:
        if axes.get_label() != "<colorbar>":
            plotted += [*_words(axes), *_reading(axes), *map(_rounded, _numbers(axes))]
    return hashlib.sha256(repr(plotted).encode()).hexdigest()[:12]


def _words(axes: Axes) -> Iterator[str]:
    yield from (*_titles(axes), axes.get_xlabel(), axes.get_ylabel())
    yield from (text.get_text() for text in axes.texts)
    if legend := axes.get_legend():
        yield from (text.get_text() for text in legend.texts)
    for axis in axes.xaxis, axes.yaxis:
        if isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator):
            yield from axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
        elif isinstance(percent := axis.get_major_formatter(), PercentFormatter):
            yield f"{percent.xmax:g} is 100%"


def _reading(axes: Axes) -> Iterator[object]:
    """What tells a reader the meaning of a mark: the axes' scales, and its colour."""
    yield axes.get_xscale(), bool(axes.xaxis_inverted())
    yield axes.get_yscale(), bool(axes.yaxis_inverted())
    yield None if axes.get_autoscalex_on() else _rounded(axes.get_xlim())
    yield None if axes.get_autoscaley_on() else _rounded(axes.get_ylim())
    yield from (to_hex(line.get_color()) for line in axes.lines)
    yield from (to_hex(patch.get_facecolor()) for patch in axes.patches)
    for marks in (*axes.images, *axes.collections):
        if marks.get_array() is not None:
            yield marks.get_cmap().name


def _numbers(axes: Axes) -> Iterator[Any]:
    yield from (line.get_xydata() for line in axes.lines)
    yield from (image.get_array() for image in axes.images)
    for patch in axes.patches:
        yield patch.get_bbox().bounds if isinstance(patch, Rectangle) else patch.get_path().vertices
    for marks in axes.collections:
        if isinstance(marks, QuadMesh):
            yield marks.get_array()
        elif isinstance(marks, PathCollection):
            yield marks.get_offsets()
        else:
            yield from (path.vertices for path in marks.get_paths())


def _rounded(values: Any) -> list[float]:
    """To about seven decimals. The factor of pi keeps round numbers off the rounding edges."""
    filled: np.ndarray = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan).ravel()
    return (np.round(filled * math.pi * 1e6) + 0.0).tolist()


def _csv(data: Any) -> str:
    if data is None:
        return ""
    import pandas as pd  # late, since every kernel loads this module

    frame = pd.DataFrame(data)
    frame = frame.reset_index(drop=not any(frame.index.names)).astype(object)
    return to_csv(list(frame.columns), frame.to_numpy().tolist())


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
