"""One line of a text list: a count and a name, and the marks that deck builders add."""

import re

from analysis.draw_two.lists.deck import Card
from analysis.draw_two.lists.headings import Pile, pile_of, why_aside
from analysis.draw_two.lists.listing import COMMANDER, Entry, Line

_BULLET = re.compile(r"^[-*•+·] (\[[ xX]\] )?")
_QUOTED = re.compile(r'^"([^"]*)"$')
_LINK = re.compile(r"\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]\(https?:\S*\)")
_PILE_FIRST = re.compile(r"(?i)(sb|sideboard|maybeboard|commander|companion): ?(?=\S)")
_PILE_LAST = re.compile(
    r"(?i) (\*cmdr\*|# ?!(commander|companion)|\((commander|sideboard)\))(?= |$)"
)
_TAG = re.compile(r" #!?(?=\d*[-+]?[^\W\d])")  # but "Agent #7" is a name
_CATEGORIES = re.compile(r" \[([^\[\]]*)\]$")
_FINISH = re.compile(r"( \*[A-Z]{1,2}\*| \([FE]\)| \^[^^]*\^)+$")  # foil, or a colour label
_COUNT_FIRST = re.compile(
    r"(?:(\d{1,9})(?:(?:[xX×枚]| [x×]| ?[-:])? |[x×](?=[A-Z])|(?=《))"
    r"|[x×](\d{1,9}) |[(\[](\d{1,3})x?[)\]] )(.+)"
)
_COUNT_LAST = re.compile(r"(.+?)(?: \(?[xX×] ?|×)(\d{1,9})\)?")
_SET_FIRST = re.compile(r"\[\w{0,8}([#:]\S+)?\] (.+?)( \(\d\))?")
_PRINTING = re.compile(
    r" \(\w{2,6}\) \S*[\d★]\S*( #\d.*)?$"  # (XLN) 65
    r"| \([A-Z\d]{2,6}(:\S+)?\)$| \((?=[a-z]*\d)[a-z\d]{3,5}\)$"  # (XLN), (XLN:65), (m21)
    r"| \(Set\d+ #\d+\)$| <[\w ,-]+>$"  # Eternal; MTGGoldfish
)
_CUT_AT_TAB = re.compile(r"\s*\t\s*")


def read_card(line: Line, *, uncounted: int | None = None) -> Entry | None:
    """The card on a line. One with no count has `uncounted` copies, or else is no card."""
    text = _QUOTED.sub(r"\1", line.text.rstrip(",;"))  # as a spreadsheet saves a single column
    text = _LINK.sub(lambda link: link[1] or link[2], _BULLET.sub("", text))
    aside = ""
    if prefix := _PILE_FIRST.match(text):
        aside, text = why_aside(pile_of(prefix[1])), text[prefix.end() :]
        uncounted = None if text.isdigit() else 1
    if mark := _PILE_LAST.search(text):
        aside = why_aside(pile_of(mark[0].strip(" *#!()")))
        text = _PILE_LAST.sub("", text)
    text, *tags = _TAG.split(text.split(" # ")[0])
    text, categories = _without_categories(_FINISH.sub("", text))
    count, name = _count_and_name(line, _FINISH.sub("", text))
    if count is None and (count := uncounted) is None:
        return None
    _check_one_card(line, name)
    labels = [re.sub(r"\{.*?\}", "", category) for category in categories] + tags
    card = Card(_without_printing(name), count).tagged(filter(None, map(str.strip, labels)))
    return Entry(line, card, aside or _placed_by(categories))


def _without_categories(text: str) -> tuple[str, list[str]]:
    found = _CATEGORIES.search(text)
    return (text[: found.start()], found[1].split(",")) if found else (text, [])


def _placed_by(categories: list[str]) -> str:
    """Archidekt places a card by its first category alone."""
    label, _, flags = "".join(categories[:1]).lower().partition("{")
    if "top}" in flags:
        return COMMANDER
    return why_aside(Pile.SIDE if "nodeck}" in flags else pile_of(label))


def _count_and_name(line: Line, text: str) -> tuple[int | None, str]:
    first, last = _COUNT_FIRST.fullmatch(text), _COUNT_LAST.fullmatch(text)
    if first and last:
        raise line.refused("has a count at both ends. Keep the first.")
    if first:
        return int(first[1] or first[2] or first[3]), first[4]
    return (int(last[2]), last[1]) if last else (None, text)


def _check_one_card(line: Line, name: str) -> None:
    if re.search(r"[,;] \d+[xX×]? [^\W\d]", name):
        raise line.refused("lists several cards. Give each a line.")
    if len(_CUT_AT_TAB.split(line.raw.split("#")[0].strip("-*• \t"))) > 2:
        raise line.has_columns()


def _without_printing(name: str) -> str:
    if found := _SET_FIRST.fullmatch(name):
        name = found[2]
    return _PRINTING.sub("", name)
