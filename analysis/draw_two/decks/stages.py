"""Going through a deck one kind of card at a time, remembering only what the goal still wants.

This plans a count without making it, so its cost is known, and can be refused, before it starts.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from analysis.core.distribution import tally
from analysis.core.errors import InputError
from analysis.draw_two.decks.needs import Need, Target
from analysis.draw_two.lists.deck import Deck

MAX_STAGES = 10_000
MAX_MOVES = 1_000_000

Names = frozenset[int]  # places in a goal's list of names


class Kind(NamedTuple):
    """All that matters about a card: what it draws, and which of the goal's names it answers to."""

    draws: int
    names: Names


SPARE = Kind(0, frozenset())
Kinds = Mapping[Kind, int]  # copies of each


def kinds_of(deck: Deck, target: Target) -> Kinds:
    """The deck with cards that act alike lumped together."""

    def names(place: int) -> Names:
        return frozenset(name for name, cards in enumerate(target.members) if place in cards)

    return tally((Kind(card.draws, names(at)), card.copies) for at, card in enumerate(deck.cards))


class Wants(NamedTuple):
    """What one alternative still asks, for each name."""

    lacking: tuple[int, ...]  # cards that must yet come
    room: tuple[float, ...]  # cards that may yet come; infinite if there is no upper limit

    @classmethod
    def of(cls, needs: Sequence[Need]) -> "Wants":
        room = (math.inf if need.most is None else need.most for need in needs)
        return cls(tuple(need.least for need in needs), tuple(room))

    def after(self, names: Names, taken: int) -> "Wants":
        lacking, room = list(self.lacking), list(self.room)
        for name in names:
            lacking[name] = max(0, lacking[name] - taken)
            room[name] -= taken
        return Wants(tuple(lacking), tuple(room))

    @property
    def spoilt(self) -> bool:
        return min(self.room, default=0) < 0

    @property
    def met(self) -> bool:
        return not any(self.lacking) and not self.spoilt

    @property
    def met_for_good(self) -> bool:
        return not any(self.lacking) and all(map(math.isinf, self.room))


Stage = frozenset[Wants]  # the alternatives that can still be met
Moves = dict[Stage, dict[int, Stage]]  # from each stage, where each number of cards taken leads


class Step(NamedTuple):
    """Taking some of the copies of one kind."""

    kind: Kind
    copies: int
    moves: Moves


class Plan(NamedTuple):
    start: Stage
    steps: list[Step]


def plan(kinds: Kinds, target: Target, extras: frozenset[Names] = frozenset()) -> Plan:
    """The stages on the way through every card but the spare ones.

    A stage is dropped once the cards left cannot meet the goal from it, even with the help of any
    number of further cards that answer to one of `extras`.
    """
    start = frozenset(map(Wants.of, target.alternatives))
    return _plan(tuple(kinds.items()), start, extras)


@lru_cache(maxsize=2)  # checking a notebook's parameters makes the plan that it goes on to follow
def _plan(counted: tuple[tuple[Kind, int], ...], start: Stage, extras: frozenset[Names]) -> Plan:
    kinds = dict(counted)
    mover = _Mover(start, extras)
    stages, steps, moves_made = {start}, [], 0
    for kind, supply in _in_order(kinds, len(mover.most_lacking)):
        moves_made += sum(map(len, stages)) * (kinds[kind] + 1)
        if moves_made > MAX_MOVES:
            raise too_large(f"takes over {MAX_MOVES:,} steps to follow through this deck")
        moves = mover.moves(stages, kind.names, kinds[kind], supply)
        steps.append(Step(kind, kinds[kind], moves))
        stages = {stage for leads_to in moves.values() for stage in leads_to.values()}
    return Plan(start, steps)


def too_large(why: str) -> InputError:
    return InputError(
        f"goal is too large: it {why}. Name fewer cards and tags, ask for smaller numbers, "
        "or mark fewer cards as drawing."
    )


def check_stages(target: Target) -> None:
    by_name = zip(*target.alternatives, strict=True)
    largest = [max(need.most or need.least for need in needs) for needs in by_name]
    stages = math.prod(number + 1 for number in largest)
    if stages > MAX_STAGES:
        raise too_large(
            f"has {stages:,} stages of progress (the product of each name's largest number plus "
            f"one), and the limit is {MAX_STAGES:,}"
        )


def _in_order(kinds: Kinds, names: int) -> Iterator[tuple[Kind, list[int]]]:
    """Each kind but the spare one, with how many cards of each name come after it.

    Cards that draw come late, which keeps the total of draws at 0 for longest. Those of one name
    come together, so that stages which miss it are dropped early. Those of no name come last,
    when fewest stages are left.
    """
    waiting = [kind for kind in kinds if kind != SPARE]
    waiting.sort(key=lambda kind: (not kind.names, kind.draws > 0, sorted(kind.names), kind.draws))
    supply = [sum(kinds[kind] for kind in waiting if name in kind.names) for name in range(names)]
    for kind in waiting:
        for name in kind.names:
            supply[name] -= kinds[kind]
        yield kind, list(supply)


class _Mover:
    """Where cards lead from each stage. The same questions recur, so the answers are kept."""

    def __init__(self, start: Stage, extras: frozenset[Names]) -> None:
        by_name = zip(*(wants.lacking for wants in start), strict=True)
        self.most_lacking = list(map(max, by_name))
        self._extras_make_up = cache(lambda short: any(short <= names for names in extras))
        self._next = cache(self._after_one)
        self._pruned = cache(self._still_possible)

    def moves(self, stages: set[Stage], names: Names, copies: int, supply: list[int]) -> Moves:
        scarce = tuple(
            (name, left) for name, left in enumerate(supply) if left < self.most_lacking[name]
        )
        moves: Moves = {stage: {} for stage in stages}
        for stage, leads_to in moves.items():
            reached = stage
            for taken in range(copies + 1):
                if taken:
                    reached = self._next(reached, names)
                if later := self._pruned(reached, scarce):
                    leads_to[taken] = later
        return moves

    def _after_one(self, stage: Stage, names: Names) -> Stage:
        later = [wants.after(names, 1) for wants in stage]
        settled = [wants for wants in later if wants.met_for_good]
        return frozenset(settled or (wants for wants in later if not wants.spoilt))

    def _still_possible(self, stage: Stage, scarce: tuple[tuple[int, int], ...]) -> Stage:
        possible = []
        for wants in stage:
            short = frozenset(name for name, left in scarce if wants.lacking[name] > left)
            if not short or self._extras_make_up(short):
                possible.append(wants)
        return frozenset(possible)
