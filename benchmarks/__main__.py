"""`python -m benchmarks [GROUP ...]` prints a Markdown table for each group."""

import importlib
import os
import platform
import sys
from pathlib import Path

# A group is a module here that has a `rows` function.
MODULES = sorted(Path(__file__).parent.glob("[a-z]*.py"))
GROUPS = [path.stem for path in MODULES if "\ndef rows(" in path.read_text(encoding="utf-8")]

if __name__ == "__main__":
    chosen = sys.argv[1:] or GROUPS
    if unknown := [name for name in chosen if name not in GROUPS]:
        sys.exit(f"There is no benchmark {unknown[0]!r}. Choose from: {', '.join(GROUPS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in chosen:
        group = importlib.import_module(f"benchmarks.{name}")
        print(f"\n## {group.__doc__}\n\n| Case | Measured | Against |\n|---|--:|---|")
        for row in group.rows():
            print(row, flush=True)
