"""Shuffling real decks and playing them out."""

from dataclasses import dataclass

import numpy as np

from analysis.core.estimate import Estimate, Integers, Sample, Seed, sample
from analysis.draw_two.decks.goals import Goal, read_goal
from analysis.draw_two.lists.deck import Deck
from analysis.draw_two.simulate import CARDS_AT_ONCE, shuffles


@dataclass(frozen=True)
class Plays:
    cards_seen: Sample
    goal: Estimate
    goal_without_draws: Estimate


def simulate_deck(
    deck: Deck, hand: int, goal: Goal, plays: int, seed: Seed, max_plays: int | None = None
) -> Plays:
    """Shuffle, draw a hand, and play draw cards in the order drawn until none is left."""
    rng = np.random.default_rng(seed)
    cards = np.repeat(np.arange(len(deck.cards)), [card.copies for card in deck.cards])
    draws, hits = np.array([card.draws for card in deck.cards]), [0, 0]

    def met(order: Integers, seen: Integers) -> int:
        visible = np.where(np.arange(order.shape[1]) < seen[:, None], order, len(deck.cards))
        any_met = np.zeros(len(order), dtype=bool)
        for needs in read_goal(goal) or [{}]:
            all_met = np.ones(len(order), dtype=bool)
            for name, need in needs.items():
                counts = np.isin(np.arange(len(deck.cards) + 1), list(deck.members(name)))
                all_met &= counts[visible].sum(axis=1) >= need
            any_met |= all_met
        return int(any_met.sum())

    def play(size: int) -> Integers:
        order = shuffles(cards, size, rng)
        seen, played = np.full(size, hand), np.zeros(size, dtype=np.int64)
        for place in range(deck.size):
            playable = (place < seen) & (played < (deck.size if max_plays is None else max_plays))
            if not playable.any():
                break
            drawn = draws[order[:, place]] * playable
            seen, played = np.minimum(seen + drawn, deck.size), played + (drawn > 0)
        hits[0] += met(order[:, : seen.max()], seen)
        hits[1] += met(order[:, :hand], np.full(size, hand))
        return seen

    seen = sample(play, plays, CARDS_AT_ONCE // deck.size)
    return Plays(seen, Estimate(hits[0], plays), Estimate(hits[1], plays))
