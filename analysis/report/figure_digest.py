"""A digest of what a figure plots. nbval skips pictures, but sees this change."""

import hashlib
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle


def digest_of(figure: Figure) -> str:
    return hashlib.sha256(repr(list(_plotted(figure))).encode()).hexdigest()[:12]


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
