"""The rules as the other player has them, when the two hold different dice."""

from collections.abc import Iterable

from analysis.core.errors import InputError
from analysis.zilch.rules import Rules

TheirDice = Iterable[str] | str | Rules | None
"""A name for each of the opponent's dice, or their rules in full. None means the same dice."""

_SHARED = ("target", "min_bank", "opening", "ending", "zilch_penalty", "zilch_run", "floor", "unit")


def opposite(rules: Rules, their_dice_set: TheirDice) -> Rules:
    """The opponent's rules: `rules` itself, unless their dice differ."""
    if not their_dice_set:
        return rules
    if isinstance(their_dice_set, Rules):
        theirs = their_dice_set
    else:
        try:
            theirs = rules.changed(dice_set=their_dice_set)
        except InputError as error:
            raise InputError(f"their_dice_set: {str(error).removeprefix('dice_set: ')}") from None
        if theirs.dice != rules.dice:
            raise InputError(
                f"their_dice_set names {theirs.dice} dice, but you hold {rules.dice}. "
                "Name each of theirs, the fair ones too."
            )
    for name in _SHARED:
        if getattr(theirs, name) != getattr(rules, name):
            raise InputError(
                f"their_dice_set: both players must have the same {name}, but theirs would be "
                f"{getattr(theirs, name)} and yours {getattr(rules, name)}."
            )
    return rules if same_play(rules, theirs) else theirs


def same_play(one: Rules, other: Rules) -> bool:
    """Whether a turn goes the same way for both, the dice being in any order."""
    names = ("score", "extra_dice", "forced_hot_dice", *_SHARED)
    same_dice = sorted(one.all_dice) == sorted(other.all_dice)
    return same_dice and all(getattr(one, name) == getattr(other, name) for name in names)
