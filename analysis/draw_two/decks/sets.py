"""Counting the sets of cards that reach each stage of a goal, by size and by total draws.

The counts for every size are the digits of one large integer, in a base so large that they never
carry. Adding a card to every set is then a shift, and one addition serves all sizes at once.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import NamedTuple

from analysis.core.progress import progress
from analysis.draw_two.decks.stages import Names, Plan, Stage, Step, too_large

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
    """Follows a plan through a deck of `size`. Sets that draw the whole deck are left out."""

    plan: Plan
    size: int

    def meeting(self, names: Names = frozenset(), given: int = 0) -> Sets:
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
