"""The part that each line of a typed list plays. A line that is in doubt is refused."""

import re
from itertools import accumulate, pairwise, takewhile

from analysis.core.errors import InputError
from analysis.draw_two.lists.card_line import read_card
from analysis.draw_two.lists.headings import Heading, Pile, read_heading
from analysis.draw_two.lists.listing import USUAL_SIZES, Line, copies, is_comment
from analysis.draw_two.lists.parts import Part, Role, cards_in, run_from
from analysis.draw_two.lists.uncounted import read_without_counts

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
