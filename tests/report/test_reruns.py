"""Each notebook with a conclusion reversed, a tie, and a boundary: the prose must follow."""

import re

import pytest
from harness import outputs, prose, results

CASES = {
    "zilch reversed": (
        {"score": "{1: 0, 5: 0}", "roll": "1,5,2,3,3,6"},
        ["percentage points too high", "1 5 2 3 3 6** is a zilch", "a 1 or a 5, but no score"],
        ["too low"],
    ),
    "zilch tie": (
        {"dice": 2},
        ["gives the true chance for any number of dice", "gets every throw right", "5/9"],
        ["too low"],
    ),
    "zilch boundary": (
        {"dice": 1, "weights": "1,0", "simulations": 1},
        ["probability **100%**.", "cannot err", "1 throw"],
        ["is a zilch", "last die"],
    ),
    "ship_captain_crew reversed": (
        {"sequence": "1,1", "sides": 30, "dice": 4},
        ["Even 10 rolls do not", "+0."],
        ["It takes"],
    ),
    "ship_captain_crew tie": (
        {"sequence": "2", "sides": 2, "dice": 1, "rolls": 1},
        ["**50.0%**", "happens to be right", "It takes 2 rolls", "no cargo", "a d12 is off by 0%"],
        ["(Gallant)"],
    ),
    "ship_captain_crew boundary": (
        {"sequence": "1,2,3,4,5,6", "dice": 12, "sides": 100, "rolls": 20, "simulations": 1},
        ["sequence 1 2 3 4 5 6, 20 rolls", "| 53.9% | 53.998% | rounding |"],
        [],
    ),
    "draw_two reversed": (
        {"deck": 60, "specials": 10, "hand": 6, "draw": 5},
        ["rises under both readings", "**rises from 68.3%", "outside its range"],
        ["**falls"],
    ),
    "draw_two tie": (
        {"deck": 30, "specials": 7, "hand": 4, "seen": 10, "seen_specials": 3},
        ["stays level if one was revealed", "comes to 0, so the revealed odds stay the same"],
        [],
    ),
    "draw_two boundary": (
        {"deck": 1, "specials": 1, "hand": 1, "simulations": 1},
        ["**falls from 100% to 0%**", "never raises the odds", "outside its range"],
        [],
    ),
    "zilch_turn reversed": (
        {"rules": "kongregate", "score": "{123456: 9000}", "roll": "2,3,4", "min_bank": 0},
        ["never bank", "it is a zilch", "With its penalty", "A minimum of 750"],
        [],
    ),
    "zilch_turn tie": (
        {"dice": 1, "weights": "1,1", "min_bank": 0},
        ["makes no difference", "A minimum of 100 costs nothing", "gives up 0% of the points"],
        [],
    ),
    "zilch_turn boundary": (
        {
            "dice": 3,
            "forced_hot_dice": "true",
            "min_bank": 2000,
            "simulations": 1,
            "turn_points": 100_000,
        },
        ["must roll again", "with 3 dice left, never bank", "100,000 points in the turn"],
        [],
    ),
    "zilch_match reversed": (
        {"rules": "retail", "target": 500, "dice": 4, "me": 0, "them": 600},
        ["one last turn", "You have 0 and your opponent has 600"],
        ["bank 200"],  # short of the opening
    ),
    "zilch_match tie": (
        {"dice": 1, "weights": "1,1", "target": 100, "min_bank": 0},
        ["**66.67%**", "**50.00%** of games against playing for points", "No head start"],
        [],
    ),
    "zilch_match boundary": (
        {
            "rules": "kongregate",
            "zilch_penalty": 0,
            "target": 1,
            "dice": 3,
            "forced_hot_dice": 1,
            "simulations": 1,
        },
        ["In 1 game", "No head start"],
        [],
    ),
    "ship_captain_crew_strategy reversed": (
        {
            "first_sets_rolls": "yes",
            "players": 3,
            "reroll": "all",
            "sequence": "1,2,3",
            "roll_limit": 2,
        },
        ["Seat 1 does best", "sets the number of rolls, and took 2"],
        ["Seat 3 does best"],
    ),
    "ship_captain_crew_strategy tie": (
        {"dice": 3},
        ["**This game has no cargo.**", "Every seat has the same share", "nothing to decide"],
        ["does best"],
    ),
    "ship_captain_crew_strategy boundary": (
        {"players": 1, "rolls": 1, "simulations": 1},
        ["A lone player takes the whole pot", "the card is empty"],
        ["on the last"],
    ),
    "draw_two_decks reversed": (
        {"deck_list": "engine", "hand": 5, "goal": "[{Vault: 2}, {Coin: 6}]", "wanted": "10%"},
        [
            "The goal is at least 2 × Vault, or 6 × Coin",
            "already reaches 10%",
            "whole library is 20.0%",
        ],
        ["No goal was set"],
    ),
    "draw_two_decks tie": (
        {"draws": "{Deep Study: 0, Quick Look: 0}", "wanted": 1},
        [
            "14.5%, with or without draws",
            "No card in this deck is marked",
            "To set a goal",
            "No one card",
        ],
        ["lift"],
    ),
    "draw_two_decks boundary": (
        {"hand": 60, "goal": "{Combo A: 5}", "max_plays": 0, "simulations": 1},
        ["meet it **0%** of the time", "whole library is 100%"],
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_prose_follows_the_parameters(odds, tmp_path, case):
    name, (parameters, present, absent) = case.split()[0], CASES[case]
    flags = [
        part for pair in ({"simulations": 2000} | parameters).items() for part in ("-p", *pair)
    ]
    status, _, errors = odds("run", name, *flags)
    assert status == 0, errors
    notebook = tmp_path / "runs" / name / f"{name}.ipynb"
    text = prose(notebook)
    assert [phrase for phrase in present if phrase not in text] == []
    assert [phrase for phrase in absent if phrase in text] == []
    assert not re.search(r"\b(nan|inf|None)\b(?! of)", text)
    assert [output for output in outputs(notebook) if output["output_type"] == "stream"] == []


def test_card_names_stay_text_everywhere(odds, saved, tmp_path):
    names = ["$5 and $\\frac{", "<script>alert(1)</script>", "=SUM(A1)", "_a|b_ 龍"]
    saved("my {deck}.txt", "".join(f"5 {name}\n" for name in names))
    saved(
        "goal.yaml",
        "goal:\n"
        + "".join(f"  '{name}': 1\n" for name in names[:3])
        + f"draws: {{'{names[3]}': 2}}",
    )
    assert (
        odds("run", "draw_two_decks", "-f", "goal.yaml", "-p", "deck_list", "my {deck}.txt")[0] == 0
    )
    folder = tmp_path / "runs/draw_two_decks"
    html = (folder / "draw_two_decks.html").read_text()
    assert "<script" not in html and "&lt;script&gt;alert(1)" in html and "_a|b_ 龍" in html
    assert "\n'=SUM(A1)," in (folder / "copies_needed.csv").read_text()
    assert results(folder)["library_size"] == 20
