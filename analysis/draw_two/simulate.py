"""Dealing hands from a shuffled deck, and playing one special."""

from dataclasses import dataclass

import numpy as np

from analysis.core.estimate import Estimate, Integers, Seed, batches
from analysis.draw_two.exact import Deal

CARDS_AT_ONCE = 2_000_000


def shuffles(cards: Integers, times: int, rng: np.random.Generator) -> Integers:
    return rng.permuted(np.tile(cards, (times, 1)), axis=1)


@dataclass(frozen=True)
class Deals:
    """An "after" is None if no deal gave the player a special to play."""

    before: Estimate
    after_revealed: Estimate | None
    after_eager: Estimate | None


def simulate_deals(deal: Deal, deals: int, seed: Seed) -> Deals:
    """Deal hands, and keep for each reading only the deals in which a special is played."""
    rng, cards = np.random.default_rng(seed), np.arange(deal.unseen) < deal.unseen_specials
    counts = np.zeros(4, dtype=np.int64)
    for size in batches(deals, CARDS_AT_ONCE // deal.unseen):
        special = shuffles(cards.astype(np.int64), size, rng)
        holds, turned_over = special[:, : deal.hand].any(axis=1), special[:, 0] == 1
        another = special[:, : deal.hand + deal.draw].sum(axis=1) >= 2
        counts += np.sum([holds & another, holds, turned_over & another, turned_over], axis=1)
    eager_hits, held, revealed_hits, turned = counts.tolist()
    return Deals(
        Estimate(held, deals),
        Estimate(revealed_hits, turned) if turned else None,
        Estimate(eager_hits, held) if held else None,
    )
