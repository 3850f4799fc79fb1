"""What a reader should know beside the answer: what to add, and what was set to no effect."""

from collections.abc import Iterator

from analysis.draw_two.decks.turns.games import TURN
from analysis.draw_two.decks.turns.question import Question
from analysis.draw_two.decks.turns.settings import Settings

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
