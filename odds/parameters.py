"""One line of a parameters cell, and how a command spells lists, maps and untyped values."""

import ast
import json
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Union

from pydantic_core import to_jsonable_python

from analysis.core import values
from analysis.core.errors import InputError
from analysis.report.settings_cell import Assignment, kind_of

_WORDS = {"true": True, "false": False}


@dataclass(frozen=True)
class Parameter:
    default: Any
    kind: str  # as annotated, or as its default implies
    meaning: str

    def read(self, name: str, value: Any) -> Any:
        """The checked value of a parameter that no class checks."""
        if isinstance(self.default, _Code) and value == self.default:
            return self.default
        spellings = {} if value is self.default else dict(_SPELLINGS)
        if _holds_text(self.default):  # so a name such as 7 stays text
            spellings.pop(Any, None)
        return values.read_added(name, value, self.kind, spellings)


def read_line(
    name: str, node: Assignment, source: str, others: Collection[str] | None
) -> Parameter:
    """A default such as 10**5 is kept as its text, if it names none of the `others` that are given.

    papermill sets its values after the cell has run, so one worked out from another would go stale.
    """
    value = node.value or ast.Constant(None)
    try:
        default = ast.literal_eval(value)
    except (ValueError, TypeError):
        default = _Code(ast.unparse(value))
        if others is None or any(getattr(part, "id", "") in others for part in ast.walk(value)):
            raise InputError(
                f"In the parameters cell, {name} must be set to a plain value, "
                'such as 1000, True, "text" or [6, 5, 4].'
            ) from None
    last_line = source.split("\n")[(node.end_lineno or 1) - 1].encode()
    comment = last_line[node.end_col_offset :].decode().strip(" #")
    return Parameter(default, kind_of(node), comment)


class _Code(str):
    """A default that only the kernel can work out."""


def as_typed(value: Any) -> str:
    """A value as `-p` or a table's cell takes it."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=to_jsonable_python)


def _holds_text(default: Any) -> bool:
    return isinstance(default, list | tuple | set) and set(map(type, default)) == {str}


def _literal(value: Any) -> Any:
    """A list or map, if it is written as Python would have it."""
    if isinstance(value, str) and value.strip().startswith(("[", "(", "{")):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError):
            return ast.literal_eval(value.strip())
    return value


def _items(value: Any) -> Any:
    value = _literal(value)
    if isinstance(value, str) and re.search(r"[^\W\d]", value) and not values.is_blank(value):
        inside = value.strip().removeprefix("[").removesuffix("]")
        return values.read_structure(f"[{inside}]", "[a, b]")  # a name may hold a space
    if isinstance(value, dict):
        raise ValueError("a list")
    return value if value is None or isinstance(value, set) else values.read_list(value)


def _pairs(value: Any) -> dict[str, Any] | None:
    return None if values.is_blank(value) else values.read_map(_literal(value), "{a: 1, b: 2}")


def _guess(value: Any) -> Any:
    """What a value with no declared type spells. Text stays text."""
    value = _literal(value)
    if isinstance(value, dict):
        return {_guess(key): _guess(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_guess, value))
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if re.fullmatch(r"\d+\.000", word):
        return values.read_whole(word)  # which refuses 10.000
    if (number := values.as_number(word)) is not None:
        return int(number) if number == int(number) and "." not in word else float(number)
    if re.fullmatch(r"[+-]?(nan|inf|infinity|[\d.]+ *%)", word):
        return values.read_number(word)  # which refuses all but a percentage
    if re.fullmatch(r"\[.*\]|[\d\s.-]+(,[\d\s.-]+)+", word):
        return _guess(_items(value))
    return None if values.is_blank(value) else _WORDS.get(word, value)


_SPELLINGS: dict[Any, values.Reader] = {
    **dict.fromkeys([list, tuple, set, Sequence], _items),
    **dict.fromkeys([dict, Mapping], _pairs),
    **dict.fromkeys([Any, Union], _guess),
}
