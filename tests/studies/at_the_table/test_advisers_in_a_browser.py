"""The advisers on a phone-sized Chromium with no network, against the package."""

import random
import re
import shutil
import time

import pytest

from analysis import ship_captain_crew as crew
from analysis import zilch
from studies import crew_strategy, zilch_turn
from studies.at_the_table import crew_adviser, zilch_adviser
from studies.zilch_turn.open_sets import opened_after, pool_numbers

pytestmark = pytest.mark.site

PHONE = {"width": 360, "height": 640}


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
    faults = []
    phone = browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True, offline=True)
    phone.on("weberror", lambda fault: faults.append(fault.error))
    phone.on("console", faults.append)
    phone.on("request", lambda asked: asked.url.endswith("adviser.html") or faults.append(asked))
    yield lambda content: in_a_new_tab(phone, saved("adviser.html", content).as_uri())
    for page in phone.pages:
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    phone.close()
    assert faults == []


def in_a_new_tab(phone, address):
    page = phone.new_page()
    page.goto(address)
    return page


def closed_and_reopened(page):
    phone, address = page.context, page.url
    page.close()
    return in_a_new_tab(phone, address)


@pytest.fixture
def zilch_page(opened):
    return lambda name, **changes: opened(
        zilch_adviser(zilch_turn.solve_turn(zilch.load_rules(name, **changes)))
    )


def tap(page, target):
    """A tap in the place of the last is made at a player's pace, or it would be a double tap."""
    target.scroll_into_view_if_needed()
    x, y = middle(target)
    last_x, last_y = getattr(page, "last_tapped", (-100, -100))
    if abs(x - last_x) < 40 and abs(y - last_y) < 40:
        page.wait_for_timeout(520)
    page.touchscreen.tap(x, y)
    page.last_tapped = x, y


def double_tap(page, target):
    """The taps are stamped a fifth of a second apart, however busy the machine is."""
    (x, y), now = middle(target), time.time()
    screen = page.context.new_cdp_session(page)
    for after in 0, 0.2:
        for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": points, "timestamp": now + after}
            screen.send("Input.dispatchTouchEvent", touch)


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_in(page, dice):
    for face in dice:
        page.last_tapped = -100, -100  # two quick taps on a key are two dice
        page.touchscreen.tap(*middle(page.locator(f'#keypad [value="{face}"]')))


def choices(page):
    return [" ".join(text.split()) for text in page.locator("#choices li").all_text_contents()]


def take(page, words):
    tap(page, page.locator("#choices button", has_text=words).first)


def prompt(page):
    assert page.locator("#prompt").bounding_box()["height"] < 50, "a third line moves the keys"
    return page.text_content("#prompt").strip()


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
    "adding": ("facebook", {"add_to_triples": True, "opening": 500}),
    "adding to two sets": ("facebook", {"add_to_triples": True, "dice": 7, "wild": [6]}),
    "equal turns": ("basic", {"ending": "equal_turns", "target": 2000}),
    "largest": ("basic", {"weights": [1] * 9, "dice": 10}),
}


@pytest.mark.parametrize("case", ZILCH_RULES)
def test_the_zilch_adviser_ranks_as_the_package_does(opened, case):
    name, changes = ZILCH_RULES[case]
    rules, rng = zilch.load_rules(name, **changes), random.Random(1)
    turn, steps = zilch_turn.solve_turn(rules), rules.target // rules.unit
    pools = list(pool_numbers(rules))[1:]

    def position():
        dice, open_sets = rng.choice(pools)
        return {
            "dice": rng.choices([*rules.all_dice[0].faces, *open_sets], k=len(dice)),
            "opened": "".join(map(str, open_sets)),
            "held": rules.unit * rng.choice([0, rng.randrange(12), rng.randrange(steps)]),
            "score": rules.unit * rng.choice([0, -10, rng.randrange(steps), steps - 6]),
        }

    positions = [position() for _ in range(60 if case == "largest" else 250)]
    page = opened(zilch_adviser(turn))
    answers = page.evaluate("positions => positions.map(advise)", positions)
    assert sum(map(len, answers)) > len(positions)
    close = rules.unit / 10_000
    for position, found in zip(positions, answers, strict=True):
        due = zilch_turn.advise(turn, *map(position.get, ["dice", "held", "score", "opened"]))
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

    page = closed_and_reopened(page)
    page.tap("#undo")
    assert standing(page) == ["0", "450", "6"]
    page.tap("#tray button >> nth=0")  # take back a 1
    assert choices(page) == [] and "1 more die" in prompt(page)


def test_a_zilch_loses_the_turn_and_keeps_the_score(zilch_page):
    page = zilch_page("facebook")
    enter(page, "#score", "2,000")
    enter(page, "#held", "400")
    page.select_option("#toRoll", "2")
    tap_in(page, "23")
    assert choices(page) == ["Zilch: end the turn loses the turn's 400"]
    take(page, "Zilch")
    assert standing(page) == ["2,000", "0", "6"]
    assert prompt(page).startswith("Zilch 1 of 3.")
    tap(page, page.locator("#zilch"))
    tap(page, page.locator("#zilch"))
    assert standing(page) == ["1,500", "0", "6"] and "penalty took 500" in prompt(page)


def test_a_penalty_takes_nobody_below_the_floor(zilch_page):
    page = zilch_page("facebook", zilch_run=1, lowest_score=0)
    enter(page, "#score", "300")
    page.tap("#zilch")
    assert standing(page) == ["0", "0", "6"] and "penalty took 300" in prompt(page)


def play_a_turn(page, turn, score, rng):
    """Roll real dice and take the top choice, which must be the solver's. Returns the bank."""
    rules, held, left, sets = turn.rules, 0, turn.rules.dice, ()
    while True:
        assert standing(page) == [f"{score:,}", f"{held:,}", str(left)] and prompt(page)
        roll = rng.choices(range(1, 7), k=left)
        tap_in(page, roll)
        due = zilch_turn.advise(turn, roll, held, score, sets)
        assert len(choices(page)) == max(1, len(due)) and prompt(page)
        if not due:
            take(page, "Zilch")
            return 0
        keep, held, left = due[0].keep, due[0].total, due[0].keep.left
        words = f"Keep {' '.join(map(str, keep.faces))}, {'bank' if due[0].bank else 'roll'}"
        assert choices(page)[0].startswith(words)
        take(page, words)
        if due[0].bank:
            return held
        sets = () if left == rules.dice else opened_after(rules, sets, keep.faces)


@pytest.mark.parametrize(
    ("changes", "last_words"),
    [
        ({}, "You win"),
        ({"add_to_triples": True, "ending": "equal_turns", "opening": 500}, "is played out"),
    ],
)
def test_a_whole_game_of_zilch_by_taps_alone(opened, changes, last_words):
    turn, rng = zilch_turn.solve_turn(zilch.load_rules("kingdom_come", **changes)), random.Random(4)
    page = opened(zilch_adviser(turn))
    score = play_a_turn(page, turn, 0, rng)
    score += play_a_turn(page, turn, score, rng)
    page.tap("#restart")  # a slip
    page = closed_and_reopened(page)
    assert page.input_value("#score") == "0" != str(score)
    page.tap("#undo")
    while score < turn.rules.target:
        score += play_a_turn(page, turn, score, rng)
    page = closed_and_reopened(page)
    assert last_words in prompt(page) and f"{score:,}" in prompt(page)


def test_a_die_that_joins_a_kept_triple_scores(zilch_page):
    page = zilch_page("facebook", add_to_triples=True)
    tap_in(page, "444236")
    take(page, "Keep 4 4 4, roll 3")
    assert page.input_value("#opened") == "444"
    tap_in(page, "423")
    assert "Keep 4, bank 800 for a score of 800 for certain" in choices(page)
    page.select_option("#opened", "")
    assert choices(page) == ["Zilch: end the turn loses the turn's 400"]


def test_the_last_players_dice_are_taken_over_when_that_is_worth_a_fresh_turn(zilch_page):
    page = zilch_page("facebook", take_over=True, opening=500)
    assert page.is_disabled("#lastBank") and not page.text_content("#hint")
    tap_in(page, "111234")
    take(page, "bank")
    hint = page.text_content("#hint")
    assert "1 die from 1,200, 2 dice from 850, 3 dice from 650" in hint
    assert "ignores what your bank leaves to the next player" in hint
    page.select_option("#lastLeft", "3")
    page.select_option("#lastBank", "600")
    assert choices(page)[0].startswith("Start afresh")
    page.select_option("#lastBank", "650")
    assert choices(page)[0].startswith("Take over 3 dice")
    take(page, "Take over")
    assert standing(page) == ["1,000", "650", "3"] and choices(page) == []


@pytest.mark.parametrize("place", [0, -1])
def test_a_double_tap_on_a_choice_is_one_tap(zilch_page, place):
    page = zilch_page("basic")
    tap_in(page, "111552")
    choice = page.locator("#choices button").nth(place)
    choice.evaluate("choice => choice.scrollIntoView()")
    double_tap(page, choice)
    assert standing(page) != ["0", "0", "6"]
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    page.tap("#undo")
    assert "".join(page.locator("#tray button").all_text_contents()) == "111552"


def test_the_first_tap_after_typing_counts(zilch_page):
    page = zilch_page("basic")
    tap_in(page, "123346")
    page.tap("#held")
    page.keyboard.type("1200")
    take(page, "bank")
    assert standing(page) == ["1,300", "0", "6"]
    page.tap("#undo")
    page.tap("#undo")  # the four keystrokes are one step
    assert standing(page) == ["0", "0", "6"] and choices(page)


def test_a_tab_that_was_left_open_follows_the_game(zilch_page):
    left_open = zilch_page("basic")
    page = in_a_new_tab(left_open.context, left_open.url)
    tap_in(page, "111234")
    take(page, "bank")
    left_open.get_by_text("You banked 1,000").wait_for()
    assert standing(left_open) == ["1,000", "0", "6"]


def test_a_browser_that_stores_nothing_says_so_and_still_plays(zilch_page):
    page = zilch_page("basic")
    assert page.is_hidden("#unsaved")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tap_in(page, "111234")
    assert page.is_visible("#unsaved") and choices(page)


def test_a_bank_that_wins_comes_first(zilch_page):
    page = zilch_page("kingdom_come")
    enter(page, "#held", "3000")
    tap_in(page, "123456")
    assert choices(page)[0] == "Keep 1 2 3 4 5 6, bank 4,500 wins the game for certain"
    take(page, "wins")
    assert prompt(page) == "You win, with 4,500."
    page.tap("text=New game")
    assert standing(page) == ["0", "0", "6"]


def test_the_opening_must_be_made_and_a_final_round_is_not_a_win(zilch_page):
    page = zilch_page("retail")
    tap_in(page, "112346")
    assert "first bank needs 500" in prompt(page)
    assert not any("bank" in choice for choice in choices(page))
    enter(page, "#score", "9900")
    (bank,) = [choice for choice in choices(page) if "bank" in choice]
    assert "final round" in bank and "wins" not in bank


@pytest.mark.parametrize("typed", ["1225", "-50", "1,5", "lots"])
def test_a_total_that_cannot_be_stays_with_its_warning_until_it_is_corrected(zilch_page, typed):
    page = zilch_page("basic")
    enter(page, "#held", typed)
    tap_in(page, "123346")
    assert "a multiple of 50" in prompt(page)
    assert standing(page) == ["0", typed, "6"] and choices(page) == []
    enter(page, "#held", "1250")
    assert "with 1,350 at stake" in choices(page)[0]


def test_past_the_tables_nothing_is_ranked(zilch_page):
    page = zilch_page("basic")
    enter(page, "#held", "5,000,000")
    tap_in(page, "112346")
    assert "not ranked" in prompt(page)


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


def round_so_far(page):
    return [int(page.input_value(field)) for field in ("#seat", "#toBeat", "#tied")]


def test_the_score_to_beat_is_carried_to_the_last_seat(opened):
    page = opened(crew_adviser(crew_strategy.play_to_win(crew.Game(), 4)))
    take(page, "Roll 3")
    tap_in(page, "55")
    take(page, "Score 10")
    take(page, "No crew")
    take(page, "No crew")
    assert round_so_far(page) == [4, 10, 1]
    take(page, "Roll 2")
    tap_in(page, "45")
    assert choices(page)[0] == "Keep 5 25.0% and roll 1 die of the pot"
    assert choices(page)[-1] == "Stay 0% on 9 of the pot"
    take(page, "Keep 5")
    tap_in(page, "5")
    take(page, "Score 10")
    assert prompt(page) == "Seat 4 scored 10. Seats 1 and 4 split the pot, with 10."


@pytest.mark.parametrize(("roll", "best"), [("Roll 1", "Keep 5"), ("Roll 2", "Stay")])
def test_the_advice_depends_on_the_roll_that_brought_the_crew(opened, roll, best):
    page = opened(crew_adviser(crew_strategy.play_to_win(crew.Game(), 4)))
    take(page, roll)
    tap_in(page, "45")
    assert choices(page)[0].startswith(best)


def test_a_double_tap_passes_the_dice_once(opened):
    page = opened(crew_adviser(crew_strategy.play_to_win(crew.Game(), 4)))
    double_tap(page, page.get_by_text("No crew"))
    assert round_so_far(page) == [2, 0, 1]


def test_a_round_can_be_joined_at_any_seat(opened):
    page = opened(crew_adviser(crew_strategy.play_to_win(crew.Game(), 4, first_sets_rolls=True)))
    for field, value in {"#seat": "4", "#toBeat": "10", "#tied": "2", "#limit": "2"}.items():
        page.select_option(field, value)
    assert [choice[:7] for choice in choices(page)] == ["Roll 1 ", "Roll 2 ", "No crew"]
    take(page, "No crew")
    assert prompt(page).endswith("2 players split the pot, with 10.")
    page.tap("#undo")
    page.select_option("#seat", "1")  # who has no score to beat, and no limit
    assert [page.input_value(field) for field in ("#toBeat", "#limit")] == ["0", "3"]


def play_a_seat(page, table, earlier, limit, rng):
    """Take the top choice, which must be the solver's. Returns the score and the rolls taken."""
    best = max(earlier, default=0)
    facing = [len(earlier) + 1, best, earlier.count(best) if best else 1]
    assert round_so_far(page) == facing and prompt(page)
    roll, kept = rng.randint(1, limit + 1), ()
    if roll > limit:
        take(page, "No crew")
        return 0, limit
    take(page, f"Roll {roll}")
    while True:
        thrown = rng.choices(range(1, 7), k=2 - len(kept))
        tap_in(page, thrown)
        cargo = [*kept, *thrown]
        if roll < limit:
            kept, share = next(iter(table.choices(cargo, limit - roll, *facing, limit).items()))
            shown = page.text_content(".best .worth").strip("<>% ")
            assert float(shown) == pytest.approx(100 * share, abs=0.1) and prompt(page)
        take(page, "")
        if roll == limit or len(kept) == 2:
            return sum(cargo), roll
        roll += 1


@pytest.mark.parametrize("first_sets_rolls", [False, True])
def test_a_whole_round_of_the_crew_by_taps_alone(opened, first_sets_rolls):
    table = crew_strategy.play_to_win(crew.Game(), 6, first_sets_rolls=first_sets_rolls)
    page, rng = opened(crew_adviser(table)), random.Random(1)
    scores, limit = [], 3
    for seat in range(1, 7):
        if seat == 4:
            take(page, "No crew")  # a slip
            page = closed_and_reopened(page)
            page.tap("#undo")
        score, rolls = play_a_seat(page, table, scores, limit, rng)
        scores.append(score)
        limit = rolls if first_sets_rolls and seat == 1 else limit
    winners = [seat for seat, score in enumerate(scores, start=1) if score == max(scores)]
    assert list(map(int, re.findall(r"\d+", prompt(page).split(".")[1]))) == [*winners, max(scores)]
    assert (limit < 3) == first_sets_rolls
    take(page, "another round")
    assert round_so_far(page) == [1, 0, 1]
