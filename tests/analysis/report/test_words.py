from fractions import Fraction
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from analysis.report import words
from analysis.report.notebook import reading
from odds.pages.page import page


@pytest.mark.parametrize(
    ("share", "text"),
    [
        *[(0, "0%"), (1, "100%"), (0.5, "50.0%"), (0.0002, "0.02%"), (0.99996, "99.996%")],
        *[
            (1 - 1e-16, "100%"),
            (Fraction(1, 10**30), "nearly 0%"),
            (1 - Fraction(1, 10**30), "nearly 100%"),
        ],
    ],
)
def test_a_percentage_never_passes_for_certainty(share, text):
    assert words.pct(share) == text


def test_a_move_shows_enough_digits_to_be_seen():
    half = Fraction(1, 2)
    assert [words.digits_to_tell(half, half + gap) for gap in (0, 0.1, 1e-5)] == [1, 1, 3]
    assert words.number(-0.01) == "0.0"


@given(st.text("$_*<>|&`[]()\\#!~{}:/ab1", min_size=1))
@example("<script>alert(1)</script>$x$[a](http://b)")
def test_users_text_stays_text_in_a_page(text):
    class Cells(HTMLParser):
        def __init__(self):
            super().__init__()
            self.tags, self.text = set(), ""

        def handle_starttag(self, tag, attrs):
            self.tags.add(tag)

        def handle_data(self, data):
            self.text += data.strip()

    source = f"| h |\n| - |\n| {words.plain(text)} |"
    html = page({"cells": [{"cell_type": "markdown", "source": source}]}, "name")
    cells = Cells()
    cells.feed(html[html.index("<tbody>") :])
    assert cells.text == text
    assert cells.tags <= {"tbody", "tr", "td", "span"}


def test_a_banking_total_that_is_never_reached_reads_so():
    assert reading("bank_at", [300, None]) == "300, never"
    assert reading("advised_bank_at", [300, None]) == "300, never"
