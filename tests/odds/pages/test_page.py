"""What a report holds. tests/publishing/test_site.py opens one in a browser."""

import base64
import html
import re
import shlex
from unittest.mock import patch
from urllib.parse import unquote

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from papermill.translators import PythonTranslator

from analysis.report import show
from analysis.report.picture import Picture
from odds import catalog
from odds.pages import markup
from odds.pages.page import article, output_html, page


def code_cell(source, *tags, outputs=()):
    return {"cell_type": "code", "source": source, "metadata": {"tags": tags}, "outputs": outputs}


def prose_cell(source, *tags):
    return {"cell_type": "markdown", "source": source, "metadata": {"tags": tags}}


def said(text):
    return {"data": {"text/markdown": text}, "metadata": {}}


def body(report):
    return report[report.index("<main") :]


def text_of(html):
    return markup.parsed(html).text


def as_run(name, given):
    """A notebook's code with papermill's cell added, and the run's values."""
    notebook = catalog.load(name)
    values = notebook.resolve(given)
    cells = [cell for cell in notebook.document["cells"] if cell["cell_type"] == "code"]
    injected = PythonTranslator.codify({key: values[key] for key in given})
    cells.append(code_cell(injected, "injected-parameters"))
    return notebook.document | {"cells": cells}, values


def command_in(report):
    (command,) = re.findall('<pre class="command">(.*?)</pre>', report, re.DOTALL)
    return shlex.split(html.unescape(command))


def test_the_answer_comes_second_wherever_its_cell_is():
    cells = [
        prose_cell("# Question"),
        prose_cell("Working"),
        code_cell("", "answer", outputs=[said("Answer")]),
    ]
    assert text_of(article({"cells": cells})).split() == ["Question", "Answer", "Working"]


@pytest.mark.parametrize("values_are_known", [True, False])
def test_settings_are_shown_once_with_no_folder_and_no_escapes(saved, tmp_path, values_are_known):
    deck = saved("Lórien's.txt", "4 Lórien\n56 Fire // Ice\n")
    given = {"deck_list": str(deck), "draws": {"Lórien": 2}, "goal": [{"Fire // Ice": 1}]}
    executed, values = as_run("draw_two_decks", given)
    report = page(executed, "draw_two_decks", values if values_are_known else None)
    text = text_of(body(report))
    assert report.count('<section class="settings">') == 1
    assert "<strong>Lórien: 2</strong>" in report and "<strong>Fire // Ice: 1</strong>" in report
    assert "in a folder that holds Lórien's.txt" in text
    assert [part for part in (str(tmp_path), r"\xf3", "deck_list: str") if part in text] == []


@pytest.mark.parametrize("path", [r"C:\Users\me\house.toml", "~/house.toml", "games/house.toml"])
def test_no_kind_of_path_shows_its_folder(path):
    report = page({"cells": [code_cell("rules: str = 'a'", "parameters")]}, "x", {"rules": path})
    assert "<strong>house.toml</strong>" in report


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("draw_two", {}),
        ("ship_captain_crew", {"sequence": "3,2", "rolls": 4}),
        ("zilch", {"rules": "retail", "weights": "2.5,1,1,1,1,1"}),
        (
            "zilch_turn",
            {"score": "{two_triples: 2500}", "forced_hot_dice": "yes", "roll": "1,1,5,2,3,3"},
        ),
        ("draw_two_decks", {"deck_list": "it's $5.txt", "draws": {"Urza's $(x)": 2}}),
    ],
)
def test_the_command_on_a_report_gives_the_same_settings(saved, tmp_path, monkeypatch, name, given):
    monkeypatch.chdir(tmp_path)
    saved("it's $5.txt", "4 Urza's $(x)\n56 Land\n")
    executed, values = as_run(name, given)
    words = command_in(page(executed, name, values))
    assert words[:3] == ["odds", "run", name]
    assert ("in a folder that holds" in page(executed, name, values)) == ("deck_list" in given)
    assert words[3::3] == ["-p"] * len(given)
    assert catalog.load(name).resolve(dict(zip(words[4::3], words[5::3], strict=True))) == values


def test_an_edited_copy_is_rerun_by_its_file_whatever_its_name():
    executed, values = as_run("draw_two", {})
    executed["cells"].append(code_cell("mine = 1"))
    assert command_in(page(executed, "draw_two", values)) == ["odds", "run", "draw_two.ipynb"]


@pytest.mark.parametrize(
    ("name", "given", "marked", "command"),
    [
        ("draw_two", {}, "8", "odds run draw_two -p hand 8"),
        ("mine", {}, "8", "odds run mine.ipynb -p hand 8"),
        ("mine", {"hand": 11}, "11", "odds run mine.ipynb -p hand 11"),
    ],
)
def test_a_value_saved_in_the_notebook_is_marked_and_repeated(name, given, marked, command):
    executed, values = as_run("draw_two", given)
    for cell in executed["cells"]:
        cell["source"] = cell["source"].replace("hand: int = 11", "hand: int = 8")
    report = page(executed, name, values | {"hand": 8} | given)
    assert re.findall("<strong>(.*?)</strong>", report) == [marked]
    assert command_in(report) == command.split()


@given(st.text("<>&\"'$*ab", min_size=1))
def test_a_setting_stays_text(text):
    report = page({"cells": [code_cell("note = 0", "parameters")]}, "x", {"note": text})
    (shown,) = re.findall("<strong>([^<>]*)</strong>", report)
    assert html.unescape(shown) == text


def test_a_default_that_is_worked_out_is_shown_as_written():
    report = page({"cells": [code_cell("games = 10**5", "parameters")]}, "x")
    assert "games10 ** 5" in text_of(body(report)) and "<strong>" not in report


def test_a_section_that_shows_nothing_is_left_out():
    cells = [
        prose_cell("Seats", "section-seats"),
        code_cell("if many: seats()", "section-seats"),
        prose_cell("Hands", "section-hands"),
        code_cell("", "section-hands", outputs=[said("Keep")]),
    ]
    assert text_of(article({"cells": cells})).split() == ["Hands", "Keep"]


def test_each_solution_is_folded_by_itself_under_a_heading_that_shows():
    cells = [
        code_cell(""),
        prose_cell("## Solutions\nTry first.", "solution"),
        code_cell("prepare()", "solution", "hide-input"),
        code_cell("# 1. Times\n6 * 7", "solution", outputs=[said("Forty-two.")]),
        prose_cell("**2.** Add them.", "solution"),
        code_cell("6 + 7", "solution", outputs=[said("Thirteen.")]),
    ]
    report = markup.parsed(article({"cells": cells}))
    folds = [" ".join(fold.extract().text.split()) for fold in report.select("details")]
    assert folds == [
        "Solution 1# 1. Times 6 * 7 Forty-two.",
        "Solution 22. Add them. 6 + 7 Thirteen.",
    ]
    assert report.text.split() == ["Solutions", "Try", "first."] and not report.select("pre")


def test_each_exercise_links_to_its_solution_and_nothing_else_does():
    cells = [
        prose_cell("**1.** A rule."),
        prose_cell("**1.** Times?\n\nA hint.\n\n**2.** Plus?\n\n**3.** Unsolved?\n## End"),
        code_cell("# 1. Times\n6 * 7", "solution"),
        prose_cell("**2.** Add them.", "solution"),
    ]
    report = markup.parsed(article({"cells": cells}))
    after = [link.parent.find_previous_sibling().text for link in report.select("a")]
    assert after == ["A hint.", "2. Plus?"]
    targets = [report.select_one(link["href"]).summary.text for link in report.select("a")]
    assert targets == ["Solution 1", "Solution 2"]


def link_to(heading):
    """As the short answer has it."""
    with patch.object(show, "update_display") as on_top:
        show.answer(below=[heading])
    return on_top.call_args.args[0]["text/markdown"]


@pytest.mark.parametrize(
    ("tags", "lines", "target"),
    [((), 3, "Who-&-why?"), ((), 30, "Who-&-why?-result"), (["hide-input"], 30, "Who-&-why?")],
)
def test_a_link_lands_on_the_result_if_code_keeps_it_out_of_view(tags, lines, target):
    cells = [
        code_cell("", outputs=[said(link_to("Who & why?"))]),
        prose_cell("## Who & why?"),
        code_cell("x = 1\n" * lines, *tags, outputs=[said("Seat 4.")]),
    ]
    report = markup.parsed(article({"cells": cells}))
    assert unquote(report.a["href"]) == f"#{target}"
    assert report.find(id=target).find_next("p").text == "Seat 4."


def test_an_attached_file_travels_inside_the_report_and_links_lead_to_it():
    content = base64.b64encode(b"<p>Roll.</p>").decode()
    stored = {"file": "adviser.html", "description": "An adviser.", "base64": content}
    output = said("") | {"metadata": {"tabletop_odds": stored}}
    links = "[Mine](../figures/x/adviser.html) [Another's](../figures/y/adviser.html)"
    report = page({"cells": [prose_cell(links), code_cell("attach()", outputs=[output])]}, "x")
    assert report.count(f'href="data:text/html;base64,{content}" download="adviser.html"') == 2
    assert ">Mine</a> <em>Another's</em>" in report


@pytest.mark.parametrize("heading", ["Which hands to keep?", "Ship, captain & crew", "A 5% día"])
def test_a_link_from_the_answer_finds_its_heading(heading):
    cells = [code_cell("", outputs=[said(link_to(heading))]), prose_cell(f"## {heading}")]
    report = markup.parsed(page({"cells": cells}, "x"))
    assert unquote(report.a["href"]) == f"#{report.h2['id']}"


def test_a_figure_with_no_data_offers_none():
    picture = Picture("figure", "A chart.", "", bytes(19) + b"\1" * 5, "", 5, "")
    data, metadata = picture._repr_mimebundle_()
    shown = output_html({"data": data, "metadata": metadata})
    assert 'alt="A chart."' in shown and "<a " not in shown


def test_a_frame_has_one_row_of_headings_and_numbers_on_the_right():
    frame = pd.DataFrame({"Card": ["<b>", "Ace"], "Chance": ["5.0%", "nearly 0%"]})
    with pd.option_context("display.html.use_mathjax", False):  # as `begin` sets it
        table = output_html({"data": {"text/html": frame.rename_axis("Place")._repr_html_()}})
    cells = re.findall(r'class="(\w+)">([^<]*)</t', table)
    assert cells[:3] == [("number", "Place"), ("words", "Card"), ("number", "Chance")]
    assert cells[3:6] == [("number", "0"), ("words", "&lt;b&gt;"), ("number", "5.0%")]


@pytest.mark.parametrize(
    ("tex", "pictures"), [(r"a = 1, \qquad b = 2", 2), (r"\frac{a \qquad b}{2}", 1)]
)
def test_equations_side_by_side_can_be_stacked(tex, pictures):
    assert markup.markdown(f"$${tex}$$").count("<img") == pictures
