"""Kept for users' copies of `draw_two_turns` from version 0.2, which simulates no comparison."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analysis.report.words import listing, pct, plain
from studies.deck_turns.effort import MODEST_STEPS, SURE_STEPS, Effort, Label, steps_for
from studies.deck_turns.hands import HandGroup, weigh_hands
from studies.deck_turns.question import Question
from studies.deck_turns.variants import choosing, dealable, never_mulligan
from studies.deck_turns.words import mulligan_words, points

LIGHT_STEPS = 5_000_000


def chances(variants: Mapping[Label, Question]) -> dict[Label, float]:
    """The chance of each variant in turn, until the steps for one table run out."""
    small = {
        label: one for label, one in variants.items() if steps_for(one, SURE_STEPS) <= SURE_STEPS
    }
    return Effort(MODEST_STEPS).chances(dealable(small))


def lightened(question: Question) -> Question:
    """The nearest question that is quick to solve many times, with copies traded."""
    question = replace(question, extra_copy="trade")
    if steps_for(question, LIGHT_STEPS) > LIGHT_STEPS and question.mulligan != "until":
        question = never_mulligan(question)
    while steps_for(question, LIGHT_STEPS) > LIGHT_STEPS and question.turn > question.from_turn:
        question = replace(question, turn=question.turn - 1)
    return question


def opening_hands(question: Question) -> list[HandGroup]:
    """Best play's verdict on each group of hands; no groups if they are too many to weigh."""
    question = choosing(question)
    each_hand = replace(question, mulligan="until") if question.mulligan == "none" else question
    if not question.dealt or steps_for(each_hand, SURE_STEPS) <= SURE_STEPS:
        with Effort(MODEST_STEPS).solving() as opening_of:
            return weigh_hands(opening_of(question))
    return []


def hands_words(question: Question, groups: Sequence[HandGroup]) -> str:
    """Markdown to go with the table of opening hands."""
    if not groups:
        return "There are too many different opening hands to weigh them all."
    if not question.dealt:
        return "Nothing is dealt in this run, so the table has only the cards that you hold."
    if question.mulligan == "none":
        return "This game has no mulligan, so every hand is kept."
    kept = pct(sum(group.share * group.kept for group in groups))
    if question.mulligan == "until":
        return f"The rule leaves no choice, and keeps {kept} of hands."
    return f"With {mulligan_words(choosing(question))}, best play keeps {kept} of first hands."


def what_differs(question: Question, base: Question) -> str:
    """How a lighter question differs: "for turn 3 with no mulligans"; empty if it does not."""
    changes = []
    if base.turn != question.turn:
        changes.append(f"for turn {base.turn}")
    if base.mulligan != question.mulligan:
        changes.append("with no mulligans")
    return " ".join(changes)


def base_words(question: Question, base: Question, p_base: float) -> str:
    """Markdown on the question that the comparisons start from; empty if it is the reader's own."""
    if not (differs := what_differs(question, base)):
        return ""
    return f"**The comparisons below are {differs}**, where the chance is {pct(p_base, 2)}."


def best_copy_words(p_goal: float, chances: Mapping[str, float], differs: str) -> str:
    """Markdown on which card to add, of those that were solved. `differs` is `what_differs`."""
    tried = f"tried {differs}".strip()
    if not chances:
        return ""
    gain = max(chances.values()) - p_goal
    if gain < 1e-9:
        return f"None of the extra copies {tried} helps."
    leaders = [plain(name) for name, chance in chances.items() if chance - p_goal > gain - 1e-9]
    return f"Of the copies {tried}, one more {listing(leaders, 'or')} helps most: {points(gain)}."
