"""`odds advise`, and the cache that only it reads."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from harness import ROOT

from analysis import zilch
from odds import cache
from studies import zilch_game

SHORT = "-p target 2000"
FAIR = ",".join(["fair"] * 6)
MIXED = "--rules kingdom_come -p target 1000 -p dice_set devils_head,fair,fair,fair,fair,fair"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ODDS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "WORTH_KEEPING", 0)
    return tmp_path / "cache"


@pytest.fixture
def advise(odds):
    """The lines above the table, as one text, and each choice with single spaces."""

    def run(command):
        status, out, errors = odds("advise", *command.split())
        assert status == 0, errors
        notes, _, table = out.partition("\n\n")
        return notes, [" ".join(line.split()[1:]) for line in table.splitlines()[1:]]

    return run


def chance(choices, words):
    (line,) = [line for line in choices if words in line]
    return pytest.approx(float(re.search(r"([\d.]+)%", line)[1]) / 100, abs=5.1e-5)


def test_a_bank_that_wins_comes_first_and_says_so(advise):
    _, choices = advise("1 2 3 4 5 6 --turn 3000 --rules kingdom_come")
    assert choices[0] == "keep 1 2 3 4 5 6, bank 4,500 4,500.0 best wins the game"
    assert "roll" in advise("123456 --rules kingdom_come --me 2450")[1][0]
    assert "wins the game" in advise("123456 --rules kingdom_come --me 2500")[1][0]


def test_a_bank_that_starts_a_final_round_is_not_called_a_win(advise):
    notes, choices = advise("123456 --rules retail --me 9000")
    assert "final round" in notes
    assert next(line for line in choices if "bank" in line).endswith("reaches the target")


def test_your_score_alone_decides_the_opening(advise):
    assert not any("bank" in line for line in advise("1 2 --turn 300 --rules retail --me 0")[1])
    assert "bank 400" in advise("1 2 --turn 300 --rules retail --me 500")[1][0]


def test_a_mixed_roll_says_which_die_to_keep(advise):
    _, choices = advise("weighted:5 5 2 --rules kingdom_come -p dice_set weighted,fair,fair")
    assert any(line.startswith("keep 5, roll 2 dice") for line in choices)
    assert any(line.startswith("keep weighted:5, roll 2 dice") for line in choices)


def test_a_turn_without_bound_counts_points_up_to_the_target(advise):
    notes, choices = advise("111 -p dice 3 -p weights 1,0 --me 5000")
    assert "up to 5,000" in notes
    assert choices[0].endswith("at stake 5,000.0 best")


def test_one_opponent_with_the_penalty_and_negative_scores(advise):
    match = zilch_game.solve_match(zilch.load_rules("facebook", target=500, lowest_score=-600))
    position = "--me -500 --them -100 --zilches 2 --their-zilches 1"
    rules = "--rules facebook -p target 500 -p lowest_score -600"
    _, choices = advise(f"1 2 --turn 200 {rules} {position}")
    assert 1 - match.win_probability(-100, -200, 1, 0) == chance(choices, "bank 300")


@pytest.mark.parametrize("flag", ["--their-dice", "-p their_dice_set"])
def test_one_opponent_with_other_dice(advise, flag):
    rules = zilch.load_rules("kingdom_come", target=1000, dice_set=["devils_head", *["fair"] * 5])
    match = zilch_game.solve_match(rules, ["fair"] * 6)
    _, choices = advise(f"1 2 {MIXED} --me 0 --them 300 {flag} {FAIR}")
    assert 1 - match.theirs.win_probability(300, 100) == chance(choices, "bank 100")


def test_two_opponents_exactly_and_as_racers(advise):
    game = zilch_game.solve_three_players(zilch.load_rules(target=1200))
    command = "1 2 --turn 400 -p target 1200 --me 200 --them 500 --them 800"
    notes, exact = advise(f"{command} --exact")
    assert "they have 500 and 800" in notes and "approximation" not in notes
    truth = game.win_probabilities(500, 800, 700)[2]
    assert truth == chance(exact, "bank")
    notes, rough = advise(command)
    assert "approximation" in notes
    assert chance(rough, "bank").expected == pytest.approx(truth, abs=0.01)


def test_every_opponent_counts(advise):
    def banking(*scores):
        flags = " ".join(f"--them {score}" for score in scores)
        return chance(advise(f"1 2 --turn 400 {SHORT} --me 0 {flags}")[1], "bank").expected

    assert banking(0, 0) > banking(1500, 0) > banking(1500, 0, 0) > banking(*[1500] * 7)


def test_the_approximation_says_what_it_leaves_out(advise):
    command = f"1 2 --turn 200 --rules kongregate {SHORT} --me -500 --them 0"
    notes, calm = advise(f"{command} --them -1000")
    assert "final round is left out" in notes and "penalty" in notes
    _, pressed = advise(f"{command} --them -1000 --zilches 2")
    assert chance(pressed, "roll").expected < chance(calm, "roll").expected
    notes, choices = advise(f"{command} --them 2000")
    assert "last turn" in notes
    assert "roll" in choices[0] and chance(choices, "bank") == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--them 0", "both --me and --them"),
        ("--me 10000", "the game is over"),
        ("--me 0 --them 0 --them 10000", "the game is over"),
        ("--me 75", "a multiple of 50"),
        ("--me -500", "no zilch_penalty"),
        ("--me -3000 --rules facebook", "at least -2,500"),
        ("--zilches 3 --rules facebook", "from 0 to 2"),
        ("--their-zilches 1", "give --me and --them"),
        ("--me 0 --them 0 --them 0 --their-zilches 1", "one for each opponent"),
        ("--me 0 --them 0 --their-dice fiar", "Did you mean 'fair'"),
        ("--me 0" + " --them 0" * 8, "at most 7"),
        ("--exact", "give --me and --them"),
        ("--me 0 --them 0 --them 0 --them 0 --exact", "one or two opponents"),
        ("--me 0 --them 0 --them 0 --exact --rules retail", "opening = 500"),
        (f"--me 0 --them 0 --them 0 --exact {MIXED} --their-dice {FAIR}", "the same dice"),
        ("--me 0 --them 0 --them 0 -p min_bank 9000", "more than 500 turns"),
    ],
)
def test_refusals(odds, flags, message):
    status, out, errors = odds("advise", "15", *flags.split())
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_the_next_roll_needs_no_solver_and_plain_advice_no_cache(advise, folder):
    def imports(command):
        code = f"import sys; from odds.cli import main; main({command.split()!r})"
        return subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"])

    advise(f"115233 {SHORT} --me 0 --them 500")
    later = imports(f"advise 1 5 2 {SHORT} --me 600 --them 900")
    assert b"win chance" in later and b"numba" not in later
    assert b"odds.cache" not in imports("advise 115233")


class Counted:
    """A solver that counts its calls."""

    __name__, calls = "counted", 0

    def __call__(self, rules):
        self.calls += 1
        return [rules.target] * 1000


def test_the_cache_is_keyed_by_the_rules_but_not_their_name():
    solve, rules = Counted(), zilch.load_rules()
    for asked in rules, rules.changed(name="Renamed"), rules.changed(score={"1": 150}):
        assert cache.kept(solve, asked) == [10_000] * 1000
    assert solve.calls == 2


def test_an_edit_to_any_package_changes_the_caches_key(tmp_path):
    for folder in "analysis", "studies", "odds", "data":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=lambda *_: ["__pycache__"])

    def key():
        code = "from odds import cache; print(cache._key(len, ()))"
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)

    keys = [key()]
    assert key() == keys[0]
    for edited in (
        "analysis/zilch/scoring.py",
        "studies/zilch_game/engine/kernels.py",
        "odds/cli.py",
    ):
        with (tmp_path / edited).open("a") as source:
            source.write("EDITED = True\n")
        keys.append(key())
    assert len(set(keys)) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
    ],
)
def test_a_damaged_entry_is_solved_again_and_mended(folder, damage):
    solve, rules = Counted(), zilch.load_rules()
    right = cache.kept(solve, rules)
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.kept(solve, rules) == cache.kept(solve, rules) == right
    assert solve.calls == 2


def test_an_interrupted_save_leaves_nothing(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("pathlib.Path.replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cache.kept(Counted(), zilch.load_rules())
    assert list(folder.iterdir()) == []


def test_advice_comes_even_if_it_cannot_be_kept(odds, folder):
    folder.write_text("a file, where the folder should be")
    status, out, errors = odds("advise", "15", "--zilches", "0")
    assert status == 0 and "best" in out and "ODDS_CACHE" in errors


def test_a_full_cache_drops_what_was_used_longest_ago_and_only_its_own(folder, monkeypatch):
    solve, (old, used, new) = Counted(), (zilch.load_rules(target=n) for n in (500, 600, 700))
    for rules in used, old:
        cache.kept(solve, rules)
    for entry in folder.iterdir():
        os.utime(entry, (0, 0))
    monkeypatch.setattr(cache, "MOST_BYTES", 2.5 * entry.stat().st_size)
    (folder / "notes.txt").write_text("mine" * 5000)
    for rules in used, new, used, new:
        cache.kept(solve, rules)
    assert (solve.calls, len(list(folder.iterdir()))) == (3, 3)
