"""A card in a notebook: its text on the page, and its files for `odds run` to save."""

from collections.abc import Mapping, Sequence

from IPython.display import display

from analysis.core.tables import to_csv
from analysis.report.cards.content import Content
from analysis.report.cards.paper import as_pdf
from analysis.report.cards.text import as_html
from analysis.report.show import attach

Rows = Sequence[Mapping[str, object]]


def show_card(name: str, card: Content, rows: Rows, about_rows: str) -> None:
    paragraphs = [block for block in card.blocks if isinstance(block, str)]
    gist = "\n".join([card.title, card.subtitle, *paragraphs])
    display({"text/html": as_html(card), "text/plain": gist}, raw=True)
    attach(f"{name}.pdf", as_pdf(card), "The card, to print.")
    if rows:
        table = to_csv(list(rows[0]), [list(row.values()) for row in rows])
        attach(f"{name}.csv", table.encode(), about_rows)
