"""The advisers on a phone-sized Chromium with no network, against the package."""

import random
import shutil

import pytest

from analysis import ship_captain_crew as crew
from analysis import zilch
from studies import crew_strategy, zilch_turn
from studies.at_the_table import crew_adviser, zilch_adviser

pytestmark = pytest.mark.site

PHONE = {"width": 390, "height": 780}


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = "chromium", "chromium-browser", "google-chrome"
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "these tests need Chromium on the path"
    flags = ["--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def opened(browser, saved):
    """Open a page from disk. The test fails if it logs an error or asks for anything else."""
    faults, pages = [], []

    def open_page(content):
        page = browser.new_page(viewport=PHONE, is_mobile=True, has_touch=True, offline=True)
        address = saved("adviser.html", content).as_uri()
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda request: request.url == address or faults.append(request))
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        page.close()
    assert faults == []


@pytest.fixture
def zilch_page(opened):
    return lambda name, **changes: opened(
        zilch_adviser(zilch_turn.solve_turn(zilch.load_rules(name, **changes)))
    )


def tap_in(page, dice):
    for face in dice:
        page.tap(f'#keypad [value="{face}"]')


def choices(page):
    return [" ".join(text.split()) for text in page.locator("#choices li").all_text_contents()]


def take(page, words):
    page.locator("#choices button", has_text=words).first.tap()


def standing(page):
    return [page.input_value(field) for field in ("#score", "#held", "#toRoll")]


def enter(page, field, typed):
    page.fill(field, typed)
    page.press(field, "Enter")


ZILCH_RULES = {name: (name, {}) for name in zilch.bundled_rules()} | {
    "wild": ("kingdom_come", {"wild": [6]}),
    "two wilds": ("basic", {"wild": [2, 4], "dice": 5}),
    "forced hot dice": ("article", {"forced_hot_dice": True, "min_bank": 350, "opening": 1000}),
    "loaded": ("basic", {"weights": [3, 0, 1, 1, 2, 1], "dice": 4, "target": 1500}),
    "largest": ("basic", {"weights": [1] * 9, "dice": 10}),
}


@pytest.mark.parametrize("case", ZILCH_RULES)
def test_the_zilch_adviser_ranks_as_the_package_does(opened, case):
    name, changes = ZILCH_RULES[case]
    rules, rng = zilch.load_rules(name, **changes), random.Random(1)
    turn, steps = zilch_turn.solve_turn(rules), rules.target // rules.unit
    positions = [
        {
            "dice": rng.choices(rules.all_dice[0].faces, k=rng.randint(1, rules.dice)),
            "held": rules.unit * rng.choice([0, rng.randrange(12), rng.randrange(steps)]),
            "score": rules.unit * rng.choice([0, -10, rng.randrange(steps), steps - 6]),
        }
        for _ in range(60 if case == "largest" else 250)
    ]
    page = opened(zilch_adviser(turn))
    answers = page.evaluate("positions => positions.map(advise)", positions)
    assert sum(map(len, answers)) > len(positions)
    close = rules.unit / 10_000
    for position, found in zip(positions, answers, strict=True):
        due = zilch_turn.advise(turn, position["dice"], position["held"], me=position["score"])
        by_move = {(c.keep.faces, c.keep.left, c.total, c.bank): c for c in due}
        same = [by_move[tuple(c["faces"]), c["left"], c["total"], c["bank"]] for c in found]
        assert [(c["wins"], c["reaches"]) for c in found] == [
            (c.wins, c.reaches_target) for c in same
        ]
        values = pytest.approx([c["value"] for c in found], abs=close)
        assert [c.value for c in same] == values, position
        assert [c.value for c in due] == values, position  # the same order, but for ties


def test_a_zilch_turn_is_carried_from_roll_to_roll_and_can_be_undone(zilch_page):
    page = zilch_page("basic")
    tap_in(page, "115234")
    take(page, "Keep 1 1 5, roll 3 dice")
    assert standing(page) == ["0", "250", "3"]
    tap_in(page, "222")
    assert choices(page)[0].startswith("Keep 2 2 2, roll 6 dice")
    take(page, "hot dice")
    assert standing(page) == ["0", "450", "6"]
    tap_in(page, "111234")
    take(page, "bank")
    assert standing(page) == ["1,450", "0", "6"]

    page.reload()
    page.tap("#undo")
    assert standing(page) == ["0", "450", "6"]
    page.tap("#tray button >> nth=0")  # take back a 1
    assert choices(page) == [] and "1 more die" in page.text_content("#prompt")


def test_a_zilch_loses_the_turn_and_keeps_the_score(zilch_page):
    page = zilch_page("facebook")
    enter(page, "#score", "2,000")
    enter(page, "#held", "400")
    page.select_option("#toRoll", "2")
    tap_in(page, "23")
    assert choices(page) == ["Zilch: end the turn loses the turn's 400"]
    take(page, "Zilch")
    assert standing(page) == ["2,000", "0", "6"]
    assert "penalty" in page.text_content("#prompt")


def test_a_bank_that_wins_comes_first(zilch_page):
    page = zilch_page("kingdom_come")
    enter(page, "#held", "3000")
    tap_in(page, "123456")
    assert choices(page)[0] == "Keep 1 2 3 4 5 6, bank 4,500 wins the game for certain"
    take(page, "wins")
    assert page.text_content("#prompt") == "You win, with 4,500."
    page.tap("text=New game")
    assert standing(page) == ["0", "0", "6"]


def test_the_opening_must_be_made_and_a_final_round_is_not_a_win(zilch_page):
    page = zilch_page("retail")
    tap_in(page, "112346")
    assert "first bank needs 500" in page.text_content("#prompt")
    assert not any("bank" in choice for choice in choices(page))
    enter(page, "#score", "9900")
    (bank,) = [choice for choice in choices(page) if "bank" in choice]
    assert "final round" in bank and "wins" not in bank


@pytest.mark.parametrize("typed", ["375", "-50", "1,5", "lots"])
def test_a_total_that_cannot_be_is_refused(zilch_page, typed):
    page = zilch_page("basic")
    enter(page, "#held", typed)
    assert "a multiple of 50" in page.text_content("#prompt")
    assert standing(page) == ["0", "0", "6"]


def test_past_the_tables_nothing_is_ranked(zilch_page):
    page = zilch_page("basic")
    enter(page, "#held", "5,000,000")
    tap_in(page, "112346")
    assert "not ranked" in page.text_content("#prompt")


CREW_ROUNDS = {
    "usual": (crew.Game(), 4, "any", False),
    "twelve": (crew.Game(), 12, "all", False),
    "limited": (crew.Game(dice=6, rolls=4), 3, "any", True),
    "alone": (crew.Game(dice=3, sides=12, sequence=[2]), 1, "any", False),
    "coins": (crew.Game(dice=2, sides=2, sequence=[1], rolls=20), 12, "any", False),
}


@pytest.mark.parametrize("case", CREW_ROUNDS)
def test_the_crew_adviser_ranks_as_the_package_does(opened, case):
    game, players, reroll, variant = CREW_ROUNDS[case]
    table, rng = (
        crew_strategy.play_to_win(game, players, reroll, first_sets_rolls=variant),
        random.Random(2),
    )

    def position():
        seat, cargo = rng.randint(1, players), rng.choice(table.cargoes)[::-1]
        limit = rng.randint(2, game.rolls) if variant and seat > 1 else game.rolls
        to_beat = rng.choice([0, *map(sum, table.cargoes)]) if seat > 1 else 0
        tied = rng.randint(1, seat - 1) if to_beat else 1
        return cargo, rng.randint(1, limit - 1), seat, to_beat, tied, limit

    positions = [position() for _ in range(400)]
    names = "dice", "rollsLeft", "seat", "toBeat", "tied", "limit"
    states = [dict(zip(names, map(_as_json, each), strict=True)) for each in positions]
    answers = opened(crew_adviser(table)).evaluate("states => states.map(advise)", states)
    for each, found in zip(positions, answers, strict=True):
        due = table.choices(*each)
        assert [tuple(choice["kept"]) for choice in found] == list(due), each
        assert [choice["share"] for choice in found] == pytest.approx(list(due.values()), abs=1e-6)


def _as_json(value):
    return list(value) if isinstance(value, tuple) else value


def test_a_crew_turn_is_carried_from_roll_to_roll(opened):
    page = opened(crew_adviser(crew_strategy.play_to_win(crew.Game(), 4, first_sets_rolls=True)))
    for field, value in {"#seat": "4", "#toBeat": "10", "#limit": "2"}.items():
        page.select_option(field, value)
    tap_in(page, "54")
    assert choices(page)[0] == "Keep 5 25.0% and roll 1 die of the pot"
    assert choices(page)[-1] == "Stay 0% on 9 of the pot"
    take(page, "Keep 5")
    tap_in(page, "6")
    assert page.text_content("#prompt") == "Your turn is over. You score 11."

    page.tap("#undo")
    page.tap("#undo")
    page.select_option("#seat", "1")  # who has no score to beat, and no limit
    assert [page.input_value(field) for field in ("#toBeat", "#limit")] == ["0", "3"]
    assert len(choices(page)) == 4
