"""Reading a table from a CSV or xlsx file as people save it, and writing one safely."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, quoted
from analysis.core.files import read_bytes, read_document
from analysis.core.values import as_number

MAX_ROWS = 20_000
_HEADER_WITHIN = 30  # rows
_END = "\x04"

Row = tuple[int, list[Any]]
"""A row's number as a spreadsheet shows it, and its cells. An empty cell is ""."""


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]
    above: list[Row]  # titles and notes before the header
    decimal_mark: str  # "," where semicolons part the columns, else "."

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
    workbook = read_bytes(path).startswith(b"PK\x03\x04")
    found = []
    for name, rows in _sheets(path) if workbook else _splits(path):
        ratings = [fit([column_key(cell) for cell in cells]) for _, cells in rows[:_HEADER_WITHIN]]
        if any(ratings):
            found.append((max(ratings), name, rows, ratings.index(max(ratings))))
    if not found:
        return None
    if workbook and len(found) > 1:
        names = " and ".join(quoted(name) for _, name, _, _ in found)
        raise InputError(f"{path.name} has a table on each of the sheets {names}. Keep only one.")
    _, name, rows, at = max(found, key=lambda candidate: candidate[0])
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path.name} has more than the limit of {MAX_ROWS:,} rows.")
    if str(rows[-1][1][-1]).endswith(_END):
        raise InputError(f"{path.name}, row {rows[-1][0]}: a quote is opened and never closed.")
    width = max(len(cells) for _, cells in rows[at:])
    header, *body = [(line, cells + [""] * (width - len(cells))) for line, cells in rows[at:]]
    body = [row for row in body if row[1] != header[1]]  # tables pasted together repeat the header
    return Table([str(cell) for cell in header[1]], body, rows[:at], "," if name == ";" else ".")


def _filled(rows: Iterable[Sequence[Any]]) -> list[Row]:
    """Numbered rows, tidied, without the empty ones and without empty cells at the end."""
    kept: list[Row] = []
    for number, row in enumerate(rows, start=1):
        if len(kept) > MAX_ROWS:  # enough to be refused
            break
        cells = [_tidy(cell) for cell in row]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            kept.append((number, cells))
    return kept


def _tidy(cell: Any) -> Any:
    if not isinstance(cell, str):
        return "" if cell is None else cell
    text = cell.replace("\u200b", "").strip()
    return pinned[1] if (pinned := re.fullmatch(r'="(.*)"', text)) else text  # Excel's ="007"


def _splits(path: Path) -> list[tuple[str, list[Row]]]:
    text = read_document(path)
    splits = []
    for separator in "\t,;|":  # tab first, so that a lone column keeps its commas
        lines = io.StringIO(f"{text}\n{_END}")
        try:
            splits.append(
                (separator, _filled(csv.reader(lines, delimiter=separator, skipinitialspace=True)))
            )
        except csv.Error:
            continue
    # The end mark is a row of its own, unless a quote that was never closed swallowed it.
    return [(name, rows[:-1] if rows[-1][1] == [_END] else rows) for name, rows in splits]


def _sheets(path: Path) -> list[tuple[str, list[Row]]]:
    import openpyxl  # slow to import, and only workbooks need it

    def read(cached: bool) -> list[tuple[str, list[Row]]]:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=cached)
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # the size that a file states is often wrong
        return [(sheet.title, _filled(sheet.iter_rows(values_only=True))) for sheet in sheets]

    content = read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            values, formulas = read(cached=True), read(cached=False)
    except Exception:  # openpyxl raises whatever its zip and XML readers do
        raise InputError(
            f"{path.name} cannot be read as a workbook. Save it as xlsx or CSV."
        ) from None
    # A formula that was never calculated has no value. It must not pass for an empty cell.
    for (_, calculated), (_, written) in zip(values, formulas, strict=True):
        known = dict(calculated)
        for number, cells in written:
            for at, cell in enumerate(cells):
                if cell != "" and known.get(number, [])[at : at + 1] in ([], [""]):
                    raise InputError(
                        f"{path.name}, row {number}, column {at + 1}: the formula {quoted(cell)} "
                        "has no saved value. Replace it with its value, or clear the cell."
                    )
    return values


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
