"""A name in Japanese is drawn in an installed font, or the figure says which to install."""

import io

import PIL.Image
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from analysis.report.picture import picture_of, stand_ins
from studies.shared import marks
from studies.shared.charts import canvas, chart

NAME = "稲妻"


@chart("One bar")
def one_bar(name):
    figure, axes = canvas("A title", "A subtitle", 1)
    axes.barh([name], [1])
    return figure, {"name": [name]}


def picture(name):
    return picture_of(one_bar(name))


def pixels(drawn):
    return PIL.Image.open(io.BytesIO(drawn.png)).tobytes()


def font_with(letters, path):
    """A font that draws each of these letters as a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((1000, 0))
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "triangle"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "triangle"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "triangle": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "triangle": (1000, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
    return str(path)


@pytest.fixture
def installed(monkeypatch):
    """The paths of this machine's fonts: none, until a test adds some."""
    paths = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: paths)
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    stand_ins.cache_clear()
    yield paths
    stand_ins.cache_clear()


def test_a_font_is_asked_for_and_then_used(installed, saved, tmp_path):
    without = picture(NAME)
    assert "fonts-noto-cjk" in without._repr_mimebundle_()[1]["tabletop_odds"]["warning"]

    installed.append(str(saved("broken.ttf", "not a font")))
    installed.append(font_with(NAME, tmp_path / "triangles.ttf"))
    stand_ins.cache_clear()
    drawn = picture(NAME)
    assert drawn.warning == ""
    assert pixels(drawn) == pixels(picture(NAME[::-1]))  # two triangles, either way round
    assert pixels(drawn) != pixels(picture("ab"))
    assert (drawn.alt, drawn.digest) == (without.alt, without.digest)  # so nbval agrees


def test_other_figures_never_look_at_installed_fonts(monkeypatch):
    monkeypatch.delattr(font_manager, "findSystemFonts")
    assert picture("Lórien − Ægir → Жук").warning == ""


def test_a_heading_of_wide_letters_is_wrapped_to_fit():
    figure, _ = canvas(NAME * 40, NAME * 40)
    title, subtitle = (text.get_text().splitlines() for text in figure.texts[:2])
    inches = figure.get_figwidth()
    assert max(map(len, title)) * 11.5 / 72 < inches
    assert max(map(len, subtitle)) * 9 / 72 < inches


def test_a_label_of_wide_letters_is_cut_to_the_same_room():
    assert [marks.short(text, 5) for text in ("abcde", "abcdef", NAME * 2)] == [
        "abcde",
        "abcd…",
        NAME + "…",
    ]
