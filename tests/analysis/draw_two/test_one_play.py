from fractions import Fraction
from itertools import combinations

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.core.chance import Estimate
from analysis.core.errors import InputError
from analysis.draw_two import Deal, shuffles


def chances(deal):
    return deal.p_before, deal.p_after_revealed, deal.p_after_eager


@pytest.mark.parametrize(
    ("deck", "specials", "hand", "expected"),
    [
        (99, 9, 11, (0.6699363685, 0.6628229281, 0.4967028396)),
        (60, 10, 6, (0.6825913943, 0.7072121876, 0.5710643075)),
        (25, 10, 5, (0.9434782609, 0.9628146453, 0.9211739025)),
        (7, 2, 5, (20 / 21, 1, 1)),
        (6, 4, 3, (1, 1, 1)),
    ],
)
def test_reference_values_by_formula_and_by_dealing(deck, specials, hand, expected):
    deal = Deal(deck=deck, specials=specials, hand=hand)
    assert chances(deal) == pytest.approx(expected, abs=1e-10)
    decks = np.vstack([*shuffles([1] * specials + [0] * (deck - specials), 30_000, 1)])
    holds, another = decks[:, :hand].any(axis=1), decks[:, : hand + 2].sum(axis=1) >= 2
    seen = holds, another[decks[:, 0] == 1], another[holds]
    dealt = [Estimate(hits.sum(), len(hits)) for hits in seen]
    assert all(estimate.agrees_with(p) for estimate, p in zip(dealt, expected, strict=True))


def test_every_small_deal_matches_a_list_of_layouts():
    for deck in range(1, 9):
        for specials in range(1, deck + 1):
            layouts = list(combinations(range(deck), specials))
            for hand in range(1, deck + 1):
                for draw in range(4):
                    held = [at for at in layouts if at[0] < hand]
                    top = [at for at in layouts if at[0] == 0]
                    after = [
                        Fraction(
                            sum(len(at) > 1 and at[1] < hand + draw for at in given), len(given)
                        )
                        for given in (top, held)
                    ]
                    deal = Deal(deck=deck, specials=specials, hand=hand, draw=draw)
                    assert chances(deal) == (Fraction(len(held), len(layouts)), *after)
                    assert deal.p_after_eager <= deal.p_after_revealed


@given(st.integers(4, 200), st.integers(2, 30), st.integers(1, 30))
def test_the_sign_rule(deck, k, n):
    deck = max(deck, n + k)
    deal = Deal(deck=deck, specials=k, hand=n)
    rule, change = deck * (k - n - 1) + n * (n + 1), deal.p_after_revealed - deal.p_before
    assert (rule > 0, rule == 0) == (change > 0, change == 0)


def test_the_tie_and_later_in_the_game():
    tie = Deal(deck=20, specials=4, hand=4)
    assert tie.p_before == tie.p_after_revealed
    assert chances(Deal(deck=30, specials=7, hand=4, seen=10, seen_specials=3)) == chances(tie)


@pytest.mark.parametrize(("basics", "none"), [(4, 0.6005), (8, 0.3464), (12, 0.1906)])
def test_published_pokemon_hands_and_icepool(basics, none):
    before = Deal(deck=60, specials=basics, hand=7).p_before
    assert 1 - before == pytest.approx(none, abs=5e-5)
    assert 1 - before == icepool.Deck({1: basics, 0: 60 - basics}).deal(7).sum().probability(0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand": 100}, "hand = 100.*at most deck = 99"),
        ({"specials": 0}, "specials = 0"),
        ({"seen": 90}, "seen = 90.*at most 88"),
        ({"seen_specials": 1}, "seen_specials = 1.*at most seen = 0"),
        ({"seen": 20, "seen_specials": 9}, "still to be played"),
    ],
)
def test_impossible_deals(changes, cause):
    with pytest.raises(InputError, match=cause):
        Deal(**({"deck": 99, "specials": 9, "hand": 11} | changes))
