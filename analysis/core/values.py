"""Checked values: read what a person typed, or say what is allowed.

Values arrive as Python literals from a notebook, or as text from a command line, a YAML file or
a spreadsheet. Each reader here takes both, and raises ValueError with the allowed form.
"""

import math
import numbers
import os
import re
import typing
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, NoReturn, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError

from analysis.core.errors import InputError, OtherNames, quoted, suggest
from analysis.core.files import read_yaml

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_'’ \u00a0\u202f])\d{3}(\1\d{3})*(\.\d*)?")
_GROUPED_VALUE = re.compile(r"(?<=: )[1-9]\d{0,2}(,\d{3})+(?= *(?:[,}]|$))")  # {111: 1,000}
_NUMBER = re.compile(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d{1,2})?")
_FLAG = TypeAdapter(bool)
_UNTYPED_PARTS: dict[Any, Any] = {
    **dict.fromkeys([list, set, Sequence], (Any,)),
    **dict.fromkeys([dict, Mapping], (Any, Any)),
    tuple: (Any, ...),
}

Reader = Callable[[Any], Any]


def as_number(value: object) -> Decimal | None:
    """The number that `value` is or spells (10,000 and 1e5 included); None if it is neither."""
    if isinstance(value, bool):
        return None
    if isinstance(value, numbers.Integral):
        return Decimal(int(value))
    if isinstance(value, numbers.Real):
        return Decimal(str(float(value))) if math.isfinite(value) else None
    if not isinstance(value, str):
        return None
    spelt = value.strip()
    if grouped := _GROUPED.fullmatch(spelt):
        spelt = spelt.replace(grouped[1], "")
    return Decimal(spelt) if _NUMBER.fullmatch(spelt) else None


def read_whole(value: object, low: float = -math.inf, high: float = math.inf) -> int:
    """10.000 may mean ten thousand, and Python hands it over as 10.0, so that is refused too."""
    number = as_number(value)
    may_be_grouped = isinstance(value, float) or str(value).strip().endswith(".000")
    if may_be_grouped and number and abs(number) < 1000 and number % 1 == 0:
        raise ValueError(f"written as {number:.0f} or {1000 * number:.0f}")
    if number is None or not low <= number <= high or number != int(number):
        raise ValueError("a whole number" + f" from {low:,} to {high:,}" * math.isfinite(high))
    return int(number)


def read_number(value: object) -> float:
    is_percent = isinstance(value, str) and value.strip().endswith("%")
    if (number := as_number(str(value).strip()[:-1] if is_percent else value)) is None:
        raise ValueError("a number, such as 2.5 or 90%")
    return float(number / 100 if is_percent else number)


def read_flag(value: object) -> bool:
    try:
        return _FLAG.validate_python(str(value).strip())
    except ValidationError:
        raise ValueError("true or false") from None


def read_text(value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(value)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("text")
    return str(value).strip()


def read_list(value: object) -> list[Any]:
    """The items of a list, however typed: [6, 5, 4], 6,5,4, 6 5 4 or 6-5-4."""
    if is_blank(value):
        return []
    if isinstance(value, list | tuple | range):
        return list(value)
    if not isinstance(value, str):
        return [value]
    inside = value.strip().strip("[]()").strip()
    if ";" in inside:  # semicolons between items leave the comma free to be a decimal mark
        inside = inside.replace(",", ".")
    if re.search(r"\d,\d", inside) and re.search(r"\d\s+\d", inside):
        raise ValueError("a list parted by commas or by spaces, not both, with decimal points")
    if re.search(r"\d,0\d\d\b", inside):
        raise ValueError("a list with no comma inside a number, as in 1000,2500")
    return [item for item in re.split(r"[,;\s]+|(?<=\d)-(?=\d)", inside) if item]


def read_wholes(value: object, low: int, high: int) -> tuple[int, ...]:
    try:
        return tuple(read_whole(item, low, high) for item in read_list(value))
    except ValueError:
        raise ValueError(
            f"a list of whole numbers from {low:,} to {high:,}, parted by commas"
        ) from None


def read_structure(value: object, example: str) -> Any:
    """A map or list as given, or as typed in YAML's one-line style, outer braces optional."""
    if is_blank(value):
        return {}
    if not isinstance(value, str):
        return value
    typed = re.sub(r":(?=[\d\[])", ": ", value.strip())  # {Land:3}
    typed = _GROUPED_VALUE.sub(lambda found: found[0].replace(",", ""), typed)
    try:
        return read_yaml(typed if typed[0] in "[{" else f"{{{typed}}}")
    except ValueError as error:
        hint = "quote any name that holds a comma, colon or bracket"
        raise ValueError(f"written like {example} ({hint}); {error}") from None


def read_map(value: object, example: str) -> dict[str, Any]:
    found = read_structure(value, example)
    if not isinstance(found, Mapping):
        raise ValueError(f"written like {example}")
    return {str(key).strip(): item for key, item in found.items()}


def is_blank(value: object) -> bool:
    return value is None or (
        isinstance(value, str) and value.strip().lower() in ("", "none", "null", "~")
    )


def whole(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(lambda value: read_whole(value, low, high))


def optional(reader: Reader) -> BeforeValidator:
    return BeforeValidator(lambda value: None if is_blank(value) else reader(value))


def optional_whole(low: int, high: int) -> BeforeValidator:
    return optional(lambda value: read_whole(value, low, high))


def read_choice(value: object, *options: str) -> str:
    if (word := re.sub(r"[ -]", "_", str(value).strip().lower())) not in options:
        raise ValueError(" or ".join(map(repr, options)))
    return word


def one_of(*options: str) -> BeforeValidator:
    return BeforeValidator(lambda value: read_choice(value, *options))


Flag = Annotated[bool, BeforeValidator(read_flag)]
Text = Annotated[str, BeforeValidator(read_text)]


def refuse(name: str, value: object, allowed: str) -> InputError:
    shown = value.strip() if isinstance(value, str) and as_number(value) is not None else None
    return InputError(f"{name} = {shown or quoted(value)} is not allowed: it must be {allowed}.")


def read_setting(name: str, value: object, reader: Callable[..., Any], *limits: Any) -> Any:
    """What `reader` makes of a value, or else a refusal that names the setting."""
    try:
        return reader(value, *limits)
    except ValueError as allowed:
        raise refuse(name, value, str(allowed)) from None


def _allowed(failure: ValidationError) -> str:
    return re.sub("^(Value error,|Input should be) ", "", failure.errors()[0]["msg"])


def _with_readers(kind: Any, readers: Mapping[Any, Reader]) -> Any:
    """A type for pydantic, with a reader in front of it and of each of its parts."""
    origin, parts = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin is typing.Literal:
        options = {str(option): option for option in parts}
        return Annotated[kind, BeforeValidator(lambda value: options.get(str(value), value))]
    if origin is UnionType:
        origin = typing.Union
    if parts := parts or _UNTYPED_PARTS.get(origin, ()):
        kind = origin[tuple(_with_readers(part, readers) for part in parts)]
    if origin not in readers or (len(parts) == 2 and NoneType in parts):  # X | None is read as X
        return kind
    return Annotated[kind, BeforeValidator(readers[origin])]


def read_added(name: str, value: Any, annotation: str, spellings: Mapping[Any, Reader]) -> Any:
    """A parameter that no class checks. `spellings` are readers for more types than numbers."""
    readers = {int: read_whole, float: read_number, bool: read_flag, **spellings}
    if annotation == "number":
        is_fraction = str(value).endswith("%") or float(as_number(value) or 0) % 1
        annotation = "float" if is_fraction else "int"
    try:  # the annotation is from a notebook that is about to be run
        kind = eval(annotation.strip("'"), {"typing": typing, "object": Any, **vars(typing)})
        reader = TypeAdapter(_with_readers(kind, readers), config={"coerce_numbers_to_str": True})
    except (NameError, TypeError, RuntimeError):  # a type of the notebook's own
        reader = TypeAdapter(_with_readers(Any, readers))
    try:
        return reader.validate_python(value)
    except ValidationError as failure:
        if is_blank(value):
            return None
        raise refuse(name, value, _allowed(failure)) from None


class FrozenMap(dict[str, Any]):
    """A map inside a frozen record. Solutions are cached by record, so it must never change."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("These settings cannot be edited in place. Use .changed(…) to get a copy.")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class Checked(BaseModel):
    """A frozen record that checks its fields and raises InputError for the first that is wrong."""

    model_config = ConfigDict(frozen=True, extra="forbid")
    files: ClassVar[dict[str, str]] = {}  # fields that name a file, each with its folder in data/
    labels: ClassVar[dict[str, str]] = {}  # words for the results that its notebook records
    other_names: ClassVar[OtherNames] = {}  # for a user who guesses at the name of a field
    retired: ClassVar[tuple[str, ...]] = ()  # fields that are taken, but change no result

    def __init__(self, /, **values: Any) -> None:
        fields = type(self).model_fields
        for name in values:
            if name not in fields:
                hint = suggest(name, fields, other_names=self.other_names)
                raise InputError(f"{quoted(name)} is not a known setting. {hint}")
        try:
            super().__init__(**values)
        except ValidationError as failure:
            error = failure.errors()[0]
            if isinstance(cause := error.get("ctx", {}).get("error"), InputError):
                raise cause from None
            name = str(error["loc"][0]) if error["loc"] else type(self).__name__
            if error["type"] == "missing":
                raise InputError(f"{name} is missing.") from None
            raise refuse(name, values.get(name), _allowed(failure)) from None

    def __setstate__(self, state: dict[Any, Any]) -> None:
        """A record that an earlier release pickled gets the defaults of the fields added since."""
        defaults = vars(self.model_construct())
        super().__setstate__(state | {"__dict__": defaults | state["__dict__"]})

    def changed(self, **settings: Any) -> Self:
        """A copy with other settings, checked as a new one would be."""
        return type(self)(**(self.model_dump() | settings))

    def fields_of(self, kind: "type[Checked]") -> dict[str, Any]:
        """The settings that belong to `kind`, which is this record's class or one it extends."""
        return {name: getattr(self, name) for name in kind.model_fields}


class Simulated(Checked):
    """The parameters of any notebook that simulates."""

    simulations: Annotated[int, whole(1, 1_000_000_000)]
    seed: Annotated[int, whole(0, 2**63 - 1)]


def column_key(heading: object) -> str:
    """A heading without regard to case, spaces or hyphens: "Min Bank" is min_bank."""
    return re.sub(r"[\s_-]+", "_", str(heading).strip().lower())


def respelt(written: dict[str, Any]) -> dict[str, Any]:
    """A file's settings under their `column_key`s."""
    settings = {column_key(key): value for key, value in written.items()}
    if len(settings) < len(written):
        raise InputError("a setting is given twice, in different spellings.")
    return settings
