"""Finding and reading files, whatever program saved them."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from analysis.core.errors import InputError, quoted, suggest

MAX_BYTES = 5_000_000
MAX_ROWS, MAX_COLUMNS = 20_000, 500  # of a table
MAX_SETTINGS = 100_000  # characters of TOML or YAML
MAX_DEPTH = 20  # of lists and maps within each other

# What other alphabets turn into when taken for Windows-1252, and Western text does not hold.
_GARBLED = re.compile(
    r"[¡-ÿ]{3}|[ƒ‚ˆ‰˜‡¤¦¨¬¯¸]|[À-ÖØ-öø-ÿŠŒŽšœžŸ][¡-©±-³µ-¹¼-¿]|[A-Za-z][£¥±³¹¼-¿][a-z]"
)

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries notebooks/ and data/ inside the package; a checkout has them beside it.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def bundled(folder: str) -> dict[str, Path]:
    """The inputs that ship in data/`folder`, by name."""
    paths = sorted((BUNDLED / "data" / folder).iterdir())
    return {path.stem: path for path in paths if path.is_file() and path.suffix != ".md"}


def locate(name_or_path: str | os.PathLike[str], folder: str, parameter: str) -> Path:
    """A bundled input by its name, or else the user's own file by its path.

    A run keeps its files in inputs/, which the runner names to its kernels as ODDS_INPUTS.
    """
    names = bundled(folder)
    if isinstance(name_or_path, str) and name_or_path.lower() in names:
        return names[name_or_path.lower()]
    path = os.path.expanduser(name_or_path)  # noqa: PTH111 (these two never raise on odd names)
    for place in os.environ.get("ODDS_INPUTS", ""), "", "inputs":
        if os.path.isfile(found := Path(place, path)):  # noqa: PTH113
            return found
    files = [f"{path}.{kind}" for kind in ("toml", "txt", "csv", "xlsx")]
    match = next(filter(os.path.isfile, files), None)
    raise InputError(
        f"{parameter} = {quoted(str(name_or_path))} is neither a file nor a bundled name. "
        + _where_sought(path)
        + (f"Did you mean {match!r}?" if match else suggest(path, names, cutoff=0.7))
    )


def _where_sought(path: str | Path) -> str:
    return "" if Path(path).is_absolute() else f"Files are sought from the folder {Path.cwd()}. "


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        where = _where_sought(path) if isinstance(error, FileNotFoundError) else ""
        raise InputError(f"{path} cannot be read: {error.strerror}. {where}".strip()) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return content


def read_document(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with Unix line ends."""
    content = read_bytes(path)
    encoding = _encoding(content)
    text = content.decode(encoding, errors="replace")
    text = re.sub(r"\r\r?\n|\r", "\n", text.replace("\ufeff", "").rstrip("\x1a"))
    # What a paste from a web page brings along: hard spaces and a Markdown fence.
    text = re.sub(r"(?m)^```\w*$", "", text.replace("\xa0", " "))
    if re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise InputError(f"{path.name} is not plain text. Save it as UTF-8 text.")
    undecoded = encoding != "utf-8" and "\ufffd" in text
    if undecoded or (encoding == "cp1252" and _GARBLED.search(text)):
        raise InputError(
            f"{path.name} is in neither Unicode nor Windows-1252, and would be garbled. "
            "Save it as UTF-8 (in a spreadsheet, as 'CSV UTF-8' or xlsx)."
        )
    return text


def read_toml(path: Path) -> dict[str, Any]:
    """The settings in a TOML file. Decimals stay text, so that 10.000 is not taken for 10."""
    text = read_document(path)
    if len(text) > MAX_SETTINGS:
        raise InputError(f"{path.name} is longer than the limit of {MAX_SETTINGS:,} characters.")
    too_deep = InputError(f"{path.name} nests lists or tables more than {MAX_DEPTH} deep.")
    if re.search(r"""(\.[\w\-"' \t]++){200}""", text):  # a.b.c…, which would stall the parser
        raise too_deep
    try:
        settings = tomllib.loads(text, parse_float=str)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:  # bad syntax, or a number with thousands of digits
        line = re.search(r"line (\d+)", str(error))
        shown = f": {quoted(text.split(chr(10))[int(line[1]) - 1].strip())}" if line else ""
        raise InputError(f"{path.name} is not valid TOML. {error}{shown}.") from None
    if not is_modest(settings):
        raise too_deep
    return settings


def is_modest(settings: object) -> bool:
    """Whether settings keep to the limits of depth and size, however often a part is repeated."""
    waiting, size = [(settings, 0)], 0
    while waiting:
        value, depth = waiting.pop()
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        size += len(parts) if isinstance(parts, list | str) else 0
        if depth > MAX_DEPTH or size > 2 * MAX_SETTINGS:
            return False
        if isinstance(parts, list):
            waiting += [(part, depth + 1) for part in parts]
    return True


def _encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content.count(0) > len(content) // 4:  # UTF-16 with no mark: every other byte is zero
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
