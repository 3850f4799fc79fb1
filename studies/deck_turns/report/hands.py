"""Opening hands in groups, by what a player would count in them."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analysis.core.chance import Integers
from studies.deck_turns.best import BestPlay
from studies.deck_turns.play.opening import Hands
from studies.deck_turns.question import Question
from studies.deck_turns.report.colours import sources_of
from studies.deck_turns.report.variants import choosing


class HandGroup(NamedTuple):
    """The opening hands in one cell of the table of hands."""

    row: int
    column: int
    share: float  # of all hands
    p_goal: float  # if kept as dealt
    kept: float  # the share of the group that is kept


class Keeping(NamedTuple):
    """What to do with an opening hand."""

    headings: dict[str, str]  # what the rows and columns of the table count
    groups: list[HandGroup]
    cards: list[int]  # that are mostly kept in a swap, by their places in the deck
    is_exact: bool


def _counts_lands(question: Question) -> bool:
    """Whether hands are grouped by their lands, which the solver must then tell from the rest."""
    lands = {question.parts[place] for place in question.lands}
    others = {part for place, part in enumerate(question.parts) if place not in question.lands}
    return bool(lands) and lands.isdisjoint({None, *others})


def _goal_missing(question: Question, hands: Integers, names: list[int]) -> Integers:
    """What each hand lacks of some names, in the goal's nearest alternative."""
    goal = question.goal
    totals = hands @ np.array([goal.worth(place) for place in range(hands.shape[1])], int)
    least, _ = goal.limits
    short = np.maximum(0, least - totals[:, None])[..., names]
    return np.asarray(short.sum(axis=2).min(axis=1))


def _colours_missing(question: Question, hands: Integers) -> Integers:
    """The coloured mana that each hand's lands cannot pay: by Hall's theorem, the worst set's."""
    wanted, missing = question.to_spend_colours, np.zeros(len(hands), int)
    for size in range(1, len(set(wanted)) + 1):
        for some in combinations(set(wanted), size):
            sources = list(sources_of(question, some))
            short = sum(map(wanted.count, some)) - hands[:, sources].sum(axis=1)
            missing = np.maximum(missing, short)
    return missing


def _tables(question: Question, hands: Integers) -> Iterator[dict[str, Integers]]:
    """Ways to group hands: the heading of the rows and of the columns, with each hand's count."""
    by_lands, members = _counts_lands(question), enumerate(question.goal.members)
    names = [name for name, cards in members if not (by_lands and cards == question.lands)]
    missing = _goal_missing(question, hands, names) + _colours_missing(question, hands)
    acting = hands[:, [effect.acts for effect in question.effects]].sum(axis=1)
    if not by_lands:
        yield {"Cards with an effect": acting, "Goal cards missing": missing}
        return
    lands = {str(question.budget): hands[:, sorted(question.lands)].sum(axis=1)}
    if wanted := ["cards"] * bool(names) + ["coloured mana"] * bool(question.to_spend_colours):
        yield lands | {f"{' and '.join(wanted)} missing".capitalize(): missing}
    yield lands | {"Cards with an effect": acting}


def _groups(hands: Hands, table: dict[str, Integers]) -> list[HandGroup]:
    cells, groups = np.column_stack(list(table.values())), []
    for row, column in np.unique(cells, axis=0).tolist():
        shares = hands.share * (cells == (row, column)).all(axis=1)
        share = float(shares.sum())
        p_goal, kept = float(shares @ hands.p_goal), float(shares @ hands.keeps)
        groups.append(HandGroup(row, column, share, p_goal / share, kept / share))
    return groups


def _misjudged(groups: list[HandGroup]) -> float:
    """The share of hands that differ from their group's verdict, to the nearest point."""
    return round(sum(group.share * min(group.kept, 1 - group.kept) for group in groups), 2)


def keeping(best: BestPlay) -> Keeping:
    """The verdict on each group of hands, for a player with a mulligan to take and no rule."""
    question = choosing(best.question)
    hands = best.hands(question)
    tables = {tuple(table): _groups(hands, table) for table in _tables(question, hands.cards)}
    rows, columns = min(tables, key=lambda headings: _misjudged(tables[headings]))
    is_held = hands.share @ (hands.held > 0) > hands.share @ (hands.cards > 0) / 2
    parts = {question.parts[place] for place in np.flatnonzero(is_held)} - {None}
    cards = [place for place, part in enumerate(question.parts) if part in parts]
    return Keeping(
        {"index": rows, "columns": columns}, tables[rows, columns], cards, hands.is_exact
    )
