"""The questions that a deck builder asks next: each is the same question with one thing changed."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from analysis.core.errors import InputError
from studies.deck_goals.needs import Need, Target, WrittenGoal
from studies.deck_lists.deck import Card
from studies.deck_turns.best import MAX_JUDGED
from studies.deck_turns.effort import Overrun, solving, steps_for
from studies.deck_turns.opening import Opening, check_deals_end
from studies.deck_turns.question import Question
from studies.deck_turns.rules import Effect

TABLE_STEPS = 30_000_000
LIGHT_STEPS = 5_000_000  # as judged, for a question of which a table holds six or seven
NEW_COPIES = 4  # of a card that is tried out
BY_RULE, BEST_HANDS = "Keeping by the rule", "Keeping the best hands"

Label = TypeVar("Label", bound=Hashable)


def chances(variants: Mapping[Label, Question]) -> dict[Label, float]:
    """The chance of each variant in turn, until the steps for one table run out."""
    small = {label: variant for label, variant in variants.items() if worth_trying(variant)}
    found = {}
    with suppress(Overrun), solving(list(small.values()), TABLE_STEPS) as opening_of:
        for label, variant in small.items():
            with suppress(InputError):  # hardly any of its hands meets `keep`
                check_deals_end(variant)
                found[label] = opening_of(variant).chance()
    return found


def worth_trying(question: Question) -> bool:
    """Even a large variant may be quick, if it shares its positions with the question itself."""
    return steps_for(question, MAX_JUDGED) <= MAX_JUDGED


def lightened(question: Question) -> Question:
    """The question or, if it is too slow to solve many times, the nearest one that is not.

    The mulligans go first, and then one turn after another.
    """

    def is_slow() -> bool:
        return steps_for(question, LIGHT_STEPS) > LIGHT_STEPS

    if not is_slow() or _proves_light(question):
        return question
    takes_london = question.mulligan == "london" and question.mulligans
    if question.mulligan == "swap" or takes_london:
        question = _never_mulligan(question)
    while is_slow() and question.turn > question.from_turn:
        question = replace(question, turn=question.turn - 1)
    return question


def _proves_light(question: Question) -> bool:
    """Whether it takes few steps after all. This costs nothing if it has just been solved."""
    with suppress(Overrun), solving([question], LIGHT_STEPS) as opening_of:
        opening = opening_of(question)
        opening.chance()
        return opening.solver.steps <= LIGHT_STEPS
    return False


def _never_mulligan(question: Question) -> Question:
    return replace(question, mulligan="none", keep=None)


def unplayed(question: Question) -> Question:
    """The question for a player who never plays a card."""
    return replace(question, effects=(Effect(),) * len(question.effects))


def seats(question: Question) -> dict[str, Question]:
    """Going first and going second, which differ as the game says."""
    game = question.game
    second = game.second.model_dump(exclude_none=True)
    first = {setting: getattr(game, setting) for setting in second}
    variants = {}
    for seat, settings in ("first", first), ("second", second):
        variant = replace(question, **settings)
        hand = f"a hand of {variant.hand}, " if question.dealt else ""
        draw = "a draw" if variant.draw_first else "no draw"
        if not question.dealt or variant.hand <= sum(question.library):
            variants[f"Going {seat}: {hand}{draw} on turn 1"] = variant
    return variants


def example_rule(question: Question) -> WrittenGoal:
    """A rule of thumb for keeping a hand: some lands but not too many, or a start on the goal."""
    if question.lands and question.hand >= 5:
        return [{str(question.budget): f"2-{question.hand - 2}"}]
    first = question.goal.alternatives[0][0]
    return [{question.goal.names[0]: Need(min(1, first.least), first.most).written}]


def choosing(question: Question) -> Question:
    """The question with a mulligan to take, where its game has one, and no rule for keeping."""
    if question.mulligan in ("none", "until"):
        return question
    return replace(question, keep=None, mulligans=max(1, question.mulligans))


def mulligans(question: Question, rule: WrittenGoal) -> dict[str, Question]:
    """No mulligan, mulligans by the rule, and the best mulligans."""
    never = {"No mulligan": _never_mulligan(question)}
    if question.mulligan == "none":
        return never
    if question.mulligan == "until":
        return never | {"Dealing until the rule is met": question}
    best = choosing(question)
    by_rule = replace(best, keep=Target.of(question.deck, rule, "keep"))
    return never | {BY_RULE: by_rule, BEST_HANDS: best}


def swept(question: Question) -> tuple[str, frozenset[int]]:
    """The name and the cards whose number is varied: the lands, or else the goal's first name."""
    if any(question.parts[place] for place in question.lands):
        return str(question.budget), question.lands
    return question.goal.names[0], question.goal.members[0]


def land_counts(question: Question) -> dict[int, Question]:
    """The deck with more and fewer lands, traded for spare cards: by number, nearest first."""
    _, places = swept(question)
    cards, library = question.deck.cards, question.library
    now = sum(cards[place].copies for place in places)
    commonest_first = sorted(places, key=lambda place: -cards[place].copies)
    removable = sum(library[place] for place in places)
    spare = sum(library[place] for place in _spares(question))
    step = 1 + now // 12
    variants = {}
    for change in sorted(range(-3 * step, 3 * step + 1, step), key=abs):
        if 0 <= change <= spare:
            variants[now + change] = _traded(
                question, _spares(question), commonest_first[0], change
            )
        elif 0 < -change <= removable:
            padded = _with_new_card(question)
            variants[now + change] = _traded(padded, commonest_first, len(cards), -change)
    return variants


def one_more(question: Question) -> dict[str, Question]:
    """One more copy of each card that plays a part, for a spare card if the deck has one."""
    alike: dict[Hashable, list[int]] = {}
    for place, part in enumerate(question.parts):
        if part is not None:
            alike.setdefault(part, []).append(place)
    variants = {}
    for places in alike.values():
        first, *others = (question.deck.cards[place].name for place in places)
        if len(others) > 1:
            others = [f"one of {len(others)} like it"]
        variants[" or ".join([first, *others])] = _traded(question, _spares(question), places[0], 1)
    return variants


def draw_styles(question: Question) -> dict[str, Question]:
    """The deck's simplest draw card with other text, at the same cost; or else a new card."""
    drawing = [place for place, effect in enumerate(question.effects) if effect.draws]
    if drawing:
        place = min(
            drawing, key=lambda at: (question.effects[at].looks, question.effects[at].draws)
        )
        name = question.deck.cards[place].name
        price = Effect(question.effects[place].cost, question.effects[place].gives)
    else:
        place, name = len(question.deck.cards), f"A new card, in {NEW_COPIES} copies,"
        question = _traded(_with_new_card(question), _spares(question), place, NEW_COPIES)
        price = Effect(cost=int(bool(question.lands or question.allowance(1))))
    styles = {
        "does nothing": Effect(),
        "draws 1": price._replace(draws=1),
        "draws 2": price._replace(draws=2),
        "looks at 3 and takes 1": price._replace(looks=3, draws=1),
    }
    before, after = question.effects[:place], question.effects[place + 1 :]
    return {
        f"{name} {text}": replace(question, effects=(*before, effect, *after))
        for text, effect in styles.items()
    }


def _spares(question: Question) -> list[int]:
    parts = enumerate(question.parts)
    return [place for place, part in parts if part is None and place not in question.lands]


def _with_new_card(question: Question) -> Question:
    """The question with a place for a card that does nothing, and as yet no copies of it."""
    return replace(
        question,
        deck=replace(question.deck, cards=(*question.deck.cards, Card("", 0))),
        effects=(*question.effects, Effect()),
        held=(*question.held, 0),
        gone=(*question.gone, 0),
    )


def _traded(question: Question, out: Iterable[int], into: int, copies: int) -> Question:
    """More copies of one card, in place of as many cards from `out` as the library has."""
    cards = list(question.deck.cards)
    cards[into] = replace(cards[into], copies=cards[into].copies + copies)
    for place in out:
        some = min(copies, question.library[place])
        cards[place] = replace(cards[place], copies=cards[place].copies - some)
        copies -= some
    return replace(question, deck=replace(question.deck, cards=tuple(cards)))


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
        cards = merged.cards_of(hand)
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
