"""What a notebook shows besides its results: sentences, its short answer and sliders."""

from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote

from IPython.core.getipython import get_ipython
from IPython.display import display, update_display

from analysis.core.errors import InputError
from analysis.report.notebook import METADATA_KEY
from analysis.report.settings_cell import kernel
from analysis.report.words import listing

_ANSWER = "short-answer"  # the display at the top of a notebook


def say(*paragraphs: str) -> None:
    """Show Markdown paragraphs; empty ones are skipped. Pass users' text through `plain` first."""
    if text := "\n\n".join(paragraph for paragraph in paragraphs if paragraph):
        display({"text/markdown": text}, raw=True)


def begin() -> None:
    """Open a notebook: hold a place for its short answer, and set how figures and tables look."""
    # Imported late, so that the `odds` command and the solvers start without them.
    import pandas as pd

    from analysis.report.picture import use_house_style, watch_figures

    use_house_style()
    watch_figures()
    # nbval cannot compare the rows and columns that pandas would leave out.
    for limit in "max_rows", "max_columns", "max_colwidth":
        pd.set_option(f"display.{limit}", None)
    pd.set_option("display.html.use_mathjax", False)  # a $ in a card's name is not maths
    waiting = "*The short answer appears here once every cell has run.*"
    display({"text/markdown": waiting}, raw=True, display_id=_ANSWER)


def answer(*paragraphs: str, below: Iterable[str] = ()) -> None:
    """Show the short answer here, and on top with links to the headings `below`."""
    kernel.before_answer()
    # JupyterLab's name for a heading is its text with hyphens for spaces.
    links = [f"[{text}](#{quote(text.replace(' ', '-'), safe='?,:')})" for text in below if text]
    text = "\n\n".join(filter(None, [*paragraphs, f"Below: {' · '.join(links)}" if links else ""]))
    update_display({"text/markdown": text}, raw=True, display_id=_ANSWER)
    say(*paragraphs)


def describe(figure: Any, name: str, shows: str, data: Any = None) -> None:
    """Give a matplotlib figure its file name, a line on what it `shows`, and `data` for its CSV."""
    figure.set_label(name)
    vars(figure)[METADATA_KEY] = shows, data


def sliders(draw: Callable[..., object], **stops: tuple[Iterable[Any], Any]) -> None:
    """Show what `draw` returns, with a slider for each keyword: its stops, and where it starts.

    Under papermill and nbval there is nobody to slide them, so only a note is shown. Tag the cell
    `nbval-ignore-output`, and a notebook saved from JupyterLab still passes.
    """
    if not _reader_is_present():
        names = listing(f"`{name}`" for name in stops)
        say(f"*Run this in JupyterLab to get sliders here for {names}.*")
        return

    import ipywidgets  # slow to import, and only a live notebook needs it

    def redraw(**values: Any) -> None:
        try:
            if (drawn := draw(**values)) is not None:  # pyplot's figures show themselves
                display(drawn)
        except InputError as refusal:
            print(refusal)

    controls = {
        name: ipywidgets.SelectionSlider(
            options=sorted({*values, start}), value=start, description=name, continuous_update=False
        )
        for name, (values, start) in stops.items()
    }
    display(ipywidgets.VBox([*controls.values(), ipywidgets.interactive_output(redraw, controls)]))


def _reader_is_present() -> bool:
    """A front end with a person at it offers to take typed input; papermill and nbval do not."""
    kernel = getattr(get_ipython(), "kernel", None)
    return bool(kernel and kernel.get_parent()["content"].get("allow_stdin"))
