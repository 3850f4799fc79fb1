"""nbval passes a cell that was never executed. Here that is a failure."""

import pytest


def pytest_runtest_setup(item: pytest.Item) -> None:
    cell = getattr(item, "cell", None)
    if cell is not None and cell.execution_count is None:
        pytest.fail("This cell has no committed output. Run `make`.", pytrace=False)
