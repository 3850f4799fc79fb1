"""An executed notebook as one HTML file, with no script and nothing to fetch.

nbconvert's pages load their maths from outside. Here each formula is drawn as an inline SVG.
"""

import base64
import re
import threading
from collections.abc import Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import ziamath
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_TYPESETTER = threading.Lock()  # ziamath's fonts are read through shared file positions


@cache
def _formula(tex: str, inline: bool) -> str:
    try:
        with _TYPESETTER:
            formula = ziamath.Latex(tex, size=17, inline=inline)
            svg, drop = formula.svg(), formula.getyofst() - 1
    except Exception:  # TeX that it cannot set, in a user's own cell, is shown as written
        return f"<code>{escape(tex)}</code>"
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(tex)}" style="vertical-align:{drop:.1f}px">'


def _markdown(text: str) -> str:
    parser = MarkdownIt("commonmark").enable("table")
    parser.use(dollarmath_plugin, renderer=lambda tex, how: _formula(tex, not how["display_mode"]))
    html = parser.render(text)
    # The page travels alone, so links to its neighbours become plain words.
    html = re.sub(r'<a href="(?!https?:|#|mailto:)[^"]*">(.*?)</a>', r"<em>\1</em>", html)
    return html.replace("<table>", '<div class="wide"><table>').replace(
        "</table>", "</table></div>"
    )


def _output(output: Mapping[str, Any]) -> str:
    data = output.get("data", {})
    for kind in "image/png", "image/jpeg", "image/svg+xml":
        if kind in data:
            alt = output["metadata"].get(kind, {}).get("alt", "Figure")
            encoded = (
                base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            )
            return f'<img class="figure" src="data:{kind};base64,{encoded}" alt="{escape(alt)}">'
    if "text/markdown" in data:
        return _markdown(data["text/markdown"])
    if "text/html" in data:
        return f'<div class="wide">{data["text/html"]}</div>'
    if "text/latex" in data:
        tex = data["text/latex"].strip("$").removeprefix(r"\displaystyle")
        return f'<div class="math block">{_formula(tex, inline=False)}</div>'
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _cell(cell: Mapping[str, Any]) -> str:
    if cell["cell_type"] != "code":
        return _markdown(cell["source"])
    code = highlight(cell["source"], PythonLexer(), HtmlFormatter())
    if "hide-input" in cell["metadata"].get("tags", []):
        code = f"<details><summary>code</summary>{code}</details>"
    return code + "".join(map(_output, cell["outputs"]))


def page(
    executed: Mapping[str, Any], name: str, parameters: Mapping[str, Any] | None = None
) -> str:
    body = "\n".join(map(_cell, executed["cells"]))
    heading = re.search("<h1>(.*?)</h1>", body)
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{re.sub("<.*?>", "", heading[1]) if heading else escape(name)}</title>
<style>{HtmlFormatter().get_style_defs(".highlight")}\n{style}</style>
</head>
<body>
{body}
</body>
</html>
"""
