"""Sliders on a figure, for a reader at a live notebook."""

from collections.abc import Callable, Iterable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from analysis.core.errors import InputError
from analysis.report.show import say
from analysis.report.words import listing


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
