"""The errors that users see, and the wording that goes with them."""

import difflib
import reprlib
from collections.abc import Iterable

_SHORT = reprlib.Repr()
_SHORT.maxstring = 80
_SHORT.maxlevel = 3

OtherNames = dict[tuple[str, str], list[str]]
"""A setting and more to say of it, with what people call it."""


class InputError(ValueError):
    """A parameter or file that cannot be used. The message names the cause."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return [f"InputError: {self}"]


def quoted(value: object) -> str:
    """A user's value for an error message: on one line, and cut short if long."""
    return _SHORT.repr(value)


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `name` is most likely a misspelling of."""
    folded = {option.casefold(): option for option in known}
    found = difflib.get_close_matches(name.casefold(), folded, n=1, cutoff=cutoff)
    return folded[found[0]] if found else None


def suggest(
    name: str, known: Iterable[str], cutoff: float = 0.6, other_names: OtherNames | None = None
) -> str:
    """A sentence offering the closest known name, or else the known names."""
    known = list(known)
    for (setting, more), names in (other_names or {}).items():
        if setting in known and closest(name, names, 0.85):
            return f"Did you mean {setting!r}?{more}"
    if match := closest(name, known, cutoff):
        return f"Did you mean {match!r}?"
    if not known:
        return "There are none to choose from."
    return f"Choose from: {', '.join(known[:15])}{', …' if len(known) > 15 else '.'}"
