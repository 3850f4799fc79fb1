"""`odds run` at the defaults"""

import sys
import tempfile
from collections.abc import Iterator

from analysis.audit import ARTICLES
from analysis.runner.catalog import entries
from benchmarks.measure import ODDS, longer, process, timed

IMPORTS = "import ipykernel.kernelapp, matplotlib.figure, pandas, papermill"


def rows() -> Iterator[str]:
    imports = timed(lambda: process(sys.executable, "-c", IMPORTS), repeats=3)
    with tempfile.TemporaryDirectory() as out:
        for name in entries():
            seconds = process(ODDS, "run", name, "--out", out).seconds
            under = 10 if name in ARTICLES else 0
            yield longer(f"`{name}`", seconds, "importing the libraries", imports.seconds, under)
