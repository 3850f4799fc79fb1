"""What a heading says, and where it puts the cards below it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from analysis.draw_two.lists.deck import SET_ASIDE, name_key
from analysis.draw_two.lists.listing import COMMANDER


class Pile(Enum):
    MAIN = auto()  # the library itself
    KIND = auto()  # a part of whichever pile it is in, such as Lands
    SIDE = auto()  # never shuffled in
    COMMANDER = auto()
    COMPANION = auto()
    LEADER = auto()  # starts in play, if it is a single card
    TOKENS = auto()  # tokens, or else the cards that make them
    SECOND = auto()  # some other deck or pile
    UNKNOWN = auto()


# Matched as `name_key` spells them. Piles outside the library are known in several languages.
_WORDS = {
    Pile.MAIN: (
        "deck|deck ?list|library|main( ?(deck|board))?( cards)?|md|(mazo|deck|mazzo)( principale?)?"
        "|baraja|baralho|hauptdeck|колода|デッキ|メイン(デッキ|ボード)?|套牌|主牌|主卡组|덱"
    ),
    Pile.SIDE: (
        "side[ -]?(board|deck)?s?|sb|maybe( ?board)?|considering|tokens & extras|extra[ -]?deck"
        "|(sticker|attraction|contraption)s|wish ?(board|list)|acquire ?board|reserve|reserva"
        "|banquillo|сайдборд|サイド(デッキ|ボード)?|エクストラ(デッキ)?|备牌|備牌|副卡组|额外卡组"
        r"|사이드보드|cuts|(side|maybe) ?board( cards| \(.*\)| - .*)"
    ),
    Pile.COMMANDER: (
        r"commander(s|\(s\))?|command zone|cmdr|commandant|comandante|kommandeur|командир|統率者"
        "|指挥官|커맨더"
    ),
    Pile.COMPANION: "companions?|compagnon|companero|companheiro|compagno|gefahrte|相棒",
    Pile.LEADER: "leader|base|hero|identity|legend|general|avatar|oathbreaker|signature spell",
    Pile.TOKENS: "tokens?|extras?",
    Pile.KIND: (
        "((other|basic|non-?basic|non-?creature) )?"
        "((creature|land|instant|spell|artifact|enchantment|planeswalker|battle|other|trainer|item"
        "|supporter|stadium|tool|action|treasure|monster|trap)s?|sorcer(y|ies)|energ(y|ies)"
        r"|pokemon|victory|instants (and|&) sorc(\.|eries)?)( cards)?"
    ),
    Pile.SECOND: "([^ ]+ ){1,2}(deck|pile)",
}
_PATTERNS = {pile: re.compile(name_key(words)) for pile, words in _WORDS.items()}
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,4}) (?P<label>[^\d(]+)( \(\d+\))?")
_COUNT_LAST = re.compile(
    r"(?i)(?P<label>.*?\D)(?: ?[:(\[–-] ?\(?| |(?=\d+[枚张張]))"
    r"(?P<count>\d{1,4})(?: ?cards?|[枚张張])?[)\]]?"
)


class Heading(NamedTuple):
    label: str = ""
    stated: int | None = None  # the count in "Lands (24)", "Trainer: 17" or "// 7 Instant"
    pile: Pile = Pile.UNKNOWN


def pile_of(label: str) -> Pile:
    key = name_key(label)
    return next((pile for pile, words in _PATTERNS.items() if words.fullmatch(key)), Pile.UNKNOWN)


def why_aside(pile: Pile) -> str:
    """Why a pile's cards are surely not in the library; empty if they may be."""
    return {Pile.SIDE: SET_ASIDE, Pile.COMPANION: SET_ASIDE, Pile.COMMANDER: COMMANDER}.get(
        pile, ""
    )


def read_heading(text: str) -> Heading:
    """What a line would say if it were a heading."""
    plain = text.replace("：", ":").replace("（", "(").replace("）", ")").strip("/#=*_~!<>:–—- ")
    if plain.startswith(("[", "【")):
        plain = re.sub(r"[\[\]【】]", "", plain)
    found = _COUNT_FIRST.fullmatch(plain) or _COUNT_LAST.fullmatch(plain)
    if re.fullmatch(r"(?i)deck \d", plain):  # one of several, rather than a size
        return Heading(plain, None, Pile.MAIN)
    label = found["label"].strip("*_: ") if found else plain
    return Heading(label, int(found["count"]) if found else None, pile_of(label))
