"""The figure of a sweep: each result against what varied."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from analysis.report import marks
from analysis.report.chart import Drawing, canvas, chart
from analysis.report.words import count, listing

_MOST_PANELS, _MOST_LINES, _MOST_LABELS = 6, 6, 24
Rows = Sequence[Mapping[str, Any]]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _label(row: Mapping[str, Any], names: Sequence[str]) -> str:
    return (
        ", ".join(
            f"{name} {marks.short(str(row[name]), 20)}" for name in names if row[name] is not None
        )
        or "default"
    )


@chart("One panel for each result")
def results_against_parameters(
    notebook: str, settings: Rows, results: Rows, labels: Sequence[str]
) -> Drawing:
    """Lines against the number that varied most, where the rows form a grid; else a dot a row."""
    spread = {name: len({row[name] for row in settings}) for name in settings[0]}
    varied = [name for name in spread if spread[name] > 1]
    names = list(dict.fromkeys(name for row in results for name in row if _is_number(row[name])))
    names = [name for name in names if len({row.get(name) for row in results if row}) > 1] or names
    numeric = [name for name in varied if all(_is_number(row[name]) for row in settings)]
    along = max(numeric, key=spread.__getitem__, default="")
    lines: dict[str, list[int]] = {}
    for at in sorted(range(len(settings)), key=lambda at: settings[at].get(along, 0)):
        lines.setdefault(
            _label(settings[at], [name for name in varied if name != along]), []
        ).append(at)
    as_lines = along and len(lines) <= min(_MOST_LINES, len(settings) / 2)
    as_list = not as_lines and len(settings) <= _MOST_LABELS

    failed, shown = sum(not row for row in results), names[:_MOST_PANELS]
    labels = [label or _label(row, varied) for label, row in zip(labels, settings, strict=True)]
    subtitle = count(len(settings), "row") + f", {failed} with no results" * bool(failed)
    subtitle += "; results.csv has further results" * (max(map(len, results)) > len(shown))
    title = f"{notebook}: results by {listing(varied) if varied else 'row'}"
    height = 0.22 * len(settings) + 0.7 if as_list else 1.8
    figure, panels = canvas(
        title, subtitle, height * max(1, len(shown)), nrows=max(1, len(shown)), squeeze=False
    )
    for axes, name in zip(panels.flat, shown, strict=False):
        values = marks.floats(row.get(name) for row in results)
        axes.set_title(name)
        if as_lines:
            ends: dict[str, tuple[float, Any]] = {}
            for (label, rows), colour in zip(lines.items(), marks.shades(len(lines)), strict=True):
                marks.exact_line(
                    axes, [settings[at][along] for at in rows], values[rows], color=colour
                )
                ends |= {
                    marks.short(label, 32): (value, colour)
                    for value in values[rows]
                    if value == value
                }
            if len(lines) > 1:
                marks.label_lines(axes, ends, gap=0.14)
            if all(isinstance(row[along], int) for row in settings):
                marks.whole_numbers(axes.xaxis)
            panels[-1, 0].set_xlabel(along)
        elif as_list:
            axes.plot(values, range(len(settings)), "o", color=marks.BLUE)
            marks.categories(axes.yaxis, [marks.short(label, 48) for label in labels])
            axes.tick_params("y", labelsize=8)
            axes.set_ylim(len(settings) - 0.5, -0.5)
        else:
            axes.plot(range(1, len(settings) + 1), values, ".", color=marks.BLUE)
            panels[-1, 0].set_xlabel("Row of results.csv")
        if name.startswith("p_"):
            marks.percent(axes.xaxis if as_list else axes.yaxis)
            limits = axes.set_xlim if as_list else axes.set_ylim
            limits(*np.clip(limits(), -0.01, 1.01))
    return figure, []
