"""The choices that one roll offers, ranked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from analysis.report.words import listing
from analysis.zilch.rolls import Roll, as_roll
from analysis.zilch.rules import Rules
from studies.shared.keeps import Keep, legal_keeps
from studies.shared.words import dice, faces
from studies.zilch_turn.open_sets import Kept, number_after, read_open_sets, scorer_after
from studies.zilch_turn.solve import Turn, table_play

Value = Callable[[int, int], float]
"""What a turn total is worth with a pool to roll, by its number; or, for pool 0, when banked."""


@dataclass(frozen=True)
class Choice:
    keep: Keep
    bank: bool
    total: int  # the turn's points with this keep
    value: float  # mean points for the turn, or the chance of winning
    cost: float  # against the best choice
    reaches_target: bool = False  # by banking
    wins: bool = False  # and there is no final round

    @property
    def note(self) -> str:
        """What banking does to the game, if anything."""
        if self.wins:
            return "wins the game"
        return "reaches the target" if self.reaches_target else ""

    def __str__(self) -> str:
        rolling = f"roll {dice(self.keep.left)} with {self.total:,} at stake"
        then = f"bank {self.total:,}" if self.bank else rolling
        return f"keep {faces(self.keep.faces)}, {then}"

    def __repr__(self) -> str:
        return f"<{self}: {self.note or format(self.value, '.6g')}>"


def advise(
    turn: Turn,
    roll: Iterable[Any] | str,
    turn_points: int = 0,
    me: int | None = None,
    kept: Kept = (),
) -> list[Choice]:
    """Every sensible choice, best first, by the points that the turn is then worth.

    A bank that wins the game comes before any. `turn_points` is what the turn held before this
    roll. `me` is your banked score: given that, an opening counts too. A zilch leaves no choice.
    Under `add_to_triples`, `kept` gives the dice of the open sets, as in "444".
    """
    rules = turn.rules
    rules.check_in_effect("add_to_triples")
    if me is not None and (least := int(rules.least_bank(me))) > rules.min_bank:
        turn = turn.with_min_bank(least)

    def value(total: int, pool: int) -> float:
        return turn.pool_value(pool, total) if pool else total

    def banked(total: int, pool: int) -> float:
        return turn.bank_value(pool, total) if isinstance(turn, Turn) else total

    return ranked(rules, as_roll(rules, roll), turn_points, me, value, kept, banked)


def ranked(
    rules: Rules,
    roll: Roll,
    held: int,
    me: int | None,
    value: Value,
    kept: Kept = (),
    banked: Value | None = None,
) -> list[Choice]:
    """The best way to bank, and the best way to roll on with each pool; the best of them first.

    `banked` is the value of a bank, if that depends on the pool that it leaves.
    """
    rules.steps(held, "turn_points")
    opened = read_open_sets(rules, kept, len(roll))
    offered, legal = legal_keeps(rules, roll, scorer_after(rules, opened)), []
    for keep in offered:
        total = held + keep.points
        if rules.may_bank(keep.left, total, 1 if me is None else me):
            reaches = (me or 0) + total >= rules.target
            wins = reaches and rules.ending == "first"
            left = number_after(rules, roll, keep.faces, opened)
            worth = banked(total, left) if banked else value(total, 0)
            legal.append((0, Choice(keep, True, total, worth, 0.0, reaches, wins)))
    for keep in offered:
        total, pool = held + keep.points, number_after(rules, roll, keep.faces, opened)
        legal.append((pool, Choice(keep, False, total, value(total, pool), 0.0)))

    # The sort is stable, so ties go to banking, and then to more points.
    legal.sort(key=lambda item: (not item[1].wins, -float(f"{item[1].value:.12g}")))
    best: dict[int, Choice] = {}
    for pool, choice in legal:
        cost = max(0.0, legal[0][1].value - choice.value)
        best.setdefault(pool, replace(choice, cost=cost))
    return list(best.values())


def when_to_take_over(turn: Turn) -> str:
    """When to take the dice, in words, counting what a bank then leaves to the next player."""
    rules = turn.rules
    thresholds = enumerate(table_play(rules)[0].take_over_at or [], start=1)
    totals = listing((f"{at:,} with {dice(left)}" for left, at in thresholds if at), "or")
    whichever = ", whichever dice they are" if rules.mixed else ""
    opened = " once you have opened" if rules.opening else ""
    return (
        f"Take over the last player's dice{opened} if they banked at least {totals} left"
        f"{whichever}."
    )
