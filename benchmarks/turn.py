"""One Zilch turn"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import icepool

from analysis import zilch
from benchmarks.measure import ODDS, faster, longer, process, timed
from studies import zilch_turn
from studies.shared.keeps import keeps


def solve(dice: int, **changes: bool) -> tuple[float, list[int | None]]:
    """From the rules file to the policy."""
    turn = zilch_turn.solve_turn(zilch.load_rules("article", dice=dice, **changes))
    return turn.expected_points, turn.bank_at


def by_icepool(top: int) -> float:
    """The same recursion over icepool's dice, told for free that every turn banks from `top`."""
    rules = zilch.load_rules("article")

    def menu(thrown: Any) -> Any:
        return tuple(sorted({(keep.points, keep.left) for keep in keeps(rules, thrown)}))

    dice = {n: icepool.d6.pool(n).expand().map(menu, star=False) for n in range(1, 7)}
    worth: dict[tuple[int, int], float] = {}

    def best(total: int, options: Any) -> float:
        after = ((left, total + points) for points, left in options)
        return max((worth.get(state, state[1]) for state in after), default=0)

    for total in range(top - rules.unit, -1, -rules.unit):
        for n, die in dice.items():
            roll = float(die.map(partial(best, total), star=False).mean())
            worth[n, total] = max(roll, total) if total >= rules.min_bank else roll
    return worth[6, 0]


def rows() -> Iterator[str]:
    ours = timed(lambda: solve(6), repeats=10)
    points, bank_at = ours.result
    theirs = timed(lambda: by_icepool(max(filter(None, bank_at))), repeats=3)
    assert abs(points - theirs.result) < 1e-7
    yield faster("Six dice, file to policy", ours.seconds, "icepool", theirs.seconds)
    for dice in range(7, 11):
        larger = timed(partial(solve, dice), repeats=3)
        yield longer(f"{dice} dice", larger.seconds, "six dice", ours.seconds)
    adding = timed(partial(solve, 6, add_to_triples=True), repeats=10)
    yield longer("With `add_to_triples`", adding.seconds, "without", ours.seconds)
    command = timed(lambda: process(ODDS, "advise", "115233", "--turn", "350"))
    yield longer("`odds advise`", command.seconds, "the solve alone", ours.seconds)
