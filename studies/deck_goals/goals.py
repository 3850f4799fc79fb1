"""The chance of seeing the cards that a player needs, when every draw card is played.

By the theorem in chains.py, it is enough to count the sets of cards that meet the goal, by size
and by total draws. The count goes through the deck one kind of card at a time, remembering only
what the goal still wants, and the spare cards are filled in last. It is planned before it is made,
so its cost is known, and can be refused, before it starts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import comb, factorial, inf, isinf, prod
from operator import countOf, mul
from typing import NamedTuple

from analysis.core.chance import progress, tally
from analysis.core.errors import InputError
from studies.deck_goals.chains import check_chain
from studies.deck_goals.needs import Goal, Need, Target, Values
from studies.deck_lists.deck import Deck

MAX_STAGES = 10_000
MAX_MOVES = 1_000_000

Names = tuple[int, ...]  # places in a goal's list of names, each as often as the card counts for it


class Kind(NamedTuple):
    """All that matters about a card: what it draws, and which of the goal's names it answers to."""

    draws: int
    names: Names


SPARE = Kind(0, ())
Kinds = Mapping[Kind, int]  # copies of each


def names_of(worth: Sequence[int]) -> Names:
    return tuple(name for name, times in enumerate(worth) for _ in range(times))


def kinds_of(deck: Deck, target: Target) -> Kinds:
    """The deck with cards that act alike lumped together."""
    cards = enumerate(deck.cards)
    return tally((Kind(card.draws, names_of(target.worth(at))), card.copies) for at, card in cards)


class Wants(NamedTuple):
    """What one alternative still asks, for each name."""

    lacking: tuple[int, ...]  # cards that must yet come
    room: tuple[float, ...]  # cards that may yet come; infinite if there is no upper limit

    @classmethod
    def of(cls, needs: Sequence[Need]) -> "Wants":
        room = (inf if need.most is None else need.most for need in needs)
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
        return not any(self.lacking) and all(map(isinf, self.room))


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
    stages = max(
        prod((need.most or need.least) + 1 for need in needs) for needs in target.alternatives
    )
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
    waiting = [kind for kind in kinds if kind.draws or kind.names]
    waiting.sort(key=lambda kind: (not kind.names, kind.draws > 0, sorted(kind.names), kind.draws))
    supply = [
        sum(kinds[kind] * countOf(kind.names, name) for kind in waiting) for name in range(names)
    ]
    for kind in waiting:
        for name in kind.names:
            supply[name] -= kinds[kind]
        yield kind, list(supply)


class _Mover:
    """Where cards lead from each stage. The same questions recur, so the answers are kept."""

    def __init__(self, start: Stage, extras: frozenset[Names]) -> None:
        by_name = zip(*(wants.lacking for wants in start), strict=True)
        self.most_lacking = list(map(max, by_name))
        self._extras_make_up = cache(lambda short: any(short.issubset(names) for names in extras))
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


LONG_SECONDS = 5
MAX_SECONDS = 120
MAX_BYTES = 10**9

# The cost of one shift and addition, as measured on a slow laptop.
_SECONDS_EACH = 0.3e-6
_SECONDS_PER_BYTE = 1e-9

Packed = Counter[int]  # by total draws: the packed counts
Sets = dict[int, list[int]]  # by total draws: how many sets there are of each size


class Cost(NamedTuple):
    """An estimate, made from the size of the work so that it is the same on every machine."""

    seconds: float
    memory: int  # bytes
    totals: list[int]  # the different totals of draws that the sets have


def check_cost(seconds: float, memory: int, task: str) -> None:
    if seconds > MAX_SECONDS:
        raise too_large(f"would take over {MAX_SECONDS} seconds to {task}")
    if memory > MAX_BYTES:
        raise too_large(f"would take over {MAX_BYTES // 10**9} GB of memory to {task}")


@dataclass(frozen=True, repr=False)
class SetCounter:
    """Follows a plan through a deck of `size`. Sets that draw the whole deck are left out.

    The counts for every size are the digits of one large integer, in a base so large that they
    never carry. Adding a card to every set is then a shift, and one addition serves all sizes.
    """

    plan: Plan
    size: int

    def meeting(self, names: Names = (), given: int = 0) -> Sets:
        """The sets that meet the goal, once `given` more cards answering to `names` join them."""
        packed = Packed()
        for stage, counts in self._by_stage.items():
            if any(wants.after(names, given).met for wants in stage):
                packed.update(counts)
        return {total: self._unpacked(digits) for total, digits in packed.items()}

    @cached_property
    def cost(self) -> Cost:
        seconds, memory, cards, totals = 0.0, 0, 0, {0}
        for kind, copies, moves in self.plan.steps:
            cards += copies
            length = cards * self._digit_bytes
            additions = len(totals) * sum(map(len, moves.values()))
            multiplying = 1 + copies / 30  # Python multiplies 30 bits at a time
            seconds += additions * (_SECONDS_EACH + length * _SECONDS_PER_BYTE * multiplying)
            grown = (total + taken * kind.draws for total in totals for taken in range(copies + 1))
            totals = {total for total in grown if total < self.size}
            memory = max(memory, len(moves) * len(totals) * length)
        return Cost(seconds, memory, sorted(totals))

    @cached_property
    def _digit_bytes(self) -> int:
        """No count is above 2 to the power of the number of cards."""
        return sum(step.copies for step in self.plan.steps) // 8 + 1

    @cached_property
    def _by_stage(self) -> dict[Stage, Packed]:
        check_cost(self.cost.seconds, self.cost.memory, "count in this deck")
        by_stage = {self.plan.start: Packed({0: 1})}  # just the empty set
        for step in progress(self.plan.steps, "Counting", long=self.cost.seconds > LONG_SECONDS):
            by_stage = self._grown(by_stage, step)
        return by_stage

    def _grown(self, by_stage: dict[Stage, Packed], step: Step) -> dict[Stage, Packed]:
        """The sets with each possible number of one more kind. Empties `by_stage` to save room."""
        grown: dict[Stage, Packed] = defaultdict(Packed)
        while by_stage:
            stage, counts = by_stage.popitem()
            for taken, later in step.moves[stage].items():
                into = grown[later]
                ways = comb(step.copies, taken)
                drawn = taken * step.kind.draws
                shift = taken * 8 * self._digit_bytes
                for total, digits in counts.items():
                    if total + drawn < self.size:
                        into[total + drawn] = into.get(total + drawn, 0) + (digits * ways << shift)
        return grown

    def _unpacked(self, digits: int) -> list[int]:
        width = self._digit_bytes
        raw = digits.to_bytes(digits.bit_length() // 8 + 1, "little")
        return [int.from_bytes(raw[at : at + width], "little") for at in range(0, len(raw), width)]


_ANYTHING = Target(names=["any card"], members=[frozenset()], alternatives=[(Need(),)])


@dataclass(frozen=True, repr=False)
class GoalOdds:
    """A goal's chances for any size of hand."""

    kinds: Kinds
    target: Target

    def with_draws(self, hand: int) -> Fraction:
        """The chance when `hand` cards are drawn naturally and every draw card is played."""
        check_chain(self.size, hand, {}, None)
        chance = self._p_stopping_on(self._meeting, hand)
        if self.target.met_by(self.copies_by_name):
            p_whole_deck = 1 - self._p_stopping_on(self.all_sets, hand)
            chance += p_whole_deck
        return chance

    def without_draws(self, hand: int) -> Fraction:
        """The chance from `hand` cards alone."""
        check_chain(self.size, hand, {}, None)
        unnamed = sum(copies for kind, copies in self.kinds.items() if not kind.names)
        hands = filled_up(self._meeting_by_size, unnamed, hand)
        return Fraction(hands, comb(self.size, hand))

    @cached_property
    def size(self) -> int:
        return sum(self.kinds.values())

    @property
    def spare(self) -> int:
        """How many cards neither draw nor count toward the goal."""
        return sum(n for kind, n in self.kinds.items() if not (kind.draws or kind.names))

    @cached_property
    def copies_by_name(self) -> list[int]:
        """What the whole deck comes to for each name."""
        names, kinds = range(len(self.target.names)), self.kinds.items()
        return [sum(n * countOf(kind.names, name) for kind, n in kinds) for name in names]

    @cached_property
    def all_sets(self) -> Sets:
        """Every set of the cards that are not spare, whether it meets the goal or not."""
        one_name = (0,)  # keeps the cards that do not draw apart from the spare ones
        others = {kind: copies for kind, copies in self.kinds.items() if kind.draws or kind.names}
        kinds = tally((Kind(kind.draws, one_name), copies) for kind, copies in others.items())
        return SetCounter(plan(kinds, _ANYTHING), self.size).meeting()

    @cached_property
    def _meeting(self) -> Sets:
        return SetCounter(plan(self.kinds, self.target), self.size).meeting()

    @cached_property
    def _meeting_by_size(self) -> list[int]:
        """As `_meeting`, as though no card drew."""
        named = tally((Kind(0, kind.names), copies) for kind, copies in self.kinds.items())
        return SetCounter(plan(named, self.target), self.size).meeting().get(0, [])

    def _p_stopping_on(self, sets: Sets, hand: int) -> Fraction:
        by_length = {
            hand + total: filled_up(by_size, self.spare, hand + total)
            for total, by_size in sets.items()
        }
        return p_stopping(by_length, self.size, hand)

    def __repr__(self) -> str:
        return f"<The odds of a goal of {', '.join(self.target.names)} in {self.size} cards>"


def goal_odds(deck: Deck, goal: Goal, values: Values | None = None) -> GoalOdds:
    """The exact chances of `goal`. A card counts toward every name that it answers to."""
    target = Target.of(deck, goal, values=values)
    check_stages(target)
    return GoalOdds(kinds_of(deck, target), target)


def filled_up(by_size: list[int], spare: int, length: int) -> int:
    """The ways to take one of some sets, and make it up to `length` with `spare` other cards."""
    smallest = max(0, length - spare)
    ways_to_fill = _binomials(spare)[spare - length + smallest :]  # C(s, k) is C(s, s - k)
    return sum(map(mul, by_size[smallest:], ways_to_fill))


def p_stopping(by_length: Mapping[int, int], size: int, hand: int) -> Fraction:
    """The chance that the draws run dry, short of the whole deck, on one of some sets of cards.

    `by_length` counts those sets, each of which draws just its length less the hand.
    """
    orders = sum(
        sets * hand * _factorial(length - 1) * _factorial(size - length)
        for length, sets in by_length.items()
        if length < size
    )
    return Fraction(orders, _factorial(size))


_factorial = lru_cache(maxsize=1024)(factorial)


@lru_cache(maxsize=16)
def _binomials(cards: int) -> list[int]:
    return [comb(cards, taken) for taken in range(cards + 1)]
