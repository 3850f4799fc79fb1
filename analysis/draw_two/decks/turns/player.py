"""A player of real cards who asks the solver about every choice."""

from analysis.draw_two.decks.turns import piles
from analysis.draw_two.decks.turns.opening import Opening, stage_of
from analysis.draw_two.decks.turns.piles import BLANK, Pile
from analysis.draw_two.decks.turns.simulate import Seat
from analysis.draw_two.decks.turns.stages import Stage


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
        best = max(options, key=lambda kind: options[kind].chance(library))
        return next((card for card in seat.hand if self.merged.kind_of[card] == best), None)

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
