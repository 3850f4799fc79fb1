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
from studies.html_table import Cell, html_table

# From a root, a home or a drive, or with a file's ending. "Fire // Ice" is none of these.
_PATH = re.compile(r"([/\\~]|\.\.?[/\\]|[A-Za-z]:[/\\]).+|.+\.[A-Za-z]\w{1,4}")
_UNSET: tuple[object, ...] = (None, "", [], {})


@dataclass(frozen=True)
class Setting:
    name: str
    value: Any
    meaning: str
    changed: bool  # from the published notebook's, or from the copy's own

    @property
    def file(self) -> str:
        """The name of the file that it points to, if any. A reader is not told the folder."""
        is_path = isinstance(self.value, str) and _PATH.fullmatch(self.value)
        return PureWindowsPath(self.value).name if is_path else ""


def read_settings(
    published: str, declared: str, injected: str, values: Mapping[str, Any] | None
) -> list[Setting]:
    """From the parameters cell as published and as saved, papermill's, and the checked values.

    Raises SyntaxError or ValueError if a cell holds more than plain values.
    """
    original, given = _assigned(published), _assigned(injected)
    settings = []
    for name, (saved, meaning) in _assigned(declared).items():
        typed, _ = given.get(name, (saved, ""))
        default, usual_meaning = original.get(name, (saved, ""))
        value = (values or {}).get(name, typed)
        changed = any(
            value != before and not (value in _UNSET and before in _UNSET)
            for before in (default, saved)
            if typed != before or not injected
        )
        settings.append(Setting(name, value, meaning or usual_meaning, changed))
    return settings


def _assigned(source: str) -> dict[str, tuple[Any, str]]:
    """Each name's value, and the comment after it."""
    found = {}
    for name, node in assignments(source).items():
        last_line = source.split("\n")[(node.end_lineno or 1) - 1].encode()
        comment = last_line[node.end_col_offset :].decode().strip(" #")
        found[name] = ast.literal_eval(node.value) if node.value else None, comment
    return found


def in_words(value: Any, *, nested: bool = False) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, int):
        return f"{value:,}" if abs(value) >= 10_000 else str(value)
    if value in _UNSET:
        return "none" if nested else "not set"
    if isinstance(value, Mapping):
        text = ", ".join(f"{key}: {in_words(item, nested=True)}" for key, item in value.items())
    elif isinstance(value, list | tuple):
        text = ", ".join(in_words(item, nested=len(value) > 1) for item in value)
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
    rows: list[list[str | Cell]] = []
    for one in settings:
        value = escape(one.file or in_words(one.value))
        marked = f"<strong>{value}</strong>" if one.changed else value
        rows.append([Cell(f"<code>{one.name}</code>"), Cell(marked), one.meaning])
    return html_table(["Setting", "Value", "Meaning"], rows) if rows else ""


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
