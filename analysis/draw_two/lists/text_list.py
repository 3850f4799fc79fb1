"""Deck lists saved as text, by a deck builder or by hand. docs/deck-lists.md has the forms."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from analysis.core.errors import InputError, quoted
from analysis.draw_two.lists.deck import SET_ASIDE, Card, LeftOut, name_key

_MAIN = re.compile(r"deck|deck ?list|library|main( ?(deck|board))?")
_SIDE = re.compile(
    r"side( ?(board|deck))?|sb|maybe( ?board)?|considering|tokens?( & extras)?|extra deck"
    r"|stickers|attractions"
)
_SHORT = re.compile(r"commanders?|companions?|about")  # sections that end at a blank line
_KIND = re.compile(
    r"(creature|land|instant|spell|artifact|enchantment|planeswalker|battle|other|trainer|item"
    r"|supporter|stadium|tool|action|treasure)s?|sorcer(y|ies)|energ(y|ies)|pokemon|victory"
)
_HEADING = re.compile(r"(?:\d+ )?(.*?) ?(?:[:-]? ?[(\[]?\d+(?: cards?)?[)\]]?)? ?:?")
_COUNT_FIRST = re.compile(r"(?:([0-9]{1,9})(?:[xX×]| [x×])?|[x×]([0-9]{1,9})) (.+)")
_COUNT_LAST = re.compile(r"(.+?) \(?[xX×] ?([0-9]{1,9})\)?")
_PRINTING = re.compile(r" \((?:\w{2,6}\) \S*[\d★]\S*|[A-Z\d]{2,6}\)|(?=[a-z]*\d)[a-z\d]{3,5}\))$")
_POKEMON_PRINTING = re.compile(
    r" ([A-Z][A-Z\d]{1,4}(-[A-Z]{1,4})?|Energy) [A-Z]{0,4}\d+[a-z]?( PH)?$"
)
_LONGEST_LINE = 1_000


@dataclass(frozen=True)
class Entry:
    """A line that names a card."""

    line: int
    text: str
    card: Card
    aside: bool = False
    block: int = 0  # which run of lines between blank ones
    why_aside: str = SET_ASIDE


def is_aside(label: str) -> bool:
    """Whether a heading or category puts its cards outside the library."""
    key = name_key(label)
    return bool(_SIDE.fullmatch(key) or _SHORT.fullmatch(key))


def _heading(text: str) -> str | None:
    """The label of a heading such as "Sideboard", "Lands (24)", "Trainer: 17" or "Combo:"."""
    parts = _HEADING.fullmatch(text.strip("/#=*_- "))
    label = parts[1] if parts else ""
    key = name_key(label)
    if _MAIN.fullmatch(key) or _KIND.fullmatch(key) or is_aside(label):
        return label
    return label if label and text.endswith(":") and not _is_comment(text) else None


def _is_comment(text: str) -> bool:
    return text.startswith(("//", "#"))


def _entry(number: int, text: str) -> Entry | None:
    rest = re.sub(r"^[-*•] ", "", text)
    rest, aside = re.subn(r"(?i)^(sb|commander|companion): ?", "", rest)
    rest, commander = re.subn(r"(?i) (\*cmdr\*|# ?!(commander|companion))(?= |$)", "", rest)
    rest, *tags = re.split(r" #!?(?=[^\W\d])", re.split(" # ", rest)[0])
    rest = re.sub(r" \^[^^]*\^$", "", rest)  # Archidekt's colour labels
    if categories := re.search(r" \[([^\[\]]*)\]$", rest):
        labels = [re.sub(r"\{.*?\}", "", label).strip() for label in categories[1].split(",")]
        # Archidekt places a card by its first category; {noDeck} anywhere takes it out.
        aside += "{nodeck}" in categories[1].lower() or is_aside(labels[0])
        rest, tags = re.sub(r" \([a-z]{3,5}\)$", "", rest[: categories.start()]), labels + tags
    rest = re.sub(r"( \*[A-Z]{1,2}\*)+$", "", rest)  # foil marks
    first, last = _COUNT_FIRST.fullmatch(rest), _COUNT_LAST.fullmatch(rest)
    if first and last:
        raise InputError(f"line {number}: {quoted(text)} has a count at both ends.")
    if first:
        copies, name = first[1] or first[2], first[3]
    elif last:
        copies, name = last[2], last[1]
    elif aside and ":" in text:
        copies, name = "1", rest  # "Commander: Name"
    else:
        return None
    if re.search(r"[,;] \d+[xX×]? [^\W\d]", name):
        raise InputError(f"line {number}: {quoted(text)} lists several cards. Give each a line.")
    name = _PRINTING.sub("", re.sub(r"^\[\w{0,6}(#\S+)?\] ", "", name))
    card = Card(name, int(copies)).tagged(tag.strip() for tag in tags if tag.strip())
    return Entry(number, text, card, bool(aside or commander))


def read_text_list(document: str) -> tuple[list[Entry], list[LeftOut]]:
    """The card lines of a list, and its other lines."""
    raw = document.split("\n")
    lines = [" ".join(line.replace("\u200b", "").split()) for line in raw]
    entries: list[Entry] = []
    others: list[LeftOut] = []
    section, tag, block, divided, nested = "", "", 0, False, False
    for number, text in enumerate(lines, start=1):
        if len(text) > _LONGEST_LINE:
            raise InputError(f"line {number} is longer than {_LONGEST_LINE:,} characters.")
        in_short = bool(_SHORT.fullmatch(section))
        if not text.strip(",;"):
            block += 1
            has_cards = bool(entries) and (not others or entries[-1].line > others[-1].line)
            section = "" if in_short and (has_cards or section == "about") else section
        elif section == "about" and text.lower().startswith("name "):
            others.append(LeftOut(number, text, "the deck's name"))
        elif re.fullmatch(r"(?i)total( cards)?:? \d+( cards)?|\d+ cards( total)?|[-=_*]{3,}", text):
            others.append(LeftOut(number, text, "a total" if text[0].isalnum() else "a rule"))
        elif not _is_comment(text) and not text.endswith(":") and (entry := _entry(number, text)):
            if len(re.split(r"\s*\t\s*", raw[number - 1].strip("-*• \t"))) > 2:
                raise InputError(
                    f"line {number} has more columns than a count and a name. "
                    "Put a row of headings above them, such as Count, Name, Draws and Tags."
                )
            card = entry.card.tagged([tag] if tag else [])
            aside = entry.aside or is_aside(section)
            entries.append(replace(entry, card=card, aside=aside, block=block))
        elif (label := _heading(text)) is not None:
            key = name_key(label)
            if is_aside(label) or _MAIN.fullmatch(key):
                section, tag, nested = key, "", False
            elif not _SIDE.fullmatch(section) or all(entry.aside for entry in entries):
                section, tag = "", label
            else:  # within a sideboard, only one that is divided up from its start
                nested = nested or _is_comment(text) or entries[-1].line < others[-1].line
                if not nested:
                    raise InputError(
                        f"line {number}: {quoted(text)} follows a sideboard and may or may not be "
                        "part of it. Move the sideboard to the end, or add a line 'Deck' above."
                    )
            divided = divided or key != "about"
            others.append(LeftOut(number, text, "a heading"))
        elif _is_comment(text):
            if in_short and entries and entries[-1].line > others[-1].line:
                section = ""
            tag = "" if others and others[-1].text[0] in "/#" else tag
            divided = divided or any(not entry.aside for entry in entries[:1])
            others.append(LeftOut(number, text, "a comment"))
        elif not entries and not divided and _is_title(lines[number:], len(others)):
            others.append(LeftOut(number, text, "a title"))
        else:
            raise InputError(
                f"line {number} cannot be read: {quoted(text)}. Write a card as '4 Name', "
                "a heading as 'Name:' and a comment as '// text' on a line of its own."
            )
    # Pokémon printings are bare words, so they are stripped only where the list is surely one.
    pokemon = any(name_key(tag) in ("pokemon", "trainer") for e in entries for tag in e.card.tags)
    if pokemon or all(_POKEMON_PRINTING.search(entry.card.name) for entry in entries):
        names = [_POKEMON_PRINTING.sub("", entry.card.name) for entry in entries]
        return [
            replace(e, card=replace(e.card, name=n)) for e, n in zip(entries, names, strict=True)
        ], others
    divided = divided or any(e.aside or re.search(r"^\S+ \[\w|\]$|\^$", e.text) for e in entries)
    commented = any(other.reason == "a comment" for other in others)
    return (entries if divided else _after_blank_line(entries, commented)), others


def _is_title(following: list[str], lines_above: int) -> bool:
    """A line or two with no count, at the very top and set off from the cards."""
    for text in following[: max(0, 3 - lines_above)]:
        if not text or _is_comment(text) or set(text) <= set("-=") or _heading(text) is not None:
            return True
        if _entry(0, text):
            break
    return False


def _after_blank_line(entries: list[Entry], commented: bool) -> list[Entry]:
    """With no headings, decide whether a blank line starts a sideboard or only groups cards."""
    blocks = [list(run) for _, run in groupby(entries, key=lambda entry: entry.block)]
    if len(blocks) < 2 or len(blocks) == len(entries) > 2:  # one block, or double-spaced
        return entries
    last = sum(entry.card.copies for entry in blocks[-1])
    before = sum(entry.card.copies for entry in entries) - last
    typed = not all(re.match(r"\d+ (?![x×] )", entry.text) for entry in entries)
    if typed or commented:  # such lists use blank lines freely: doubt only a very likely sideboard
        if not (before >= 60 and last <= 15 and before + last not in (99, 100)):
            return entries
    elif len(blocks) == 2 and (
        last <= min(15, before * 2 / 3) or (before >= 40 and before + last not in (60, 99, 100))
    ):
        why = f"{SET_ASIDE}: a sideboard, after a blank line (if not, put 'Deck' at the top)"
        return blocks[0] + [replace(entry, aside=True, why_aside=why) for entry in blocks[1]]
    raise InputError(
        f"the blank line above line {blocks[-1][0].line} may or may not start a sideboard. "
        "Put a line 'Sideboard' there if it does, or a line 'Deck' at the top if it does not."
    )


def as_left_out(entry: Entry) -> LeftOut:
    return LeftOut(entry.line, entry.text, entry.why_aside if entry.aside else "no copies")
