"""The search page, and its index: the prose of every section, without code."""

import json
import re

from content import Page

from odds.pages import markup

_NOT_PROSE = re.compile(
    r'<(pre|style|summary|figcaption)\b.*?</\1>|<section class="settings">.*?</section>'
    r'|<h2 id="run-it-yourself">.*',
    re.DOTALL,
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


def _prose(html: str) -> str:
    html = re.sub(r'<figure>.*?alt="([^"]*)".*?</figure>', r" \1 ", html)
    html = re.sub(r"<(t[hd])\b[^>]*>[^A-Za-z<]*</\1>", "", html)  # a cell with no word in it
    html = re.sub(r"<img [^>]*>", "…", html)  # a formula
    html = re.sub(r"(?<=[^>])</t[hd]>|</code></t[hd]>", " · ", html)
    return markup.text_of(re.sub(r"</t[hd]>|</p>|</li>|<br>", " ", html))


def _terms(html: str) -> str:
    """What a section sets in bold, in quotes or as a name, as it does when it explains a thing."""
    marked = re.findall(r"<(strong|code)>(.*?)</\1>", html)
    quoted = re.findall(r'"([\w -]+)"', markup.text_of(html))
    return " | ".join(dict.fromkeys([*(markup.text_of(words) for _, words in marked), *quoted]))


def sections(page: Page) -> list[dict[str, str]]:
    _, *parts = markup.HEADING.split(_NOT_PROSE.sub(" ", page.body))
    return [
        {
            "page": page.title,
            "heading": "" if level == "1" else markup.text_of(heading),
            "address": page.path if level == "1" else f"{page.path}#{anchor}",
            "text": _prose(html),
            "terms": _terms(html),
        }
        for level, anchor, heading, html in zip(*(parts[at::4] for at in range(4)), strict=True)
    ]


def search_page(pages: list[Page]) -> Page:
    """The index is a script, since a page opened from disk may not fetch a file."""
    index = json.dumps([section for page in pages for section in sections(page)])
    return Page("search.html", _BODY, files={"search-index.js": f"SECTIONS = {index};\n".encode()})
