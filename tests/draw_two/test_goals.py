from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import draw_two
from analysis.core.distribution import mean, normalised
from analysis.core.errors import InputError
from analysis.draw_two import Card, Deck

EXAMPLE = draw_two.load_deck("example")
COMBO = {"Combo A": 1, "Combo B": 1}


def test_reference_values():
    assert mean(draw_two.cards_seen(99, 11, {2: 9})) == pytest.approx(13.3802261962, abs=1e-10)
    engine = draw_two.cards_seen(25, 5, draw_two.load_deck("engine").draw_cards)
    assert (mean(engine), engine[25]) == (pytest.approx(16.7804794479, abs=1e-10), Fraction(1, 5))
    odds = draw_two.goal_odds(EXAMPLE, COMBO)
    assert odds.with_draws(7) == pytest.approx(0.2121463314, abs=1e-10)
    assert odds.without_draws(7) == pytest.approx(0.1454056805, abs=1e-10)
    assert mean(draw_two.cards_seen(60, 7, EXAMPLE.draw_cards)) == pytest.approx(
        8.6871241378, abs=1e-10
    )


def play(order, hand, max_plays=99):
    seen, at = hand, 0
    while at < min(seen, len(order)) and max_plays:
        seen, max_plays, at = seen + order[at].draws, max_plays - bool(order[at].draws), at + 1
    return order[:seen]


def meets(cards, goal):
    have = Counter(name for card in cards for name in (card.name, *card.tags))
    return any(all(have[name] >= need for name, need in one.items()) for one in goal)


@st.composite
def small_problems(draw):
    tags = st.sets(st.sampled_from("xy")).map(sorted).map(tuple)
    counts = draw(st.lists(st.integers(1, 2), min_size=2, max_size=5).filter(lambda c: sum(c) <= 7))
    cards = [
        Card(name, n, draw(st.sampled_from([0, 0, 1, 2, 3])), draw(tags))
        for name, n in zip("ABCDE", counts, strict=False)
    ]
    deck = Deck(tuple(cards))
    names = st.sampled_from([card.name for card in cards] + deck.tags)
    goal = draw(
        st.lists(
            st.dictionaries(names, st.integers(0, 3), min_size=1, max_size=3),
            min_size=1,
            max_size=3,
        )
    )
    return deck, draw(st.integers(1, deck.size)), goal, draw(st.integers(0, 3))


@settings(max_examples=120)
@given(small_problems())
def test_brute_force_and_simulation_agree(problem):
    deck, hand, goal, max_plays = problem
    orders = set(permutations([card for card in deck.cards for _ in range(card.copies)]))
    odds = draw_two.goal_odds(deck, goal)
    assert odds.with_draws(hand) == Fraction(
        sum(meets(play(o, hand), goal) for o in orders), len(orders)
    )
    assert odds.without_draws(hand) == Fraction(
        sum(meets(o[:hand], goal) for o in orders), len(orders)
    )
    for limit in 99, max_plays:
        seen = draw_two.cards_seen(deck.size, hand, deck.draw_cards, limit)
        assert seen == normalised((len(play(order, hand, limit)), 1) for order in orders)
        assert draw_two.simulate_deck(deck, hand, goal, 2000, 1, limit).cards_seen.agrees_with(seen)
    assert draw_two.simulate_deck(deck, hand, goal, 2000, 1).goal.agrees_with(odds.with_draws(hand))


def test_icepool_agrees_without_draws():
    hand = icepool.Deck({"a": 4, "land": 22, "other": 34}).deal(9)
    oracle = (hand >= ["a", "land", "land", "land"]).probability(True)
    assert draw_two.goal_odds(EXAMPLE, {"Combo A": 1, "Land": 3}).without_draws(9) == oracle


@pytest.mark.parametrize(("name", "card"), [("Combo A", 0), ("Land", 4), ("Deep Study", 2)])
def test_a_lever_matches_editing_the_deck(name, card):
    goal = {"Combo A": 1, "Land": 3}
    lever = {lever.name: lever for lever in draw_two.levers(EXAMPLE, goal, 7)}[name]
    cards = list(EXAMPLE.cards)
    cards[card], cards[-1] = (
        replace(cards[card], copies=cards[card].copies + 1),
        replace(cards[-1], copies=5),
    )
    edited, now = (draw_two.goal_odds(d, goal).with_draws(7) for d in (Deck(tuple(cards)), EXAMPLE))
    assert lever.one_more == edited - now
    needed = lever.needed(0.4)
    assert lever.chance(needed - 1) < 0.4 <= lever.chance(needed)


def test_a_lever_with_no_spare_card():
    (lever,) = draw_two.levers(Deck((Card("A", 3),)), {"A": 3}, 2)
    assert (lever.one_more, lever.needed(0.5)) == (None, None)


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ({"Combo C": 1}, "not in the library. Did you mean 'Combo"),
        ({"lnad": 1}, "Did you mean 'Land'"),
        ({"Land": 30, "Combo": 30, "Guard": 30}, "goal is too large"),
        ({"Land": 1.5}, "whole number"),
        ([{"Land": 1}, {}], "no empty alternative"),
        ("Land", "whole number"),
    ],
)
def test_bad_goals(goal, cause):
    with pytest.raises(InputError, match=cause):
        draw_two.goal_odds(EXAMPLE, goal)
