"""Best play for a goal: its chance by each turn, and a player who follows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any

from analysis.core.errors import InputError, quoted
from analysis.core.estimate import Estimate, Seed
from analysis.core.values import read_setting, read_whole
from studies.deck_goals.needs import Goal
from studies.deck_lists.deck import Deck
from studies.deck_turns import piles
from studies.deck_turns.effort import MAX_STEPS, Overrun, solving, steps_for
from studies.deck_turns.opening import Opening, check_deals_end, stage_of
from studies.deck_turns.piles import BLANK, Pile
from studies.deck_turns.positions import Stage
from studies.deck_turns.question import Question, Settings, ask
from studies.deck_turns.rules import Effect
from studies.deck_turns.simulate import MAX_GAMES, Seat, simulate_turns


class Player:
    """The best strategy, in the form that the simulator takes."""

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.solver = opening.solver
        self.merged = opening.merged
        self._ones = [piles.one(kind) for kind in self.merged.kind_of]

    def keeps(self, hand: list[int], mulligans: int) -> bool:
        return self.opening.keeps(self._pile(hand), mulligans)

    def after_bottoming(self, hand: list[int], mulligans: int) -> list[int]:
        _, kept = self.opening.kept(self._pile(hand), mulligans)
        return self._pick(hand, kept, self.opening.live_in_hand(mulligans))

    def to_swap(self, hand: list[int]) -> list[int]:
        _, aside = self.opening.swapped(self._pile(hand))
        return self._pick(hand, aside, piles.mask(self.merged.kind_of))

    def to_play(self, seat: Seat) -> int | None:
        node, library = self.solver.node(self._stage(seat)), self._library(seat)
        if node.is_over:
            return None
        options = self.solver.options(node)
        best = max(options, key=lambda run: options[run].chance(library))
        return next((card for card in seat.hand if self.merged.kind_of[card] in best[:1]), None)

    def to_find(self, seat: Seat, played: int, there: list[int]) -> int:
        kind_of, library = self.merged.kind_of, self._library(seat)
        kind = self.merged.kinds[kind_of[played]]
        stage = self._stage(seat)._replace(owed=kind.draws, looks=kind.looks, finds=kind.finds)
        node = self.solver.node(stage)

        def chance(card: int) -> float:
            return self.solver.after(node, kind_of[card]).chance(library - self._ones[card])

        return max(there, key=chance)

    def to_take(self, seat: Seat, played: int, seen: list[int]) -> list[int]:
        kind = self.merged.kinds[self.merged.kind_of[played]]
        node = self.solver.node(self._stage(seat)._replace(owed=kind.draws, looks=kind.looks))
        library = self._library(seat) - self._pile(seen)
        choices = self.solver.choices(node, self._pile(seen), kind.draws)
        best = max(choices, key=lambda taken: self.solver.after_all(node, taken).chance(library))
        return self._pick(seen, best, node.mask)

    def _pile(self, cards: list[int]) -> Pile:
        return sum(self._ones[card] for card in cards)

    def _library(self, seat: Seat) -> Pile:
        return self.merged.library - self._pile(seat.out)

    def _stage(self, seat: Seat) -> Stage:
        has_lands = self.solver.moves.has_lands
        kept, hand = self._pile(seat.kept), self._pile(seat.hand)
        stage = stage_of(self.opening.question, self.merged, seat.turn, kept, hand)
        return stage._replace(budget=seat.budget, may_land=seat.may_land and has_lands)

    def _pick(self, cards: list[int], wanted: Pile, mask: int) -> list[int]:
        """Real cards to match a pile, in which the kinds outside `mask` are blanks."""
        still = piles.copies(wanted)
        picked = []
        for card in cards:
            is_blank = self._ones[card] & mask == piles.one(BLANK)
            kind = BLANK if is_blank else self.merged.kind_of[card]
            if still.get(kind):
                still[kind] -= 1
                picked.append(card)
        return picked


MAX_JUDGED = 60_000_000  # steps; this leaves room under MAX_STEPS for a misjudgement
_NAMED = 8  # cards, in a refusal


class BestPlay:
    """The exact chance of a goal when every choice is the best, on what a player can know."""

    def __init__(self, question: Question) -> None:
        check(question)
        self.question = question

    @cached_property
    def p_goal(self) -> float:
        """The chance that the goal is met when the last turn ends."""
        with _solving([self.question]) as opening_of:
            return opening_of(self.question).chance()

    @cached_property
    def p_goal_by_turn(self) -> dict[int, float]:
        """The chance for each turn, when play aims at the end of that turn."""
        questions = _by_turn(self.question)
        with _solving(questions) as opening_of:
            return {each.turn: opening_of(each).chance() for each in questions}

    def simulate(self, games: int, seed: Seed) -> Estimate:
        """Shuffle real cards, follow the best choices, and count how often the goal is met."""
        games = read_setting("games", games, read_whole, 1, MAX_GAMES)
        with _solving([self.question]) as opening_of:
            return simulate_turns(self.question, Player(opening_of(self.question)), games, seed)

    def __repr__(self) -> str:
        return f"<BestPlay: the goal by turn {self.question.turn}, {self.p_goal:.2%} of the time>"


def best_play(deck: Deck, goal: Goal, **settings: Any) -> BestPlay:
    """Best play for `goal`. The settings are those of the notebook `draw_two_turns`."""
    settings["goal"] = goal
    return BestPlay(ask(deck, Settings(**settings)))


@contextmanager
def _solving(questions: list[Question]) -> Iterator[Callable[[Question], Opening]]:
    """As `solving`, with advice if the last question turns out to have been misjudged."""
    try:
        with solving(questions, MAX_STEPS) as opening_of:
            yield opening_of
    except Overrun:
        advice = _what_to_drop(questions[-1], MAX_JUDGED // 10)
        raise InputError(f"This question has proved larger than it looked. {advice}") from None


def _by_turn(question: Question) -> list[Question]:
    earlier = [replace(question, turn=turn) for turn in range(question.from_turn, question.turn)]
    return [*earlier, question]


def _fits(question: Question, limit: float) -> bool:
    """Whether the solves for all the turns look to be within the limit."""
    for each in reversed(_by_turn(question)):
        limit -= steps_for(each, limit)
        if limit < 0:
            return False
    return True


def check(question: Question) -> None:
    """Refuse a question that is too large, or whose deals would never end."""
    if not _fits(question, MAX_JUDGED):
        advice = _what_to_drop(question, MAX_JUDGED)
        raise InputError(f"This question is too large to solve exactly. {advice}")
    check_deals_end(question)


def _what_to_drop(question: Question, limit: int) -> str:
    ways = []
    if earlier := list(takewhile(lambda each: _fits(each, limit), _by_turn(question)[:-1])):
        ways.append(f"set turn to {earlier[-1].turn}")
    if question.mulligan != "none" and _fits(replace(question, mulligan="none"), limit):
        ways.append("set mulligan to none")
    if names := _effects_to_drop(question, limit):
        more = f" and {len(names) - _NAMED} more cards" if len(names) > _NAMED else ""
        ways.append(f"drop the effects of {', '.join(map(quoted, names[:_NAMED]))}{more}")
    if not ways:
        return "Ask for fewer cards or names in the goal, an earlier turn or a smaller hand."
    return f"To bring it within the limit, {'; or '.join(ways)}."


def _effects_to_drop(question: Question, limit: int) -> list[str]:
    """The cards whose effects do not fit, when the lightest effects are kept first."""

    def with_only(kept: list[Effect]) -> Question:
        effects = tuple(effect if effect in kept else Effect() for effect in question.effects)
        return replace(question, effects=effects)

    def weight(effect: Effect) -> tuple[int, int, int]:
        return effect.looks, len(effect.finds), effect.draws + effect.gives - effect.cost

    acting = sorted(
        (effect for effect in dict.fromkeys(question.effects) if effect.acts), key=weight
    )
    fitting = list(takewhile(lambda n: _fits(with_only(acting[:n]), limit), range(len(acting))))
    dropped = acting[fitting[-1] :] if fitting else []
    cards = zip(question.deck.cards, question.effects, strict=True)
    return [card.name for card, effect in cards if effect in dropped]
