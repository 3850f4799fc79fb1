"""Reading the command line: no flag is given twice in silence, and bad usage is one message."""

import argparse
import re
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

from analysis.core.errors import InputError


class _Once(argparse.Action):
    """Stores a value. Left to itself, argparse lets a second replace the first."""

    def __call__(self, parser: Any, args: argparse.Namespace, value: Any, flag: Any = None) -> None:
        seen = vars(args).setdefault("flags_seen", set())
        if self.dest in seen:
            raise InputError(f"{flag} is given twice. Give it once.")
        seen.add(self.dest)
        setattr(args, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _Once)
        self._negative_number_matcher = re.compile(r"-\d")  # or -1,000 is taken for a flag

    def error(self, message: str) -> NoReturn:
        if message.startswith(("unrecognized arguments", "argument -p")):
            message += ". Set a parameter as in `-p dice 6` or `-p sequence 6,5,4`"
        raise InputError(f"{message}. See `{self.prog} --help`.")


def settings(args: argparse.Namespace) -> dict[str, str]:
    """The -p options. A second value would silently replace the first, so it is refused."""
    from analysis.core.tables import column_key

    keys = [column_key(key) for key, _ in args.set]
    if repeated := [key for key in keys if keys.count(key) > 1]:
        raise InputError(f"-p {repeated[0]} is given twice. Give it once, with all of its value.")
    return dict(args.set)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"odds: warning: {warning}", file=sys.stderr)
