"""The choices that one roll offers, ranked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from analysis.zilch.rules import Rules
from analysis.zilch.scoring import Keep, keeps
from analysis.zilch.turn.policy import may_bank
from analysis.zilch.turn.solve import Turn


@dataclass(frozen=True)
class Choice:
    keep: Keep
    bank: bool
    total: int  # the turn's points with this keep
    value: float  # mean points for the turn, or the chance of winning
    cost: float  # against the best choice

    def __str__(self) -> str:
        dice = "1 die" if self.keep.left == 1 else f"{self.keep.left} dice"
        then = f"bank {self.total:,}" if self.bank else f"roll {dice} with {self.total:,} at stake"
        return f"keep {' '.join(map(str, self.keep.faces))}, {then}"


def advise(turn: Turn, roll: Iterable[int] | str, turn_points: int = 0) -> list[Choice]:
    """Every sensible choice, best first, by the points that the turn is then worth.

    `turn_points` is what the turn held before this roll. A zilch leaves no choice at all.
    """

    def value(keep: Keep, bank: bool) -> float:
        total = turn_points + keep.points
        return total if bank else turn.roll_value(keep.left, total)

    return ranked(turn.rules, keeps(turn.rules, roll), turn_points, 0, value)


def ranked(
    rules: Rules, offered: list[Keep], held: int, opening: int, value: Callable[[Keep, bool], float]
) -> list[Choice]:
    """Sensible means the best way to bank, and the best way to roll on with each count of dice."""
    rules.steps(held, "turn_points")
    legal = [
        (value(keep, bank), keep, bank)
        for bank in (True, False)
        for keep in offered
        if not bank or may_bank(rules, keep.left, held + keep.points, opening)
    ]
    legal.sort(key=lambda choice: -round(choice[0], 12))  # stable: ties go to banking, then points
    best: dict[int, Choice] = {}
    for worth, keep, bank in legal:
        choice = Choice(keep, bank, held + keep.points, worth, max(0.0, legal[0][0] - worth))
        best.setdefault(0 if bank else keep.left, choice)
    return list(best.values())
