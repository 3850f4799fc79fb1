"""The part that each line of a typed list plays: a card, a heading, a total or a remark."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import accumulate, pairwise, takewhile

from analysis.core.errors import InputError
from studies.deck_lists.deck import Card
from studies.deck_lists.listing import (
    COMMANDER,
    USUAL_SIZES,
    Entry,
    Heading,
    Line,
    Pile,
    copies,
    is_comment,
    pile_of,
    read_heading,
    why_aside,
)


class Role(Enum):
    CARD = "a card"
    HEADING = "a heading"
    COMMENT = "a comment"
    TITLE = "a title"
    TOTAL = "a total"
    RULE = "a rule"
    BARE = "words with no count, not yet placed"


@dataclass
class Part:
    line: Line
    role: Role
    heading: Heading  # what the line says, if it is a heading
    entry: Entry | None = None
    uncounted: bool = False


def cards_in(parts: Iterable[Part]) -> list[Entry]:
    return [part.entry for part in parts if part.entry]


def beyond(parts: list[Part], at: int, step: int = 1) -> Iterator[Part]:
    """The parts below the one at `at`, or with a step of -1, above it."""
    return (parts[place] for place in range(at + step, len(parts) if step > 0 else -1, step))


def run_from(parts: list[Part], at: int, step: int = 1) -> list[Entry]:
    """The cards next to a line, as far as any other line or one like "24 Lands"."""

    def is_card(part: Part) -> bool:
        return bool(part.entry) and part.heading.pile is not Pile.KIND

    return cards_in(takewhile(is_card, beyond(parts, at, step)))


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


# Signs of sentences, code, links, deck codes and columns.
_NO_NAME = re.compile(r"^\W*\d+\W|[=|{}<>\\]|://|\w{25}|(\S+ ){12}|,\S|\d[,;]")
_NUMBERED = re.compile(r"(\d{1,3})[.)] ")
_MAY_BE_COUNTED = re.compile(r"[ (:]\d\d?\)?$")


def read_without_counts(parts: list[Part]) -> None:
    """Make a card of each bare line, but for a title and for headings that count their cards."""
    numbers = Counter(label for label, _, _ in {part.heading for part in parts})
    place = 1  # in a numbered list
    for at, part in enumerate(parts):
        line, (label, count, _) = part.line, part.heading
        if part.role is Role.HEADING:
            _check_heading(parts, at)
        if part.role is not Role.BARE:
            continue
        suit = numbers[label] > 3  # Hearts 2, Hearts 3 and so on
        if count and not suit and count == _cards_below(parts, at):
            part.role = Role.HEADING
        elif at == 0 and [other.line.block for other in parts[1:3]] == [1, 1]:
            part.role = Role.TITLE
        elif count and line.text.endswith(f": {count}"):
            _make_card(part, label, count)
        elif (numbered := _NUMBERED.match(line.text)) and int(numbered[1]) == place:
            _make_card(part, line.text[numbered.end() :])
            place += 1
        else:
            _make_card(part, line.text, suit=suit)


def _make_card(part: Part, text: str, count: int | None = None, *, suit: bool = False) -> None:
    line = part.line
    entry = read_card(line._replace(text=text), uncounted=count or 1)
    name = entry.card.name if entry else ""
    if not entry or _NO_NAME.search(name) or "\t" in line.raw.strip():
        raise line.has_columns() if len(re.split(r"[,;\t]\S", line.raw)) > 2 else line.unreadable()
    if _MAY_BE_COUNTED.search(name) and not suit:
        raise line.unreadable()
    part.role, part.entry, part.uncounted = Role.CARD, replace(entry, line=line), count is None


def _check_heading(parts: list[Part], at: int) -> None:
    """A word amid the names may be a card: Dominion has one called Library."""
    part, above = parts[at], parts[at - 1]
    amid_names = at > 0 and above.entry and above.line.block == part.line.block
    if amid_names and part.line.text.isalpha() and part.heading.pile is not Pile.SIDE:
        raise part.line.unreadable("Put '1' before a card, or a colon after a heading.")


def _cards_below(parts: list[Part], at: int) -> int:
    def is_card(part: Part) -> bool:
        named = part.entry or (part.role is Role.BARE and not part.heading.stated)
        return bool(named) and part.line.block == parts[at].line.block

    below = takewhile(is_card, beyond(parts, at))
    return sum(part.entry.card.copies if part.entry else 1 for part in below)


_LONGEST_LINE = 1_000
_MOST_TITLES = 6
_RULE = re.compile(r"[-=_*~]{3,}.*|https?://\S+")
_TOTAL = re.compile(
    r"(?i)(?:(?:grand |deck )?total(?: cards)?|cards?(?: total| count)?|deck size) ?[:=-]? ?"
    r"\(?(\d{1,4})(?: cards)?\)?|(\d{1,4}) (?:total cards|cards?(?: total| in total)?)(?: \(.*\))?"
)
_DETAIL = re.compile(
    r"(?i)(deck ?(name)?|name|title|format|author|player|pilot|date|event|class|source|url) ?[:=].+"
)
_CREDIT = re.compile(r"(?i)://|www\.|\b(generated|created|built|shared|exported)\b")
_COUNTED_PILE = re.compile(r"(?i)\d+ (side ?board|main ?(deck|board))( cards)?|[a-z]+: \d+ cards?")
_SIZED_TITLE = re.compile(r"(?i)([3-9]\d|100)[ -]cards? .+")  # 60 card burn
_WORDED = re.compile(r"\d+ (?!x )[a-z]\S* \S")


def read_parts(lines: list[Line]) -> list[Part]:
    """Each line by its own look, and then those that only their neighbours can explain."""
    parts = [_by_its_look(line) for line in lines]
    _find_preface(parts)
    _find_commanders(parts)
    _find_counted_headings(parts)
    _check_for_statistics(parts)
    _place_bare_lines(parts)
    return parts


def _by_its_look(line: Line) -> Part:
    text = line.text
    if len(text) > _LONGEST_LINE:
        raise InputError(f"line {line.number} is longer than {_LONGEST_LINE:,} characters.")
    if total := _TOTAL.fullmatch(text.replace("**", "").strip("/#=*_-. ")):
        return Part(line, Role.TOTAL, Heading(stated=int(total[1] or total[2])))
    if _SIZED_TITLE.fullmatch(text):
        return Part(line, Role.TITLE, Heading())
    heading = read_heading(text)
    remark = is_comment(text) or _RULE.fullmatch(text)
    if not remark and (text.endswith((":", "：")) or _COUNTED_PILE.fullmatch(text)):
        return Part(line, Role.HEADING, heading)
    if not remark and (entry := read_card(line)):
        return Part(line, Role.CARD, heading, entry)
    if heading.pile not in (Pile.UNKNOWN, Pile.SECOND):
        return Part(line, Role.HEADING, heading)
    if remark:
        return Part(line, Role.COMMENT if is_comment(text) else Role.RULE, heading)
    return Part(line, Role.BARE, heading)


def _find_preface(parts: list[Part]) -> None:
    """Details of the deck: under Arena's "About", as "Format: Modern", or above "Deck"."""
    opening = list(takewhile(lambda part: not part.entry or part.entry.aside, parts))
    above = list(takewhile(lambda part: part.role is not Role.HEADING, opening))
    first = opening[len(above)].heading if len(opening) > len(above) else Heading()
    short = sum(part.role is Role.BARE for part in above) <= _MOST_TITLES
    prefaced = first.pile is Pile.MAIN and short and first.label != "Library"  # a Dominion card
    about = parts and parts[0].line.text.lower() == "about"
    for part in above:
        detail = _DETAIL.fullmatch(part.line.text) or (about and part.line.block == 0)
        if part.role is Role.BARE and (prefaced or detail):
            part.role = Role.TITLE


def _find_counted_headings(parts: list[Part]) -> None:
    """A line like "24 Lands" is a card of a sketched deck, unless such lines sum their groups."""
    places = [at for at, part in enumerate(parts) if part.entry and part.heading.pile is Pile.KIND]
    for step, role in (1, Role.HEADING), (-1, Role.TOTAL):
        sums = [parts[at].heading.stated == copies(run_from(parts, at, step)) for at in places]
        if sum(sums) > max(1, len(places) / 2):
            for at in places:
                parts[at].role, parts[at].entry = role, None
            return


def _check_for_statistics(parts: list[Part]) -> None:
    """Lines like "12 points spent", which end a list and look unlike its cards."""
    entries = cards_in(parts)
    worded = list(takewhile(lambda entry: _WORDED.match(entry.line.text), reversed(entries)))
    if 0 < len(worded) < len(entries):
        above, first = entries[-len(worded) - 1], worded[-1]
        set_off = first.line.block > above.line.block or not re.match(r"\d+ ", above.line.text)
        if set_off and not above.card.name[:1].islower():
            raise first.line.refused(
                "may not be a card. If it is not, begin the line with '//'. "
                "If it is, give its name a capital letter."
            )


def _find_commanders(parts: list[Part]) -> None:
    """A name alone, just below the heading of a commander or companion."""
    for above, part in pairwise(parts):
        names_one = above.heading.pile in (Pile.COMMANDER, Pile.COMPANION) and not above.entry
        if names_one and part.role is Role.BARE and part.line.block == above.line.block:
            part.role, part.entry = Role.CARD, read_card(part.line, uncounted=1)


def _place_bare_lines(parts: list[Part]) -> None:
    """Words with no count are titles and headings if they all can be, or else single cards."""
    bare = [at for at, part in enumerate(parts) if part.role is Role.BARE]
    entries = cards_in(parts)
    if len(bare) > len(entries) + _MOST_TITLES:
        return read_without_counts(parts)
    roles = _as_titles_and_headings(parts, bare)
    doubtful = [at for at in bare if at not in roles]
    if not doubtful:
        for at, role in roles.items():
            parts[at].role = role
        return None
    mostly_bare = len(doubtful) > 1 and len(bare) > len(entries)
    ones_unwritten = all(entry.card.copies > 1 for entry in entries)
    if mostly_bare or (ones_unwritten and copies(entries) + len(bare) in (30, *USUAL_SIZES)):
        return read_without_counts(parts)
    raise parts[doubtful[0]].line.unreadable()


def _as_titles_and_headings(parts: list[Part], bare: list[int]) -> dict[int, Role]:
    """The role of each bare line whose place explains it, in a list whose cards have counts."""
    cards = [at for at, part in enumerate(parts) if part.entry]
    if not cards:
        return {}
    roles = dict.fromkeys(_bare_headings(parts, bare, cards[0]), Role.HEADING)
    last_block = parts[cards[-1]].line.block
    for at in bare:
        if parts[at].line.block > last_block and _CREDIT.search(parts[at].line.text):
            roles[at] = Role.COMMENT
    headings = [at for at, part in enumerate(parts) if part.role is Role.HEADING or at in roles]
    start = min(cards[:1] + headings)
    titles = [at for at in bare if at < start]
    if titles and len(titles) <= min(_MOST_TITLES, len(cards)):
        set_off = len(titles) == 1 and parts[start].line.block > parts[titles[0]].line.block
        marked_off = start < cards[0] or parts[start - 1].role is not Role.BARE
        sizes = accumulate(entry.card.copies for entry in cards_in(parts))
        if set_off or marked_off or any(size in USUAL_SIZES for size in sizes):
            roles |= dict.fromkeys(titles, Role.TITLE)
    return roles


def _bare_headings(parts: list[Part], bare: list[int], first_card: int) -> list[int]:
    """Those that state how many cards follow, or that head their cards as other lines do."""
    heads = [at for at, part in enumerate(parts[:-1]) if not part.entry and parts[at + 1].entry]
    heads = [at for at in heads if parts[at].role in (Role.BARE, Role.HEADING)]
    throughout = len(heads) > 1 and heads[0] < first_card
    writes_ones = len(heads) > 2 and any(entry.card.copies == 1 for entry in cards_in(parts))
    found = []
    for at in set(heads).intersection(bare):
        line, heading, below = parts[at].line, parts[at].heading, run_from(parts, at)
        counts_them = below and heading.stated in (copies(below), len(below))
        after_a_gap = at < first_card or parts[at - 1].line.block < line.block
        opens_block = after_a_gap and parts[at + 1].line.block == line.block
        like_the_rest = throughout and (opens_block or (writes_ones and heading.stated is None))
        if counts_them or like_the_rest or heading.pile is Pile.SECOND:
            found.append(at)
    return found
