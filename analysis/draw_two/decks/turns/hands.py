"""Which opening hands to keep, in groups few enough for a table."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from analysis.draw_two.decks.turns import piles
from analysis.draw_two.decks.turns.effort import Overrun, solving
from analysis.draw_two.decks.turns.opening import Opening
from analysis.draw_two.decks.turns.question import Question
from analysis.draw_two.decks.turns.variants import TABLE_STEPS, choosing, worth_trying


@dataclass(frozen=True)
class HandGroup:
    """The first hands that have so many lands, and lack so many of the goal's other cards."""

    lands: int  # or, where lands play no part, cards with an effect
    missing: int
    share: float  # of all hands
    p_goal: float  # if kept as dealt
    kept: float  # the share of the group that is kept


def counts_lands(question: Question) -> bool:
    """Whether hands are grouped by their lands, which the solver must then tell from the rest."""
    lands = {question.parts[place] for place in question.lands}
    others = {part for place, part in enumerate(question.parts) if place not in question.lands}
    return bool(lands) and lands.isdisjoint({None, *others})


def opening_hands(question: Question) -> list[HandGroup]:
    """Best play's verdict on each group of hands; no groups if they are too many to weigh."""
    question = choosing(question)
    each_hand = replace(question, mulligan="until") if question.mulligan == "none" else question
    if not question.dealt or worth_trying(each_hand):
        with suppress(Overrun), solving([question], TABLE_STEPS) as opening_of:
            return _weigh_hands(opening_of(question))
    return []


def _weigh_hands(opening: Opening) -> list[HandGroup]:
    question, merged = opening.question, opening.merged
    if not question.dealt:
        held = [place for place, copies in enumerate(question.held) for _ in range(copies)]
        return [HandGroup(*_group(question, held), 1.0, opening.chance(), 1.0)]
    groups: dict[tuple[int, int], list[tuple[float, float, bool]]] = {}
    for hand, likelihood in opening.hands:
        cards = [merged.card_of(kind) for kind in piles.cards(hand) if kind != piles.BLANK]
        p_goal, _ = opening.kept(hand)
        verdict = (likelihood, p_goal, opening.keeps(hand))
        groups.setdefault(_group(question, cards), []).append(verdict)
    return [_summed(*group, verdicts) for group, verdicts in sorted(groups.items())]


def _summed(lands: int, missing: int, verdicts: list[tuple[float, float, bool]]) -> HandGroup:
    share = sum(likelihood for likelihood, _, _ in verdicts)
    met = sum(likelihood * p_goal for likelihood, p_goal, _ in verdicts)
    kept = sum(likelihood for likelihood, _, keeps in verdicts if keeps)
    return HandGroup(lands, missing, share, met / share, kept / share)


def _group(question: Question, cards: list[int]) -> tuple[int, int]:
    def held(places: Iterable[int]) -> int:
        return sum(card in places for card in cards)

    by_lands = counts_lands(question)
    acting = [place for place, effect in enumerate(question.effects) if effect.acts]
    missing = min(
        sum(
            max(0, need.least - held(members))
            for need, members in zip(needs, question.goal.members, strict=True)
            if not (by_lands and members == question.lands)
        )
        for needs in question.goal.alternatives
    )
    return held(question.lands if by_lands else acting), missing
