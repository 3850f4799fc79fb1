"""The chance of the goal from any position: the mean over draws, and the best of choices.

A stage is shared by many libraries, so its moves are worked out once and kept in a `Node`. The
library is known only as counts, so no choice can depend on a card before it is drawn.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import comb

from studies.deck_turns import piles
from studies.deck_turns import positions as goals
from studies.deck_turns.piles import BITS, BLANK, FIELD, Pile
from studies.deck_turns.positions import Kind, Moves, Stage

# Work is counted in steps, each about the time that it takes to look up one position.
STEPS_A_STAGE = 100
STEPS_A_DEAL = 3
STEPS_A_REPORT = 250_000


class Node:
    """A tidy stage: where its moves lead, and the chance of the goal with each library."""

    __slots__ = ("after", "chances", "live", "mask", "options", "stage", "step", "takes")

    def __init__(self, stage: Stage, live: set[int], step: Callable[["Node", Pile], float]) -> None:
        self.stage = stage
        self.step = step  # works out a chance that is not yet known
        self.live = tuple(sorted(live))
        self.mask = piles.mask(live)
        self.chances: dict[Pile, float] = {}
        self.after: dict[int, Node] = {}  # by the kind that is drawn or found
        self.options: dict[tuple[int, ...], Node] = {}  # by the kinds played; () ends the turn
        self.takes: dict[Pile, list[Node]] = {}  # by the cards that are looked at

    @property
    def is_over(self) -> bool:
        return not self.stage.hand

    def chance(self, library: Pile) -> float:
        library &= self.mask
        chance = self.chances.get(library)
        if chance is None:
            chance = self.chances[library] = self.step(self, library)
        return chance


class Solver:
    """Best play with some kinds of card, for any goal, turn and numbers of copies."""

    def __init__(self, kinds: Sequence[Kind], to_spend: int = 0) -> None:
        self.moves = Moves(kinds, to_spend)
        self.steps = 0
        self.on_progress: Callable[[], object] = lambda: None  # called every STEPS_A_REPORT
        self._next_report = STEPS_A_REPORT
        self._ones = [piles.one(kind) for kind in range(len(kinds))]
        self._nodes: dict[Stage, Node] = {}
        self._lackings: set[goals.Lacking] = set()

    def node(self, stage: Stage) -> Node:
        stage = self.moves.tidy(stage)
        node = self._nodes.get(stage)
        if node is None:
            node = self._nodes[stage] = self._new_node(stage)
        return node

    def _new_node(self, stage: Stage) -> Node:
        if stage.lacking not in self._lackings:  # a goal of many alternatives is slow to follow
            self._lackings.add(stage.lacking)
            self.count(sum(map(len, stage.lacking)) * len(self._ones) // 2)
        if not stage.hand:
            return Node(stage, set(), lambda node, library: float(stage.lacking == goals.WON))
        self.count(STEPS_A_STAGE)
        if stage.finds:
            step = self._finding
        elif stage.looks:
            step = self._looking
        elif stage.owed and self.moves.obvious(stage) is None:
            step = self._drawing
        else:
            step = self._playing
        return Node(stage, self.moves.live(stage), step)

    def count(self, steps: int) -> None:
        self.steps += steps
        while self.steps >= self._next_report:
            self._next_report += STEPS_A_REPORT
            self.on_progress()

    def after(self, node: Node, kind: int) -> Node:
        """Where taking one card leads."""
        if kind not in node.after:
            move = self.moves.find if node.stage.finds else self.moves.gain
            node.after[kind] = node if node.is_over else self.node(move(node.stage, kind))
        return node.after[kind]

    def after_all(self, node: Node, taken: Pile) -> Node:
        for kind in piles.cards(taken):
            node = self.after(node, kind)
        return node

    def options(self, node: Node) -> dict[tuple[int, ...], Node]:
        """What is worth weighing between draws: ending the turn, or playing a card."""
        if not node.options:
            runs = self.moves.worth_weighing(node.stage)
            node.options = {run: self.node(stage) for run, stage in runs.items()}
        return node.options

    def choices(self, node: Node, seen: Pile, how_many: int) -> list[Pile]:
        """What is worth weighing when only `how_many` of the cards seen can be kept."""
        return piles.choices(seen & node.mask, how_many, self.moves.harmless(node.stage.lacking))

    # The four steps of the recursion. Plain loops keep its depth off the C stack, and the two
    # busiest look up what is known for themselves.

    def _drawing(self, node: Node, library: Pile) -> float:
        self.count(len(node.live) + 1)
        size = blanks = library & FIELD
        if not size:
            return self._run_dry(node).chance(library)
        total, ones = 0.0, self._ones
        for kind in node.live:
            if copies := library >> kind * BITS & FIELD:
                after = node.after.get(kind) or self.after(node, kind)
                rest = library - ones[kind] & after.mask
                if (chance := after.chances.get(rest)) is None:
                    chance = after.chances[rest] = after.step(after, rest)
                total += copies * chance
                blanks -= copies
        if blanks:
            after = node.after.get(BLANK) or self.after(node, BLANK)
            total += blanks * after.chance(library - self._ones[BLANK])
        return total / size

    def _playing(self, node: Node, library: Pile) -> float:
        options = node.options or self.options(node)
        self.steps += len(options)
        best = 0.0
        for option in options.values():
            chance = option.chance(library)
            if chance == 1:
                return chance
            if chance > best:
                best = chance
        return best

    def _finding(self, node: Node, library: Pile) -> float:
        self.steps += len(node.stage.finds)
        there = [kind for kind in node.stage.finds if library >> kind * BITS & FIELD]
        if not there:
            return self.after(node, BLANK).chance(library)
        best = 0.0
        for kind in there:
            best = max(best, self.after(node, kind).chance(library - self._ones[kind]))
        return best

    def _looking(self, node: Node, library: Pile) -> float:
        how_many = min(node.stage.looks, piles.size(library))
        looks = piles.hands(library, how_many)
        self.count(2 * len(looks))
        total = 0.0
        for seen, ways in looks:
            best, rest = 0.0, library - seen
            for after in node.takes.get(seen) or self._takes(node, seen):
                if (chance := after.chances.get(rest & after.mask)) is None:
                    chance = after.chance(rest)
                if chance > best:
                    best = chance
            total += ways * best
        return total / comb(piles.size(library), how_many)

    def _takes(self, node: Node, seen: Pile) -> list[Node]:
        choices = self.choices(node, seen, node.stage.owed)
        self.count(STEPS_A_STAGE // 10 * len(choices))
        afters = [self.after_all(node, taken) for taken in choices]
        node.takes[seen] = afters if seen else [self._run_dry(node)]
        return node.takes[seen]

    def _run_dry(self, node: Node) -> Node:
        """With an empty library, what is owed is never paid."""
        return self.node(node.stage._replace(owed=0, looks=0))


@lru_cache(maxsize=1)
def solver_for(kinds: tuple[Kind, ...], to_spend: int = 0) -> Solver:
    """One solver serves a run of related questions, which meet many of the same positions."""
    return Solver(kinds, to_spend)
