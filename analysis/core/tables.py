"""Reading a table from a CSV or xlsx file as people save it, and writing one safely."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from analysis.core.errors import InputError, quoted
from analysis.core.files import MAX_COLUMNS, MAX_ROWS, read_bytes, read_document
from analysis.core.values import as_number

_HEADER_WITHIN = 30  # rows
_END = "\x04"

Row = tuple[int, list[Any]]
"""A row's number as a spreadsheet shows it, and its cells. An empty cell is ""."""


class _Sheet(NamedTuple):
    name: str  # or the separator that a text was split by
    rows: list[Row]
    merged: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]
    above: list[Row]  # titles and notes before the header
    decimal_mark: str  # "," where semicolons part the columns, else "."
    merged: frozenset[tuple[int, int]] = frozenset()  # row and column of cells that repeat another

    def number(self, cell: Any) -> Any:
        """A numeric cell respelt with a decimal point and no grouping; other cells unchanged."""
        if not isinstance(cell, str):
            return cell
        if single := re.fullmatch(r"[+-]?[1-9]\d{0,2}([.,])\d{3}", cell):
            if single[1] == self.decimal_mark:
                raise InputError(
                    f"{quoted(cell)} could be a decimal or a number of thousands. "
                    "Write it without the separator, or without three decimals."
                )
            return cell.replace(single[1], "")
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?", cell):
            return cell.replace(".", "").replace(",", ".")
        if re.fullmatch(r"[+-]?[\d\s'’]+,\d+([eE][+-]?\d+)?\s*%?", cell):
            return cell.replace(",", ".")
        return cell


def column_key(heading: object) -> str:
    """A heading without regard to case, spaces or hyphens: "Min Bank" is min_bank."""
    return re.sub(r"[\s_-]+", "_", str(heading).strip().lower())


def read_table(path: Path, fit: Callable[[list[str]], int]) -> Table | None:
    """The table under the header row that `fit` rates highest; None if it rates every row 0.

    Every likely separator is tried, and every visible sheet of a workbook.
    """
    workbook = is_workbook(path)
    found = []
    for sheet in _sheets(path) if workbook else _splits(path):
        tops = [cells[: MAX_COLUMNS + 1] for _, cells in sheet.rows[:_HEADER_WITHIN]]
        ratings = [fit(list(dict.fromkeys(map(column_key, cells)))) for cells in tops]
        if any(ratings):
            found.append((max(ratings), ratings.index(max(ratings)), sheet))
    if not found:
        return None
    if workbook and len(found) > 1:
        names = " and ".join(quoted(sheet.name) for _, _, sheet in found)
        raise InputError(f"{path.name} has a table on each of the sheets {names}. Keep only one.")
    _, at, (name, rows, merged) = max(found, key=lambda candidate: candidate[0])
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path.name} has more than the limit of {MAX_ROWS:,} rows.")
    if str(rows[-1][1][-1]).endswith(_END):
        raise InputError(f"{path.name}, row {rows[-1][0]}: a quote is opened and never closed.")
    width = max(len(cells) for _, cells in rows[at:])
    if width > MAX_COLUMNS:
        raise InputError(f"{path.name} has more than the limit of {MAX_COLUMNS} columns.")
    header, *body = [(line, cells + [""] * (width - len(cells))) for line, cells in rows[at:]]
    body = [row for row in body if row[1] != header[1]]  # tables pasted together repeat the header
    decimal_mark = "," if name == ";" else "."
    return Table([str(cell) for cell in header[1]], body, rows[:at], decimal_mark, merged)


def is_workbook(path: Path) -> bool:
    return read_bytes(path).startswith(b"PK\x03\x04")


def _filled(rows: Iterable[Row]) -> list[Row]:
    """The rows, tidied, without the empty ones and without empty cells at the end."""
    kept: list[Row] = []
    for number, row in rows:
        if len(kept) > MAX_ROWS:  # enough to be refused
            break
        cells = [cell and _tidy(cell) for cell in row]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            kept.append((number, cells))
    return kept


def _tidy(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\u200b", "").strip()
    return pinned[1] if (pinned := re.fullmatch(r'="(.*)"', text)) else text  # Excel's ="007"


def _splits(path: Path) -> Iterator[_Sheet]:
    text = read_document(path)
    for separator in "\t,;|":  # tab first, so that a lone column keeps its commas
        lines = io.StringIO(f"{text}\n{_END}")
        split = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            rows = _filled(row for row in enumerate(split, start=1) if any(row[1]))
            # The end mark is a row of its own, unless a quote that was never closed swallowed it.
            yield _Sheet(separator, rows[:-1] if rows[-1][1] == [_END] else rows)


def _sheets(path: Path) -> Iterator[_Sheet]:
    from analysis.core.workbooks import read_sheets  # openpyxl is slow to import

    try:
        sheets = read_sheets(read_bytes(path))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    for name, own, covered in sheets:
        cells = own | covered
        columns = range(1, max((column for _, column in cells), default=0) + 1)
        numbers = sorted({row for row, _ in cells})
        rows = ((row, [cells.get((row, column), "") for column in columns]) for row in numbers)
        yield _Sheet(name, _filled(rows), frozenset(covered))


def to_csv(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """CSV with commas and decimal points, in which no text can pass for a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerows([_inert(cell) for cell in row] for row in [header, *rows])
    return out.getvalue()


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.12g}"
    if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) and as_number(cell) is None:
        return f"'{cell}"
    return cell
