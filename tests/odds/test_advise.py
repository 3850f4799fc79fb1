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
ADDING = "--rules facebook -p add_to_triples true"
EQUAL = "--rules basic -p target 1000 -p ending equal_turns"
TAKING = "--rules basic -p target 2000 -p take_over true"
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


def test_a_short_game_for_three_is_exact(advise):
    game = zilch_game.solve_three_players(zilch.load_rules(target=1200))
    command = "1 2 --turn 400 -p target 1200 --me 200 --them 500 --them 800"
    notes, exact = advise(f"{command} --exact")
    assert "they have 500 and 800" in notes and "approximation" not in notes
    truth = game.win_probabilities(500, 800, 700)[2]
    assert truth == chance(exact, "bank")
    notes, unasked = advise(command)
    assert "approximation" not in notes and truth == chance(unasked, "bank")


def test_a_longer_game_for_three_is_estimated_within_a_point(advise):
    command = "1 2 --turn 400 -p target 3500 --me 200 --them 500 --them 800"
    notes, rough = advise(command)
    assert "approximation" in notes
    truth = chance(advise(f"{command} --exact")[1], "bank").expected
    assert chance(rough, "bank").expected == pytest.approx(truth, abs=0.01)


def test_every_opponent_counts(advise):
    def banking(*scores):
        flags = " ".join(f"--them {score}" for score in scores)
        return chance(advise(f"1 2 --turn 400 {SHORT} --me 0 {flags}")[1], "bank").expected

    assert banking(0, 0) > banking(1500, 0) > banking(1500, 0, 0) > banking(*[1500] * 7)


def test_everyones_run_of_zilches_counts_at_a_table_of_three(advise):
    rules = "--rules facebook -p target 800 -p lowest_score -500"
    command = f"1 2 --turn 200 {rules} --me 0 --them 0 --them 0"

    def rolling(more):
        return chance(advise(f"{command} {more}")[1], "roll").expected

    assert rolling("--zilches 2") < rolling("") < rolling("--their-zilches 0 --their-zilches 2")


def test_a_last_turn_rolls_on_rather_than_lose(advise):
    notes, choices = advise("666123 --turn 500 --rules retail --me 6000 --them 10200")
    assert "last turn" in notes and "approximation" not in notes
    assert "roll" in choices[0] and "bank 1,200 0%" in choices[-1]


def test_three_players_see_the_final_round(advise):
    _, choices = advise("123346 --turn 450 --rules retail --me 9500 --them 9900 --them 0")
    assert chance(choices[:1], "roll") == 0.4567 and chance(choices, "bank") == 0.0606


def test_dice_join_a_set_that_was_kept_from_one_throw(advise):
    notes, choices = advise(f"4 2 3 --kept 444 {ADDING}")
    assert "with 400 in the turn" in notes and "added to your 4 4 4" in notes
    assert choices[0].startswith("keep 4, roll 2 dice with 800")
    notes, choices = advise(f"4 2 3 --turn 400 {ADDING}")
    assert "--kept 444" in notes and "Zilch" in notes
    assert "keep 1, bank 400" in advise(f"1 2 3 --kept 1 --kept 11 {ADDING}")[1][0]
    assert "keep 1, bank 2,000" in advise(f"1 2 3 --kept 111 {ADDING}")[1][0]


@pytest.mark.parametrize("them", ["--them 0", "--them 0 --them 0", "--them 0 --them 0 --exact"])
def test_every_way_of_playing_to_win_adds_to_a_set(advise, them):
    rules = "--rules kingdom_come -p add_to_triples true -p target 800"
    _, choices = advise(f"4 2 3 --kept 444 {rules} --me 0 {them}")
    assert choices[0] == "keep 4, bank 800 100% best wins the game"


def test_each_seat_under_equal_turns(advise):
    match = zilch_game.solve_match(zilch.load_rules("basic", target=1000, ending="equal_turns"))
    command = f"1 2 --turn 200 {EQUAL} --them 500"
    first, second = (advise(f"{command} --me 0 --seat {seat}")[1] for seat in (1, 2))
    assert 1 - match.theirs.win_probability(500, 300) == chance(first, "bank 300")
    assert 1 - match.win_probability(500, 300) == chance(second, "bank 300")
    assert "wins the game" in advise(f"{command} --me 700 --seat 2")[1][0]
    assert "wins the game" not in "".join(advise(f"{command} --me 700 --seat 1")[1])
    notes, choices = advise(f"{command} --me 800 --them 1000 --seat 2")
    assert "last turn" in notes and 0.5 < chance(choices, "bank 300").expected < 1


@pytest.mark.parametrize("more", ["", "--zilches 2"])
def test_taking_over_is_advised_by_points_without_an_opponent(advise, more):
    notes, _ = advise(f"115233 --rules facebook -p opening 400 {more} -p take_over true")
    assert "Take over the last player's dice once you have opened" in notes and "net of" in notes


def test_a_file_whose_rule_can_have_no_effect_is_refused(odds, saved):
    idle = saved("idle.toml", "add_to_triples = true\n[score]\n1 = 100\n444 = 400\n")
    status, _, errors = odds("advise", "423", "--kept", "444", "--rules", idle)
    assert status == 2 and "add_to_triples" in errors


def test_a_bank_counts_what_it_leaves_and_the_next_player_is_told_to_take_it(advise):
    _, choices = advise(f"123346 --turn 1800 --me 0 --them 0 {TAKING}")
    assert chance(choices[:1], "roll") == 0.9437 and chance(choices, "bank") == 0.0977
    _, starts = advise(f"--left 5 --turn 1900 --me 0 --them 1900 {TAKING}")
    assert chance(starts[:1], "take over 5 dice with 1,900") == 1 - 0.0977
    _, starts = advise(f"--left 1 --turn 100 --me 0 --them 0 --them 100 {TAKING}")
    assert starts[0].startswith("start afresh")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("", "Give the dice that you rolled"),
        ("--left 2", "--left is for take_over"),
        (f"15 --left 2 --turn 300 --me 0 --them 300 {TAKING}", "with no roll"),
        (f"--left 7 --turn 300 --me 0 --them 300 {TAKING}", "from 1 to 6"),
        (f"--left 2 --turn 400 --me 0 --them 300 {TAKING}", "can have banked"),
        (f"--left 2 --turn 500 --me 0 --them 500 {TAKING} -p opening 500", "once you have opened"),
    ],
)
def test_dice_that_cannot_be_taken_over(odds, flags, said):
    _, out, errors = odds("advise", *flags.split())
    assert said in out + errors and "win chance" not in out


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
        ("--kept 444 --rules facebook", 'not extra_dice = "add"'),
        (f"--kept 44 {ADDING}", "dice that all score"),
        (f"--kept 444 --kept 11 {ADDING}", "more than the 6 in play"),
        (f"--kept 111 --turn 300 {ADDING}", "once for each"),
        ("-p piggyback true", "take_over"),
        ("--me 0 --them 0 --seat 1", 'is for ending = "equal_turns"'),
        (f"--seat 1 {EQUAL}", "give --me and --them"),
        (f"--me 0 --them 0 {EQUAL}", "give --seat"),
        (f"--me 0 --them 0 --seat 3 {EQUAL}", "from 1 to 2"),
        (f"--me 0 --them 1000 --them 0 --seat 2 {EQUAL}", "the game is over"),
        ("--exact", "give --me and --them"),
        ("--me 0 --them 0 --them 0 --them 0 --exact", "one or two opponents"),
        ("--me 0 --them 0 --them 0 --exact --rules retail", "opening = 500"),
        (f"--me 0 --them 0 --them 0 --exact {MIXED} --their-dice {FAIR}", "the same dice"),
        ("--me 0 --them 0 --them 0 -p min_bank 30000", "can be banked"),
    ],
)
def test_refusals(odds, flags, message):
    status, out, errors = odds("advise", "15", *flags.split())
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_a_game_that_does_not_settle_gets_one_message(odds, monkeypatch):
    monkeypatch.setattr("studies.zilch_game.two.fill.MAX_PASSES", 2)
    flags = "--rules basic -p target 500 -p zilch_penalty 100 --me 0 --them 0"
    status, out, errors = odds("advise", "15", *flags.split())
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert "did not settle" in errors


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("studies/zilch_turn/solve.py", "edge = -np.outer(", "edge = -0.9 * np.outer("),
        ("analysis/zilch/rules.py", "else 1 + extra", "else 2 + extra"),
    ],
)
def test_an_edited_solver_never_serves_a_stale_answer(tmp_path, folder, source, right, wrong):
    for package in "analysis", "studies", "odds", "data":
        shutil.copytree(ROOT / package, tmp_path / package, ignore=lambda *_: ["__pycache__"])

    def answer(cache_folder):
        command = ["advise", "15", "--turn", "16000", "--rules", "facebook", "--zilches", "0"]
        code = f"from odds import cache, cli; cache.WORTH_KEEPING = 0; cli.main({command})"
        environment = os.environ | {"ODDS_CACHE": str(cache_folder)}
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)

    before = answer(folder)
    assert answer(folder) == before and len(list(folder.iterdir())) == 1
    (tmp_path / source).write_text(
        (tmp_path / source).read_text("utf-8").replace(right, wrong), "utf-8"
    )
    assert before != answer(folder) == answer(tmp_path / "empty")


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
    status, out, errors = odds("advise", "15", "--rules", "facebook")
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


def test_a_zilch_with_a_die_of_an_open_face_says_why(odds):
    status, output, _ = odds("advise", "423", "--kept", "444", "-p", "add_to_triples", "true")
    assert status == 0 and "pay nothing more" in output and "Zilch: nothing scores" in output


def test_the_draft_of_a_killed_run_counts_towards_a_full_cache(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 50_000)
    folder.mkdir(exist_ok=True)
    (draft := folder / ".0123.solution.partial").write_bytes(bytes(60_000))
    cache.kept(Counted(), zilch.load_rules())
    assert not draft.exists()
