"""The settings of a run, for its page: as a small table, and as the command that repeats it."""

import ast
import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import PureWindowsPath
from typing import Any

from analysis.report.settings_cell import assignments
from odds.pages.markup import scrolling

# From a root, a home or a drive, or with a file's ending. "Fire // Ice" is none of these.
_PATH = re.compile(r"([/\\~]|\.\.?[/\\]|[A-Za-z]:[/\\]).+|.+\.[A-Za-z]\w{1,4}")
_UNSET: tuple[object, ...] = (None, "", [], {})


@dataclass(frozen=True)
class Setting:
    name: str
    value: Any
    meaning: str
    changed: bool  # from the notebook's own

    @property
    def file(self) -> str:
        """The name of the file that it points to, if any. A reader is not told the folder."""
        is_path = isinstance(self.value, str) and _PATH.fullmatch(self.value)
        return PureWindowsPath(self.value).name if is_path else ""


def read_settings(declared: str, injected: str, values: Mapping[str, Any] | None) -> list[Setting]:
    """From the source of the two cells that set them, and the run's checked values if known.

    Raises SyntaxError or ValueError if a cell holds more than plain values.
    """
    given = {name: value for name, (value, _) in _assigned(injected).items()}
    settings = []
    for name, (default, meaning) in _assigned(declared).items():
        value = (values or {}).get(name, given.get(name, default))
        is_given = name in given or not injected
        same = value == default or (value in _UNSET and default in _UNSET)
        settings.append(Setting(name, value, meaning, is_given and not same))
    return settings


def _assigned(source: str) -> dict[str, tuple[Any, str]]:
    """Each name's value, and the comment after it."""
    found = {}
    for name, node in assignments(source).items():
        last_line = source.split("\n")[(node.end_lineno or 1) - 1].encode()
        comment = last_line[node.end_col_offset :].decode().strip(" #")
        found[name] = ast.literal_eval(node.value) if node.value else None, comment
    return found


def _in_words(value: Any, *, nested: bool = False) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, int):
        return f"{value:,}" if abs(value) >= 10_000 else str(value)
    if value in _UNSET:
        return "none" if nested else "not set"
    if isinstance(value, Mapping):
        text = ", ".join(f"{key}: {_in_words(item, nested=True)}" for key, item in value.items())
    elif isinstance(value, list | tuple):
        text = ", ".join(_in_words(item, nested=len(value) > 1) for item in value)
    else:
        return str(value)
    return f"({text})" if nested else text


def settings_table(settings: list[Setting]) -> str:
    """Settings that have a value; the rest are folded below."""
    unset = [one for one in settings if one.value in _UNSET and not one.changed]
    html = _table([one for one in settings if one not in unset])
    if any(one.changed for one in settings):
        html += '<p class="note">Values in bold were changed for this run.</p>'
    if unset:
        html += f"<details><summary>{len(unset)} more can be set</summary>{_table(unset)}</details>"
    return f'<section class="settings">{html}</section>'


def _table(settings: list[Setting]) -> str:
    rows = []
    for one in settings:
        value = escape(one.file or _in_words(one.value))
        name = one.name.replace("_", "_<wbr>") if len(one.name) > 14 else one.name
        rows.append(
            f'<tr><th scope="row"><code>{name}</code></th>'
            f"<td>{f'<strong>{value}</strong>' if one.changed else value}</td>"
            f"<td>{escape(one.meaning)}</td></tr>"
        )
    head = "<thead><tr><th>Setting</th><th>Value</th><th>Meaning</th></tr></thead>"
    return scrolling(f"<table>{head}<tbody>{''.join(rows)}</tbody></table>") if rows else ""


def command(notebook: str, settings: list[Setting]) -> str:
    """The `odds run` that gives these settings, in a folder that holds their files."""
    words = ["odds", "run", notebook]
    for one in settings:
        if one.changed:
            words += ["-p", one.name, _as_typed(one.file or one.value)]
    return shlex.join(words)


def _as_typed(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
