"""`odds sweep`"""

import sys
from argparse import Namespace

from analysis.core.errors import InputError
from analysis.runner.commands import setup
from analysis.runner.flags import warn
from analysis.runner.sweep import sweep
from analysis.runner.sweep_table import read_rows


def main(args: Namespace) -> int:
    if args.workers is not None and (args.scheduler or not 1 <= args.workers <= 256):
        raise InputError(
            f"--workers {args.workers}: it must be from 1 to 256, and with no --scheduler."
        )
    notebook = setup.load(args.name)
    (shared,) = setup.given(args, [notebook])
    rows = read_rows(notebook, args.table, shared)
    setup.check_folder(args.out)
    if (args.out / "results.csv").resolve() == args.table.resolve():
        raise InputError(f"The results would overwrite {args.table}. Choose another --out.")
    own = notebook.own_defaults()
    overruled = [name for name in own if all(row.values[name] != own[name] for row in rows)]
    warn(setup.notices(notebook, overruled))

    try:
        outcome = sweep(notebook, rows, args.out, args.workers, args.scheduler)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("finished rows are kept, and the same command resumes") from None
    warn(f"{_rows(lines)}: {warning}" for warning, lines in outcome.warnings.items())
    for error, lines in outcome.failures.items():
        print(f"odds: {_rows(lines)}: {error}", file=sys.stderr)
    failed = sum(map(len, outcome.failures.values()))
    print(f"{outcome.ran} run, {outcome.reused} already done, {failed} failed")
    print(args.out / "results.csv")
    print(args.out / "results.html")
    return 1 if failed else 0


def _rows(lines: list[int]) -> str:
    shown = ", ".join(map(str, lines[:10]))
    more = f" and {len(lines) - 10:,} more" if len(lines) > 10 else ""
    return f"row {shown}" if len(lines) == 1 else f"rows {shown}{more}"
