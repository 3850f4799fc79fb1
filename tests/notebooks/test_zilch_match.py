"""`zilch_match` with a conclusion reversed, a tie, and a boundary."""

import pytest
from harness import ROOT

from analysis import zilch
from odds import catalog
from studies.zilch_game.two.words import standing_advice

FAMILY = str(ROOT / "tests/studies/zilch_game/family.toml")

CASES = {
    "reversed": (
        {"rules": "retail", "target": 500, "dice": 4, "me": 0, "them": 600},
        ["one last turn", "You have 0 and your opponent has 600"],
        ["bank 200"],  # short of the opening
    ),
    "tie": (
        {"dice": 1, "weights": "1,1", "target": 100, "min_bank": 0},
        ["**66.67%**", "**50.00%** against playing for points", "No head start"],
        [],
    ),
    "boundary": (
        {
            "rules": "kongregate",
            "zilch_penalty": 0,
            "target": 1,
            "dice": 3,
            "forced_hot_dice": 1,
            "simulations": 1,
        },
        ["too short for anyone", "No head start"],
        [],
    ),
    "two sets and a penalty": (
        {
            "rules": "kingdom_come",
            "target": 500,
            "dice_set": "weighted,fair,fair",
            "their_dice_set": "devils_head,fair,fair",
            "zilch_penalty": 100,
            "me": -100,
            "my_zilches": 2,
        },
        ["your dice win", "You have −100", "--their-dice", "no strategy card", "simulated games"],
        ["whoever goes first", "Facebook Farkle, to"],
    ),
    "equal turns, and a last one": (
        {"rules": "basic", "target": 2000, "ending": "equal_turns", "me": 1500, "them": 2100},
        ["goes first wins **45.28%**", "--seat 2", "57.88%", "56.65%", "edge to the second seat"],
        ["your dice win"],
    ),
    "every family rule": (
        {"rules": FAMILY, "simulations": 2000},
        ["With `take_over`, whoever goes first", "same game without", "Of all simulated games"],
        ["is left out"],
    ),
    "the same in a duel": (
        {"rules": FAMILY, "their_dice_set": "grannys,fair,fair,fair", "simulations": 2000},
        ["take_over is left out", "your dice win", "1 Granny's and 3 fair"],
        ["With `take_over`"],
    ),
    "too long to simulate": (
        {"dice": 1, "target": 1000, "turn_points": 100_000},
        ["too long to simulate", "wins the game"],
        [],
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(rerun, case):
    rerun("zilch_match", *CASES[case])


@pytest.mark.parametrize("rules", zilch.bundled_rules())
def test_every_bundled_rule_set_is_accepted(rules):
    assert catalog.load("zilch_match").checked({"rules": rules}).games == 10_000


@pytest.mark.parametrize(
    ("totals", "words"),
    [
        ([900, 600, 500], "Far behind, take more risks. Far ahead, bank sooner."),
        ([600, 600, 700], "Far behind, change nothing. Far ahead, take more risks."),
        ([8000, 5000, 3000], "Far ahead, go for the target in one turn."),
        ([500, 500, 500], "as you would when level"),
        ([None, 500, 600], "wherever you bank at all"),
    ],
)
def test_the_advice_in_words_follows_the_totals(totals, words):
    standings = [(2000, 7000), (5000, 5000), (7000, 2000)]
    bank_at = {scores: [total] for scores, total in zip(standings, totals, strict=True)}
    assert words in standing_advice(zilch.load_rules(dice=1), bank_at)
