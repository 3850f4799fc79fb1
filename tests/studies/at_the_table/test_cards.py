"""The cards: what they say, as text, and as printed."""

import base64
import csv
import io
import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from crew_twins import small_games
from hypothesis import assume, given
from hypothesis import strategies as st

from analysis import ship_captain_crew as crew
from analysis import zilch
from studies import at_the_table, crew_strategy
from studies.at_the_table import attachments, crew_card, zilch_card
from studies.at_the_table import card as cards
from studies.at_the_table.card import Content, Section

TIES = st.sampled_from(["split", "replay", "lose"])


@pytest.fixture
def shown(monkeypatch):
    """Show a card; returns its content, and the files that it handed over."""

    def run(function, *arguments):
        seen, files = [], {}

        def display(data, metadata=None, raw=True):
            if stored := (metadata or {}).get("tabletop_odds"):
                files[stored["file"]] = base64.b64decode(stored["base64"])

        monkeypatch.setattr(attachments, "display", display)
        monkeypatch.setattr(cards, "as_pdf", lambda card: seen.append(card) or b"")
        function(*arguments)
        return seen[0], files

    return run


def reroll_card(table, limit=None):
    scope = crew_card.fitting(table, table.players)
    limit = limit or table.game.rolls
    seats = range(1, table.players + 1)
    plans = {seat: crew_card.plans_for(table, seat, limit, scope) for seat in seats}
    return crew_card.content(table, limit, plans, scope, unfolded=1)


def parsed(card):
    return ElementTree.fromstring(cards.as_html(card).replace("<details open>", "<details>"))


def read_off(card):
    """Each entry of the HTML as (seat, rolls left, to beat, cargo, words, whether bold)."""
    for section in parsed(card).iter("details"):
        seat = int(section.find("summary").text.split()[1])
        for table in section.iter("table"):
            lefts = [int(word) for word in table.find("caption").text.split() if word.isdigit()]
            _, *columns = (
                int(th.text) if th.text.isdigit() else 0 for th in table.find("thead/tr")
            )
            for label, *cells in table.find("tbody"):
                cargo = tuple(map(int, label.text.split()))
                for column, cell in zip(columns, cells, strict=True):
                    entry = cargo, "".join(cell.itertext()), cell.find("strong") is not None
                    if seat == 1:
                        yield seat, column, 0, *entry
                    else:
                        for left in range(lefts[0], lefts[-1] + 1):
                            yield seat, left, column, *entry


@given(small_games(), st.integers(1, 4), st.sampled_from(["any", "all"]), st.integers(0, 3), TIES)
def test_the_reroll_card_has_every_seat_and_its_key_is_true(game, players, reroll, took, ties):
    """`took` is the first player's rolls, or 0 where they set no limit."""
    assume(game.cargo_dice and game.rolls > 1)
    limit = min(took, game.rolls) or game.rolls
    table = crew_strategy.play_to_win(game, players, reroll, first_sets_rolls=took > 0, ties=ties)
    points = crew_strategy.play_for_points(game, reroll)
    entries = list(read_off(reroll_card(table, limit)))

    columns = game.cargo_dice * (game.sides - 1) + 2
    later = dict.fromkeys(range(2, players + 1), (limit - 1) * columns * len(table.cargoes))
    assert Counter(seat for seat, *_ in entries) == Counter(
        {1: (game.rolls - 1) * len(table.cargoes)} | later
    )
    for seat, left, to_beat, cargo, words, bold in entries[:: 1 + len(entries) // 60]:
        shares = table.choices(cargo, left, seat, to_beat, limit=limit)
        best, for_points = next(iter(shares)), next(iter(points.choices(cargo, left)))
        assert words == {cargo: "stay", (): "roll"}.get(best, " ".join(map(str, best)))
        assert bold == (shares[for_points] < shares[best])


@pytest.mark.parametrize("ties", ["split", "replay"])
def test_the_card_and_its_notes_are_best_when_two_share_the_lead(ties):
    table = crew_strategy.play_to_win(crew.Game(), 3, ties=ties)
    card = reroll_card(table)
    (note,) = card.blocks[-2].notes
    changes = {
        (cargo, int(best), int(left)): words
        for best, left, moves in re.findall(r"Against (\d+) with (\d) rolls? left: (.*?)\.", note)
        for cargo, words in (move.split(" → ") for move in moves.split(", "))
    }
    assert changes
    for seat, left, best, cargo, words, _ in read_off(card):
        if seat == 3 and best:
            words = changes.get((" ".join(map(str, cargo)), best, left), words)
            kept = cargo if words == "stay" else tuple(map(int, words.replace("roll", "")))
            shares = table.choices(cargo, left, seat, best, tied=2)
            assert shares[kept] == max(shares.values())


def test_the_reroll_csv_is_for_the_chosen_seat(shown):
    table = crew_strategy.play_to_win(crew.Game(), 4)
    card, files = shown(at_the_table.show_reroll_card, table, 4, 3)
    assert set(files) == {"reroll_card.pdf", "reroll_card.csv"}
    rows = list(csv.reader(io.StringIO(files["reroll_card.csv"].decode())))
    assert rows[0] == ["to_beat", "rolls_left", "cargo", "keep", "gain_over_points"]
    assert len(rows) == 1 + 12 * 2 * 21
    assert ["10", "1", "4 5", "5", "0.25"] in rows
    unfolded = [block.unfolded for block in card.blocks if isinstance(block, Section)]
    assert unfolded == [False, False, False, True]


def test_a_seat_held_to_one_roll_has_nothing_to_decide(shown):
    table = crew_strategy.play_to_win(crew.Game(), 2, first_sets_rolls=True)
    card, files = shown(at_the_table.show_reroll_card, table, 2, 1)
    assert "Seat 2 of 2 has one roll, and so nothing to decide." in card.blocks
    assert set(files) == {"reroll_card.pdf"}


def test_a_large_game_says_what_its_card_leaves_off():
    card = reroll_card(crew_strategy.play_to_win(crew.Game(dice=8), 3))
    assert len(list(read_off(card))) <= 1.05 * crew_card.MAX_ENTRIES
    assert "room for 74 of the 252 cargoes (the likeliest)." in cards.as_html(card)


def test_the_zilch_card_as_text(shown):
    card, files = shown(at_the_table.show_zilch_card, zilch.load_rules(name="<b>$1 & $2"))
    page = parsed(card)
    numbers, example = (table.find("tbody") for table in page.iter("table"))
    bank_at = ["500", "500", "500", "1,050", "3,800", "21,750"]
    assert ["".join(row[1].itertext()) for row in numbers] == bank_at
    assert example[0][0].text == "1"
    assert page.find(".//b") is None and "<b>$1 & $2" in "".join(page.itertext())
    assert files["strategy_card.csv"].startswith(b"dice_left,bank_at,bonus\n1,500,")


def test_the_zilch_card_has_a_table_for_each_family_rule(shown):
    rules = zilch.load_rules("facebook", add_to_triples=True, take_over=True)
    card, files = shown(at_the_table.show_zilch_card, rules)
    numbers, _, taking, open_sets = parsed(card).iter("table")
    assert [th.text for th in numbers.find("thead/tr")][-2:] == ["After 1", "After 2"]
    assert taking.find("tbody/tr")[1].text == "1,950"
    assert len(open_sets.find("tbody")) == 6 * 3  # three, four or five of each face
    rows = list(csv.DictReader(io.StringIO(files["strategy_card.csv"].decode())))
    assert [row["dice_left"] for row in rows if row["open_set"] == "4 4 4"] == ["1", "2", "3"]


def pages(pdf):
    return pdf.count(b"/Type /Page\n")


@pytest.mark.parametrize(
    ("game", "players"),
    [
        (crew.Game(dice=2, sides=2, sequence=[1], rolls=20), 12),
        (crew.Game(dice=2, sides=70, sequence=[1], rolls=2), 2),
        (crew.Game(dice=12, sides=2, sequence=[1], rolls=20), 2),
    ],
)
def test_every_entry_of_a_large_card_is_printed_within_the_page(game, players):
    card = reroll_card(crew_strategy.play_to_win(game, players))
    for section in (block for block in card.blocks if isinstance(block, Section)):
        assert pages(cards.as_pdf(Content("Title", "Subtitle", [section])))
        pieces = [piece for grid in section.grids for piece in cards._pieces(grid)]
        assert all(row.wrap(0, 0)[0] <= cards._ROOM for row in cards._side_by_side(pieces))
        entries = sum((table._nrows - 1) * (table._ncols - 1) for _, table in pieces)
        assert entries == sum(len(grid.rows) * len(grid.columns) for grid in section.grids)


@pytest.mark.parametrize("ties", ["split", "replay"])
def test_the_usual_reroll_card_takes_two_pages_and_repeats(ties):
    card = reroll_card(crew_strategy.play_to_win(crew.Game(), 4, ties=ties))
    pdf = cards.as_pdf(card)
    assert pages(pdf) == 2 and pdf == cards.as_pdf(card)


@pytest.mark.parametrize(
    ("name", "is_picture"),
    [("<b>Küche & Жук" + "W" * 150, False), ("שלום", True), ("我が家", True)],
)
def test_a_name_in_any_script_is_printed(name, is_picture):
    pdf = cards.as_pdf(zilch_card.content(zilch.load_rules(name=name)))
    assert pages(pdf) == 1 and (b"/Subtype /Image" in pdf) == is_picture
