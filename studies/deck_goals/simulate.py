"""Shuffling real decks and playing them out."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analysis.core.chance import Estimate, Integers, Sample, Seed
from analysis.draw_two import shuffles
from studies.deck_goals.needs import Goal, Target, Values
from studies.deck_lists.deck import Deck


@dataclass(frozen=True)
class Plays:
    cards_seen: Sample
    goal: Estimate
    goal_without_draws: Estimate


def simulate_deck(
    deck: Deck,
    hand: int,
    goal: Goal,
    plays: int,
    seed: Seed,
    max_plays: int | None = None,
    values: Values | None = None,
) -> Plays:
    """Shuffle, draw a hand, and play draw cards in the order drawn until none is left."""
    target = Target.of(deck, goal, values=values)
    library = np.repeat(np.arange(len(deck.cards)), [card.copies for card in deck.cards])
    draws = np.array([card.draws for card in deck.cards])
    worths = np.array([target.worth(place) for place in range(len(deck.cards))], np.int8).T
    times_seen: Counter[int] = Counter()
    met = met_by_hand = 0
    for orders in shuffles(library, plays, seed):
        seen = _play_out(draws[orders], hand, deck.size if max_plays is None else max_plays)
        times_seen.update(seen.tolist())
        met += _times_met(target, worths, orders, seen)
        met_by_hand += _times_met(target, worths, orders, np.full(len(orders), hand))
    cards_seen = Sample(dict(sorted(times_seen.items())))
    return Plays(cards_seen, Estimate(met, plays), Estimate(met_by_hand, plays))


def _play_out(draws: Integers, hand: int, max_plays: int) -> Integers:
    """How many cards are seen in each shuffle, given what the card in each place draws."""
    times, size = draws.shape
    seen = np.full(times, hand)
    played = np.zeros(times, dtype=np.int64)
    for place in range(size):
        playable = (place < seen) & (played < max_plays)
        if not playable.any():
            break
        drawn = draws[:, place] * playable
        seen = np.minimum(seen + drawn, size)
        played += drawn > 0
    return seen


def _times_met(target: Target, worths: NDArray[np.int8], orders: Integers, seen: Integers) -> int:
    """In how many of the shuffles the top `seen` cards meet the goal. `worths` is by name."""
    top = orders[:, : seen.max()]
    visible = np.arange(top.shape[1]) < seen[:, None]
    totals = np.zeros((len(orders), len(worths)), np.int64)
    for name, worth in enumerate(worths):
        totals[:, name] = (worth[top] * visible).sum(axis=1)
    return int(target.met_by_each(totals).sum())
