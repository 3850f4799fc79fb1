"""`odds run` at the defaults"""

import sys
import tempfile
from collections.abc import Iterator

from benchmarks.measure import ODDS, duration, process, timed
from odds.catalog import entries

IMPORTS = "import ipykernel.kernelapp, matplotlib.figure, pandas, papermill"
MOST_TIMES = 6


def rows() -> Iterator[str]:
    imports = timed(lambda: process(sys.executable, "-c", IMPORTS), repeats=3).seconds
    with tempfile.TemporaryDirectory() as out:
        for name in entries():
            seconds = process(ODDS, "run", name, "--out", out).seconds
            against = f"{seconds / imports:.2g}× importing the libraries ({duration(imports)})"
            verdict = "met" if seconds <= MOST_TIMES * imports else "**missed**"
            aim = f"at most {MOST_TIMES}×: {verdict}"
            yield f"| `{name}` | {duration(seconds)} | {against} | {aim} |"
