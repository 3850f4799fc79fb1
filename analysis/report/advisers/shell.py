"""The page that both advisers share."""

import hashlib
import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

MAX_NUMBERS = 200_000  # in a page's tables; about a megabyte


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def adviser_page(title: str, rules: str, notes: Sequence[str], game: str, tables: Any) -> bytes:
    """The script `game`.js, with `tables` to look things up in. The words are plain text."""
    data = json.dumps(tables, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    digest = hashlib.sha256(data.encode()).hexdigest()[:12]
    constants = f'const digest = "{digest}";\nconst tables = {data};\n'
    scripts = [constants, _part("shell.js"), _part(f"{game}.js")]
    body = _part("controls.html") + "".join(f"<script>\n{code}</script>\n" for code in scripts)
    return _page(title, rules, body, notes)


def no_adviser_page(title: str, rules: str, reason: str) -> bytes:
    """Stands in for an adviser that cannot be made, and says why."""
    return _page(title, rules, f'<p id="no-adviser">{escape(reason)}</p>', [])


def _page(title: str, rules: str, body: str, notes: Sequence[str]) -> bytes:
    paragraphs = "\n".join(f"<p>{escape(note)}</p>" for note in notes)
    parts = {"title": escape(title), "rules": escape(rules), "body": body, "notes": paragraphs}
    return Template(_part("shell.html")).substitute(parts, style=_part("shell.css")).encode()
