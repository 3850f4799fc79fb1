"""Goals that need a sum of values, and goals of many alternatives."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest

from studies.deck_goals import goal_odds, levers, simulate_deck
from studies.deck_goals.needs import read_need
from studies.deck_lists import Card, Deck


def random_question(seed):
    pick = random.Random(seed)
    cards = [Card(name, pick.randint(1, 2), pick.choice([0, 0, 1, 2])) for name in "ABC"]
    values = {name: pick.randint(1, 3) for name in pick.sample("ABC", 2)}
    goal = {"Sum": pick.choice([2, 4, 5, "2-3", "at most 3"]), "A": pick.randint(0, 1)}
    return Deck((*cards, Card("Other", 2))), goal, {"Sum": values}


def by_every_order(deck, goal, values, hand):
    orders = set(permutations(card for card in deck.cards for _ in range(card.copies)))
    met = 0
    for order in orders:
        seen, names = hand, []
        while len(names) < min(seen, len(order)):
            seen += order[len(names)].draws
            names.append(order[len(names)].name)
        total = sum(values["Sum"].get(name, 0) for name in names)
        met += read_need(goal["Sum"]).met_by(total) and names.count("A") >= goal["A"]
    return Fraction(met, len(orders))


def test_a_sum_by_counting_by_every_order_and_by_shuffling():
    for seed in range(15):
        deck, goal, values = random_question(seed)
        chance = goal_odds(deck, goal, values).with_draws(2)
        assert chance == by_every_order(deck, goal, values, 2), seed
        assert simulate_deck(deck, 2, goal, 2000, seed, values=values).goal.agrees_with(chance)


def test_each_card_with_a_value_is_a_lever():
    for seed in range(15):
        deck, goal, values = random_question(seed)
        found = levers(deck, goal, 2, values)
        assert {*values["Sum"]} <= {lever.name for lever in found} <= {*"ABC"}
        for lever in found:
            for extra in -1, 1, 2:
                changes = {lever.name: extra, "Other": -extra}
                cards = (replace(c, copies=c.copies + changes.get(c.name, 0)) for c in deck.cards)
                afresh = goal_odds(Deck(tuple(cards)), goal, values).with_draws(2)
                assert lever.chance(lever.copies + extra) == afresh, seed


@pytest.mark.slow
def test_any_of_eighteen_pairs_of_different_cards():
    deck = Deck((*(Card(f"C{n}", 1) for n in range(36)), Card("Other", 63)))
    goal = [{f"C{n}": 1, f"C{n + 1}": 1} for n in range(0, 36, 2)]
    assert goal_odds(deck, goal).with_draws(2) == Fraction(18, 99 * 98 // 2)
    assert len(levers(deck, goal, 7)) == 36
