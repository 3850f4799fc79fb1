"""Best play against its slow twin, real shuffles, and the count of chains, on random decks."""

import random
from dataclasses import replace
from functools import cache
from itertools import count, islice

import pytest

from analysis.core.errors import InputError
from benchmarks.plain_turns import Plain
from studies.deck_goals import goal_odds
from studies.deck_lists import Card, Deck, load_deck
from studies.deck_turns import BestPlay, best_play
from studies.deck_turns.effects import Effect
from studies.deck_turns.simulated import practised

NEEDS = [1, 1, 2, 2, 3, "1-2", "exactly 1", "at most 1", "none"]
LANDS = ["Meadow", "Harbour", "Ford"]


def random_deck(pick, draws=(0,)):
    cards = [
        Card(
            name,
            pick.randint(1, 3),
            pick.choice(draws),
            tuple(pick.sample("TU", pick.randint(0, 2))),
        )
        for name in "ABCD"
    ]
    lands = [Card(name, pick.randint(1, 2), tags=("Land",)) for name in LANDS]
    return Deck((*cards, *lands[: pick.randint(1, 3)], Card("Other", pick.randint(1, 4))))


def random_goal(pick, deck, needs):
    names = [*"ABC", "Land", *deck.tags]
    return [
        {name: pick.choice(needs) for name in pick.sample(names, pick.randint(1, 3))}
        for _ in range(pick.choice([1, 1, 2]))
    ]


def random_effect(pick, deck, only_draws):
    effect = {"cost": pick.randint(0, 2), "gives": pick.choice([0, 0, 0, 1, 2, 3])}
    effect["draws"] = pick.choice([0, 0, 1, 1, 2])
    effect["adds"] = pick.choice([0, 0, 0, 1, 2])
    if effect["draws"] and not only_draws and pick.random() < 0.4:
        effect["looks"] = pick.randint(2, 3)
    if not only_draws and pick.random() < 0.3:
        effect["finds"] = pick.choice([*"ACD", "Land", "Other", *deck.tags])
    return effect


def lands_of(deck):
    return [card.name for card in deck.cards if card.name in LANDS]


def add_colours(pick, deck, settings):
    def cost(total):
        pips = pick.randint(0, min(2, total))
        return f"{total - pips}{''.join(pick.choices('WUB', k=pips))}"

    def makes():
        return pick.choice(["W", "U", "WU", "UB", "WB", "WUB", "C"])

    for effect in settings["effects"].values():
        effect["cost"] = cost(effect["cost"])
        if effect["gives"] or effect["adds"]:
            effect["makes"] = makes()
    for name in lands_of(deck):
        settings["effects"][name] = {"makes": makes(), "tapped": pick.random() < 0.3}
    settings["to_spend"] = pick.choice([0, "W", "U", cost(min(2, settings["turn"]))])


def with_house_rules(pick, question):
    """What only a game file can set."""
    if pick.random() < 0.3:
        effects = [one._replace(earns=one.acts and one.cost > 0) for one in question.effects]
        question = replace(question, effects=tuple(effects))
    return replace(
        question,
        coin=pick.choice([0, 0, 1, 2]),
        first_budget=None if question.lands else pick.choice([None, 0]),
        most_budget=None if question.colours else pick.choice([None, None, 1, 2]),
    )


def random_best_play(seed):
    pick = random.Random(seed)
    while True:
        deck, only_draws = random_deck(pick), pick.random() < 0.3
        settings = {
            "effects": {
                name: random_effect(pick, deck, only_draws)
                for name in pick.sample("BCD", pick.randint(2, 3))
            },
            "hand": pick.randint(1, 3),
            "turn": pick.randint(1, 3),
            "draw_first": pick.random() < 0.5,
            "budget": pick.choice(["Land", "Land", "turn", 1, 2]),
            "mulligan": pick.choice(["none", "london", "london", "swap", "until"]),
            "mulligans": pick.randint(0, 2),
            "free_mulligans": pick.choice([0, 0, 1]),
            "keep": random_goal(pick, deck, NEEDS) if pick.random() < 0.4 else [],
            "to_spend": pick.choice([0, 0, 0, 1, 2, 3, 4]),
            "values": {"Sum": {name: pick.randint(1, 3) for name in pick.sample("ABCD", 2)}},
            "gone": {"Other": 1} if pick.random() < 0.2 else {},
            "prizes": pick.choice([0, 0, 1, 3]),
        }
        if settings["budget"] == "Land" and pick.random() < 0.7:
            add_colours(pick, deck, settings)
        if pick.random() < 0.2:
            settings["held"] = {name: pick.randint(0, 2) for name in lands_of(deck)}
            settings["held"] |= {"C": 1, "D": pick.randint(0, 1)}
            settings["from_turn"] = pick.randint(1, 3)
            settings["turn"] += settings["from_turn"] - 1
        goal = random_goal(pick, deck, pick.choice([NEEDS, NEEDS[:5]]))
        if pick.random() < 0.3:
            goal[0]["Sum"] = pick.choice([2, 4, "2-3", "at most 3"])
        elif settings["to_spend"] and pick.random() < 0.3:
            goal = []
        try:
            return BestPlay(with_house_rules(pick, best_play(deck, goal, **settings).question))
        except InputError:  # such as more lands held than there are
            continue


@cache
def small_questions():
    """Those whose outcome is in doubt, and which the twin can solve in a moment."""
    bests = ((seed, random_best_play(seed)) for seed in count())
    small = (
        (seed, best) for seed, best in bests if is_small(best.question) and is_worth_asking(best)
    )
    return [(seed, best.question) for seed, best in islice(small, 80)]


def is_small(question):
    draws = question.turn - question.from_turn + question.hand * question.dealt
    return draws + question.prizes // 3 + bool(question.coin) + bool(question.colours) <= 3


def is_worth_asking(best):
    return 0 < best.p_goal < 1 and sum(best.solved.steps) < 15_000


def test_the_random_questions_have_every_rule():
    questions = [question for _, question in small_questions()]
    for rule in "colours", "prizes", "coin", "most_budget", "to_spend_colours", "keep":
        assert sum(bool(getattr(question, rule)) for question in questions) >= 3, rule
    for key in "tapped", "earns", "finds", "looks", "adds":
        assert sum(any(getattr(one, key) for one in each.effects) for each in questions) >= 3, key


@pytest.mark.parametrize("part", [slice(30), pytest.param(slice(30, None), marks=pytest.mark.slow)])
def test_the_slow_twin_agrees(part):
    for seed, question in small_questions()[part]:
        assert BestPlay(question).p_goal == pytest.approx(Plain(question).chance(), abs=1e-12), seed


def test_real_shuffles_agree():
    for seed, question in small_questions():
        best = BestPlay(question)
        assert best.simulate(2000, seed).agrees_with(best.p_goal), seed


def test_the_simulated_player_never_beats_best_play_and_comes_close(monkeypatch):
    monkeypatch.setattr(practised, "PRACTICE", (150_000, 150_000))
    gaps = []
    for seed, question in small_questions()[:50]:
        best = BestPlay(question, games=4000, seed=seed)
        simulated = best.simulated(question.turn)
        assert simulated.value <= best.p_goal or simulated.agrees_with(best.p_goal), seed
        gaps.append(best.p_goal - simulated.value)
    assert sum(gaps) / len(gaps) < 0.01


def test_a_card_that_may_be_left_unplayed_never_lowers_best_play():
    for seed, question in small_questions():
        effects = [Effect() if one.acts and not one.earns else one for one in question.effects]
        idle = BestPlay(replace(question, effects=tuple(effects)))
        assert idle.p_goal <= BestPlay(question).p_goal + 1e-12, seed


def test_free_cards_in_one_turn_are_chains_of_draws():
    for seed in range(40):
        pick = random.Random(seed)
        deck, hand = random_deck(pick, draws=(0, 1, 2, 3)), pick.randint(1, 4)
        goal = random_goal(pick, deck, NEEDS[:5])
        chains = goal_odds(deck, goal).with_draws(hand)
        assert best_play(deck, goal, hand=hand, turn=1).p_goal == pytest.approx(chains, abs=1e-12)


def test_the_example_of_draw_two_decks():
    best = best_play(load_deck("example"), {"Combo A": 1, "Combo B": 1}, turn=1)
    assert best.p_goal == pytest.approx(0.2121463314, abs=1e-9)


def test_a_chain_through_the_largest_deck():
    deck = Deck((Card("A", 1), Card("Peek", 496, draws=1), Card("Other", 3)))
    chains = goal_odds(deck, {"A": 1}).with_draws(2)
    assert best_play(deck, {"A": 1}, hand=2, turn=1).p_goal == pytest.approx(chains, abs=1e-12)


def test_each_turn_is_a_solve_of_its_own_and_can_fall():
    deck = Deck((Card("Dud", 1), Card("Other", 9)))
    best = best_play(deck, {"Dud": "none"}, hand=2, turn=3)
    assert best.p_goal_by_turn == pytest.approx({1: 0.8, 2: 0.7, 3: 0.6})
    assert repr(best) == "<BestPlay: the goal by turn 3, 60.00% of the time>"


def test_a_position_in_mid_game():
    deck = Deck((Card("A", 2), Card("Study", 1), Card("Land", 4), Card("Other", 6)))
    position = {"effects": {"Study": {"cost": 3, "draws": 2}}, "gone": {"A": 1}}

    def chance(lands, turn):
        held = {"Study": 1, "Land": lands}
        return best_play(deck, {"A": 1}, held=held, from_turn=turn, turn=turn, **position).p_goal

    assert chance(lands=3, turn=3) == pytest.approx(3 / 8)  # the turn's draw, and two more
    assert chance(lands=3, turn=2) == pytest.approx(1 / 8)  # only two lands are in play
    assert chance(lands=2, turn=3) == pytest.approx(1 / 9 + 2 / 9 * 2 / 8)  # or draw the third land
