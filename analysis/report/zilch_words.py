"""Zilch rules and advice in words, shared by the three Zilch notebooks and their figures."""

from collections.abc import Callable, Sequence

from analysis.report.show import say, table
from analysis.report.words import count, decimals, dice, faces, listing, number, plain
from analysis.zilch import Rules
from analysis.zilch.combinations import NOTHING
from analysis.zilch.turn.advice import Choice


def dice_words(rules: Rules) -> str:
    if len(set(rules.weights)) == 1:
        return count(rules.dice, f"fair {rules.sides}-sided die", f"fair {rules.sides}-sided dice")
    return f"{dice(rules.dice)} loaded {' : '.join(f'{weight:g}' for weight in rules.weights)}"


def summary(rules: Rules) -> str:
    """For a figure's subtitle."""
    least = f", bank from {rules.min_bank:,}" if rules.min_bank else ""
    return f"{rules.name}: {dice_words(rules)}{least}"


def points(rules: Rules, value: float) -> str:
    """A mean number of points, with more decimals where the scores are small."""
    return number(value, decimals(rules.unit))


def conditions(rules: Rules) -> list[str]:
    """The rules beyond the scoring table, a sentence each."""
    run = (
        "Every zilch costs" if rules.zilch_run == 1 else f"{rules.zilch_run} zilches in a row cost"
    )
    sentences = [
        rules.min_bank and f"A turn may be banked only from {rules.min_bank:,} points.",
        rules.opening > rules.min_bank and f"A player's first bank needs {rules.opening:,}.",
        rules.forced_hot_dice and "Whoever keeps the last die must roll again.",
        rules.zilch_penalty and f"{run} {rules.zilch_penalty:,}.",
        f"The first to {rules.target:,} wins."
        if rules.ending == "first"
        else f"Reaching {rules.target:,} gives the opponent one last turn.",
    ]
    return [sentence for sentence in sentences if isinstance(sentence, str)]


def show_rules(rules: Rules) -> None:
    source = f" Source: {plain(rules.source)}." if rules.source else ""
    say(f"**{plain(rules.name)}**, with {dice_words(rules)}. {' '.join(conditions(rules))}{source}")
    by_points: dict[int, list[str]] = {}
    for key, points in sorted(rules.score.items(), key=lambda item: item[1]):
        named = (
            "all the dice, when nothing else scores" if key == NOTHING else key.replace("_", " ")
        )
        if points:
            by_points.setdefault(points, []).append(" ".join(key) if key.isdigit() else named)
    table({"Keep": listing(keys, "or"), "Points": points} for points, keys in by_points.items())
    extra = {"double": "doubles its points", "add": "adds its points again"}
    if rules.extra_dice in extra:
        say(f"Each die beyond a three of a kind {extra[rules.extra_dice]}.")


def show_choices(
    roll: Sequence[int],
    held: int,
    choices: Sequence[Choice],
    value: str,
    write: Callable[[float], str],
) -> None:
    situation = f"You roll **{faces(roll)}** with {held:,} points in the turn so far"
    if not choices:
        say(f"{situation}. Nothing scores: it is a zilch, and there is no choice to make.")
        return
    say(f"{situation}. The best you can do: **{choices[0]}**.")
    table({"Choice": str(c), value: write(c.value), "Cost": write(c.cost)} for c in choices)
