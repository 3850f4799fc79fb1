"""Sentences about a deck as it is played: the rules in force, and what best play finds."""

from collections.abc import Mapping, Sequence

from analysis.report.words import by_sign, count, listing, number, pct, plain
from studies.deck_goals.needs import Goal
from studies.deck_goals.words import goal_words
from studies.deck_turns.question import Question
from studies.deck_turns.rules import TURN
from studies.deck_turns.variants import BEST_HANDS, BY_RULE, HandGroup, choosing, counts_lands


def effect_words(question: Question, place: int) -> str:
    """What a card does, in plain text."""
    effect, cards = question.effects[place], question.deck.cards
    if not effect.acts:
        return "gives 1 each turn" if place in question.lands else ""
    parts = [f"costs {effect.cost}"]
    if effect.gives:
        parts.append(f"gives {effect.gives}")
    if effect.finds:
        parts.append("finds " + listing((cards[at].name for at in sorted(effect.finds)), "or"))
    if effect.looks:
        parts.append(f"looks at {effect.looks} and takes {effect.draws}")
    elif effect.draws:
        parts.append(f"draws {effect.draws}")
    return ", ".join(parts)


def _mulligan_words(question: Question) -> str:
    if question.mulligan == "swap":
        return "one swap"
    if question.mulligan == "until":
        return "dealt until it can be kept"
    if question.mulligan == "none" or not question.mulligans:
        return "no mulligans"
    free = min(question.free_mulligans, question.mulligans)
    return f"up to {count(question.mulligans, 'London mulligan')}" + f" ({free} free)" * bool(free)


def _cards(question: Question, copies: Sequence[int]) -> str:
    cards = zip(question.deck.cards, copies, strict=True)
    return listing(f"{n} × {card.name}" for card, n in cards if n) if any(copies) else "nothing"


def rules_words(question: Question) -> str:
    """The rules in force, in plain text."""
    if question.dealt:
        start = f"a hand of {question.hand}, {_mulligan_words(question)}"
    else:
        start = f"holding {_cards(question, question.held)} as turn {question.from_turn} begins"
    parts = [f"{question.game.name}, with {count(question.deck.size, 'card')}", start]
    if any(question.gone):
        parts.append(f"{_cards(question, question.gone)} gone")
    if question.from_turn == 1:
        parts.append(f"{'a' if question.draw_first else 'no'} draw on turn 1")
    if isinstance(question.budget, int):
        parts.append(f"a budget of {question.budget} a turn")
    elif question.budget == TURN:
        parts.append("a budget of the turn's number")
    else:
        parts.append(f"a budget of 1 for each {question.budget} in play")
    return "; ".join(parts)


def hand_headings(question: Question) -> dict[str, str]:
    """What the rows and columns of the table of opening hands count."""
    if counts_lands(question):
        return {"index": f"{question.budget} in hand", "columns": "Other goal cards missing"}
    return {"index": "Cards with an effect", "columns": "Goal cards missing"}


def verdict(question: Question, group: HandGroup) -> str:
    """What to do with a group of hands, and their chance if kept."""
    other = "swap" if question.mulligan == "swap" else "mulligan"
    if group.kept > 1 - 1e-9:
        choice = "keep"
    elif group.kept < 1e-9:
        choice = other
    else:
        choice = f"mostly {'keep' if group.kept >= 0.5 else other}"
    return f"{choice} ({pct(group.p_goal, 0)})"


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
    return f"With {_mulligan_words(choosing(question))}, best play keeps {kept} of first hands."


def points(change: float) -> str:
    return f"{number(100 * abs(change), 2)} percentage points"


def rule_words(rule: Goal, chances: Mapping[str, float]) -> str:
    """Markdown on what a rule for keeping loses; empty where there is no choice to make."""
    if BY_RULE not in chances or BEST_HANDS not in chances:
        return ""
    loss = chances[BEST_HANDS] - chances[BY_RULE]
    loses = by_sign(loss, f"loses **{points(loss)}**", "loses nothing", "loses nothing")
    return (
        f"The rule is to keep a hand with {plain(goal_words(rule))}. It {loses} against the best."
    )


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


def answer_words(question: Question, goal: Goal, p_goal: float, p_unplayed: float) -> str:
    against = f"against {pct(p_unplayed)} with no card played"
    return (
        f"The goal is {plain(goal_words(goal))}. Best play meets it as turn {question.turn} ends "
        f"**{pct(p_goal)}** of the time, "
        f"{by_sign(p_goal - p_unplayed, against, 'and playing cards adds nothing', against)}."
    )
