"""Markdown, formulas, code and tables as HTML that needs no script and fetches nothing."""

import base64
import re
import threading
from collections import Counter
from functools import cache
from html import escape, unescape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

HEADING = re.compile(r'<h([1-3]) id="([^"]*)">(.*?)</h\1>', re.DOTALL)
"""A heading that `anchored` has been over: its level, anchor and HTML."""

_TYPESETTER = threading.Lock()  # ziamath's fonts are read through shared file positions
_CELL = re.compile(r"<(t[hd])([^>]*)>(.*?)</\1>", re.DOTALL)
_NUMBER = re.compile(r"[\d\s.,%/±+−–—…()=×<>≈e-]*|never|nearly.*")


def data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def text_of(html: str) -> str:
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def scrolling(html: str, kind: str = "") -> str:
    """A box that scrolls sideways if its content is too wide, and then says so."""
    return f'<div class="{f"wide {kind}".strip()}">{html}</div>'


def code(source: str, language: str = "python") -> str:
    try:
        coloured = highlight(source, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        coloured = escape(source)
    return scrolling(f"<pre>{coloured}</pre>", "code")


@cache
def _formula(tex: str, inline: bool) -> str:
    """A picture, since browsers without a maths font set MathML badly."""
    try:
        with _TYPESETTER:
            import ziamath  # reads its font on import, which a page without maths can skip

            formula = ziamath.Latex(tex, size=17, inline=inline)
            svg, drop, width = formula.svg(), formula.getyofst() - 1, formula.getsize()[0]
    except Exception:  # TeX that it cannot set, in a user's own cell, is shown as written
        return f"<code>{escape(tex)}</code>"
    source = data_address("image/svg+xml", svg.encode())
    style = f"vertical-align:{drop:.1f}px;--width:{width:.0f}px"
    return f'<img src="{source}" alt="{escape(tex)}" style="{style}">'


def _equations(tex: str) -> str:
    """Equations set side by side become separate pictures, which a narrow screen stacks."""
    parts = tex.split(r"\qquad")
    pairs = [("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right")]
    if any(part.count(opens) != part.count(closes) for part in parts for opens, closes in pairs):
        parts = [tex]
    return "".join(_formula(part.strip(), inline=False) for part in parts if part.strip())


def equation(tex: str) -> str:
    return scrolling(_equations(tex), "math block")


def markdown(text: str) -> str:
    parser = MarkdownIt("commonmark").enable("table")
    parser.use(dollarmath_plugin, renderer=lambda tex, _: _formula(tex, inline=True))
    rules = {
        "math_block": lambda token: equation(token.content),
        "fence": lambda token: code(token.content, token.info.strip()),
        "table_open": lambda _: '<div class="wide"><table>',
        "table_close": lambda _: "</table></div>",
    }
    for name, rule in rules.items():
        parser.add_render_rule(name, lambda _, tokens, at, *__, rule=rule: rule(tokens[at]))
    return parser.render(text)


def data_frame(html: str) -> str:
    """pandas' table with one row of headings, numbers to the right and words to the left."""
    head, _, body = html.partition("</thead>")
    headings, rows = _rows(head), _rows(body)
    if len(headings) > 1 and len(headings[-1]) == len(headings[-2]):
        pairs = list(zip(*headings[-2:], strict=True))
        if not any(upper[2] and lower[2] for upper, lower in pairs):  # the index's name, below
            headings[-2:] = [[upper if upper[2] else lower for upper, lower in pairs]]
    # Columns are counted from the right, since a cell of the index may span several rows.
    wordy = {
        place
        for row in rows
        for place, (_, _, content) in enumerate(row, -len(row))
        if not _NUMBER.fullmatch(unescape(content))
    }

    def written(row: list[tuple[str, str, str]]) -> str:
        cells = []
        for place, (tag, attributes, content) in enumerate(row, -len(row)):
            kind = "words" if place in wordy or "colspan" in attributes else "number"
            content = re.sub(r" (?=[(=±])", " <wbr>", content)  # where a number may wrap
            cells.append(f'<{tag}{attributes} class="{kind}">{content}</{tag}>')
        return f"<tr>{''.join(cells)}</tr>\n"

    top, rest = "".join(map(written, headings)), "".join(map(written, rows))
    return scrolling(f"<table><thead>{top}</thead><tbody>{rest}</tbody></table>")


def _rows(html: str) -> list[list[tuple[str, str, str]]]:
    """Each cell's tag, attributes and content."""
    return [_CELL.findall(row) for row in re.findall("<tr.*?</tr>", html, re.DOTALL)]


def anchored(html: str) -> str:
    """Give each heading the anchor that GitHub gives it."""
    seen: Counter[str] = Counter()

    def with_anchor(heading: re.Match[str]) -> str:
        level, content = heading.groups()
        slug = re.sub(r"[^\w -]", "", text_of(content).lower()).replace(" ", "-")
        anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
        return f'<h{level} id="{anchor}">{content}</h{level}>'

    return re.sub(r"<h([1-3])>(.*?)</h\1>", with_anchor, html, flags=re.DOTALL)
