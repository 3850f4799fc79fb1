"""How often the colours are there, and how many sources of each that takes.

The standard is Frank Karsten's, in "How Many Sources Do You Need to Consistently Cast Your
Spells? A 2022 Update": given enough lands, the colours come (89 + the cost)% of the time.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from analysis.core.chance import Estimate
from studies.deck_goals.copies import spread
from studies.deck_turns.question import Question
from studies.deck_turns.report.compare import ROUNDING, Compared, Comparisons
from studies.deck_turns.report.variants import copies_of, in_library, kinds_of_land, traded

POINTS = 3  # of a curve, before the search for the fewest sources adds its own


class Share(NamedTuple):
    """The chance of the goal, over the chance if every land made every colour."""

    value: float
    margin: float = 0.0
    games: int = 0  # that would have been won with every colour; none if it is exact

    @classmethod
    def of(cls, row: Compared, full: Compared) -> "Share":
        games = 0 if full.wins is None else max(1, int(full.wins.sum()))
        if full.p_goal < ROUNDING:
            return cls(1.0, 0.0, games)  # no game is lost to the colours
        return cls(min(1.0, row.p_goal / full.p_goal), full.over(row).margin / full.p_goal, games)


class Sources(NamedTuple):
    """The share with more and fewer lands of one colour, in a fixed number of lands."""

    colour: str
    now: int
    gaining: list[int]  # the lands that make it, by their places in the deck
    giving_way: list[int]
    wanted: float
    shares: dict[int, Share]

    @property
    def fewest(self) -> int | None:
        """The fewest sources tried that reach the share wanted."""
        reaching = (n for n, share in self.shares.items() if share.value >= self.wanted)
        return min(reaching, default=None)


def every_colour(question: Question) -> Question:
    return question.with_effects(
        effect._replace(makes=question.colours) if place in question.lands else effect
        for place, effect in enumerate(question.effects)
    )


def sources_of(question: Question, colours: Iterable[str]) -> set[int]:
    """The lands that make any of some colours."""
    return {at for at in question.lands if set(colours) & set(question.effects[at].makes)}


def _lands_to_trade(question: Question, colour: str) -> tuple[list[int], list[int]]:
    """The plainest kind of land that makes a colour, and the lands most like it that do not."""
    effects = question.effects
    kinds = sorted(kinds_of_land(question), key=lambda places: -copies_of(question, places))
    kinds.sort(key=lambda places: (effects[places[0]].tapped, len(effects[places[0]].makes)))
    gaining = next((places for places in kinds if colour in effects[places[0]].makes), [])
    others = sorted(question.lands - sources_of(question, colour))
    as_quick = [at for at in others if gaining and effects[at].tapped == effects[gaining[0]].tapped]
    return gaining, as_quick or others


class Colours:
    """For a question in which some cost has a colour."""

    def __init__(self, compare: Comparisons) -> None:
        self.compare, self.question = compare, compare.best.question
        self._full = every_colour(self.question)
        rows = compare({"own": self.question, "full": self._full})
        self.p_with_every_colour = rows["full"].p_goal
        self.share = Share.of(rows["own"], rows["full"])

    @property
    def chance(self) -> float | Estimate | None:
        """None if the goal is out of reach whatever the colours."""
        value, _, games = self.share
        if self.p_with_every_colour < ROUNDING:
            return None
        return Estimate(value * games, games) if games else value

    def sources(self) -> list[Sources]:
        """For each colour to spend that some lands make and some do not. None in mid-game."""
        question, found = self.question, []
        for colour in dict.fromkeys(question.to_spend_colours * question.dealt):
            gaining, giving_way = _lands_to_trade(question, colour)
            if gaining and giving_way and self.p_with_every_colour > ROUNDING:
                found.append(self._search(colour, gaining, giving_way))
        return found

    def _search(self, colour: str, gaining: list[int], giving_way: list[int]) -> Sources:
        """Try a few numbers, then halve the gap below the fewest that is enough."""
        question = self.question
        now = copies_of(question, sources_of(question, colour))
        wanted = min(99, 89 + question.to_spend) / 100
        differ = len({self._full.parts[at] for at in gaining + giving_way}) > 1

        @cache
        def decks(sources: int) -> tuple[Question, Question]:
            deck = traded(question, gaining, giving_way, sources - now)
            return deck, every_colour(deck) if differ and sources != now else self._full

        def tried(counts: set[int]) -> Sources:
            rows = self.compare({(n, at): decks(n)[at] for n in sorted(counts) for at in (0, 1)})
            shares = {n: Share.of(rows[n, 0], rows[n, 1]) for n in sorted(counts)}
            return Sources(colour, now, gaining, giving_way, wanted, shares)

        possible = range(
            now - in_library(question, gaining), now + in_library(question, giving_way) + 1
        )
        points = POINTS + 2 * (len(set(question.to_spend_colours)) == 1)
        found = tried({now, *spread(possible[len(possible) // 4 :], points)})
        while True:
            counts = set(found.shares)
            if (fewest := found.fewest) is None:  # the peak may lie between two that were tried
                peak = max(found.shares, key=lambda n: found.shares[n].value)
                lower = max((n for n in counts if n < peak), default=peak)
                higher = min((n for n in counts if n > peak), default=peak)
                more = {(lower + peak) // 2, (peak + higher + 1) // 2}
            else:
                below = max((n for n in counts if n < fewest), default=possible[0] - 1)
                more = {(below + fewest + 1) // 2}
            if more <= counts:
                return found
            found = tried(counts | more)
