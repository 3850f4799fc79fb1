"""`odds run` at the defaults"""

import sys
import tempfile
from collections.abc import Iterator

from benchmarks.measure import ODDS, longer, process, timed
from odds.catalog import entries

IMPORTS = "import ipykernel.kernelapp, matplotlib.figure, pandas, papermill"


def rows() -> Iterator[str]:
    imports = timed(lambda: process(sys.executable, "-c", IMPORTS), repeats=3).seconds
    with tempfile.TemporaryDirectory() as out:
        for name in entries():
            seconds = process(ODDS, "run", name, "--out", out).seconds
            yield longer(f"`{name}`", seconds, "importing the libraries", imports)
