"""Zilch under any house rules: the rules, and the odds of one throw."""

from analysis.zilch.dice import DiceSet
from analysis.zilch.exact import p_score, points, prices, throws
from analysis.zilch.parameters import ThrowParameters
from analysis.zilch.rolling import roll
from analysis.zilch.rolls import as_roll, as_throw
from analysis.zilch.rules import Rules, bundled_rules, load_rules

__all__ = [
    "DiceSet",
    "Rules",
    "ThrowParameters",
    "as_roll",
    "as_throw",
    "bundled_rules",
    "load_rules",
    "p_score",
    "points",
    "prices",
    "roll",
    "throws",
]
