"""The parameters of `draw_two` and `draw_two_decks`."""

from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.values import Simulated, Text, read_chance, whole
from analysis.draw_two.decks.chains import check_chain
from analysis.draw_two.decks.copies import levers
from analysis.draw_two.decks.needs import WrittenGoal, example_goal, goal_notes, read_goal
from analysis.draw_two.exact import Deal
from analysis.draw_two.lists.deck import MAX_CARDS, Deck
from analysis.draw_two.lists.deck_list import load_deck, read_draws, read_leave_out, read_tags
from analysis.draw_two.simulate import check_simulations


class DealParameters(Deal, Simulated):
    """For `draw_two`."""

    @property
    def deal(self) -> Deal:
        return Deal(**{name: getattr(self, name) for name in Deal.model_fields})

    @model_validator(mode="after")
    def _can_be_simulated(self) -> Self:
        check_simulations(self.simulations, self.unseen)
        return self


class DeckParameters(Simulated):
    """For `draw_two_decks`."""

    files: ClassVar[dict[str, str]] = {"deck_list": "decks"}

    deck_list: Text
    leave_out: Annotated[list[str], BeforeValidator(read_leave_out)] = []  # noqa: RUF012
    hand: Annotated[int, whole(1, MAX_CARDS)]
    draws: Annotated[dict[str, int], BeforeValidator(read_draws)]
    tags: Annotated[dict[str, list[str]], BeforeValidator(read_tags)]
    goal: Annotated[WrittenGoal, BeforeValidator(read_goal)]
    wanted: Annotated[float, BeforeValidator(read_chance)]
    max_plays: Annotated[int, whole(0, MAX_CARDS)]

    @cached_property
    def deck(self) -> Deck:
        return load_deck(self.deck_list, self.draws, self.tags, self.leave_out)

    @property
    def goal_or_example(self) -> WrittenGoal:
        return self.goal or [example_goal(self.deck)]

    @property
    def warnings(self) -> list[str]:
        """What to say beside the answer, in plain text."""
        return [*self.deck.notes, *goal_notes(self.goal)]

    @model_validator(mode="after")
    def _fits_the_deck(self) -> Self:
        check_chain(self.deck.size, self.hand, self.deck.draw_cards, self.max_plays)
        check_simulations(self.simulations, self.deck.size)
        levers(self.deck, self.goal_or_example, self.hand)  # solves nothing, but judges the size
        return self
