from pathlib import Path

import pytest

from analysis.core import values
from analysis.core.errors import InputError
from analysis.core.files import read_yaml
from analysis.draw_two import Deal
from analysis.zilch import load_rules
from studies.deck_goals.parameters import read_chance


@pytest.mark.parametrize(
    "typed", [10000, 1e4, "10,000", "1e4", "10_000", " 10 000 ", "10000.0", "010000"]
)
def test_a_whole_number_means_what_it_looks_like(typed):
    assert values.read_whole(typed, 1, 10**6) == 10_000


@pytest.mark.parametrize(
    "typed", [2.5, "2,5", "1,00", True, "ten", "", None, float("nan"), "1e99", 0, [3], "1e999999"]
)
def test_anything_else_is_refused_with_the_range(typed):
    with pytest.raises(ValueError, match="whole number from 1 to 1,000"):
        values.read_whole(typed, 1, 1000)


@pytest.mark.parametrize("typed", [10.0, "10.000", " 10.000 "])
def test_a_point_that_may_group_thousands_is_refused(typed):
    with pytest.raises(ValueError, match="written as 10 or 10000"):
        values.read_whole(typed, 1, 10**6)
    with pytest.raises(InputError, match=r"score: 1 = .* written as 10 or 10000"):
        load_rules("article", score={1: typed})


def test_a_number_that_cannot_be_a_group_of_thousands_is_read():
    assert [values.read_whole(typed) for typed in (1e4, "10.0", "1e2")] == [10_000, 10, 100]
    assert values.read_wholes([0.0, 1e3], 0, 1000) == (0, 1000)


@pytest.mark.parametrize(
    "typed",
    [[6, 5, 4], (6, 5, 4), "6,5,4", "[6, 5, 4]", "6 5 4", "6-5-4", "6;5;4", ["6", "5.0", 4]],
)
def test_a_list_means_what_it_looks_like(typed):
    assert values.read_wholes(typed, 1, 6) == (6, 5, 4)


def test_decimal_commas_in_a_list_need_semicolons():
    assert values.read_list("1,5; 1; 1") == ["1.5", "1", "1"]
    with pytest.raises(ValueError, match="not both"):
        values.read_list("1,5 1 1")


@pytest.mark.parametrize("typed", ["1,000", "[2,050,1]"])
def test_a_thousand_in_a_list_is_not_taken_for_two_numbers(typed):
    with pytest.raises(ValueError, match="no comma inside a number"):
        values.read_list(typed)
    assert values.read_list("1,0,100") == ["1", "0", "100"]


def test_yaml_scalars_stay_text_and_keys_come_once():
    assert read_yaml("seed: 010\nNo: 1e5") == {"seed": "010", "No": "1e5"}
    with pytest.raises(ValueError, match="'seed' is given twice"):
        read_yaml("seed: 1\nseed: 2")


@pytest.mark.parametrize(
    "typed", ["{Combo A: 1, Land: 3}", "Combo A: 1, Land:3", '{"Combo A":1,"Land":3}']
)
def test_a_map_may_be_typed_loosely(typed):
    assert values.read_map(typed, "") == {"Combo A": "1", "Land": "3"}


def test_chances_and_flags():
    assert read_chance("90%") == read_chance("0.9") == 0.9
    assert [values.read_flag(word) for word in ("TRUE", "no", True, 0)] == [
        True,
        False,
        True,
        False,
    ]
    with pytest.raises(ValueError, match="at most 1"):
        read_chance(90)


def test_an_error_names_the_parameter_the_value_and_what_is_allowed():
    with pytest.raises(InputError, match=r"^hand = 2\.5 is not allowed: .* from 1 to 1,000\.$"):
        Deal(deck=10, specials=2, hand=2.5)
    with pytest.raises(InputError, match="Did you mean 'specials'"):
        Deal(deck=10, specails=2, hand=2)


@pytest.mark.parametrize(
    "text",
    [
        (Path(__file__).with_name("cases") / "aliases.yaml").read_text(),
        f"a: &a {'x' * 10_000}\nb: [{'*a, ' * 1_000}]",
        "a: &a [*a]",
        "a: " + "[" * 100 + "]" * 100,
        "a: " + "[" * 600,
        "a: 1\n" * 50_000,
    ],
    ids=range(6),
)
def test_outsize_yaml_is_refused_in_a_line(text):
    with pytest.raises(ValueError, match=r"^.{10,100}$"):
        read_yaml(text)


def test_an_ordinary_alias_is_read():
    assert read_yaml("a: &lands [Forest]\nb: *lands") == {"a": ["Forest"], "b": ["Forest"]}
