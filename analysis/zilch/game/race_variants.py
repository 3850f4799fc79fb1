"""Rules that differ a little from a table's own, to compare it with."""

from collections.abc import Iterator
from contextlib import suppress

from analysis.core.errors import InputError
from analysis.core.progress import progress
from analysis.zilch.game.race import check_race, race_work
from analysis.zilch.game.three import three_seconds
from analysis.zilch.rules import Rules

MAX_WORK = 2e10  # of a pass over one race, times the combinations
_LONG_WORK = 5e8
_THREE_STEPS = 40
_THREE_SECONDS = 2


def plain_race(rules: Rules) -> Rules:
    """The game that racers believe they are in: first to the target, and no penalty."""
    return rules.changed(ending="first", zilch_penalty=0)


def _removals(rules: Rules) -> dict[str, dict[str, object]]:
    found: dict[str, dict[str, object]] = {
        " ".join(key) if key.isdigit() else key.replace("_", " "): {"score": {key: 0}}
        for key, points in rules.score.items()
        if points
    }
    if rules.extra_dice != "none":
        found["dice past three of a kind"] = {"extra_dice": "none"}
    return found


def check_without_each(rules: Rules) -> None:
    if len(_removals(rules)) * race_work(rules) > MAX_WORK:
        raise InputError(
            f"The race to target = {rules.target} is too large to solve again without each of "
            f"{len(_removals(rules))} combinations. Lower the target, or use fewer dice."
        )


def without_each(rules: Rules) -> Iterator[tuple[str, Rules]]:
    """Each combination in words, and the rules without it, if a race is still possible then."""
    removals = _removals(rules)
    long = len(removals) * race_work(rules) > _LONG_WORK or rules.dice > 7
    for name, change in progress(removals.items(), "Combinations", long=long):
        with suppress(InputError):
            check_race(lesser := rules.changed(**change))
            yield name, lesser


def for_three(rules: Rules, target: int | None) -> Rules:
    """The nearest rules that three can be solved for; by default, to a target that is quick."""
    three = plain_race(rules).changed(opening=0)
    if target is not None:
        return three.changed(target=target)
    for steps in range(_THREE_STEPS, 0, -10):
        three = three.changed(target=min(rules.target, steps * rules.unit))
        if three_seconds(three) <= _THREE_SECONDS:
            break
    return three
