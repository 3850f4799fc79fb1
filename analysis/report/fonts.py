"""Letters that the house font lacks, such as those of a Japanese card name.

Figures are set in the font that comes with matplotlib, so that they are the same everywhere.
Installed fonts are looked at only for a figure that needs more.
"""

import logging
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from matplotlib import font_manager, get_data_path
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

HOUSE_FONT = "DejaVu Sans"


def is_wide(letter: str) -> bool:
    """Whether it takes the room of two, as in Chinese, Japanese and Korean."""
    return unicodedata.east_asian_width(letter) in ("W", "F")


def lacking(figure: Figure) -> frozenset[str]:
    """The letters in a drawn figure that the house font does not have."""
    used = {letter for text in figure.findobj(Text) for letter in text.get_text()}
    house = str(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    unusual = frozenset(letter for letter in used if letter.isprintable() and not letter.isascii())
    return unusual - _covered(house, unusual) if unusual else unusual


def _covered(path: str, letters: frozenset[str]) -> frozenset[str]:
    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return frozenset()
    if not font.scalable or "lastresort" in font.family_name.lower().replace(" ", ""):
        return frozenset()  # pictures, or a box for every letter
    return frozenset(letter for letter in letters if font.get_char_index(ord(letter)))


@cache
def stand_ins(letters: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """Installed font families that have these letters, and the letters that none has.

    This reads the font folders, since matplotlib's own list misses a font installed after it.
    """
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # many have no bold
    paths = sorted(font_manager.findSystemFonts(), key=_plainest_first)
    covers = {path: _covered(path, letters) for path in paths}
    families = []
    while any(letters & found for found in covers.values()):
        best = max(covers, key=lambda path: len(letters & covers[path]))
        font_manager.fontManager.addfont(best)
        families.append(font_manager.FontProperties(fname=best).get_name())
        letters -= covers[best]
    return families, letters


def for_letters(letters: frozenset[str]) -> tuple[list[str], str]:
    """The font families to add for these letters, and what to install if some are still lacking."""
    families, boxes = stand_ins(letters)
    return families, what_to_install(boxes) if boxes else ""


@contextmanager
def quiet_about_missing_letters() -> Iterator[None]:
    """matplotlib warns of each letter, where one sentence from `for_letters` is enough."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        yield


def _plainest_first(path: str) -> tuple[bool, bool, str]:
    name = Path(path).name.lower()
    return "serif" in name, "regular" not in name, path


def what_to_install(letters: frozenset[str]) -> str:
    if any(is_wide(letter) and letter.isalpha() for letter in letters):
        font = "Noto Sans CJK (Debian and Ubuntu: fonts-noto-cjk)"
    else:
        font = "the Noto font for them (fonts.google.com/noto)"
    return f"Some letters are drawn as boxes. Install {font}, and run again."
