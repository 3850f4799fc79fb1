"""The search page, and its index: the prose and tables of every section, without code."""

import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from urllib.parse import quote

from bs4 import Tag
from content import Page

from odds.pages import markup

_LEFT_OUT = (
    "pre, style, summary, figcaption, .settings, .solution, .card details, "
    "#Run-it-yourself, #Run-it-yourself ~ *"
)
_BODY = """<h1>Search</h1>
<form role="search">
<input type="search" name="q" aria-label="Words to find" placeholder="Words to find" autofocus>
</form>
<noscript><p>Search needs JavaScript.</p></noscript>
<p id="count" class="note" role="status"></p>
<ol id="results"></ol>
<script src="search-index.js"></script>
<script src="static/search.js"></script>"""


def _line(block: Tag) -> str:
    """A paragraph, or a figure's description."""
    for picture in block.select("img"):
        picture.replace_with(str(picture["alt"]) if block.name == "figure" else "…")
    return " ".join(block.text.split())


def _rows(table: Tag) -> Iterator[str]:
    """A line for each row, with each value after the headings above it."""
    levels = [
        [cell.text for cell in row.select("th") for _ in range(int(str(cell.get("colspan", "1"))))]
        for row in table.select("thead tr")
    ]
    headings = [" ".join(filter(None, column)) for column in zip(*levels, strict=False)]
    for row in table.select("tbody tr"):
        values = [cell.text for cell in row.select("th, td")]
        # The last headings, since a row's first cell may span from the row above.
        pairs = zip_longest(headings[-len(values) :], values, fillvalue="")
        yield " · ".join(f"{name}: {value}" if name else value for name, value in pairs if value)


def _terms(block: Tag) -> list[str]:
    """What it sets in bold, in quotes or as a name, as it does when it explains a thing."""
    marked = [tag.text for tag in block.select("strong, code")]
    return [*marked, *re.findall(r'"([\w -]+)"', block.text)]


def sections(page: Page) -> list[dict[str, str]]:
    tree = markup.parsed(page.body)
    for tag in tree.select(_LEFT_OUT):
        tag.extract()
    found = [{"page": page.title, "heading": "", "address": page.path, "text": "", "terms": ""}]
    for block in tree.select("h2[id], h3[id], p, li:not(:has(p)), figure, caption, table"):
        if block.name in ("h2", "h3"):
            address = f"{page.path}#{quote(str(block['id']))}"
            found.append(
                found[0] | {"heading": block.text, "address": address, "text": "", "terms": ""}
            )
        elif not block.text.startswith("Below:"):  # the headings are found where they stand
            found[-1]["terms"] += "".join(f"{term} | " for term in _terms(block))
            lines = _rows(block) if block.name == "table" else [_line(block)]
            found[-1]["text"] += "".join(f"{line}\n" for line in lines)
    return found


def search_page(pages: list[Page]) -> Page:
    """The index is a script, since a page opened from disk may not fetch a file."""
    index = json.dumps([section for page in pages for section in sections(page)])
    return Page("search.html", _BODY, files={"search-index.js": f"SECTIONS = {index};\n".encode()})
