"""The parameters of the two draw-2 notebooks."""

from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.values import Simulated, Text, read_chance, whole
from analysis.draw_two.decks.chains import check_chain
from analysis.draw_two.decks.goals import Target, example_goal, read_goal
from analysis.draw_two.exact import Deal
from analysis.draw_two.lists.deck import MAX_CARDS, Deck
from analysis.draw_two.lists.deck_list import load_deck, read_draws, read_tags


class DealParameters(Deal, Simulated):
    """For `draw_two`."""

    @property
    def deal(self) -> Deal:
        return Deal(**{name: getattr(self, name) for name in Deal.model_fields})


class DeckParameters(Simulated):
    """For `draw_two_decks`."""

    files: ClassVar[dict[str, str]] = {"deck_list": "decks"}

    deck_list: Text
    hand: Annotated[int, whole(1, MAX_CARDS)]
    draws: Annotated[dict[str, int], BeforeValidator(read_draws)]
    tags: Annotated[dict[str, list[str]], BeforeValidator(read_tags)]
    goal: Annotated[list[dict[str, int]], BeforeValidator(read_goal)]
    wanted: Annotated[float, BeforeValidator(read_chance)]
    max_plays: Annotated[int, whole(0, MAX_CARDS)]

    @cached_property
    def deck(self) -> Deck:
        return load_deck(self.deck_list, self.draws, self.tags)

    @property
    def goal_or_example(self) -> list[dict[str, int]]:
        return self.goal or [example_goal(self.deck)]

    @model_validator(mode="after")
    def _fits_the_deck(self) -> Self:
        check_chain(self.deck.size, self.hand, self.deck.draw_cards, self.max_plays)
        Target.of(self.deck, self.goal_or_example)
        return self
