"""The figures of a sweep: each result against what varied, with its values written on."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from analysis.core.chance import Floats
from analysis.report.notebook import is_chance, label, reading, spelt_out
from analysis.report.words import count, listing
from studies.shared import marks
from studies.shared.charts import Drawing, canvas, chart

_MOST_PANELS, _MOST_LINES, _MOST_BARS = 6, 6, 24
_LABEL_ROOM = 0.15, 0.16  # the share of a panel's width and height that a written value needs
Rows = Sequence[Mapping[str, Any]]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


@dataclass(frozen=True)
class Grid:
    """A sweep's rows, and the way to plot them: as lines, as a bar each, or as a dot each."""

    settings: Rows
    results: Rows
    labels: Sequence[str]  # the user's own; empty where there is none
    result_labels: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def varied(self) -> list[str]:
        return [name for name in self.settings[0] if self._spread(name) > 1]

    def _spread(self, name: str) -> int:
        return len({row[name] for row in self.settings})

    @cached_property
    def plotted(self) -> list[str]:
        """The results that are numbers and differ between rows; failing that, all that are."""
        done = [row for row in self.results if row]
        names = list(dict.fromkeys(name for row in done for name in row if _is_number(row[name])))
        return [name for name in names if len({str(row.get(name)) for row in done}) > 1] or names

    @cached_property
    def along(self) -> str:
        """The number that varied most."""
        numeric = [n for n in self.varied if all(_is_number(row[n]) for row in self.settings)]
        return max(numeric, key=self._spread, default="")

    @cached_property
    def lines(self) -> dict[str, list[int]]:
        """The rows on each line, in order; none unless the rows form a grid of a few lines."""
        if not self.along:
            return {}
        others = [name for name in self.varied if name != self.along]
        lines: dict[str, list[int]] = {}
        for at in sorted(range(len(self.settings)), key=lambda at: self.settings[at][self.along]):
            lines.setdefault(self._described(at, others), []).append(at)
        return lines if len(lines) <= min(_MOST_LINES, len(self.settings) / 2) else {}

    @property
    def has_bars(self) -> bool:
        return not self.lines and len(self.settings) <= _MOST_BARS

    @property
    def panel_height(self) -> float:
        return 0.3 * len(self.settings) + 0.6 if self.has_bars else 2.2

    def name_of(self, at: int) -> str:
        return self.labels[at] or self._described(at, self.varied)

    def _described(self, at: int, names: Iterable[str]) -> str:
        row = self.settings[at]
        parts = [f"{spelt_out(name)} {row[name]}" for name in names if row[name] is not None]
        return ", ".join(parts) or "default"

    def values(self, name: str) -> Floats:
        found = (row.get(name) for row in self.results)
        return marks.floats(value if _is_number(value) else None for value in found)

    @property
    def subtitle(self) -> str:
        failed = sum(not row for row in self.results)
        text = count(len(self.settings), "row")
        if self.varied:
            text += f", by {listing(map(spelt_out, self.varied))}"
        return f"{text}; {failed} with no results" if failed else text


@chart("One panel for each result")
def results_against_parameters(title: str, grid: Grid) -> Drawing:
    # Tall panels of bars leave room on a page for fewer.
    most = min(_MOST_PANELS, max(1, int(9 / (0.65 * grid.panel_height))))
    shown = grid.plotted[:most]
    caption = "results.html has further results." if len(grid.plotted) > most else ""
    panels = max(1, len(shown))
    height = grid.panel_height * panels
    figure, axes = canvas(title, grid.subtitle, height, caption, nrows=panels, squeeze=False)
    for panel, name in zip(axes.flat, shown, strict=False):
        _panel(panel, grid, name)
        side = "right" if grid.has_bars else "left"  # the bars' names may take half the width
        panel.set_title(marks.short(label(name, grid.result_labels), 56), size=10, loc=side)
    if not shown:
        axes[0, 0].set_axis_off()
    return figure, []


@chart("The result for each row")
def one_result(grid: Grid, name: str) -> Drawing:
    values = grid.values(name)
    low, high = _written(name, np.nanmin(values)), _written(name, np.nanmax(values))
    extent = f"{low} in every row" if low == high else f"lowest {low}, highest {high}"
    title = f"{label(name, grid.result_labels)}: {extent}"
    figure, axes = canvas(title, grid.subtitle, grid.panel_height + 0.3)
    _panel(axes, grid, name)
    return figure, {"row": list(map(grid.name_of, range(len(values)))), name: values}


def _written(name: str, value: float) -> str:
    if not is_chance(name) and 1000 <= abs(value) < 1e12:
        return f"{value:,.0f}"
    return reading(name, float(value), 4)


def _panel(axes: Axes, grid: Grid, name: str) -> None:
    values = grid.values(name)
    if grid.has_bars:
        _bars(axes, grid, name, values)
        return
    if grid.lines:
        x = marks.floats(row[grid.along] for row in grid.settings)
        axes.set_xlabel(spelt_out(grid.along).capitalize())
        for rows, colour in zip(grid.lines.values(), marks.shades(len(grid.lines)), strict=True):
            marks.exact_line(axes, x[rows], values[rows], color=colour)
    else:
        x = np.arange(1.0, len(values) + 1)
        axes.set_xlabel("Rows, in the table's order")
        axes.plot(x, values, ".", color=marks.BLUE)
    axes.margins(0.09, 0.2)
    if (x == x.round()).all():
        marks.whole_numbers(axes.xaxis, most=6)
    if is_chance(name):
        marks.percent(axes.yaxis)
        low, high = np.clip(axes.get_ylim(), 0, 1)  # the margins may reach past 0% or 100%
        axes.set_yticks([tick for tick in axes.get_yticks() if low <= round(tick, 9) <= high])
    if len(grid.lines) > 1:
        _name_lines(axes, grid, values)
    _write_values(axes, name, x, values, every=bool(grid.lines))


def _bars(axes: Axes, grid: Grid, name: str, values: Floats) -> None:
    places = range(len(values))
    bars = axes.barh(places, np.nan_to_num(values), color=marks.BLUE, height=0.65)
    written = ["no result" if np.isnan(value) else _written(name, value) for value in values]
    axes.bar_label(bars, written, padding=3, size=9)
    marks.categories(axes.yaxis, [marks.short(grid.name_of(at), 40) for at in places])
    axes.set_ylim(len(values) - 0.5, -0.5)
    axes.margins(x=0.3)
    axes.grid(False)
    axes.xaxis.set_visible(False)
    axes.spines["bottom"].set_visible(False)


def _name_lines(axes: Axes, grid: Grid, values: Floats) -> None:
    ends = {}
    colours = marks.shades(len(grid.lines))
    for (line, rows), colour in zip(grid.lines.items(), colours, strict=True):
        known = values[rows][~np.isnan(values[rows])]
        if known.size:
            ends[line if len(line) <= 28 else f"{line[:12]}…{line[-15:]}"] = known[-1], colour
    marks.label_lines(axes, ends, gap=0.14)


def _write_values(axes: Axes, name: str, x: Floats, values: Floats, *, every: bool) -> None:
    """Write the highest and the lowest; with `every`, also each other one that has room."""
    order = [np.nanargmax(values), np.nanargmin(values)]
    if every:
        order += list(np.flatnonzero(~np.isnan(values)))
    room = np.array([np.ptp(axes.get_xlim()), np.ptp(axes.get_ylim())]) * _LABEL_ROOM
    points = np.column_stack([x, values]) / room
    written: list[Floats] = []
    for at in dict.fromkeys(order):
        for side in 1, -1:  # above the point, or failing that below it
            centre = points[at] + [0, 0.6 * side]
            hides_a_point = (abs(points - centre) < [0.5, 0.55]).all(axis=1).any()
            crowded = any((abs(other - centre) < [1, 0.7]).all() for other in written)
            if not (hides_a_point or crowded):
                written.append(centre)
                place: dict[str, Any] = {"xytext": (0, 10 * side), "textcoords": "offset points"}
                text = _written(name, values[at])
                axes.annotate(text, (x[at], values[at]), ha="center", va="center", size=9, **place)
                break
