"""A pytest plugin that has nbval run a notebook as `odds` did, figures included."""

from functools import partial
from typing import Any

import pytest

from odds.execute import ADDRESS, WATCH_FIGURES

_PREPARED = pytest.StashKey[bool]()


def pytest_runtest_setup(item: pytest.Item) -> None:
    """nbval passes a cell that was never executed. Here that is a failure, unless it is empty."""
    cell = getattr(item, "cell", None)
    if cell is not None and cell.execution_count is None and cell.source.strip():
        pytest.fail("This cell has no committed output. Run `make`.", pytrace=False)


def pytest_runtest_call(item: Any) -> None:
    notebook = item.parent
    if hasattr(item, "cell") and _PREPARED not in notebook.stash:
        notebook.stash[_PREPARED] = True
        notebook.sanitize_patterns[ADDRESS] = ""
        client = notebook.kernel.kc
        client.execute(WATCH_FIGURES, silent=True)
        # nbval keeps no history, and without one IPython shows a line that ends in a semicolon.
        notebook.kernel.execute_cell_input = partial(client.execute, stop_on_error=False)
