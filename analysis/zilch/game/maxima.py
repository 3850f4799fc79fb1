"""Menus as nodes, so that those with options in common share the work of comparing them.

A node is the better of two *slots*. A slot is an option, as its place in a pass's table counted
from the row of the total before it; or it is -j, for an earlier node j. Node 0 is not used.
"""

from typing import NamedTuple

import numpy as np

from analysis.core.estimate import Integers
from analysis.zilch.turn.pools import Menus

_CLOSE = 0.7  # a round takes the pairs that are at least this share as common as the commonest


class Nodes(NamedTuple):
    """The shared maxima, and then one node for each menu."""

    first: Integers
    second: Integers
    shared: int  # how many come before the menus


def share_maxima(menus: Menus) -> Nodes:
    """Replace the commonest pairs of slots by nodes, until no menu has more than two."""
    slots, owner = _options(menus)
    numbers = {(0, 0): 0}
    while np.bincount(owner).max() > 2:
        left, right = _pairs_within_menus(owner)
        chosen = _commonest(slots, left, right)
        left, right = left[chosen], right[chosen]
        pairs = np.sort([slots[left], slots[right]], axis=0).tolist()
        slots[left] = [-numbers.setdefault(pair, len(numbers)) for pair in zip(*pairs, strict=True)]
        slots, owner = np.delete(slots, right), np.delete(owner, right)
    lengths = np.bincount(owner)
    ends = np.cumsum(lengths)
    last_pairs = np.stack([slots[ends - lengths], slots[ends - 1]], axis=1)
    first, second = np.concatenate([list(numbers), last_pairs]).T.copy()
    return Nodes(first, second, len(numbers))


def _options(menus: Menus) -> tuple[Integers, Integers]:
    """Every option's slot and its menu, in order of menu."""
    owner, rank = np.nonzero(np.arange(len(menus.points)) < menus.options[:, None])
    return menus.points[rank, owner] * len(menus.size) + menus.leads_to[rank, owner], owner


def _pairs_within_menus(owner: Integers) -> tuple[Integers, Integers]:
    """Every two positions that belong to the same menu, if it has more than two."""
    lengths, at = np.bincount(owner), np.arange(len(owner))
    partners = np.where(lengths[owner] > 2, np.cumsum(lengths)[owner] - at - 1, 0)
    left = np.repeat(at, partners)
    nth = np.arange(len(left)) - np.repeat(np.cumsum(partners) - partners, partners)
    return left, left + 1 + nth


def _commonest(slots: Integers, left: Integers, right: Integers) -> Integers:
    """Which of these pairs to replace next: common ones, of which no two overlap."""
    low, high = np.minimum(slots[left], slots[right]), np.maximum(slots[left], slots[right])
    _, name, counts = np.unique((low << 32) + high, return_inverse=True, return_counts=True)
    common = np.flatnonzero(counts[name] >= _CLOSE * counts.max())
    left, right, name = left[common], right[common], name[common]
    priority = counts[name] * len(counts) + name
    best = np.zeros_like(slots)
    np.maximum.at(best, left, priority)
    np.maximum.at(best, right, priority)
    return common[(priority == best[left]) & (priority == best[right])]
