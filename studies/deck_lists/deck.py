"""A deck: its cards, what they draw, and their tags."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from analysis.core.chance import tally
from analysis.core.errors import InputError, quoted, suggest

MAX_CARDS = 500
MAX_DRAWS = 50
SET_ASIDE = "not in the library"
COMMANDER = f"{SET_ASIDE}: a commander"
USUAL_SIZES = (30, 40, 50, 60, 98, 99, 100)
_NAMED_IN_NOTES = 4

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "´": "'", "`": "'", "“": '"', "”": '"', "–": "-", "æ": "ae"}
)


def name_key(name: str) -> str:
    """A name without regard to case, accents, spacing or the curl of its apostrophes."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN))
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


@dataclass(frozen=True)
class Card:
    name: str
    copies: int
    draws: int = 0
    tags: tuple[str, ...] = ()

    def tagged(self, tags: Iterable[str]) -> "Card":
        unique: dict[str, str] = {}
        for tag in (*self.tags, *tags):
            unique.setdefault(name_key(tag), tag)
        return replace(self, tags=tuple(unique.values()))


class LeftOut(NamedTuple):
    """A line of a deck list that puts no card in the library."""

    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class Deck:
    """The library: the cards that are shuffled and drawn from."""

    cards: tuple[Card, ...]
    left_out: tuple[LeftOut, ...] = ()  # lines of the list
    set_aside: tuple[Card, ...] = ()  # the cards on those lines
    warnings: tuple[str, ...] = ()  # only in a deck that an earlier release pickled

    @property
    def notes(self) -> tuple[str, ...]:
        """What to say beside any answer: which cards are left out."""
        if not self.set_aside:
            return self.warnings
        named = [f"{card.copies} {card.name}" for card in self.set_aside[:_NAMED_IN_NOTES]]
        if more := sum(card.copies for card in self.set_aside[_NAMED_IN_NOTES:]):
            named.append(f"and {more} more")
        return (*self.warnings, f"Left out of the library: {'; '.join(named)}.")

    @property
    def size(self) -> int:
        return sum(card.copies for card in self.cards)

    @property
    def draw_cards(self) -> dict[int, int]:
        """How many cards draw each number of cards."""
        return tally(sorted((card.draws, card.copies) for card in self.cards if card.draws))

    @property
    def tags(self) -> list[str]:
        return list(Card("", 0).tagged(tag for card in self.cards for tag in card.tags).tags)

    def members(self, name: str, where: str = "goal", *, tags: bool = True) -> frozenset[int]:
        """The places in `cards` of the card or tag called `name`."""
        key, cards = name_key(name), list(enumerate(self.cards))
        named = frozenset(at for at, card in cards if name_key(card.name) == key)
        tagged = frozenset(at for at, card in cards if tags and key in map(name_key, card.tags))
        if named and tagged and named != tagged:
            raise InputError(f"{where}: {quoted(name)} is both a card and a tag. Rename the tag.")
        if not named | tagged:
            raise InputError(f"{where}: {quoted(name)} {self._why_missing(name, tags)}")
        return named | tagged

    def _why_missing(self, name: str, tags: bool) -> str:
        key = name_key(name)
        if key in map(name_key, self.tags):
            return "is a tag, and only cards can be named here."
        for card in self.cards:
            if "," in card.name and key in map(name_key, card.name.split(",")):
                return f'is not in the library. Quote a name that holds a comma: "{card.name}".'
        cards = {name_key(card.name) for card in self.cards}
        if "," in key and all(part.strip() in cards for part in key.split(",")):
            return f"is read as one name. Write several as [{name}]."
        hint = ""
        for line, text, reason in reversed(self.left_out):
            if reason.startswith(SET_ASIDE) and key and key in name_key(text):
                hint = f"Line {line} is left out{reason.removeprefix(SET_ASIDE)}. "
        known = [card.name for card in self.cards] + (self.tags if tags else [])
        return f"is not in the library. {hint}{suggest(name, known)}"

    def copies(self, name: str) -> int:
        return sum(self.cards[at].copies for at in self.members(name))

    def described(self, draws: Mapping[str, int], tags: Mapping[str, Sequence[str]]) -> "Deck":
        """The deck with more draw cards and tags. A draw given here outranks the list's own."""
        cards = list(self.cards)
        for tag, names in tags.items():
            for name in names:
                for at in self.members(name, "tags", tags=False):
                    cards[at] = cards[at].tagged([tag])
        tagged = replace(self, cards=tuple(cards))
        given: dict[int, int] = {}
        for name, count in draws.items():
            for at in tagged.members(name, "draws", tags=False):
                if given.setdefault(at, count) != count:
                    raise InputError(f"draws: {quoted(name)} is given two different numbers.")
                cards[at] = replace(cards[at], draws=count)
        return replace(self, cards=tuple(cards))
