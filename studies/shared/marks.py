"""The marks that every figure shares: one look each for exact, simulated, published and naive."""

import textwrap
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, SupportsFloat

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedFormatter, FixedLocator, FuncFormatter, MaxNLocator

from analysis.core.chance import Estimate, Floats
from analysis.report.words import number

BLUE, GREEN = "C0", "C2"  # so they are in the house style; in another, they follow its colours
PALE_BLUE, BLACK = "#8DBFDD", "#1A1A1A"
SIMULATED = "Simulated, with 95% interval"
_KEY_LINE, _KEY_MARK = 70, 6  # the room in a key, and what a mark takes of it, in letters


def floats(values: Iterable[SupportsFloat | None]) -> Floats:
    return np.array([np.nan if value is None else float(value) for value in values])


def is_wide(letter: str) -> bool:
    """Whether it takes the room of two, as in Chinese, Japanese and Korean."""
    return unicodedata.east_asian_width(letter) in ("W", "F")


def short(text: str, width: int = 28) -> str:
    """Cut to the room of `width` letters, of which a wide one takes two."""
    text = " ".join(text.split())
    ends = list(accumulate(1 + is_wide(letter) for letter in text))
    return text if max(ends, default=0) <= width else text[: bisect_left(ends, width)] + "…"


def shades(how_many: int) -> list[Any]:
    """Blues for a family of exact lines, palest first."""
    return [BLUE] if how_many == 1 else list(colormaps["Blues"](np.linspace(0.5, 1, how_many)))


def dashes(place: int) -> str:
    """Tells apart neighbouring shades, where their lines cross or meet."""
    return ("-", "--", ":")[place % 3]


def percent(axis: Axis, *, sign: str = "%") -> None:
    axis.set_major_formatter(
        FuncFormatter(lambda v, _: f"{round(100 * v, 8) + 0.0:g}{sign}".replace("-", "−"))
    )


def whole_numbers(axis: Axis, most: int = 8) -> None:
    axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    thousands(axis)


def thousands(axis: Axis) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: number(value, 0)))


def categories(axis: Axis, labels: Sequence[object], wrap: int = 0) -> None:
    axis.set_major_locator(FixedLocator(range(len(labels))))
    names = [textwrap.fill(str(label), wrap) if wrap else str(label) for label in labels]
    axis.set_major_formatter(FixedFormatter(names))
    axis.set_tick_params(length=0)


def exact_bars(axes: Axes, x: Any, values: Iterable[SupportsFloat], **options: Any) -> None:
    style: dict[str, Any] = {"color": BLUE, "width": 0.7, "label": "Exact"}
    axes.bar(x, floats(values), **(style | options))


def exact_line(axes: Axes, x: Any, values: Iterable[SupportsFloat | None], **options: Any) -> None:
    style: dict[str, Any] = {
        "color": BLUE,
        "marker": "o" if len(x) <= 25 else "",
        "markersize": 3.5,
    }
    axes.plot(x, floats(values), **(style | options))


def naive_line(axes: Axes, x: Any, values: Iterable[SupportsFloat], label: str) -> None:
    axes.plot(
        x, floats(values), "--", color=GREEN, marker="s", markersize=3 * (len(x) < 60), label=label
    )


def simulated_dots(
    axes: Axes, x: Any, estimates: Sequence[Estimate | None], minus: Any = 0.0, size: float = 5
) -> dict[str, Floats]:
    """Draw estimates, less `minus`, and return them as columns for the figure's data."""
    value, low, high = np.array(
        [(e.value, *e.interval) if e else (np.nan,) * 3 for e in estimates]
    ).T
    style: dict[str, Any] = {"color": BLACK, "markersize": size, "elinewidth": 1.2, "zorder": 4}
    style |= {"markeredgecolor": "white", "markeredgewidth": 0.6, "label": SIMULATED}
    axes.errorbar(x, value - minus, [value - low, high - value], fmt="o", **style)
    return {"simulated": value, "simulated_low": low, "simulated_high": high}


def this_run(axes: Axes, x: float, y: SupportsFloat, label: str) -> None:
    """Ring the point on a sweep that the notebook's parameters pick out."""
    style: dict[str, Any] = {"markerfacecolor": "none", "markersize": 11, "markeredgewidth": 1.4}
    axes.plot([x], [float(y)], "o", color=BLACK, label=label, clip_on=False, zorder=5, **style)


def values_above(axes: Axes, x: Any, heights: Any, labels: Iterable[str]) -> None:
    for at, height, label in zip(x, heights, labels, strict=True):
        axes.annotate(label, (at, height), (0, 8), textcoords="offset points", ha="center", size=9)


def key(axes: Axes) -> None:
    """A key to the marks, above the axes, on as few lines as will hold it."""
    _, labels = axes.get_legend_handles_labels()
    lengths = sorted((len(label) + _KEY_MARK for label in labels), reverse=True)
    columns = max(1, int(np.sum(np.cumsum(lengths) <= _KEY_LINE)))
    spacing = {"borderaxespad": 0.3, "borderpad": 0, "columnspacing": 1.0, "handletextpad": 0.5}
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, **spacing)


def label_lines(axes: Axes, ends: Mapping[str, tuple[float, Any]], gap: float = 0.075) -> None:
    """Name lines at the right edge, from {label: (last value, colour)}, pushed apart if close."""
    scale = axes.yaxis.get_transform()
    low, high = scale.transform(np.array(axes.get_ylim()))
    ordered = sorted(ends, key=lambda label: round(ends[label][0], 9))
    places = (scale.transform(floats(ends[label][0] for label in ordered)) - low) / (high - low)
    steps = gap * np.arange(len(ordered))
    places = np.minimum(np.maximum.accumulate(places - steps), 1 - steps[-1]) + steps
    for label, place in zip(ordered, places, strict=True):
        axes.text(
            1.015, place, label, transform=axes.transAxes, color=ends[label][1], va="center", size=9
        )


def cell_grid(axes: Axes, columns: Sequence[object], rows: Sequence[object]) -> None:
    """Set up axes as a table of cells, the first row on top."""
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5))
    categories(axes.xaxis, columns)
    categories(axes.yaxis, rows)
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.spines[:].set_visible(False)
    axes.grid(False)
