"""Sentences and tables in a notebook. Both are Markdown, which nbval compares in full."""

import re
from collections.abc import Iterable, Mapping

from IPython.display import display

from analysis.report.words import plain


def say(*paragraphs: str) -> None:
    """Show Markdown paragraphs; empty ones are skipped. Pass users' text through `plain` first."""
    if text := "\n\n".join(paragraph for paragraph in paragraphs if paragraph):
        display({"text/markdown": text}, raw=True)


def table(rows: Iterable[Mapping[str, object]]) -> None:
    """Show every row. Cells are plain text; columns of numbers are aligned right."""
    cells = [
        {name: f"{v:,}" if type(v) is int else str(v) for name, v in row.items()} for row in rows
    ]
    if not cells:
        return
    names = list(cells[0])
    numeric = [
        all(re.fullmatch(r"[\d.,%/±+−–…() -]*|never|nearly.*", row[name]) for row in cells)
        for name in names
    ]
    lines = [
        map(plain, names),
        ("--:" if right else ":--" for right in numeric),
        *(map(plain, row.values()) for row in cells),
    ]
    say("\n".join(f"| {' | '.join(line)} |" for line in lines))
