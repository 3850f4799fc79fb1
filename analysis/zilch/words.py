"""Zilch's dice and prices in words."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import quote

from analysis.report.show import say
from analysis.report.words import count, listing, plain, table
from analysis.zilch.dice import FAIR, Die
from analysis.zilch.rules import NOTHING, Rules


def die_name(rules: Rules | None, name: str) -> str:
    """A die's name as its rules file spells it: "Devil's head" for devils_head."""
    kind = rules and rules.die.get(name)
    return ((kind and kind.label) or name).replace("_", " ")


def set_words(names: Iterable[str], rules: Rules | None = None) -> str:
    """Dice by name: "2 odd, 1 weighted and 3 fair"."""
    counts = Counter(sorted(names, key=lambda name: (name == "fair", name)))
    return listing(f"{times} {die_name(rules, name)}" for name, times in counts.items())


def die_words(die: Die) -> str:
    """How one die is loaded, and what is wild on it."""
    weights = " : ".join(map(str, die.weights))
    return ("fair" if len(set(die.weights)) == 1 else f"loaded {weights}") + _wild_words(die)


def _wild_words(die: Die) -> str:
    return f", with {listing(die.wild)} wild" if die.wild else ""


def dice_words(rules: Rules) -> str:
    if rules.dice_set:
        return f"{set_words(rules.dice_set, rules)} {'die' if rules.dice == 1 else 'dice'}"
    wild = _wild_words(rules.all_dice[0])
    if len(set(rules.weights)) == 1:
        fair = f"fair {rules.sides}-sided"
        return count(rules.dice, f"{fair} die", f"{fair} dice") + wild
    weights = " : ".join(f"{weight:g}" for weight in rules.weights)
    return f"{count(rules.dice, 'die', 'dice')} loaded {weights}{wild}"


def _linked(word: str) -> str:
    """As `plain`, but a web address is a link, which shows where it leads."""
    found = re.fullmatch(r"(https?://\S*[\w/])(\W*)", word)
    return f"<{quote(found[1], safe=':/?&=#%+,')}>{plain(found[2])}" if found else plain(word)


def source(rules: Rules) -> str:
    return f" Source: {' '.join(map(_linked, rules.source.split()))}." if rules.source else ""


def show_prices(rules: Rules) -> None:
    """The dice that are not fair, and what each combination scores."""
    special = [die for name, die in rules.kinds.items() if name != FAIR]
    loads = [(plain(die_name(rules, die.name)), die_words(die)) for die in special]
    say(table({"Die": ":--", "Faces": ":--"}, loads))
    by_points: dict[int, list[str]] = {}
    for key, points in sorted(rules.score.items(), key=lambda item: item[1]):
        named = (
            "all the dice, when nothing else scores" if key == NOTHING else key.replace("_", " ")
        )
        if points:
            by_points.setdefault(points, []).append(" ".join(key) if key.isdigit() else named)
    prices = [(listing(keys, "or"), f"{points:,}") for points, keys in by_points.items()]
    say(table({"Keep": ":--", "Points": "--:"}, prices))
    extra = {"double": "doubles its points", "add": "adds its points again"}
    if rules.extra_dice in extra:
        when = "" if rules.add_to_triples else ", in the same throw,"
        say(f"Each die beyond a three of a kind{when} {extra[rules.extra_dice]}.")
