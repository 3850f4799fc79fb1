"""The part that each line of a typed list plays. A line that is in doubt is refused."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from itertools import accumulate, takewhile

from analysis.core.errors import InputError
from analysis.draw_two.lists.card_line import read_card
from analysis.draw_two.lists.headings import Heading, Pile, read_heading
from analysis.draw_two.lists.listing import USUAL_SIZES, Entry, Line, copies, is_comment

_LONGEST_LINE = 1_000
_RULE = re.compile(r"[-=_*~]{3,}.*|https?://\S+")
_TOTAL = re.compile(
    r"(?i)(?:(?:grand |deck )?total(?: cards)?|cards?(?: total| count)?|deck size) ?[:=-]? ?"
    r"\(?(\d{1,4})(?: cards)?\)?|(\d{1,4}) (?:total cards|cards?(?: total| in total)?)(?: \(.*\))?"
)
_DETAIL = re.compile(
    r"(?i)(deck ?(name)?|name|title|format|author|player|pilot|date|event|class|source|url) ?[:=].+"
)
# Sentences, code, links, deck codes, columns and numbers that may be counts.
_NO_NAME = re.compile(r"^\W*\d+\W|[=|{}<>\t\\]|://|\w{25}|(\S+ ){12}|,\S|\d[,;]|[ (:]\d\d?\)?$")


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
    heading: Heading
    entry: Entry | None = None
    uncounted: bool = False


def read_parts(lines: list[Line]) -> list[Part]:
    """Each line by its own look, and then those that only their neighbours can explain."""
    parts = [_by_its_look(line) for line in lines]
    _find_about(parts)
    _find_counted_headings(parts)
    _check_for_statistics(parts)
    bare = [part for part in parts if part.role is Role.BARE]
    roles = [_by_its_place(parts, at) for at, part in enumerate(parts) if part.role is Role.BARE]
    if Role.BARE not in roles:
        for part, role in zip(bare, roles, strict=True):
            part.role = role
    elif roles.count(Role.BARE) > 1 and len(bare) > len(cards_in(parts)):
        _read_without_counts(parts)
    else:
        line = bare[roles.index(Role.BARE)].line
        raise line.unreadable()
    return parts


def cards_in(parts: list[Part]) -> list[Entry]:
    return [part.entry for part in parts if part.entry]


def _by_its_look(line: Line) -> Part:
    text = line.text
    if len(text) > _LONGEST_LINE:
        raise InputError(f"line {line.number} is longer than {_LONGEST_LINE:,} characters.")
    heading = read_heading(text)
    if total := _TOTAL.fullmatch(text.replace("**", "").strip("/#=*_-. ")):
        return Part(line, Role.TOTAL, Heading(count=int(total[1] or total[2])))
    remark = is_comment(text) or _RULE.fullmatch(text)
    names_a_pile = heading.pile not in (Pile.UNKNOWN, Pile.SECOND)
    if not remark and not text.endswith(":") and (entry := read_card(line)):
        if re.fullmatch(r"(?i)\d+ (side ?board|main ?(deck|board))", text):
            return Part(line, Role.HEADING, heading)
        return Part(line, Role.CARD, heading, entry)
    if names_a_pile or (text.endswith(":") and not remark):
        return Part(line, Role.HEADING, heading)
    if remark:
        return Part(line, Role.COMMENT if is_comment(text) else Role.RULE, heading)
    return Part(line, Role.TITLE if _DETAIL.fullmatch(text) else Role.BARE, heading)


def _find_about(parts: list[Part]) -> None:
    """Arena opens with "About", and the deck's name below it."""
    if parts and parts[0].line.text.lower() == "about":
        for part in takewhile(lambda part: part.role is Role.BARE and not part.line.block, parts):
            part.role = Role.TITLE


def _run(parts: list[Part]) -> list[Entry]:
    """The cards that `parts` begins with, up to anything else or the name of a kind."""
    return cards_in(list(takewhile(lambda p: p.entry and p.heading.pile is not Pile.KIND, parts)))


def _find_counted_headings(parts: list[Part]) -> None:
    """ "24 Lands" is a card of a sketched deck, unless each such line sums those next to it."""
    places = [at for at, p in enumerate(parts) if p.entry and p.heading.pile is Pile.KIND]
    for step, role in (1, Role.HEADING), (-1, Role.TOTAL):
        sums = (parts[at].heading.count == copies(_run(parts[at::step][1:])) for at in places)
        if len(places) > 1 and all(sums):
            for at in places:
                parts[at] = replace(parts[at], role=role, entry=None)
            return


def _check_for_statistics(parts: list[Part]) -> None:
    """Below a list of "3x Name", a line such as "12 points spent" is unlikely to be a card."""
    entries = cards_in(parts)
    plain = [entry for entry in entries if re.match(r"\d+ [^xX×]", entry.line.text)]
    if plain and len(plain) < len(entries) and plain == entries[-len(plain) :]:
        above, first = entries[-len(plain) - 1], plain[0]
        worded = first.card.name[:1].islower() and not above.card.name[:1].islower()
        if worded and first.line.block > above.line.block:
            raise first.line.refused(
                f"may not be a card. If it is, write the count as {first.card.copies}x. "
                "If it is not, begin the line with '//'."
            )


def _by_its_place(parts: list[Part], at: int) -> Role:
    """What a bare line is in a list whose cards have counts; BARE if that is in doubt."""
    part = parts[at]
    entries, below = cards_in(parts), _run(parts[at + 1 :])
    whole = any(size in USUAL_SIZES for size in accumulate(e.card.copies for e in entries))
    if not entries:
        return Role.BARE
    if part.line.number > entries[-1].line.number:
        set_off = part.line.block > entries[-1].line.block
        wordy = re.search(
            r"://|www\.|(?i:\b(generated|created|built|shared|exported)\b)", part.line.text
        )
        return Role.COMMENT if set_off and wordy else Role.BARE
    if below and _heads_its_cards(parts, at, below):
        return Role.HEADING
    if part.line.number > entries[0].line.number:
        return Role.BARE
    opening = list(takewhile(lambda p: p.role not in (Role.CARD, Role.HEADING), parts))
    titles = [p for p in opening if p.role is Role.BARE]
    after = parts[len(opening)]
    if part not in titles or len(titles) > min(4, len(entries)):
        return Role.BARE
    headed = after.role is Role.HEADING or opening[-1].role is not Role.BARE
    headed = headed or _heads_its_cards(parts, len(opening) - 1, _run(parts[len(opening) :]))
    set_off = len(titles) == 1 and after.line.block > part.line.block
    return Role.TITLE if headed or set_off or whole else Role.BARE


def _heads_its_cards(parts: list[Part], at: int, below: list[Entry]) -> bool:
    """Whether a bare line states how many cards follow, or heads them as its fellows do."""
    part = parts[at]
    if part.heading.count in (copies(below), len(below)) or part.heading.pile is Pile.SECOND:
        return True
    first = next(place for place, other in enumerate(parts) if other.entry)
    fellows = [
        place
        for place in range(max(first - 1, 0), len(parts) - 1)
        if parts[place].role in (Role.BARE, Role.HEADING) and parts[place + 1].entry
    ]
    if len(fellows) < 2 or fellows[0] >= first:
        return False
    opens_block = at < first or parts[at - 1].line.block < part.line.block
    opens_block = opens_block and parts[at + 1].line.block == part.line.block
    writes_ones = any(entry.card.copies == 1 for entry in cards_in(parts))
    return opens_block or (writes_ones and len(fellows) > 2 and part.heading.count is None)


def _read_without_counts(parts: list[Part]) -> None:
    """Each bare line is one card, but for a title and for headings that count their cards."""
    for at, part in enumerate(parts):
        amid_names = at and parts[at - 1].entry and parts[at - 1].line.block == part.line.block
        if amid_names and part.line.text.isalpha() and part.role is Role.HEADING:
            if part.heading.pile is not Pile.SIDE:  # Dominion has a card called Library
                raise part.line.unreadable("Put '1' before a card, or a colon after a heading.")
        if part.role is not Role.BARE:
            continue
        line, (label, count, _) = part.line, part.heading
        after = parts[at + 1 : at + 3]
        if count and count == _cards_below(parts, at):
            part.role = Role.HEADING
        elif at == 0 and [other.line.block for other in after] == [1, 1]:
            part.role = Role.TITLE
        elif count and line.text.endswith(f": {count}"):
            part.entry = read_card(line._replace(text=label), uncounted=count)
        else:
            part.entry, part.uncounted = read_card(line, uncounted=1), True
        if part.entry:
            part.role, part.entry = Role.CARD, replace(part.entry, line=line)
            if _NO_NAME.search(part.entry.card.name) or "\t" in line.raw.strip():
                columns = len(re.split(r"[,;\t]", line.raw)) > 2
                raise line.has_columns() if columns else line.unreadable()


def _cards_below(parts: list[Part], at: int) -> int:
    block = parts[at].line.block
    below = takewhile(lambda part: part.line.block == block, parts[at + 1 :])
    named = takewhile(lambda p: p.entry or (p.role is Role.BARE and not p.heading.count), below)
    return sum(part.entry.card.copies if part.entry else 1 for part in named)
