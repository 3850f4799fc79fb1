"""The Zilch adviser as a file."""

import dataclasses
import re

import pytest

from analysis import zilch
from studies import zilch_game, zilch_turn
from studies.at_the_table import zilch_adviser, zilch_values


def for_zilch(name="kingdom_come", **changes):
    return zilch_adviser(zilch_turn.solve_turn(zilch.load_rules(name, **changes)))


@pytest.mark.parametrize(
    ("changes", "most"),
    [({}, 150_000), pytest.param({"take_over": True}, 1_000_000, marks=pytest.mark.slow)],
)
def test_a_page_is_small_and_needs_nothing_else(changes, most):
    page = for_zilch("basic", **changes)
    assert b'"wins":' in page and len(page) < most
    assert not re.search(rb"https?://|src=|@import", page)


def test_noise_in_the_last_bits_does_not_change_the_page(monkeypatch):
    page, match = for_zilch(), zilch_game.solve_match(zilch.load_rules("kingdom_come"))
    for noise in 1 - 1e-14, 1 + 1e-14:
        noisy = dataclasses.replace(match, table=match.table * noise)
        monkeypatch.setattr(zilch_values, "solve_match", lambda _, noisy=noisy: noisy)
        assert for_zilch() == page


def test_a_name_stays_text_and_does_not_move_the_stored_game():
    hostile = zilch.load_rules("kingdom_come").changed(name="</script><img> $body")
    page, made = for_zilch(), zilch_adviser(zilch_turn.solve_turn(hostile))
    assert b"&lt;/script&gt;&lt;img&gt; $body" in made
    assert made.count(b"</script>") == page.count(b"</script>")
    stores = [re.findall(rb"STORE = .*", each) for each in (page, made, for_zilch(target=3000))]
    assert stores[0] == stores[1] != stores[2]


def test_a_game_that_is_too_large_ships_no_other_games_chances():
    page = for_zilch(target=500_000)
    assert b"gives no advice" in page and b"too large" in page and b'"wins":' not in page


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("article", {"score": {"1": 101, "111111": 60_000}}, b"too large for a page"),
        ("kingdom_come", {"dice_set": ["odd"] + ["fair"] * 5}, b"mixed set"),
    ],
)
def test_where_there_can_be_no_adviser_the_page_says_why(name, changes, reason):
    page = for_zilch(name, **changes)
    assert reason in page and b"<script" not in page
