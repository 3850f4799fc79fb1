"""The parameters of `draw_two_turns`."""

from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from analysis.core.files import BUNDLED, bundled, read_document, read_yaml
from analysis.core.values import Text, whole
from studies.deck_goals.needs import example_goal, has_all
from studies.deck_lists.deck import Deck
from studies.deck_lists.load import load_deck, read_leave_out, read_tags
from studies.deck_turns.best import MAX_GAMES
from studies.deck_turns.doubts import check_meaning
from studies.deck_turns.play.opening import check_deals_end
from studies.deck_turns.question import Question
from studies.deck_turns.report.notes import notes_on
from studies.deck_turns.settings import Settings, ask
from studies.shared.capped import Capped


class TurnParameters(Settings, Capped):
    """For `draw_two_turns`."""

    labels: ClassVar[dict[str, str]] = {
        "library_size": "Cards in the library",
        "p_goal": "Chance of meeting the goal",
        "p_goal_going_second": "Chance of meeting the goal, going second",
        "p_colours": "Chance of the right colours, given enough mana",
        "p_goal_by_turn": "Chance of meeting the goal, turn by turn",
        "p_goal_unplayed": "Chance of meeting the goal with no card played",
        "p_goal_simulated": "Simulated chance of meeting the goal",
        "p_goal_with_one_more": "Chance of meeting the goal with one more copy",
        "is_exact": "Solved exactly, and not by simulation",
    }
    files: ClassVar[dict[str, str]] = {"deck_list": "decks", "game": "games"}

    deck_list: Text
    leave_out: Annotated[list[str], BeforeValidator(read_leave_out)] = Field(default=[])
    tags: Annotated[dict[str, list[str]], BeforeValidator(read_tags)] = Field(default={})
    simulations: Annotated[int, whole(1, MAX_GAMES)]

    @cached_property
    def deck(self) -> Deck:
        return load_deck(self.deck_list, tags=self.tags, leave_out=self.leave_out)

    @property
    def is_bundled(self) -> bool:
        return self.deck_list.lower() in bundled("decks")

    @cached_property
    def _example(self) -> Settings:
        """The settings that come with a bundled deck, as far as its cards are still in."""
        path = BUNDLED / "data/decks/settings" / f"{self.deck_list.lower()}.yaml"
        if not (self.is_bundled and path.is_file()):
            return Settings()
        example = Settings(**read_yaml(read_document(path)))
        return Settings(
            game=example.game,
            turn=example.turn,
            to_spend=example.to_spend,
            goal=[needs for needs in example.goal if has_all(self.deck, needs)],
            effects={
                card: effect
                for card, effect in example.effects.items()
                if has_all(self.deck, [card])
            },
        )

    @cached_property
    def settings(self) -> Settings:
        """The settings in force: an empty `goal` or `effects` is filled from the deck."""
        given = self.model_dump(include=set(Settings.model_fields))
        if not (self.goal or self.to_spend):
            given["to_spend"] = self._example.to_spend
            given["turn"] = self.turn or self._example.turn
            given["goal"] = self._example.goal or (
                [] if given["to_spend"] else example_goal(self.deck)
            )
        given["game"] = self.game or self._example.game
        given["effects"] = self.effects or self._example.effects
        return Settings(**given)

    @cached_property
    def question(self) -> Question:
        return ask(self.deck, self.settings)

    @property
    def seconds_a_trial(self) -> float:
        question = self.question
        deals = 20 if question.mulligan == "until" else 1 + question.mulligans
        cards = zip(question.deck.cards, question.effects, strict=True)
        plays = sum(card.copies for card, effect in cards if effect.acts)
        return 3e-7 * (100 + self.deck.size) * (deals + question.turn + plays)

    @property
    def warnings(self) -> list[str]:
        notes = [*self.deck.notes, *super().warnings]
        if not (self.goal or self.settings.to_spend or self._example.goal):
            notes.append(
                "No goal was set, so this one is an example. Add goal, as in {Some card: 1}."
            )
        return [*notes, *notes_on(self.question, self.settings)]

    @model_validator(mode="after")
    def _fits_the_deck(self) -> Self:
        check_meaning(self.question, self.settings)
        check_deals_end(self.question)
        return self
