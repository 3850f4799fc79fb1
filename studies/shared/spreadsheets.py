"""Reading a table from a CSV or xlsx file, as people save it."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from defusedxml import ElementTree

from analysis.core.errors import InputError, quoted
from analysis.core.files import read_bytes, read_document
from analysis.core.values import as_number, column_key

MAX_ROWS, MAX_COLUMNS = 20_000, 500  # of a table
_HEADER_WITHIN = 30  # rows
_TOTAL = re.compile(r"(?i)(grand |sub-?)?(totals?|sum)( cards)?:?")
_END = "\x04"
_MAX_UNPACKED, _MAX_FILLED = 100_000_000, 10_000_000  # bytes, with and without the empty cells
_EMPTY = re.compile(rb'<c r="\w+"(?: [st]="\w+")* ?(?:/>|></c>)|<row r="\d+"[^<>]*(?:/>|></row>)')

Cells = dict[tuple[int, int], Any]  # by row and column, counted from 1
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
        cell = unicodedata.normalize("NFKC", cell) if re.fullmatch("[０-９．，％]+", cell) else cell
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

    def adds_up(self, row: int) -> bool:
        """Whether a number in a row is the sum of a column above: all, or since the last total."""
        *above, own = [cells for number, cells in self.rows if number <= row]
        start = max((at for at, cells in enumerate(above, 1) if is_total(cells)), default=0)
        sums = set()
        for rows in above[start:], [cells for cells in above if not is_total(cells)]:
            sums |= {round(sum(map(self._amount, c)), 6) for c in zip(*rows, strict=True)}
        return any(self._amount(cell) in sums - {0} for cell in own)

    def _amount(self, cell: Any) -> float:
        with suppress(InputError):
            return round(float(as_number(self.number(cell)) or 0), 6)
        return 0


def is_total(cells: list[Any]) -> bool:
    """Whether a row is labelled as a total. It is skipped if it adds up, and refused if not."""
    return any(_TOTAL.fullmatch(str(cell)) for cell in cells)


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
    if isinstance(cell, float) and cell.is_integer():  # Google Sheets saves 4 as 4.0
        return int(cell)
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


def _sheets(path: Path) -> list[_Sheet]:
    """The visible sheets of a workbook."""
    from openpyxl.reader.excel import ExcelReader  # slow to load, and seldom needed

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = ExcelReader(_without_empty_cells(path), read_only=True, data_only=True)
            book.read()
            parts = {sheet.name: part.target for sheet, part in book.parser.find_sheets()}
            shown = [sheet for sheet in book.wb.worksheets if sheet.sheet_state == "visible"]
            return [_read_sheet(sheet, book.archive.read(parts[sheet.title])) for sheet in shown]
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    except Exception:  # openpyxl raises whatever its zip and XML readers do
        advice = "Save it as xlsx or CSV."
        raise InputError(f"{path.name} cannot be read as a workbook. {advice}") from None


def _without_empty_cells(path: Path) -> io.BytesIO:
    """Formatting can leave millions of empty cells, which openpyxl would visit one by one."""
    too_large = InputError("it holds too much to read. Copy the table to a new workbook.")
    slim = io.BytesIO()
    with zipfile.ZipFile(path) as book, zipfile.ZipFile(slim, "w") as copy:
        if sum(part.file_size for part in book.infolist()) > _MAX_UNPACKED:
            raise too_large
        for name in book.namelist():
            copy.writestr(name, _EMPTY.sub(b"", book.read(name)))
    if slim.tell() > _MAX_FILLED:
        raise too_large
    return slim


def _read_sheet(sheet: Any, source: bytes) -> _Sheet:
    from openpyxl.utils import coordinate_to_tuple

    # A read-only sheet tells neither what is merged nor what was never calculated. Its XML does.
    xml = ElementTree.fromstring(source)
    for cell in xml.iterfind(".//{*}c"):
        calculated = cell.findtext("{*}v") or cell.get("t") in ("str", "inlineStr")
        if (formula := cell.findtext("{*}f")) is not None and not calculated:
            row, column = coordinate_to_tuple(cell.attrib["r"])
            raise InputError(
                f"row {row}, column {column}: the formula {quoted('=' + formula)} has no saved "
                "value. Replace it with its value, or clear the cell."
            )
    sheet.reset_dimensions()  # the size that a file states is often wrong
    own: Cells = {}
    for row, values in zip(range(1, 2**20 + 1), sheet.values, strict=False):
        if len(values) > MAX_COLUMNS:
            raise InputError(f"row {row} has more than the limit of {MAX_COLUMNS} columns.")
        own |= {(row, at): value for at, value in enumerate(values, 1) if value not in (None, "")}
    covered = _covered(own, [merge.attrib["ref"] for merge in xml.iterfind(".//{*}mergeCell")])
    cells = own | covered
    columns = range(1, max((column for _, column in cells), default=0) + 1)
    numbers = sorted({row for row, _ in cells})
    rows = ((row, [cells.get((row, column), "") for column in columns]) for row in numbers)
    return _Sheet(sheet.title, _filled(rows), frozenset(covered))


def _covered(own: Cells, merges: list[str]) -> Cells:
    """A merged value holds in each row and column that it spans, but makes no new ones."""
    from openpyxl.utils import range_boundaries

    rows, columns = {row for row, _ in own}, {column for _, column in own}
    covered: Cells = {}
    for merge in merges:
        left, top, right, bottom = map(int, range_boundaries(merge))  # type: ignore[arg-type]
        if (top, left) in own:
            down = rows.intersection(range(top, bottom + 1))
            across = columns.intersection(range(left, min(right, MAX_COLUMNS) + 1))
            covered |= dict.fromkeys(product(down, across), own[top, left])
            del covered[top, left]
    return covered
