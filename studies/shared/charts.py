"""The studies' figures: plain matplotlib Figures with a heading, in the house style."""

import textwrap
import warnings
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec

import matplotlib
from matplotlib.figure import Figure

from analysis.report import describe
from analysis.report.picture import MISSING_LETTER, house_style
from studies.shared.marks import is_wide

MAX_HEIGHT = 10.0  # inches
GREY = "#666666"

Arguments = ParamSpec("Arguments")
Drawing = tuple[Figure, Any]
"""A figure, and its data in any form that pandas takes."""


def chart(shows: str) -> Callable[[Callable[Arguments, Drawing]], Callable[Arguments, Figure]]:
    """Make a function draw in the house style, and return its figure, named after the function.

    `shows` describes the picture; the alt text is that, the title and the subtitle.
    """

    def decorate(draw: Callable[Arguments, Drawing]) -> Callable[Arguments, Figure]:
        @wraps(draw)
        def drawn(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
            as_text: dict[Any, Any] = {"text.parse_math": False}  # a card called $5 is no formula
            with matplotlib.rc_context(house_style() | as_text), warnings.catch_warnings():
                warnings.filterwarnings("ignore", MISSING_LETTER)  # the finished picture says so
                figure, data = draw(*args, **kwargs)
                for axes in figure.axes:  # ticks are otherwise made late, outside the style
                    axes.xaxis.get_major_ticks()
                    axes.yaxis.get_major_ticks()
            describe(figure, draw.__name__, shows, data)
            return figure

        vars(drawn)["__signature__"] = signature(draw).replace(return_annotation=Figure)  # for help
        return drawn

    return decorate


def _balanced(text: str, width: int) -> str:
    """Wrap into lines of about equal length, so that no word is left alone on the last."""
    lines = wrapped(text, width).count("\n") + 1
    tries = (wrapped(text, narrower) for narrower in range(max(1, len(text) // lines), width + 1))
    return next(tried for tried in tries if tried.count("\n") + 1 == lines)


def wrapped(text: str, width: int, **options: Any) -> str:
    """As textwrap.fill, but a wide letter counts twice."""
    padded = "".join(letter + "\0" * is_wide(letter) for letter in text)
    return textwrap.fill(padded, width, **options).replace("\0", "")


def canvas(
    title: str, subtitle: str, height: float = 3.3, caption: str = "", **grid: Any
) -> tuple[Figure, Any]:
    """A figure with its heading, and axes that have `height` inches; `grid` is as for subplots."""
    width = matplotlib.rcParams["figure.figsize"][0]
    large, small = int(9.3 * width), int(13.7 * width)  # the letters that fit on a line
    title = _balanced(title, large)
    subtitle = wrapped(subtitle, small, max_lines=4)
    caption = wrapped(caption, small)
    title_height = 0.12 + 0.2 * (title.count("\n") + 1)
    heading = title_height + 0.16 * (subtitle.count("\n") + 1) + 0.08
    footing = 0.08 + 0.16 * len(caption.splitlines()) if caption else 0.0
    total = min(MAX_HEIGHT, height + heading + footing)
    figure = Figure(figsize=(width, total))
    area = (0.005, footing / total, 0.99, 1 - (heading + footing) / total)
    figure.set_layout_engine("constrained", rect=area)
    figure.suptitle(title, x=0.012, y=1 - 0.08 / total, ha="left")
    figure.text(0.012, 1 - title_height / total, subtitle, size=9, color=GREY, va="top")
    figure.text(0.988, 0.07 / total, caption, size=9, color=GREY, ha="right")
    return figure, figure.subplots(**grid)
