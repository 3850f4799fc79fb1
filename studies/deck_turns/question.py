"""A question about a deck: its settings as typed, read against the deck and the game."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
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
from studies.deck_goals.needs import Target, WrittenGoal, read_goal
from studies.deck_lists.deck import MAX_CARDS, Deck, name_key
from studies.deck_turns.rules import (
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

    @property
    def library(self) -> list[int]:
        """The copies of each card that are still to be drawn."""
        cards = zip(self.deck.cards, self.held, self.gone, strict=True)
        return [card.copies - held - gone for card, held, gone in cards]

    @property
    def paying_lands(self) -> frozenset[int]:
        """The lands, if any card has a cost for them to pay."""
        return self.lands if any(effect.cost for effect in self.effects) else frozenset()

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
        groups = [*self.goal.members, self.paying_lands]
        groups += self.keep.members if self.keep else []
        groups += dict.fromkeys(effect.finds for effect in self.effects)
        parts: list[Hashable | None] = []
        for place, effect in enumerate(self.effects):
            belongs = tuple(place in group for group in groups)
            parts.append((effect, belongs) if effect.acts or any(belongs) else None)
        return parts


def ask(deck: Deck, settings: Settings) -> Question:
    """The question that `settings` put to `deck`; InputError if they do not fit it."""
    game = load_game(settings.game)
    budget = _either(settings.budget, game.budget)
    dealt = not settings.held and settings.from_turn == 1
    mulligan, keep = _mulligan_rule(deck, settings, game)
    rule = Target.of(deck, keep, "keep") if keep else None
    question = Question(
        deck=deck,
        game=game,
        goal=Target.of(deck, settings.goal),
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


def has_all(deck: Deck, names: Iterable[str]) -> bool:
    known = {name_key(name) for name in [*deck.tags, *(card.name for card in deck.cards)]}
    return all(name_key(name) in known for name in names)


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


_NAMED = 3
_COMMANDER_SIZES = range(98, 101)  # with two commanders left out, one or none


def notes_on(question: Question, settings: Settings) -> list[str]:
    """Plain sentences, which may hold the names of users' cards."""
    return [*_on_cards(question, settings), *_on_the_start(question, settings)]


def _names(question: Question, places: list[int]) -> str:
    names = [question.deck.cards[place].name for place in places[:_NAMED]]
    more = f" and {len(places) - _NAMED} more" if len(places) > _NAMED else ""
    return "; ".join(names) + more


def _on_cards(question: Question, settings: Settings) -> Iterator[str]:
    budget, effects = question.budget, question.effects
    acting = [place for place, effect in enumerate(effects) if effect.acts]
    if settings.game == "magic" and question.deck.size in _COMMANDER_SIZES:
        yield "These are the rules of a duel in Magic. For Commander, set game to commander."
    if not acting:
        yield "No card has an effect. Add effects, as in {Some card: {cost: 1, draws: 2}}."
    if isinstance(budget, str) and budget != TURN and not question.lands:
        yield (
            f"No card is tagged {budget}, so there is nothing to pay with. Add tags, as in "
            f"{{{budget}: [Some card, Another]}}, or set another game or budget."
        )
    elif not any(effect.gives > effect.cost for effect in effects):
        most = question.turn if question.lands else question.allowance(question.turn)
        if dear := [place for place in acting if effects[place].cost > most]:
            yield f"Too dear to play by turn {question.turn}: {_names(question, dear)}."
    priced = {
        place
        for name, effect in settings.effects.items()
        for place in question.deck.members(name)
        if "cost" in effect
    }
    free = [place for place in acting if place not in priced]
    if free and budget != 0:
        yield f"Played for free, until effects gives a cost: {_names(question, free)}."


def _on_the_start(question: Question, settings: Settings) -> Iterator[str]:
    rule = settings.mulligan or question.game.mulligan
    if not question.dealt:
        if not settings.held:
            yield "Nothing is dealt when from_turn is past 1. Set held to the cards that you have."
        if settings.mulligans or settings.keep:
            yield "Nothing is dealt in mid-game, so mulligans and keep have no effect."
    elif rule == "until" and question.mulligan == "none":
        names = " or ".join(name for needs in question.game.keep for name in needs)
        yield f"No card is tagged {names}, so every hand is kept. Add tags, or set keep."
    elif rule == "none" and (settings.mulligans or settings.keep):
        yield "With mulligan set to none, as it is here, mulligans and keep have no effect."
    elif rule == "london" and not settings.mulligans:
        if settings.keep:
            yield "With mulligans at 0, keep has no effect. Set the most that you will take."
        elif question.free_mulligans:
            yield "With mulligans at 0, not even a free one is taken. Set the most you will take."
    elif rule == "swap" and settings.mulligans > 1:
        yield "A swap is made only once, whatever mulligans says."
    elif rule == "until" and settings.mulligans:
        yield "Hands are dealt until keep is met, whatever mulligans says."
