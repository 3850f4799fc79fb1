"""The cells of an xlsx workbook, as its owner sees them."""

import io
import re
import warnings
import zipfile
from itertools import product
from typing import Any

import openpyxl
from defusedxml import ElementTree
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from analysis.core.errors import InputError, quoted
from analysis.core.files import MAX_COLUMNS

_MAX_UNPACKED, _MAX_FILLED = 100_000_000, 10_000_000  # bytes, with and without the empty cells
_EMPTY = re.compile(rb'<c r="\w+"(?: [st]="\w+")* ?(?:/>|></c>)|<row r="\d+"[^<>]*(?:/>|></row>)')

Cells = dict[tuple[int, int], Any]  # by row and column, counted from 1


def read_sheets(content: bytes) -> list[tuple[str, Cells, Cells]]:
    """For each visible sheet: its name, its own cells, and those that a merged cell covers."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            slim = _without_empty_cells(content)
            book = openpyxl.load_workbook(slim, read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_read_sheet(sheet, zipfile.ZipFile(slim)) for sheet in shown]
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its zip and XML readers do
        raise InputError("it cannot be read as a workbook. Save it as xlsx or CSV.") from None


def _without_empty_cells(content: bytes) -> io.BytesIO:
    """Formatting can leave millions of empty cells, which openpyxl would visit one by one."""
    too_large = InputError("it holds too much to read. Copy the table to a new workbook.")
    slim = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as book, zipfile.ZipFile(slim, "w") as copy:
        if sum(part.file_size for part in book.infolist()) > _MAX_UNPACKED:
            raise too_large
        for name in book.namelist():
            copy.writestr(name, _EMPTY.sub(b"", book.read(name)))
    if slim.tell() > _MAX_FILLED:
        raise too_large
    return slim


def _read_sheet(sheet: Any, parts: zipfile.ZipFile) -> tuple[str, Cells, Cells]:
    # A read-only sheet tells neither what is merged nor what was never calculated. Its XML does.
    xml = ElementTree.fromstring(parts.read(sheet._worksheet_path))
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
    merges = [merge.attrib["ref"] for merge in xml.iterfind(".//{*}mergeCell")]
    return sheet.title, own, _covered(own, merges)


def _covered(own: Cells, merges: list[str]) -> Cells:
    """A merged value holds in each row and column that it spans, but makes no new ones."""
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
