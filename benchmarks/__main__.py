"""`python -m benchmarks [GROUP ...]` prints a Markdown table for each group."""

import importlib
import os
import platform
import sys

GROUPS = ("throws", "turn", "match", "crew", "decks", "notebooks", "sweep")

if __name__ == "__main__":
    chosen = sys.argv[1:] or GROUPS
    if unknown := [name for name in chosen if name not in GROUPS]:
        sys.exit(f"There is no benchmark {unknown[0]!r}. Choose from: {', '.join(GROUPS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in chosen:
        group = importlib.import_module(f"benchmarks.{name}")
        print(f"\n## {group.__doc__}\n\n| Case | Measured | Against | Aim |\n|---|--:|---|---|")
        for row in group.rows():
            print(row, flush=True)
