"""Finding and reading files, whatever program saved them."""

import os
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from bs4 import UnicodeDammit

from analysis.core.errors import InputError, quoted, suggest

MAX_BYTES = 5_000_000
MAX_SETTINGS = 100_000  # characters of TOML or YAML
MAX_DEPTH = 20  # of lists and maps within each other
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_GARBLED = re.compile(r"(?!(.)\1)[¡-ÿ]{5}")  # another alphabet as Windows-1252, but not ·····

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


def read_document(path: Path, *, keep_fences: bool = False) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with Unix line ends."""
    decoded = UnicodeDammit(read_bytes(path) or b"\n", user_encodings=["utf-8", "cp1252"])
    text = re.sub(r"\r\r?\n|\r", "\n", str(decoded.unicode_markup))
    text = text.replace("\ufeff", "").rstrip("\x1a")
    encoding = str(decoded.original_encoding)
    is_readable = encoding.startswith("utf") or (encoding == "cp1252" and not _GARBLED.search(text))
    if not is_readable or _CONTROL.search(text):
        raise InputError(
            f"{path.name} is not plain text in Unicode or Windows-1252. "
            "Save it as UTF-8 (in a spreadsheet, as 'CSV UTF-8' or xlsx)."
        )
    # What a paste from a web page brings along: hard spaces and a Markdown fence.
    text = text.replace("\xa0", " ")
    return text if keep_fences else re.sub(r"(?m)^```\w*$", "", text)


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
    if not _is_modest(settings):
        raise too_deep
    return settings


class _TextLoader(yaml.BaseLoader):
    """YAML in which every scalar stays text (010 is not 8, No is not false), keys once each."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        keys = [key.value for key, _ in node.value]
        if len(mapping) < len(keys):
            repeated = Counter(keys).most_common(1)[0][0]
            raise yaml.MarkedYAMLError(
                problem=f"{quoted(repeated)} is given twice", problem_mark=node.start_mark
            )
        return mapping


def read_yaml(source: str) -> Any:
    """Lists, maps and text from YAML; ValueError says what is wrong and where."""
    if len(source) > MAX_SETTINGS:
        raise ValueError(f"it is longer than the limit of {MAX_SETTINGS:,} characters")
    try:
        settings = yaml.load(source, _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = f" (line {error.problem_mark.line + 1})" if error.problem_mark else ""
        raise ValueError(f"{error.problem}{line}") from None
    except (yaml.YAMLError, RecursionError):
        raise ValueError("it holds characters or nesting that YAML does not allow") from None
    if not _is_modest(settings):
        raise ValueError("it nests too deep, or its aliases repeat too much")
    return settings


def _is_modest(settings: object) -> bool:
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
