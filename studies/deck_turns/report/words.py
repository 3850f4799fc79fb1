"""The question in a player's words: what the cards do, the rules in force, and the aim."""

from collections.abc import Iterable, Sequence

from analysis.report.words import count, listing
from studies.deck_goals.lands import COLOUR_NAMES, means_land
from studies.deck_goals.needs import Need, Target, sums_in
from studies.deck_goals.words import goal_words
from studies.deck_turns.games import TURN
from studies.deck_turns.mana import cost_text
from studies.deck_turns.question import Question
from studies.deck_turns.report.variants import is_added, seats
from studies.shared.refusals import first_few


def names(question: Question, places: Iterable[int]) -> str:
    return first_few([question.deck.cards[place].name for place in sorted(places)], 3, "; ")


def unit(question: Question) -> str:
    """What players call the budget."""
    budget, game = question.budget, question.game
    if budget == game.budget and game.budget_name:
        return game.budget_name
    if budget == TURN or means_land(budget):
        return "mana"
    return budget if isinstance(budget, str) else game.budget_name or "points"


def amount(question: Question, how_much: int) -> str:
    return count(how_much, unit(question).removesuffix("s"), unit(question))


def effect_words(question: Question, place: int) -> str:
    """What a card does, in plain text."""
    effect, cards = question.effects[place], question.deck.cards
    sums = sums_in(question.deck, question.values).values()
    worths = zip(question.values or (), sums, strict=True)
    once = " once played" * effect.earns
    parts = [f"{name}: {worth[place]}{once}" for name, worth in worths if place in worth]
    if place in question.lands:
        parts.append(f"gives {amount(question, 1)} each turn")
    if effect.tapped:
        parts.append("enters tapped")
    if effect.acts:
        parts.append(f"costs {cost_text(effect.cost, effect.colours)}")
    if effect.gives:
        parts.append(f"gives {amount(question, effect.gives)}")
    if effect.adds:
        parts.append(f"adds {effect.adds} to each later turn")
    if effect.makes:
        parts.append("makes " + listing(map(COLOUR_NAMES.get, effect.makes), "or"))
    if effect.finds:
        parts.append("finds " + listing((cards[at].name for at in sorted(effect.finds)), "or"))
    if effect.looks:
        parts.append(f"looks at {effect.looks} and takes {effect.draws}")
    elif effect.draws:
        parts.append(f"draws {effect.draws}")
    return ", ".join(parts)


def target_words(question: Question, target: Target) -> str:
    """A goal, or a rule for keeping a hand, in plain text."""
    pairs = [zip(target.names, needs, strict=True) for needs in target.alternatives]
    goal = [{name: need.written for name, need in one if need != Need()} for one in pairs]
    return goal_words(goal, question.values or ())


def aim_words(question: Question) -> str:
    """The goal and what must be left to spend, in plain text."""
    goal, parts = question.goal, []
    if goal.names:
        counts_lands = any(cards and cards <= question.lands for cards in goal.members)
        parts.append(target_words(question, goal) + ", in hand or in play" * counts_lands)
    if colours := question.to_spend_colours:
        parts.append(f"{cost_text(question.to_spend, colours)} to spend")
    elif question.to_spend:
        parts.append(f"{amount(question, question.to_spend)} to spend")
    return ", with ".join(parts)


def mulligan_words(question: Question) -> str:
    keep = target_words(question, question.keep) if question.keep else ""
    if question.mulligan == "until":
        return f"new hands until one has {keep}"
    unless = f" unless the hand has {keep}" * bool(keep)
    if question.mulligan == "swap":
        return f"one swap of the opening hand{unless}"
    if question.mulligan == "none" or not question.mulligans:
        return "no mulligans"
    free = min(question.free_mulligans, question.mulligans)
    most = f"up to {count(question.mulligans, 'London mulligan')}"
    return most + f" ({free} free)" * bool(free) + unless


def _cards(question: Question, copies: Sequence[int]) -> str:
    cards = zip(question.deck.cards, copies, strict=True)
    return listing(f"{n} × {card.name}" for card, n in cards if n) if any(copies) else "nothing"


def seat_words(question: Question) -> str:
    """The seat, or else how the game starts, in plain text."""
    both = seats(question)
    seat = next((seat for seat, variant in both.items() if variant is question), "")
    parts = [seat.lower() + " with the Coin" * bool(question.coin)] if seat else []
    if not seat and question.coin:
        parts.append("with the Coin")
    if question.dealt and not (seat and question.hand == question.game.hand):
        parts.append(f"a hand of {question.hand}")
    if not seat and question.from_turn == 1 and (question.draw_first or not question.game.one_turn):
        parts.append(f"{'a' if question.draw_first else 'no'} draw on turn 1")
    return ", ".join(parts)


def second_seat_words(question: Question) -> str:
    """What the second player has that the first has not, in plain text."""
    first, second = seats(question).values()
    differences = {
        f"a hand of {second.hand}": question.dealt and second.hand != first.hand,
        f"{'a' if second.draw_first else 'no'} draw on turn 1": second.draw_first
        != first.draw_first,
        f"{amount(question, second.allowance(1))} on turn 1": first.first_budget is not None,
        f"the Coin: {amount(question, second.coin)} more on any one turn": second.coin,
    }
    return f"The second player has {listing(text for text, has in differences.items() if has)}."


def start_words(question: Question) -> str:
    """The game, the seat and the mulligans, in plain text."""
    parts = [
        f"{question.game.name}, {count(question.deck.size, 'card')}",
        seat_words(question),
    ]
    if not question.dealt:
        parts.append(
            f"holding {_cards(question, question.held)} as turn {question.from_turn} begins"
        )
    elif question.mulligan != "none" or question.game.mulligan != "none":
        parts.append(mulligan_words(question))
    if any(question.gone):
        parts.append(f"{_cards(question, question.gone)} gone")
    if question.prizes:
        parts.append(count(question.prizes, "prize card"))
    return "; ".join(filter(None, parts))


def budget_words(question: Question) -> str:
    """What there is to spend, in plain text."""
    if isinstance(question.budget, int):
        words = f"{amount(question, question.budget)} a turn"
    elif question.budget == TURN:
        words = f"as much {unit(question)} as the turn's number"
    else:
        words = f"{amount(question, 1)} for each {question.budget} in play"
    if question.most_budget is not None:
        words += f", up to {question.most_budget}"
    if question.first_budget is not None and question.from_turn == 1:
        words += f", but {question.first_budget or 'none'} on turn 1"
    return words


def extra_copy_words(question: Question) -> str:
    return "added to the deck" if is_added(question) else "traded for a spare card"
