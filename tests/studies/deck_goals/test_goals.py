import json
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import comb
from pathlib import Path

import icepool
import pytest
from harness import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.core.chance import mean, normalised
from analysis.core.errors import InputError
from odds import catalog
from studies import deck_goals, deck_lists
from studies.deck_goals.goals import SPARE
from studies.deck_goals.needs import read_goal
from studies.deck_goals.parameters import DeckParameters
from studies.deck_lists import Card, Deck

EXAMPLE = deck_lists.load_deck("example")
COMBO = {"Combo A": 1, "Combo B": 1}


def test_reference_values():
    assert mean(deck_goals.cards_seen(99, 11, {2: 9})) == pytest.approx(13.3802261962, abs=1e-10)
    engine = deck_goals.cards_seen(25, 5, deck_lists.load_deck("engine").draw_cards)
    assert (mean(engine), engine[25]) == (pytest.approx(16.7804794479, abs=1e-10), Fraction(1, 5))
    odds = deck_goals.goal_odds(EXAMPLE, COMBO)
    assert odds.with_draws(7) == pytest.approx(0.2121463314, abs=1e-10)
    assert odds.without_draws(7) == pytest.approx(0.1454056805, abs=1e-10)
    assert mean(deck_goals.cards_seen(60, 7, EXAMPLE.draw_cards)) == pytest.approx(
        8.6871241378, abs=1e-10
    )


def play(order, hand, max_plays=99):
    seen, at = hand, 0
    while at < min(seen, len(order)) and max_plays:
        seen, max_plays, at = seen + order[at].draws, max_plays - bool(order[at].draws), at + 1
    return order[:seen]


ALLOWED = {need: range(need, 99) for need in range(4)} | {
    "none": [0],
    "exactly 1": [1],
    "exactly 2": [2],
    "at most 1": [0, 1],
    "1-2": [1, 2],
    "2-3": [2, 3],
}


def meets(cards, goal):
    have = Counter(name for card in cards for name in (card.name, *card.tags))
    return any(all(have[name] in ALLOWED[need] for name, need in one.items()) for one in goal)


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
            st.dictionaries(names, st.sampled_from(list(ALLOWED)), min_size=1, max_size=3),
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
    odds = deck_goals.goal_odds(deck, goal)
    assert odds.with_draws(hand) == Fraction(
        sum(meets(play(o, hand), goal) for o in orders), len(orders)
    )
    assert odds.without_draws(hand) == Fraction(
        sum(meets(o[:hand], goal) for o in orders), len(orders)
    )
    for limit in 99, max_plays:
        seen = deck_goals.cards_seen(deck.size, hand, deck.draw_cards, limit)
        assert seen == normalised((len(play(order, hand, limit)), 1) for order in orders)
        assert deck_goals.simulate_deck(deck, hand, goal, 2000, 1, limit).cards_seen.agrees_with(
            seen
        )
    assert deck_goals.simulate_deck(deck, hand, goal, 2000, 1).goal.agrees_with(
        odds.with_draws(hand)
    )


def test_icepool_agrees_without_draws():
    hand = icepool.Deck({"a": 4, "land": 22, "other": 34}).deal(9)
    oracle = (hand >= ["a", "land", "land", "land"]).probability(True)
    assert deck_goals.goal_odds(EXAMPLE, {"Combo A": 1, "Land": 3}).without_draws(9) == oracle


@pytest.mark.parametrize(("name", "card"), [("Combo A", 0), ("Land", 4), ("Deep Study", 2)])
def test_a_lever_matches_editing_the_deck(name, card):
    goal = {"Combo A": 1, "Land": 3}
    lever = {lever.name: lever for lever in deck_goals.levers(EXAMPLE, goal, 7)}[name]
    cards = list(EXAMPLE.cards)
    cards[card], cards[-1] = (
        replace(cards[card], copies=cards[card].copies + 1),
        replace(cards[-1], copies=5),
    )
    edited, now = (
        deck_goals.goal_odds(d, goal).with_draws(7) for d in (Deck(tuple(cards)), EXAMPLE)
    )
    assert lever.one_more == edited - now
    needed = lever.needed(0.4)
    assert lever.chance(needed - 1) < 0.4 <= lever.chance(needed)


def test_a_lever_with_no_spare_card():
    (lever,) = deck_goals.levers(Deck((Card("A", 3),)), {"A": 3}, 2)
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
        ({"Land": 2 - 4}, "put a range in quotes"),
        ({"Land": "4-2"}, "smaller number first, as in 2-4"),
        ({"Land": None}, "gives 'Land' a whole number .* or none"),
        ({"Land": "about 3"}, "like 2-4, exactly 2"),
        ({"Land": "2-501"}, "from 0 to 500"),
        ({"Land": 3, "LAND": "at most 2"}, "given twice, and no number meets both"),
        ({"Land": "0-30", "Combo": "0-30", "Guard": "0-30"}, "goal is too large"),
    ],
)
def test_bad_goals(goal, cause):
    with pytest.raises(InputError, match=cause):
        deck_goals.goal_odds(EXAMPLE, goal)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("3", 3),
        ("3+", 3),
        ("at least 3", 3),
        ("2-4", "2-4"),
        ("2 – 4", "2-4"),
        ("2 to 4", "2-4"),
        ("2-2", "exactly 2"),
        ("Exactly 2", "exactly 2"),
        ("0-1", "at most 1"),
        ("at most 1", "at most 1"),
        ("exactly 0", "none"),
        ("None", "none"),
    ],
)
def test_a_goal_is_stored_in_a_form_that_reads_back(typed, stored):
    assert read_goal(f"Land: {typed}") == read_goal(f"{{Land:{typed}}}") == [{"Land": stored}]
    params = parameters(goal={"Land": typed})
    dumped = json.loads(params.model_dump_json())
    assert dumped["goal"] == [{"Land": stored}]
    assert DeckParameters(**dumped).goal == params.goal


def parameters(**given):
    usual = {"deck_list": "example", "hand": 7, "draws": {}, "tags": {}, "goal": [], "wanted": 0.5}
    return DeckParameters(**(usual | {"max_plays": 1, "simulations": 10, "seed": 1} | given))


def test_cards_left_out_are_named_among_the_warnings():
    params = parameters(leave_out="Ambush")
    assert params.deck.size == 54
    assert "6 Ambush" in params.warnings[0]


def test_ranges_match_outside_values():
    deck = Deck((Card("A", 3), Card("Dud", 2), Card("Other", 35)))
    no_dud = deck_goals.goal_odds(deck, {"A": 1, "Dud": "none"})
    assert no_dud.with_draws(5) == pytest.approx(0.2694648089, abs=1e-10)
    lands = icepool.Deck({1: 22, 0: 38}).deal(7).sum()
    two_to_four = deck_goals.goal_odds(EXAMPLE, {"Land": "2-4"})
    assert two_to_four.without_draws(7) == sum(lands.probability(n) for n in (2, 3, 4))


@settings(max_examples=120)
@given(small_problems(), st.integers(0, 4))
def test_every_lever_matches_counting_the_traded_deck_afresh(problem, spare):
    deck, hand, goal, _ = problem
    deck = Deck((*deck.cards, Card("Spare", spare)))
    odds = deck_goals.goal_odds(deck, goal)
    for lever in deck_goals.levers(deck, goal, hand):
        chances = {}
        for copies in range(lever.fewest, lever.most + 1):
            kinds = Counter(odds.kinds)
            kinds.update({lever._kind: copies - lever.copies, SPARE: lever.copies - copies})
            chances[copies] = replace(odds, kinds=+kinds).with_draws(hand)
        assert {copies: lever.chance(copies) for copies in chances} == chances
        for wanted in 0.25, 0.5, 1:
            assert lever.reaching(wanted) == [n for n in chances if chances[n] >= wanted]


def test_too_many_copies_fall_short_again():
    plain = EXAMPLE.described({"Deep Study": 0, "Quick Look": 0}, {})
    (land,) = deck_goals.levers(plain, {"Land": "2-4"}, 7)

    def two_to_four(lands):
        return sum(comb(lands, n) * comb(60 - lands, 7 - n) for n in (2, 3, 4)) / comb(60, 7)

    enough = [lands for lands in range(61) if two_to_four(lands) >= 0.75]
    assert land.reaching(0.75) == enough and enough[-1] < land.most
    assert land.needed(0.75) == enough[0]
    assert land.one_fewer == pytest.approx(two_to_four(21) - two_to_four(22))


MANY_TAGS = Path(__file__).with_name("goal_cases") / "many_tags.csv"


def test_overlapping_tags_in_a_singleton_deck():
    deck, goal = deck_lists.load_deck(MANY_TAGS), {f"T{n}": 2 for n in range(6)}
    chance = deck_goals.goal_odds(deck, goal).with_draws(7)
    assert chance == pytest.approx(0.7888849464, abs=1e-10)
    assert deck_goals.simulate_deck(deck, 7, goal, 5000, 1).goal.agrees_with(chance)


def test_needed_never_suggests_that_a_deck_which_falls_short_has_enough():
    """Released notebooks take any number up to the present one to mean that none need be added."""
    ambush = deck_goals.levers(EXAMPLE, {"Ambush": "none"}, 7)[0]
    assert ambush.reaching(0.7) == [0, 1, 2] and ambush.copies == 6
    assert ambush.needed(0.7) is None
    assert ambush.needed(0.1) == 0


LARGE = Deck((Card("A", 20), Card("D", 80, 2), Card("L", 200), Card("Spare", 200)))


def test_a_large_deck_is_searched_in_full_by_counting_afresh():
    drawer = deck_goals.levers(LARGE, {"A": 1, "L": 3}, 7)[-1]
    assert (drawer.reach, drawer.fewest, drawer.most) == (None, 0, 280)
    trades, kind = drawer._trades, drawer._kind
    assert trades.seconds(kind, -1) < trades._seconds_by_series(kind.draws, -1)
    assert drawer.chance(79) == trades._by_series(kind, -1)


def test_a_search_that_would_not_finish_is_cut_short_and_says_so(saved, monkeypatch):
    monkeypatch.setattr("studies.deck_goals.copies.MAX_SECONDS", 10)
    path = saved("large.txt", "".join(f"{card.copies} {card.name}\n" for card in LARGE.cards))
    asked = parameters(deck_list=path, draws={"D": 2}, goal={"A": "1-2", "L": "2-4"})
    lands = asked.levers[1]
    assert (lands.fewest, lands.most) == (200 - lands.reach, 200 + lands.reach)
    assert f"adds or cuts at most {lands.reach}." in asked.warnings[0]


def test_a_goal_with_no_time_for_any_search_is_refused(monkeypatch):
    for module in "goals", "copies":
        monkeypatch.setattr(f"studies.deck_goals.{module}.MAX_SECONDS", 0.01)
    with pytest.raises(InputError, match=r"over 0\.01 seconds"):
        deck_goals.levers(LARGE, {"A": 1, "L": 3}, 7)


def test_a_plan_is_given_up_at_its_limit(monkeypatch):
    monkeypatch.setattr("studies.deck_goals.goals.MAX_MOVES", 1000)
    with pytest.raises(InputError, match="over 1,000 steps"):
        parameters(deck_list=MANY_TAGS, goal={f"T{n}": 1 for n in range(6)})


def test_the_notebook_plays_only_what_it_can_finish_and_says_so():
    asked = parameters(simulations=10**9)
    assert 10**7 < asked.trials < 10**8 and asked.simulations == 10**9
    assert f"cut from 1,000,000,000 to {asked.trials:,}" in asked.warnings[0]
    usual = asked.changed(simulations=200_000)
    assert (usual.trials, usual.warnings) == (200_000, [])


def test_free_play_prefers_the_smithy_as_the_notebook_warns():
    cards = Card("Gold", 2), Card("Village", 4, 1), Card("Smithy", 4, 3), Card("Copper", 10)
    _, village, smithy = deck_goals.levers(Deck(cards), {"Gold": 2}, 5)
    assert smithy.chance(4) == pytest.approx(0.655, abs=5e-4)
    assert smithy.one_more > village.one_more


def test_the_manuals_examples(saved):
    page = (ROOT / "docs/goals.md").read_text(encoding="utf-8")
    (text,) = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    given = catalog.read_parameter_file(saved("mine.yaml", text))
    assert parameters(**given).goal[0] == {"Combo A": 1, "Land": "2-4"}
    lands = deck_goals.levers(EXAMPLE, {"Land": "2-4"}, 7)[0].reaching(0.7)
    assert f"70% with {lands[0]} to {lands[-1]} lands" in page
