"""A question about a deck: its settings as typed, read against the deck and the game."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from analysis.core.errors import InputError, quoted
from analysis.core.values import (
    Checked,
    Text,
    optional,
    optional_whole,
    read_choice,
    read_flag,
    read_map,
    read_structure,
    read_text,
    read_whole,
    refuse,
    whole,
)
from studies.deck_goals.needs import Target, Values, WrittenGoal, has_all, read_goal, read_values
from studies.deck_lists.deck import MAX_CARDS, Deck, name_key
from studies.deck_turns.rules import (
    EXTRA_COPIES,
    MAX_BUDGET,
    MAX_MULLIGANS,
    MULLIGANS,
    TURN,
    Effect,
    Game,
    WrittenEffects,
    effects_in,
    load_game,
    read_budget,
    read_effects,
)

MAX_TURNS = 30


def _read_cards(value: object) -> dict[str, int]:
    """Some cards: a map from names to copies, or a list with a name for each copy."""
    example = "{Combo A: 1, Land: 3} or [Combo A, Land, Land]"
    given = read_structure(value, example)
    try:
        if isinstance(given, list | tuple):
            return dict(Counter(map(read_text, given)))
        copies = read_map(given, example)
        return {name: read_whole(count, 0, MAX_CARDS) for name, count in copies.items()}
    except ValueError:
        raise ValueError(f"written like {example} (quote names with commas)") from None


def _read_mulligan(value: object) -> str | None:
    """Here the word "none" is a choice, and not a blank."""
    if value is None or str(value).strip().lower() in ("", "null", "~"):
        return None
    return read_choice(value, *MULLIGANS)


class Settings(Checked):
    """Everything that is asked about a deck."""

    goal: Annotated[WrittenGoal, BeforeValidator(read_goal)] = Field(default=[])
    effects: Annotated[WrittenEffects, BeforeValidator(read_effects)] = Field(default={})
    game: Text = "magic"
    turn: Annotated[int | None, optional_whole(1, MAX_TURNS)] = None
    mulligans: Annotated[int, whole(0, MAX_MULLIGANS)] = 0
    keep: Annotated[WrittenGoal, BeforeValidator(read_goal)] = Field(default=[])
    held: Annotated[dict[str, int], BeforeValidator(_read_cards)] = Field(default={})
    gone: Annotated[dict[str, int], BeforeValidator(_read_cards)] = Field(default={})
    from_turn: Annotated[int, whole(1, MAX_TURNS)] = 1
    hand: Annotated[int | None, optional_whole(1, MAX_CARDS)] = None
    draw_first: Annotated[bool | None, optional(read_flag)] = None
    budget: Annotated[int | str | None, optional(read_budget)] = None
    mulligan: Annotated[str | None, BeforeValidator(_read_mulligan)] = None
    free_mulligans: Annotated[int | None, optional_whole(0, MAX_MULLIGANS)] = None
    values: Annotated[dict[str, dict[str, int]], BeforeValidator(read_values)] = Field(default={})
    to_spend: Annotated[int, whole(0, MAX_BUDGET)] = 0
    extra_copy: Annotated[str | None, optional(lambda how: read_choice(how, *EXTRA_COPIES))] = None


USUAL_TURN = 4

Value = TypeVar("Value")


@dataclass(frozen=True, repr=False, eq=False)
class Question:
    """Cards are known by their places in `deck.cards`, and tuples have an entry for each."""

    deck: Deck
    game: Game
    goal: Target
    effects: tuple[Effect, ...]
    turn: int
    from_turn: int
    hand: int
    draw_first: bool
    budget: int | str
    lands: frozenset[int]
    mulligan: str  # "none" when nothing is dealt
    mulligans: int
    free_mulligans: int
    keep: Target | None
    dealt: bool  # or else play starts from `held`
    held: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()
    values: Values | None = None
    to_spend: int = 0
    extra_copy: str = "trade"

    @property
    def library(self) -> list[int]:
        """The copies of each card that are still to be drawn."""
        cards = zip(self.deck.cards, self.held, self.gone, strict=True)
        return [card.copies - held - gone for card, held, gone in cards]

    @property
    def paying_lands(self) -> frozenset[int]:
        """The lands, if there is anything for them to pay for."""
        pays = self.to_spend or any(effect.cost for effect in self.effects)
        return self.lands if pays else frozenset()

    def draws_on(self, turn: int) -> int:
        return int(turn > 1 or self.draw_first)

    def allowance(self, turn: int) -> int:
        """The budget of a turn, apart from lands."""
        if isinstance(self.budget, int):
            return self.budget
        return turn if self.budget == TURN else 0

    def to_bottom(self, mulligans: int) -> int:
        """How many cards so many London mulligans cost."""
        return min(self.hand, max(0, mulligans - self.free_mulligans))

    @cached_property
    def parts(self) -> list[Hashable | None]:
        """The part that each card plays: equal for cards that are alike, and None for a spare."""
        groups = [self.paying_lands, *dict.fromkeys(effect.finds for effect in self.effects)]
        parts: list[Hashable | None] = []
        for place, effect in enumerate(self.effects):
            belongs = self.goal.worth(place) + (self.keep.worth(place) if self.keep else ())
            belongs += tuple(place in group for group in groups)
            parts.append((effect, belongs) if effect.acts or any(belongs) else None)
        return parts


def ask(deck: Deck, settings: Settings) -> Question:
    """The question that `settings` put to `deck`; InputError if they do not fit it."""
    game = load_game(settings.game)
    budget = _either(settings.budget, game.budget)
    dealt = not settings.held and settings.from_turn == 1
    mulligan, keep = _mulligan_rule(deck, settings, game)
    values = _values(deck, settings.values, game.values)
    rule = Target.of(deck, keep, "keep", values) if keep else None
    question = Question(
        deck=deck,
        game=game,
        goal=Target.of(deck, settings.goal, values=values),
        effects=effects_in(deck, settings.effects),
        turn=_last_turn(settings, game),
        from_turn=settings.from_turn,
        hand=_either(settings.hand, game.hand),
        draw_first=_either(settings.draw_first, game.draw_first),
        budget=budget,
        lands=_lands(deck, budget, required=settings.budget is not None),
        mulligan=mulligan if dealt else "none",
        mulligans=settings.mulligans,
        free_mulligans=_either(settings.free_mulligans, game.free_mulligans),
        keep=rule if dealt and mulligan != "none" else None,
        dealt=dealt,
        values=values,
        to_spend=settings.to_spend,
        extra_copy=_either(settings.extra_copy, game.extra_copy),
    )
    left = [card.copies for card in deck.cards]
    held, gone = _take_out(question, {"held": settings.held, "gone": settings.gone}, left)
    if dealt and question.hand > sum(left):
        raise refuse("hand", question.hand, f"at most the {sum(left)} cards of the library")
    for place in sorted(question.lands):
        if question.effects[place].acts:
            raise InputError(
                f"{quoted(deck.cards[place].name)} is one of the budget's cards, {quoted(budget)}, "
                "and also has an effect. It can be only one: drop the tag, or give it draws: 0."
            )
    return replace(question, held=held, gone=gone)


def _either(given: Value | None, games_own: Value) -> Value:
    return games_own if given is None else given


def _values(deck: Deck, given: Values, games_own: Values) -> Values:
    """The sums given, filled out with the game's values for the deck's other cards."""
    values = {name: dict(cards) for name, cards in given.items()}
    for name, cards in games_own.items():
        spelt = next((own for own in given if name_key(own) == name_key(name)), name)
        valued = {at for card in given.get(spelt, {}) for at in deck.members(card, "values")}
        for card, worth in cards.items():
            is_in = has_all(deck, [card]) and not has_all(deck, [name])
            if is_in and valued.isdisjoint(deck.members(card, "values")):
                values.setdefault(spelt, {})[card] = worth
    return values


def _lands(deck: Deck, budget: int | str, *, required: bool) -> frozenset[int]:
    """A list may lack the tag that its game names. It then has no lands, and a note says so."""
    if isinstance(budget, int) or budget == TURN or not (required or has_all(deck, [budget])):
        return frozenset()
    return deck.members(budget, "budget")


def _mulligan_rule(deck: Deck, settings: Settings, game: Game) -> tuple[str, WrittenGoal]:
    mulligan = _either(settings.mulligan, game.mulligan)
    if mulligan != "until" or settings.keep:
        return mulligan, settings.keep
    if not game.keep:
        raise InputError("mulligan = 'until' needs a rule to meet. Set keep, as in {Land: 2-5}.")
    if all(has_all(deck, needs) for needs in game.keep):
        return mulligan, game.keep
    return "none", []


def _last_turn(settings: Settings, game: Game) -> int:
    first = settings.from_turn
    turn = _either(settings.turn, first if game.one_turn else max(first, USUAL_TURN))
    if turn < first:
        raise refuse("turn", turn, f"at least from_turn, which is {first}")
    if game.one_turn and turn > first:
        raise refuse("turn", turn, f"{first}, since no hand lasts past its turn in {game.name}")
    return turn


def _take_out(
    question: Question, piles: Mapping[str, Mapping[str, int]], left: list[int]
) -> list[tuple[int, ...]]:
    """Take each pile's cards from `left`, and return the copies of each card in each pile."""
    deck = question.deck
    wanted = [
        (sorted(deck.members(name, pile)), pile, name, copies)
        for pile, cards in piles.items()
        for name, copies in cards.items()
    ]
    taken = {pile: [0] * len(left) for pile in piles}
    # Cards before tags, so that a tag takes what the named cards leave.
    for places, pile, name, copies in sorted(wanted, key=lambda entry: len(entry[0])):
        if len({(question.parts[place], place in question.lands) for place in places}) > 1:
            raise InputError(
                f"{pile}: the cards tagged {quoted(name)} play different parts. Name the cards."
            )
        if copies > (there := sum(left[place] for place in places)):
            raise InputError(f"{pile}: {copies} of {quoted(name)} is more than the {there} left.")
        for place in places:
            some = min(copies, left[place])
            left[place] -= some
            taken[pile][place] += some
            copies -= some
    return [tuple(copies) for copies in taken.values()]
