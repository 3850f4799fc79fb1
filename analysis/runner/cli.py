"""The `odds` command. Each command imports what it needs, so that `advise` starts quickly."""

import argparse
import io
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, RunError
from analysis.runner import advise_flags
from analysis.runner.flags import Parser


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"odds {version('tabletop-odds')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="odds", description="Rerun the Tabletop Odds notebooks.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    pair: dict[str, Any] = {"nargs": 2, "action": "append", "default": [], "dest": "set"}
    pair["metavar"] = ("KEY", "VALUE")
    file: dict[str, Any] = {"type": Path, "action": "append", "default": [], "dest": "files"}
    file["metavar"] = "PARAMS.yaml"
    out: dict[str, Any] = {"type": Path, "default": Path("runs"), "metavar": "DIR"}

    def command(name: str, purpose: str) -> Any:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.set_defaults(command=name)
        return sub.add_argument

    add = command("list", "list the notebooks, or one notebook's parameters")
    add("name", nargs="?", metavar="NAME")

    add = command("run", "run notebooks and write their reports")
    add("names", nargs="*", metavar="NAME", help="a name or the path of a copy (default: all)")
    add("-p", help="set a parameter; one -p for each", **pair)
    add("-f", help="read parameters from a file", **file)
    add("--out", help="where to write (default: runs)", **out)

    add = command("copy", "copy a notebook out, to edit it")
    add("name", metavar="NAME")
    add("to", nargs="?", type=Path, default=Path(), metavar="PATH", help="a file or a folder")

    add = command("advise", "rank the choices that a Zilch roll offers")
    advise_flags.add_flags(add)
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


def main(argv: list[str] | None = None) -> int:
    """Exit 0 on success, 1 if a run failed or differs, 2 for bad input and 130 if interrupted."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    earlier = {
        stop: signal.signal(stop, signal.default_int_handler)
        for stop in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        args = _parser().parse_args((sys.argv[1:] if argv is None else argv) or ["--help"])
        return import_module(f"analysis.runner.commands.{args.command}").main(args)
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
