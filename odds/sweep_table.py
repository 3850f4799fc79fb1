"""Reading a sweep's table: a column for each parameter, and every row checked before any runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, closest, quoted
from analysis.core.files import BUNDLED
from analysis.core.values import column_key
from analysis.report.settings_cell import unknown_parameter
from odds.catalog import Notebook
from studies.shared.refusals import first_few
from studies.shared.spreadsheets import Table, is_total, read_table

MAX_SWEEP_ROWS = 2_000
# These, and their plurals, are carried over to the results as they are.
NOTE_COLUMNS = ("label", "name", "note", "comment", "remark", "description")


@dataclass(frozen=True)
class SweepRow:
    line: int  # as a spreadsheet numbers it
    values: dict[str, Any]  # every parameter, defaults included
    notes: dict[str, str]

    @property
    def label(self) -> str:
        return self.notes.get("label") or self.notes.get("name", "")


def read_rows(
    notebook: Notebook, path: Path, shared: Mapping[str, Any] | None = None
) -> list[SweepRow]:
    """`shared` takes the place of the defaults."""

    def fit(keys: list[str]) -> int:
        exact = sum(notebook.named(key) is not None for key in keys)
        return 10 * exact + sum(closest(key, notebook.accepted, 0.7) is not None for key in keys)

    example = BUNDLED / "data" / "sweeps" / f"{path.stem}.csv"
    is_example = path in (Path(example.stem), example.relative_to(BUNDLED)) and example.is_file()
    table = read_table(example if is_example and not path.is_file() else path, fit)
    if table is None:
        known = ", ".join(notebook.parameters) or "it has none"
        raise InputError(f"{path.name}: no row names a parameter of {notebook.name} ({known}).")
    columns = _columns(notebook, table, path)
    if not 1 <= len(table.rows) <= MAX_SWEEP_ROWS:
        raise InputError(
            f"{path.name} has {len(table.rows):,} rows below its header; "
            f"a sweep takes 1 to {MAX_SWEEP_ROWS:,}."
        )
    rows, errors = [], []
    for line, cells in table.rows:
        if is_total(cells):
            if not table.adds_up(line):
                advice = "It is called a total, but sums no column. Remove it, or rename it."
                errors.append(f"{path.name}, row {line} cannot be read. {advice}")
            continue
        try:
            rows.append(_row(notebook, table, columns, line, cells, shared or {}))
        except InputError as error:
            errors.append(f"{path.name}, row {line}, {error}")
    if errors:
        raise InputError(first_few(errors, 10, "\n"))
    return rows


def _columns(notebook: Notebook, table: Table, path: Path) -> list[str]:
    columns: list[str] = []
    for heading in table.header:
        name = notebook.named(heading) or column_key(heading)
        if name and name not in notebook.accepted and name.rstrip("s") not in NOTE_COLUMNS:
            unknown = unknown_parameter(heading, notebook.parameters, notebook.model)
            raise InputError(
                f"{path.name}: column {unknown} For text of your own, head the column 'note'."
            )
        if name and name in columns:
            raise InputError(f"{path.name} has two columns for {name}.")
        columns.append(name)
    return columns


def _row(
    notebook: Notebook,
    table: Table,
    columns: list[str],
    line: int,
    cells: list[Any],
    shared: Mapping[str, Any],
) -> SweepRow:
    given = dict(shared)
    for at, (name, cell) in enumerate(zip(columns, cells, strict=True), start=1):
        if cell != "" and not name:
            raise InputError(
                f"column {at}: {quoted(cell)} has no heading. Quote values with commas."
            )
        if cell != "" and name in notebook.accepted:
            numeric = notebook.is_number(name)
            try:
                given[name] = table.number(cell) if numeric else cell
            except InputError as error:
                raise InputError(f"column {name}: {error}") from None
    try:
        values = notebook.resolve(given)
    except InputError as error:
        blamed = _blamed(notebook, given, error)
        where = "parameter" if blamed in shared and given[blamed] is shared[blamed] else "column"
        raise InputError(f"{where} {blamed}: {error}") from None
    extra = [(n, cell) for n, cell in zip(columns, cells, strict=True) if n and n not in values]
    return SweepRow(line, values, {name: str(cell) for name, cell in extra})


def _blamed(notebook: Notebook, given: dict[str, Any], error: InputError) -> str:
    """The column that the message starts with; else the first without which it would go away."""
    if named := [name for name in given if str(error).startswith((f"{name} ", f"{name}:"))]:
        return named[0]
    for name in given:
        try:
            notebook.resolve({other: cell for other, cell in given.items() if other != name})
        except InputError as still:
            if str(still) == str(error):
                continue
        return name
    return " or ".join(given)
