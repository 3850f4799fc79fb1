"""Best play by a plain memoized recursion, which merges no cards and no positions.

It is the baseline of the benchmark, and the slow twin in the tests. Every pile is a tuple with a
count for each card of the list.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from operator import add, sub
from typing import NamedTuple

from studies.deck_goals.needs import Target
from studies.deck_turns.question import Question

Counts = tuple[int, ...]


class Position(NamedTuple):
    library: Counts
    kept: Counts
    played: Counts  # of those kept; lands aside
    turn: int
    lands_before: int  # in play as this turn began
    added: int = 0  # by the cards played on earlier turns
    spent: int = 0


def _plus(pile: Counts, more: Counts) -> Counts:
    return tuple(map(add, pile, more))


def _minus(pile: Counts, fewer: Counts) -> Counts:
    return tuple(map(sub, pile, fewer))


def _subsets(pile: Counts, size: int) -> Iterator[tuple[Counts, int]]:
    if not pile:
        if not size:
            yield (), 1
        return
    for taken in range(min(pile[0], size) + 1):
        for rest, ways in _subsets(pile[1:], size - taken):
            yield (taken, *rest), ways * comb(pile[0], taken)


def _meets(target: Target, cards: Counts) -> bool:
    return target.met_by(target.totals([card for card, n in enumerate(cards) for _ in range(n)]))


class Plain:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.library = tuple(question.library)
        self.nothing = (0,) * len(self.library)
        self.best = cache(self._best)
        self.deals = cache(self._deals)
        self.london = cache(self._london)

    def chance(self) -> float:
        question = self.question
        if not question.dealt:
            return self.start(question.held, self.library)
        hands = self.deals(self.library, question.hand)
        if question.mulligan == "london":
            return self.london(0)
        if question.mulligan == "swap":
            return sum(chance * self.swap(hand) for hand, chance in hands)
        if question.keep:
            hands = [(hand, chance) for hand, chance in hands if _meets(question.keep, hand)]
        met = sum(chance * self.start(hand, _minus(self.library, hand)) for hand, chance in hands)
        return met / sum(chance for _, chance in hands)

    def _deals(self, pile: Counts, size: int) -> list[tuple[Counts, float]]:
        size = min(size, sum(pile))
        return [(cards, ways / comb(sum(pile), size)) for cards, ways in _subsets(pile, size)]

    def _london(self, taken: int) -> float:
        question, total = self.question, 0.0
        size = question.hand - question.to_bottom(taken)
        for hand, chance in self.deals(self.library, question.hand):
            library = _minus(self.library, hand)
            value = max(self.start(kept, library) for kept, _ in self.deals(hand, size))
            if taken < question.mulligans and not question.keep:
                value = max(value, self.london(taken + 1))
            elif taken < question.mulligans and question.keep and not _meets(question.keep, hand):
                value = self.london(taken + 1)
            total += chance * value
        return total

    def swap(self, hand: Counts) -> float:
        library, values = _minus(self.library, hand), []
        stands = self.question.keep and _meets(self.question.keep, hand)
        for size in range(1 if stands else min(sum(hand), sum(library)) + 1):
            for aside, _ in self.deals(hand, size):
                value = 0.0
                for drawn, chance in self.deals(library, size):
                    new_hand = _plus(_minus(hand, aside), drawn)
                    value += chance * self.start(new_hand, _minus(self.library, new_hand))
                values.append(value)
        return max(values)

    def start(self, kept: Counts, library: Counts) -> float:
        turn = self.question.from_turn
        at = Position(library, kept, self.nothing, turn, min(self.lands(kept), turn - 1))
        return self.take(at, self.question.draws_on(turn), looks=0)

    def lands(self, cards: Counts) -> int:
        return sum(cards[card] for card in self.question.lands)

    def one(self, card: int) -> Counts:
        return (*self.nothing[:card], 1, *self.nothing[card + 1 :])

    def take(self, at: Position, draws: int, looks: int) -> float:
        total = 0.0
        for seen, chance in self.deals(at.library, looks or draws):
            library = _minus(at.library, seen)
            total += chance * max(
                self.best(Position(library, _plus(at.kept, taken), *at[2:]))
                for taken, _ in self.deals(seen, draws)
            )
        return total

    def _best(self, at: Position) -> float:
        question = self.question
        met = _meets(question.goal, at.kept)
        if met and not (question.goal.has_upper_limit or question.to_spend):
            return 1.0
        in_play = min(self.lands(at.kept), at.lands_before + 1)
        budget = question.allowance(at.turn) + in_play + at.added - at.spent
        if at.turn == question.turn:
            best = float(met and budget >= question.to_spend)
        else:
            added = sum(n * one.adds for n, one in zip(at.played, question.effects, strict=True))
            best = self.take(Position(*at[:3], at.turn + 1, in_play, added), draws=1, looks=0)
        for card, effect in enumerate(question.effects):
            if effect.acts and at.kept[card] > at.played[card] and effect.cost <= budget:
                best = max(best, self.play(at, card))
        return best

    def play(self, at: Position, card: int) -> float:
        effect = self.question.effects[card]
        spent = at.spent + effect.cost - effect.gives
        at = at._replace(played=_plus(at.played, self.one(card)), spent=spent)
        finds = [self.one(found) for found in effect.finds if at.library[found]]
        afters = [
            at._replace(library=_minus(at.library, found), kept=_plus(at.kept, found))
            for found in finds
        ]
        return max(self.take(after, effect.draws, effect.looks) for after in afters or [at])
