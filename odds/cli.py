"""The `odds` command: its flags, and its exit status. Bad usage is one message."""

import argparse
import io
import re
import signal
import sys
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from analysis.core.errors import InputError
from analysis.core.values import column_key
from odds import RunError

# Each is imported when it is given, so that `advise` waits for no papermill, nor `run` for pandas.
_COMMANDS = {
    "list": "odds.commands:list_notebooks",
    "run": "odds.commands:run",
    "copy": "odds.commands:copy",
    "sweep": "odds.sweep:run_sweep",
    "advise": "odds.advise:advise",
    "check": "odds.verify:check",
    "diff": "odds.verify:diff",
}


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"odds: warning: {warning}", file=sys.stderr)


class _Once(argparse.Action):
    """Stores a value. Left to itself, argparse lets a second replace the first in silence."""

    def __call__(self, parser: Any, args: argparse.Namespace, value: Any, flag: Any = None) -> None:
        if vars(args).setdefault("flags_seen", {}).setdefault(self.dest, value) != value:
            raise InputError(f"{flag} is given twice, with different values. Give it once.")
        setattr(args, self.dest, value)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith(("unrecognized arguments", "argument -p")):
            message += ". Set a parameter as in `-p dice 6` or `-p sequence 6,5,4`"
        raise InputError(f"{message}. See `{self.prog} --help`.")


def settings(args: argparse.Namespace) -> dict[str, str]:
    """The -p options. A second value would silently replace the first, so it is refused."""
    keys = [column_key(key) for key, _ in args.set]
    if repeated := [key for key in keys if keys.count(key) > 1]:
        raise InputError(f"-p {repeated[0]} is given twice. Give it once, with all of its value.")
    return {key: re.sub(r"^ (?=-\d)", "", value) for key, value in args.set}


def add_flags(add: Callable[..., object]) -> None:
    each = {"action": "append", "default": []}  # may be given more than once
    add("roll", nargs="*", metavar="ROLL", help="1 1 5 2 3 3, or 115233; of a mixed set, odd:1 5")
    add("--turn", metavar="N", help="points in this turn before the roll")
    add("--rules", default="article", metavar="R", help="a bundled rule set or a rules file")
    add("--kept", metavar="DICE", help="dice set aside, as in 444: once for each throw", **each)
    add("--left", metavar="DICE", help="in place of a roll: take over so many dice, and --turn?")
    add("--seat", metavar="N", help="your place in the order of play, under equal_turns")
    add("--me", metavar="N", help="your banked score")
    add("--them", metavar="N", help="each opponent's score, in the order they play next", **each)
    add("--zilches", metavar="N", help="your zilches in a row, where the rules penalise a run")
    add("--their-zilches", metavar="N", help="the same for each opponent", **each)
    add("--their-dice", metavar="SET", help="an opponent's dice, as in odd,odd,fair", **each)
    add("--exact", action="store_true", help="solve a game of three exactly, which takes a while")


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="odds", description="Rerun the Tabletop Odds notebooks.")
    parser.add_argument("--version", action="version", version=f"odds {version('tabletop-odds')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    pair: dict[str, Any] = {"nargs": 2, "action": "append", "default": [], "dest": "set"}
    pair["metavar"] = ("KEY", "VALUE")
    file: dict[str, Any] = {"type": Path, "action": "append", "default": [], "dest": "files"}
    file["metavar"] = "PARAMS.yaml"
    out: dict[str, Any] = {"type": Path, "default": Path("runs"), "metavar": "DIR"}

    def command(name: str, purpose: str) -> Any:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.set_defaults(command=name)
        return partial(sub.add_argument, action=_Once)

    add = command("list", "list the notebooks, or one notebook's parameters")
    add("name", nargs="?", metavar="NAME")

    add = command("run", "run notebooks and write their reports")
    add("names", nargs="*", metavar="NAME", help="a name or a notebook's path (default: all)")
    add("-p", help="set a parameter; one -p for each", **pair)
    add("-f", help="read parameters from a file", **file)
    add("--out", help="where to write (default: runs)", **out)

    add = command("copy", "copy a notebook out, to edit it")
    add("name", metavar="NAME")
    add("to", nargs="?", type=Path, default=Path(), metavar="PATH", help="a file or a folder")

    add = command("advise", "rank the choices that a Zilch roll offers")
    add_flags(add)
    add("-p", help="override one rule, as in -p min_bank 300", **pair)

    add = command("sweep", "run a notebook once for each row of a CSV or xlsx table")
    add("name", metavar="NAME")
    add("table", type=Path, metavar="TABLE")
    add("-p", help="set a parameter for every row that does not", **pair)
    add("-f", help="read such parameters from a file", **file)
    add("--out", help="where to write (default: runs)", **out)
    add("--workers", type=int, metavar="N", help="rows at once (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")

    add = command("check", "rerun a saved run, and say whether its results still agree")
    add("run", type=Path, metavar="RUN", help="a run's folder, such as runs/zilch")

    add = command("diff", "show how two saved runs differ in parameters, inputs and results")
    add("runs", nargs=2, type=Path, metavar="RUN", help="a run's folder, such as runs/zilch")
    return parser


def _command(name: str) -> Callable[[argparse.Namespace], int]:
    module, function = _COMMANDS[name].split(":")
    try:
        return getattr(import_module(module), function)
    except ModuleNotFoundError as error:  # after an install with --no-deps, as in Colab
        raise RunError(
            f"`odds {name}` needs {error.name}, which is not installed. "
            "In Colab, run `%pip install papermill ziamath`."
        ) from None


def main(argv: list[str] | None = None) -> int:
    """Exit 0 on success, 1 if a run failed or differs, 2 for bad input and 130 if interrupted."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    earlier = {
        stop: signal.signal(stop, signal.default_int_handler)
        for stop in (signal.SIGINT, signal.SIGTERM)
    }
    words = (sys.argv[1:] if argv is None else argv) or ["--help"]
    try:
        # Without a space before it, argparse takes -1,000 for a flag.
        args = _parser().parse_args([re.sub(r"^(?=-\d)", " ", word) for word in words])
        return _command(args.command)(args)
    except (InputError, RunError, OSError) as error:
        print(f"odds: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt as interrupt:
        state = str(interrupt) or "earlier output is unchanged"
        print(f"odds: interrupted; {state}.", file=sys.stderr)
        return 130
    finally:
        for stop, handler in earlier.items():
            signal.signal(stop, handler)
