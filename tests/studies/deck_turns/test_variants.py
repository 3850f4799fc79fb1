"""Each comparison is the answer to the question that its label names."""

import pytest

from studies.deck_lists import Card, Deck
from studies.deck_turns import best_play, effort, solve, variants
from studies.deck_turns.best import BestPlay
from studies.deck_turns.effort import steps_for
from studies.deck_turns.variants import opening_hands
from studies.deck_turns.words import what_differs

GOAL = {"A": 1, "Land": 2}
PEEK = {"Peek": {"cost": 1, "draws": 1}}


def solved(a=3, peek=2, meadows=5, harbours=3, other=7, **settings):
    lands = Card("Meadow", meadows, tags=("Land",)), Card("Harbour", harbours, tags=("Land",))
    deck = Deck((Card("A", a), Card("Peek", peek), *lands, Card("Other", other)))
    return best_play(deck, GOAL, **({"effects": PEEK, "turn": 2, "hand": 5} | settings))


def agree(tried, expected):
    assert variants.chances(tried) == pytest.approx(
        {label: best.p_goal for label, best in expected.items()}, abs=1e-12
    )


def test_seats():
    first, second = (f"Going {seat}: a hand of" for seat in ("first", "second"))
    agree(
        variants.seats(solved(draw_first=True).question),
        {
            f"{first} 5, no draw on turn 1": solved(),
            f"{second} 5, a draw on turn 1": solved(draw_first=True),
        },
    )
    agree(
        variants.seats(solved(game="hearthstone").question),
        {
            f"{first} 3, a draw on turn 1": solved(game="hearthstone", hand=3),
            f"{second} 4, a draw on turn 1": solved(game="hearthstone", hand=4),
        },
    )


def test_a_rule_for_keeping():
    question = solved().question
    agree(
        variants.mulligans(question, variants.example_rule(question)),
        {
            "No mulligan": solved(),
            variants.BY_RULE: solved(mulligans=1, keep={"Land": "2-3"}),
            variants.BEST_HANDS: solved(mulligans=1),
        },
    )


def test_lands_are_traded_only_for_spare_cards():
    expected = {8 + n: solved(meadows=5 + n, other=1 - n) for n in range(-3, 2)}
    agree(variants.land_counts(solved(other=1).question), expected)


@pytest.mark.parametrize(("spare", "left"), [(7, 6), (0, 0)])
def test_one_more_copy(spare, left):
    agree(
        variants.one_more(solved(other=spare).question),
        {
            "A": solved(a=4, other=left),
            "Peek": solved(peek=3, other=left),
            "Meadow or Harbour": solved(harbours=4, other=left),
        },
    )


def test_drawing_against_looking():
    looking = {"Peek": {"cost": 1, "looks": 3, "draws": 1}}
    own = variants.chances(variants.draw_styles(solved().question))
    assert own["Peek looks at 3 and takes 1"] == pytest.approx(solved(effects=looking).p_goal)
    new = variants.chances(variants.draw_styles(solved(effects={}).question))
    assert new["A new card, in 4 copies, draws 1"] == pytest.approx(solved(peek=4, other=5).p_goal)


def test_a_variant_too_large_is_left_out(monkeypatch):
    monkeypatch.setattr(variants, "MAX_JUDGED", 5_000)
    found = variants.chances(variants.draw_styles(solved(turn=4).question))
    assert list(found) == ["Peek does nothing"]


def test_a_table_stops_when_its_steps_run_out_with_the_nearest_counts_done(monkeypatch):
    monkeypatch.setattr(variants, "TABLE_STEPS", 50_000)
    for module in effort, solve:
        monkeypatch.setattr(module, "STEPS_A_REPORT", 1_000)
    solve.solver_for.cache_clear()
    found = variants.chances(variants.land_counts(solved(turn=5, mulligans=1).question))
    solve.solver_for.cache_clear()
    assert 0 < len(found) < 7
    assert list(found) == [8, 7, 9, 6, 10, 5][: len(found)]


def test_a_slow_question_is_compared_without_mulligans_and_then_on_an_earlier_turn(monkeypatch):
    question = solved(turn=4, mulligans=2).question
    assert variants.lightened(question) is question
    monkeypatch.setattr(variants, "_proves_light", lambda _: False)
    for turn, words in (4, "with no mulligans"), (3, "for turn 3 with no mulligans"):
        lighter = solved(turn=turn)
        monkeypatch.setattr(variants, "LIGHT_STEPS", steps_for(lighter.question))
        base = variants.lightened(question)
        assert BestPlay(base).p_goal == pytest.approx(lighter.p_goal)
        assert what_differs(question, base) == words


def test_a_question_that_only_looks_slow_is_compared_as_it_is(monkeypatch):
    question = solved(turn=4).question
    monkeypatch.setattr(variants, "steps_for", lambda *_: 2 * variants.LIGHT_STEPS)
    solve.solver_for.cache_clear()
    assert variants.lightened(question) is question


def test_the_groups_of_hands_add_up():
    groups = opening_hands(solved().question)
    assert sum(group.share for group in groups) == pytest.approx(1)
    assert sum(group.share * group.p_goal for group in groups) == pytest.approx(solved().p_goal)
    kept = {(group.lands, group.missing): group.kept for group in groups}
    assert (kept[2, 0], kept[0, 1]) == (1, 0)
