"""A sweep of `draw_two`"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from analysis.core.files import BUNDLED
from benchmarks.measure import ODDS, faster, longer, process

TABLE = BUNDLED / "data" / "sweeps" / "decks_and_hands.csv"


def rows() -> Iterator[str]:
    count = len(TABLE.read_text(encoding="utf-8").splitlines()) - 1
    with tempfile.TemporaryDirectory() as scratch:

        def sweep(workers: str) -> float:
            out = Path(scratch, workers)
            return process(
                ODDS, "sweep", "draw_two", TABLE, "--workers", workers, "--out", out
            ).seconds

        single = process(ODDS, "run", "draw_two", "--out", scratch).seconds
        one, two, again = sweep("1"), sweep("2"), sweep("2")
    yield longer("A row, on one worker", one / count, "one `odds run`", single)
    yield faster(f"{count} rows on two workers", two, "one worker", one)
    yield faster(f"{count} rows that are already done", again, "running them", two)
