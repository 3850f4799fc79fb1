"""The `odds` command. Each command imports what it needs, so that `advise` starts quickly."""

import argparse
import io
import json
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from analysis.core.errors import InputError, RunError, quoted, suggest
from analysis.runner import advise_flags

if TYPE_CHECKING:
    from analysis.runner.catalog import Notebook


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.startswith(("unrecognized arguments", "argument -p")):
            message += ". Set a parameter as in `-p dice 6` or `-p sequence 6,5,4`"
        raise InputError(f"{message}. See `{self.prog} --help`.")


def _list(args: argparse.Namespace) -> int:
    from analysis.runner import catalog

    if not args.name:
        for name in catalog.entries():
            print(f"{name:<28}{catalog.load(name).title}")
        return 0
    notebook = catalog.load(args.name)
    print(notebook.title, end="\n\n")
    for name, parameter in notebook.parameters.items():
        print(f"{name:<18}{json.dumps(parameter.default, default=str):<11} {parameter.meaning}")
    if not notebook.parameters:
        print("It has no parameters.")
    return 0


def _settings(args: argparse.Namespace) -> dict[str, str]:
    """The -p options. A second value would silently replace the first, so it is refused."""
    from analysis.core.tables import column_key

    keys = [column_key(key) for key, _ in args.set]
    if repeated := [key for key in keys if keys.count(key) > 1]:
        raise InputError(f"-p {repeated[0]} is given twice. Give it once, with all of its value.")
    return dict(args.set)


def _given(args: argparse.Namespace, notebooks: "list[Notebook]") -> list[dict[str, Any]]:
    """For each notebook, those of the parameters from -f and -p that it has."""
    from analysis.report.settings_cell import unknown_parameter
    from analysis.runner.catalog import read_parameter_file
    from analysis.zilch import Rules

    from_file = read_parameter_file(args.file) if args.file else {}
    pairs = [*from_file.items(), *_settings(args).items()]
    for key, _ in pairs:
        if not any(notebook.named(key) for notebook in notebooks):
            if key in Rules.model_fields and any(one.named("rules") for one in notebooks):
                raise InputError(f"{key} can be set only in a rules file: -p rules FILE.")
            raise unknown_parameter(key, {name: 0 for one in notebooks for name in one.parameters})
    return [{name: value for key, value in pairs if (name := one.named(key))} for one in notebooks]


def _run(args: argparse.Namespace) -> int:
    from analysis.runner import catalog

    notebooks = [catalog.load(name) for name in dict.fromkeys(args.names or catalog.entries())]
    if len({notebook.name for notebook in notebooks}) < len(notebooks):
        raise InputError("Two of these notebooks have the same name, and so the same folder.")
    runs = []
    for notebook, given in zip(notebooks, _given(args, notebooks), strict=True):
        try:
            runs.append((notebook, given, notebook.resolve(given)))
        except InputError as error:
            raise InputError(f"{notebook.name}: {error}") from None
        _check_folder(args.out / notebook.name)

    from analysis.runner import outputs
    from analysis.runner.execute import execute, local_workers

    with local_workers(1) as pool:
        for notebook, given, values in runs:
            changed = {name: values[name] for name in given}
            executed = pool.submit(execute, notebook, changed, progress=True).result()
            folder, name = args.out / notebook.name, notebook.name
            outputs.save_report(folder, name, outputs.report_files(name, values, executed))
            print(folder / f"{name}.html")
    return 0


def _check_folder(folder: Path) -> None:
    nearest = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"--out: {nearest} is not a folder that can be written to.")


def _copy(args: argparse.Namespace) -> int:
    from analysis.core.saving import write_file
    from analysis.runner import catalog

    if args.name not in catalog.entries():
        raise InputError(
            f"There is no notebook {quoted(args.name)}. {suggest(args.name, catalog.entries())}"
        )
    source = catalog.notebook_path(args.name)
    target = args.to / source.name if args.to.is_dir() else args.to
    if target.suffix != ".ipynb":
        target = target.with_name(f"{target.name}.ipynb")
    if target.exists():
        raise InputError(f"{target} already exists. Give another name for the copy.")
    write_file(target, source.read_bytes())
    print(f"Edit {target}, then: odds run {target}")
    return 0


def _advise(args: argparse.Namespace) -> int:
    from analysis.runner.advise import advice

    print(advice(args, _settings(args)))
    return 0


def _sweep(args: argparse.Namespace) -> int:
    from analysis.runner import catalog
    from analysis.runner.sweep_table import read_rows

    if args.workers is not None and (args.scheduler or not 1 <= args.workers <= 256):
        raise InputError(
            f"--workers {args.workers}: it must be from 1 to 256, and with no --scheduler."
        )
    notebook = catalog.load(args.name)
    rows = read_rows(notebook, args.table, *_given(args, [notebook]))
    _check_folder(args.out)
    if (args.out / "results.csv").resolve() == args.table.resolve():
        raise InputError(f"The results would overwrite {args.table}. Choose another --out.")

    from analysis.runner.sweep import sweep

    try:
        outcome = sweep(notebook, rows, args.out, args.workers, args.scheduler)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("finished rows are kept, and the same command resumes") from None
    for line, error in outcome.failures.items():
        print(f"odds: row {line}: {error}", file=sys.stderr)
    print(f"{outcome.ran} run, {outcome.reused} already done, {len(outcome.failures)} failed")
    print(args.out / "results.csv")
    return 1 if outcome.failures else 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="odds", description="Rerun the Tabletop Odds notebooks.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    pair: dict[str, Any] = {"nargs": 2, "action": "append", "default": [], "dest": "set"}
    pair["metavar"] = ("KEY", "VALUE")
    file: dict[str, Any] = {"dest": "file", "type": Path, "metavar": "PARAMS.yaml"}
    out: dict[str, Any] = {"type": Path, "default": Path("runs"), "metavar": "DIR"}

    def command(name: str, action: Any, purpose: str) -> Any:
        sub = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.set_defaults(action=action)
        return sub.add_argument

    add = command("list", _list, "list the notebooks, or one notebook's parameters")
    add("name", nargs="?", metavar="NAME")

    add = command("run", _run, "run notebooks and write their reports")
    add("names", nargs="*", metavar="NAME", help="a name or the path of a copy (default: all)")
    add("-p", help="set a parameter; one -p for each", **pair)
    add("-f", help="read parameters from a file", **file)
    add("--out", help="where to write (default: runs)", **out)

    add = command("copy", _copy, "copy a notebook out, to edit it")
    add("name", metavar="NAME")
    add("to", nargs="?", type=Path, default=Path(), metavar="PATH", help="a file or a folder")

    add = command("advise", _advise, "rank the choices that a Zilch roll offers")
    advise_flags.add_flags(add)
    add("-p", help="override one rule, as in -p min_bank 300", **pair)

    add = command("sweep", _sweep, "run a notebook once for each row of a CSV or xlsx table")
    add("name", metavar="NAME")
    add("table", type=Path, metavar="TABLE")
    add("-p", help="set a parameter for every row that does not", **pair)
    add("-f", help="read such parameters from a file", **file)
    add("--out", help="where to write (default: runs)", **out)
    add("--workers", type=int, metavar="N", help="rows at once (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    return parser


def main(argv: list[str] | None = None) -> int:
    """Exit 0 on success, 1 if a run failed, 2 for bad input and 130 if interrupted."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    earlier = {
        stop: signal.signal(stop, signal.default_int_handler)
        for stop in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        args = _parser().parse_args((sys.argv[1:] if argv is None else argv) or ["--help"])
        return args.action(args)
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
