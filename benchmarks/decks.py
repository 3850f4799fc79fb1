"""A goal in a 100-card deck"""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import icepool

from benchmarks.measure import faster, longer, timed
from studies import deck_goals, deck_lists
from studies.deck_goals.copies import copies_reaching
from studies.deck_lists import Card, Deck

HAND = 10
COPIES = {"Land": 36, "Ramp": 10, "Removal": 8, "Threat": 8, "Combo": 4, "Shield": 5}
GOAL = {"Land": 3, "Ramp": 1, "Removal": 1, "Threat": 2, "Combo": 1, "Shield": 1}
NEEDED = [Card(name, copies) for name, copies in COPIES.items()]
DRAWING = Deck((*NEEDED, *(Card(f"Draw {n}", 4, draws=n) for n in (1, 2, 3)), Card("Other", 17)))
PLAIN = Deck((*NEEDED, Card("Other", 29)))

# Each category also has two cards that count for a second one, and the draw cards count too.
NAMES = list(COPIES)
OVERLAPPING = Deck(
    (
        *(Card(f"{tag} only", copies - 2, tags=(tag,)) for tag, copies in COPIES.items()),
        *(Card(f"{tag} and more", 2, tags=(tag, NAMES[at - 1])) for at, tag in enumerate(NAMES)),
        *(Card(f"Draw {n}", 4, draws=n, tags=(NAMES[n],)) for n in (1, 2, 3)),
        Card("Other", 17),
    )
)
EITHER = [GOAL, {"Land": 4, "Combo": 2}]

# 99 different cards, each with two of twelve tags; about half of them draw.
MANY_TAGS = Path(__file__).parents[1] / "tests/studies/deck_goals/goal_cases/many_tags.csv"
TWO_OF_SIX = {f"T{tag}": 2 for tag in range(6)}


def by_icepool() -> Fraction:
    """icepool has no chains of draws, so both are asked about the opening hand."""
    hand = icepool.Deck({card.name: card.copies for card in PLAIN.cards}).deal(HAND)
    return (hand >= GOAL).probability(True)


def rows() -> Iterator[str]:
    plain = timed(lambda: deck_goals.goal_odds(PLAIN, GOAL).without_draws(HAND))
    theirs = timed(by_icepool)
    assert plain.result == theirs.result
    yield faster("Six categories, no draw cards", plain.seconds, "icepool", theirs.seconds)
    chained = timed(lambda: deck_goals.goal_odds(DRAWING, GOAL).with_draws(HAND))
    assert chained.result > plain.result
    case = "Six categories, three kinds of draw card"
    yield longer(case, chained.seconds, "icepool with no draws", theirs.seconds)
    tangled = timed(lambda: deck_goals.goal_odds(OVERLAPPING, EITHER).with_draws(HAND))
    assert tangled.result > chained.result
    case = "The same with overlapping tags and two alternatives"
    yield longer(case, tangled.seconds, "icepool with no draws", theirs.seconds)

    singles = deck_lists.load_deck(MANY_TAGS)
    once = timed(lambda: deck_goals.goal_odds(singles, TWO_OF_SIX).with_draws(7), repeats=3)
    search = timed(
        lambda: copies_reaching(deck_goals.levers(singles, TWO_OF_SIX, 7), 0.9), repeats=3
    )
    case = f"Copies needed of {len(search.result)} cards and tags, in 99 single cards"
    yield longer(case, search.seconds, "one chance of that goal", once.seconds)
