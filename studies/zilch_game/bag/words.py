"""What `zilch_dice` says of a run, where the words depend on how it came out."""

from collections import Counter
from collections.abc import Mapping

from analysis.report.words import count, digits_to_tell, pct, plain
from analysis.zilch.dice import Pool
from analysis.zilch.rules import Rules
from analysis.zilch.words import set_words
from studies.zilch_game.parameters import BagParameters


def sets(how_many: int) -> str:
    return count(how_many, "set")


def the_bag(params: BagParameters) -> str:
    rules = params.house_rules
    against = f"Your opponent has {plain(set_words(params.theirs, rules))} dice."
    if not params.owned:
        return f"There are no loaded dice in the bag, so there is nothing to choose. {against}"
    whose = "Your bag" if params.bag else "As an example, the bag"
    return f"{whose} holds {plain(set_words(Counter(params.owned).elements(), rules))}. {against}"


def how_the_screen_did(place: int, played: int, screened: int) -> str:
    if played == screened:
        return "Here every set was played out, so the winner is certain."
    if place == 1:
        return "Here the screen's first choice also won most often."
    return f"Here the set that won most often was only number {place:,} in the screen."


def short_answer(
    rules: Rules, theirs: Pool, best: Pool, obvious: Pool, p_win: Mapping[Pool, float]
) -> str:
    digits = digits_to_tell(p_win[best], p_win[obvious])
    text = (
        f"The best set found is **{plain(set_words(best, rules))}**. To {rules.target:,} it wins "
        f"**{pct(p_win[best], digits)}** of games against {plain(set_words(theirs, rules))} dice."
    )
    if p_win[best] - p_win[obvious] > 1e-9:
        return f"{text} The dice that are best alone win only {pct(p_win[obvious], digits)}."
    return f"{text} The dice that are best alone do as well."
