"""The front page: the three articles with their answers, then each game's further notebooks."""

import re
from html import escape

from content import HERE, Page, link, read, zilch_advisers

from analysis.audit import ARTICLES
from odds.pages import markup
from odds.pages.page import output_html, tags

_CARD = re.compile("strategy card|re-roll card", re.IGNORECASE)


def front_page(notebooks: list[Page]) -> Page:
    advisers = zilch_advisers()
    parts = [markup.markdown(read(HERE / "welcome.md"))]
    articles = [page for page in notebooks if page.name in ARTICLES]
    parts += map(_finding, articles)
    further = [page for page in notebooks if page.name not in ARTICLES]
    for group in dict.fromkeys(page.group for page in further):
        pages = [page for page in further if page.group == group]
        if group != articles[0].group:
            parts.append(f"<h2>{escape(group)}</h2>")
        items = "".join(f"<li>{link(page.path, page.title)}</li>" for page in pages)
        parts.append(f"<ul>{items}</ul>")
        parts += [_for_the_table(page, advisers) for page in pages]
    files = {path: content for path, (_, content) in advisers.items()}
    return Page("index.html", "\n".join(parts), files=files)


def _finding(page: Page) -> str:
    (cell,) = [cell for cell in page.cells if "answer" in tags(cell)]
    answer = "".join(output_html(output) for output in cell["outputs"])
    answer = re.sub(r'<a href="(?!https?:)[^"]*">(.*?)</a>', r"\1", answer)
    heading = f'<h2 class="question">{link(page.path, page.title)}</h2>'
    return f'{heading}<div class="answer">{answer}</div>'


def _for_the_table(page: Page, zilch: dict[str, tuple[str, bytes]]) -> str:
    """Buttons for a notebook's card and advisers, if it has any."""
    html = ""
    if any("card" in tags(cell) for cell in page.cells):
        headings = " ".join(words for _, _, words in markup.HEADING.findall(page.body))
        kind = _CARD.search(headings)
        label = kind[0].capitalize() if kind else "Card"
        buttons = [link(f"{page.path}#the-card", label, "button")]
        pdfs = [path for path in page.files if path.endswith(".pdf")]
        buttons += [link(path, "PDF to print", "button") for path in pdfs]
        html += f'<p class="buttons">{" ".join(buttons)}</p>'
    if page.name == "zilch_turn":
        buttons = [link(path, name, "button") for path, (name, _) in zilch.items()]
    else:
        pages = [path for path in page.files if path.endswith(".html")]
        buttons = [link(path, page.group, "button") for path in pages]
    if buttons:
        html += '<p class="note">Advisers: tap in your dice, and see the choices ranked.</p>'
        html += f'<p class="buttons">{" ".join(buttons)}</p>'
    return html
