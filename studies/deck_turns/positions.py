"""The positions of a game and its moves. Cards and hands that play the same part are merged.

A position is a stage and a library. `tidy` clears from a stage whatever can no longer affect the
goal, and `live` says which kinds of card are still more than blanks.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from studies.deck_goals.needs import Target
from studies.deck_turns import piles
from studies.deck_turns.piles import Pile
from studies.deck_turns.question import Question


class Kind(NamedTuple):
    """All that play needs to know of a card."""

    counts_for: tuple[bool, ...]  # each name in the goal
    is_land: bool = False
    acts: bool = False
    cost: int = 0
    gives: int = 0
    draws: int = 0
    looks: int = 0
    finds: tuple[int, ...] = ()  # kinds


class Merged(NamedTuple):
    """A deck as kinds. Decks that differ only in their numbers of copies have the same `kinds`."""

    kinds: tuple[Kind, ...]
    kind_of: list[int]  # for each card of the deck
    library: Pile
    held: Pile

    def card_of(self, kind: int) -> int:
        """The place in the deck of a card that can stand for the kind."""
        return self.kind_of.index(kind)


def merge(question: Question) -> Merged:
    parts = list(dict.fromkeys([None, *question.parts]))  # the spare cards are kind 0, the blanks
    kind_of = [parts.index(part) for part in question.parts]
    lands = question.paying_lands
    kinds = {piles.BLANK: Kind(counts_for=(False,) * len(question.goal.names))}
    for place, effect in enumerate(question.effects):
        kinds[kind_of[place]] = Kind(
            counts_for=tuple(place in members for members in question.goal.members),
            is_land=place in lands,
            acts=effect.acts,
            cost=effect.cost,
            gives=effect.gives,
            draws=effect.draws,
            looks=effect.looks,
            finds=tuple(sorted({kind_of[found] for found in effect.finds})),
        )

    def pile(copies: Sequence[int]) -> Pile:
        return sum(n * piles.one(kind) for kind, n in zip(kind_of, copies, strict=True))

    return Merged(tuple(kinds.values()), kind_of, pile(question.library), pile(question.held))


Needs = tuple[tuple[int, int | None], ...]  # for each name: how many more at least, and at most
Lacking = frozenset[Needs]  # one entry for each alternative that is not yet spoilt

WON: Lacking = frozenset([()])  # met, and no card can spoil it
LOST: Lacking = frozenset()
OVER = {WON, LOST}

_remembered = lru_cache(maxsize=100_000)


def whole_goal(goal: Target) -> Lacking:
    alternatives = (tuple((need.least, need.most) for need in one) for one in goal.alternatives)
    return after(frozenset(alternatives), (0,) * len(goal.names))


@_remembered
def after(lacking: Lacking, gained: tuple[int, ...]) -> Lacking:
    """What is lacking once so many more cards of each name are kept."""
    if lacking == WON:
        return WON
    alternatives = set()
    for needs in lacking:
        left = tuple(
            (max(0, least - more), None if most is None else most - more)
            for (least, most), more in zip(needs, gained, strict=True)
        )
        if all(need == (0, None) for need in left):
            return WON
        if all(most is None or most >= 0 for _, most in left):
            alternatives.add(left)
    return frozenset(alternatives)


def is_met(lacking: Lacking) -> bool:
    return any(all(least == 0 for least, _ in needs) for needs in lacking)


@_remembered
def more_is_better(lacking: Lacking) -> bool:
    return all(most is None for needs in lacking for _, most in needs)


def can_spoil(lacking: Lacking, counts_for: tuple[bool, ...]) -> bool:
    """Whether a card that counts for those names comes under an upper limit."""
    return any(
        counts and most is not None
        for needs in lacking
        for (_, most), counts in zip(needs, counts_for, strict=False)  # WON has no names
    )


@_remembered
def fewest_cards(lacking: Lacking, names_a_card: int) -> int:
    """No fewer cards could meet the goal, if none counts for more than `names_a_card` names."""

    def bound(leasts: Sequence[int]) -> int:
        return max([*leasts, -(-sum(leasts) // names_a_card)])

    return min(bound([least for least, _ in needs]) for needs in lacking)


PLENTY = 10_000  # more than any deck holds


class Stage(NamedTuple):
    """Everything about a position but the library."""

    lacking: Lacking
    hand: tuple[int, ...] = ()  # for each kind, the cards that wait to be played
    turns: int = 0  # after this one
    budget: int = 0  # left this turn
    income: int = 0  # the next turn's budget, before its land
    lands: int = 0  # in hand. A budget that grows by itself has one for every turn.
    may_land: bool = False  # this turn's land is still to be played
    owed: int = 0  # cards to take before anything more is played
    looks: int = 0  # among how many cards those are chosen; 0 for a plain draw
    finds: tuple[int, ...] = ()  # the kinds of which one is to be found first


class Outlook(NamedTuple):
    """The most that the budgets to come could pay for."""

    plays: tuple[int, ...]  # of each kind
    cards: int  # that those plays could bring


class Moves:
    """The rules of play for some kinds of card."""

    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.kinds = kinds
        self.acting = {at: kind for at, kind in enumerate(kinds) if kind.acts}
        self._lands = [at for at, kind in enumerate(kinds) if kind.is_land]
        self.has_lands = bool(self._lands)
        self._names_a_card = max(1, *(sum(kind.counts_for) for kind in kinds))
        self._only_draws = not any(kind.looks or kind.finds for kind in kinds)
        self._profit = [kind.gives - kind.cost for kind in kinds]
        self._outlook = cache(self._work_out_outlook)
        self._toward_goal = cache(self._work_out_toward_goal)
        self.harmless = cache(self._work_out_harmless)

    def gain(self, stage: Stage, at: int) -> Stage:
        """Take one card that was owed. A land is played at once if this turn has had none."""
        kind = self.kinds[at]
        lacking, hand, turns, budget, income, lands, may_land, owed, _, _ = stage
        if kind.acts:
            hand = _changed(hand, at, +1)
        elif kind.is_land and may_land:
            budget, income, may_land = budget + 1, income + 1, False
        elif kind.is_land:
            lands += 1
        lacking = after(lacking, kind.counts_for)
        return Stage(lacking, hand, turns, budget, income, lands, may_land, owed - 1)

    def find(self, stage: Stage, at: int) -> Stage:
        """Take the card that was sought; a blank stands for finding none."""
        return self.gain(stage, at)._replace(owed=stage.owed, looks=stage.looks)

    def play(self, stage: Stage, at: int) -> Stage:
        kind = self.kinds[at]
        lacking, hand, turns, budget, income, lands, may_land, owed, _, _ = stage
        hand = _changed(hand, at, -1)
        budget += kind.gives - kind.cost
        owed += kind.draws
        return Stage(
            lacking, hand, turns, budget, income, lands, may_land, owed, kind.looks, kind.finds
        )

    def end_turn(self, stage: Stage, draws: int = 1) -> Stage:
        """Start the next turn or, after the last, judge the goal."""
        if not stage.turns:
            return Stage(WON if is_met(stage.lacking) else LOST)
        played = min(1, stage.lands)
        return Stage(
            stage.lacking,
            stage.hand,
            turns=stage.turns - 1,
            budget=stage.income + played,
            income=stage.income + played,
            lands=stage.lands - played,
            may_land=self.has_lands and not played,
            owed=draws,
        )

    def playable(self, stage: Stage) -> list[int]:
        acting = self.acting.items()
        return [at for at, kind in acting if stage.hand[at] and kind.cost <= stage.budget]

    def _not_worth_saving(self, stage: Stage) -> list[int]:
        """The playable cards that are no better kept for a later turn.

        Where cards only draw and no card can spoil the goal, drawing sooner never hurts. Only a
        card that adds to the budget might serve better later.
        """
        if not (self._only_draws and more_is_better(stage.lacking)):
            return []
        return [at for at in self.playable(stage) if self._profit[at] <= 0 or not stage.turns]

    def obvious(self, stage: Stage) -> int | None:
        """A card to play at once: one that is not worth saving, and that repays its cost."""
        return next((at for at in self._not_worth_saving(stage) if self._profit[at] >= 0), None)

    def worth_weighing(self, stage: Stage) -> list[int | None]:
        """The plays that might be best. None stands for ending the turn."""
        if (obvious := self.obvious(stage)) is not None:
            return [obvious]
        if self._not_worth_saving(stage):
            return [*self.playable(stage)]
        return [None, *self.playable(stage)]

    def tidy(self, stage: Stage) -> Stage:
        """The one stage that stands for all those with the same future."""
        lacking, hand, turns, budget, income, lands, may_land, owed, looks, finds = stage
        if lacking in OVER:
            return Stage(lacking)
        if not (owed or finds or self.playable(stage)):
            return self.tidy(self.end_turn(stage))
        outlook = self._outlook(turns, budget, income, lands, may_land)
        to_come = owed + bool(finds) + turns + outlook.cards
        if to_come < fewest_cards(lacking, self._names_a_card):
            return Stage(LOST)
        hand = tuple(map(min, hand, outlook.plays))
        if not (any(outlook.plays) or looks):  # nothing is left but to draw
            return Stage(lacking, hand, owed=owed + turns, finds=finds)
        if not turns:
            income = 0
        lands = min(lands, turns)
        return Stage(lacking, hand, turns, budget, income, lands, may_land, owed, looks, finds)

    def live(self, stage: Stage) -> set[int]:
        """The kinds of card that could still change anything. Once a kind cannot, it never can."""
        lacking, hand, turns, budget, income, lands, may_land, _, _, finds = stage
        plays = self._outlook(turns, budget, income, lands, may_land).plays
        live = {*self._toward_goal(lacking), *finds}
        if any(plays) and (may_land or lands < turns):
            live.update(self._lands)
        for at, kind in self.acting.items():
            if hand[at] < plays[at]:
                live.add(at)
            if plays[at]:
                live.update(kind.finds)  # even a useless card is worth finding, to thin the library
        return live

    def _work_out_toward_goal(self, lacking: Lacking) -> list[int]:
        kinds = enumerate(self.kinds)
        return [at for at, kind in kinds if after(lacking, kind.counts_for) != lacking]

    def _work_out_harmless(self, lacking: Lacking) -> int:
        """The mask of the kinds that are at least as good to keep as a blank."""
        kinds = enumerate(self.kinds)
        return piles.mask(at for at, kind in kinds if not can_spoil(lacking, kind.counts_for))

    def _work_out_outlook(
        self, turns: int, budget: int, income: int, lands: int, may_land: bool
    ) -> Outlook:
        to_play = turns if self.has_lands else lands
        later = [income + may_land + min(turn, to_play) for turn in range(1, turns + 1)]
        budgets = [budget + may_land, *later]
        affordable = {at: kind for at, kind in self.acting.items() if kind.cost <= max(budgets)}
        if any(self._profit[at] > 0 for at in affordable):
            return Outlook(tuple(PLENTY * kind.acts for kind in self.kinds), PLENTY)
        plays = [0] * len(self.kinds)
        cards = 0
        for at, kind in affordable.items():
            brings = kind.draws + bool(kind.finds)
            if kind.gives or not kind.cost:
                plays[at] = cards = PLENTY
            else:
                plays[at] = sum(each // kind.cost for each in budgets)
                cards = max(cards, sum(each * brings // kind.cost for each in budgets))
        return Outlook(tuple(plays), cards)


def _changed(hand: tuple[int, ...], at: int, by: int) -> tuple[int, ...]:
    return (*hand[:at], hand[at] + by, *hand[at + 1 :])
