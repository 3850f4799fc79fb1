import pytest
from harness import ROOT
from zilch_twins import best_score

from analysis import zilch
from analysis.core.errors import InputError

ARTICLE = (ROOT / "data/rules/article.toml").read_text()


def test_six_rule_sets_ship_each_with_its_source():
    names = zilch.bundled_rules()
    assert set(names) == {"article", "basic", "retail", "kongregate", "facebook", "kingdom_come"}
    assert all(zilch.load_rules(name).source for name in names)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(saved, encoding):
    text = (
        ARTICLE.replace("min_bank", "Min_Bank")
        .replace("[score]", "[Score] # é")
        .replace("\n", "\r\n")
    )
    assert zilch.load_rules(saved("mine.toml", text, encoding)) == zilch.load_rules("article")


def test_only_the_score_is_required(saved):
    rules = zilch.load_rules(saved("ours.toml", "[score]\n1 = 3\n21 = 12"))
    assert (rules.name, rules.dice, rules.sides, rules.min_bank, rules.unit) == ("ours", 6, 6, 0, 3)
    assert rules.combinations() == {(1,): 3, (1, 2): 12}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("min_bnk = 3\n[score]\n1 = 1", "Did you mean 'min_bank'"),
        ("[score]\n1 = 1\nthree_pair = 5", "Did you mean 'three_pairs'"),
        ("[score]\n1 = 1\nmin_bank = 5", r"move it above \[score\]"),
        ("[score]\n7 = 1", "needs a 7"),
        ("[score]\n1111111 = 1", "needs 7 dice"),
        ("dice = 5\n[score]\nthree_pairs = 1", "needs 6 dice"),
        ("weights = [1, 1]\n[score]\nthree_pairs = 1", "more than 2 different faces"),
        ("[score]\n12 = 1\n21 = 2", "listed twice"),
        ("[score]\n1 = -5", "1 = -5 is not allowed"),
        ("[score]\n1 = 0.5", "whole number"),
        ("weights = [0, 1]\n[score]\n1 = 1", "no throw can score"),
        ("weights = [1]\n[score]\n1 = 1", "2 to 9 numbers"),
        ("dice = 11\n[score]\n1 = 1", "from 1 to 10"),
        ("ending = 'last'\n[score]\n1 = 1", "'first' or 'final_round'"),
        ("format = 2\n[score]\n1 = 1", "the only format"),
        ("dice = 6", "score is missing"),
        ("target = 10,000\n[score]\n1 = 1", "line 1.*target = 10,000"),
        ("extra_dice = 'double'\n[score]\n1 = 1", "extra_dice.*three of a kind"),
    ],
)
def test_a_bad_file_names_the_cause(saved, text, cause):
    with pytest.raises(InputError, match=f"^bad.toml.*{cause}"):
        zilch.load_rules(saved("bad.toml", text))


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'kongregate'"):
        zilch.load_rules("congregate")


def test_an_override_drops_what_it_puts_out_of_reach():
    rules = zilch.load_rules("article", dice=4, weights=[1, 1, 1, 1], score={"222": 0, "44": 50})
    assert sorted(rules.combinations()) == [
        (1,),
        (1, 1, 1),
        (1, 1, 1, 1),
        (3, 3, 3),
        (4, 4),
        (4, 4, 4),
    ]
    assert rules.name.endswith("with changes")


@pytest.mark.parametrize(
    ("name", "roll", "points"),
    [
        *[("article", "11111", 2100), ("article", "111111", 2200), ("article", "123456", 1850)],
        *[("article", "123455", 1800), ("article", "222233", 200), ("article", "222222", 400)],
        *[("retail", "2222", 1000), ("retail", "222333", 2500), ("retail", "111", 300)],
        *[("kongregate", "22222", 800), ("kongregate", "223446", 500), ("kongregate", "22344", 0)],
        *[("facebook", "22222", 600), ("kingdom_come", "111111", 8000)],
    ],
)
def test_best_scores(name, roll, points):
    assert best_score(zilch.load_rules(name), roll) == points


def test_a_full_house_needs_two_faces():
    rules = zilch.Rules(score={"full_house": 7})
    assert [best_score(rules, roll) for roll in ("22233", "22222", "2223")] == [7, 0, 0]


def test_thousands_separators_are_read_or_refused(saved):
    score = zilch.load_rules(score="{two_triples: 2,500, 1: 150,222: 250}").score
    assert [score[key] for key in ("two_triples", "1", "222")] == [2500, 150, 250]
    with pytest.raises(InputError, match="written as 10 or 10000"):
        zilch.load_rules(saved("house.toml", "target = 10.000\n[score]\n1 = 100"))


@pytest.mark.parametrize(
    ("key", "pointer"),
    [
        ("Piggy-backing", "'take_over'"),
        ("add_on", "'add_to_triples'. extra_dice"),
        ("equal_turns", "'ending'"),
    ],
)
def test_a_rule_under_another_name_points_to_its_setting(tmp_path, key, pointer):
    path = tmp_path / "house.toml"
    path.write_text(f"{key} = true\n[score]\n1 = 100\n")
    with pytest.raises(InputError, match=f"Did you mean {pointer}"):
        zilch.load_rules(path)
