"""The rule of thumb against best play, and the choice between them."""

from itertools import combinations

import pytest

from analysis.core.errors import InputError
from benchmarks.deck_questions import asked
from studies.deck_lists import Card, Deck
from studies.deck_turns import BestPlay, best_play, effort


def question(number):
    deck, settings = asked(number)
    return best_play(deck, **settings)


def test_a_search_leaves_the_library_shuffled():
    deck = Deck((Card("A", 3), Card("Seek", 1), Card("Other", 6)))
    effects = {"Seek": {"finds": "A", "draws": 2}}
    best = best_play(deck, {"A": 2}, effects=effects, held=["Seek"], turn=1)
    assert best.p_goal == pytest.approx(1 - 6 / 8 * 5 / 7)
    assert best.trials.share(20_000).agrees_with(best.p_goal)


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, 2, 3, 5, 6, 10, 12, 13, 15, 17, 18])
def test_the_rule_is_within_two_points_on_ordinary_decks(number):
    best = question(number)
    assert best.is_exact
    assert best.trials.share(40_000).value == pytest.approx(best.p_goal, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 8])
def test_a_question_past_reach_is_soon_simulated(number):
    best = question(number)
    assert not best.is_exact and best.solved.spent <= effort.LONG_STEPS
    assert best.chance.trials == 20_000 and best.simulate(5000, 1).agrees_with(best.p_goal)
    assert list(best.p_goal_by_turn) == list(range(1, best.question.turn + 1))


def test_without_games_to_play_a_question_past_reach_is_refused(monkeypatch):
    monkeypatch.setattr(effort, "MAX_STEPS", 0)
    effort.solver_for.cache_clear()
    with pytest.raises(InputError, match="too large to solve exactly"):
        _ = BestPlay(question(0).question).p_goal


def test_any_of_eighteen_pairs():
    cards = [Card(name, 2) for name in "ABCDEFG"]
    goal = [dict.fromkeys(pair, 1) for pair in list(combinations("ABCDEFG", 2))[:18]]
    best = best_play(Deck((*cards, Card("Other", 26))), goal, game="yugioh", turn=2)
    assert best.is_exact and best.trials.share(5000).agrees_with(best.p_goal)
