import ast
import re
import subprocess
import sys

import game_twins
import numpy as np
import pytest
from harness import ROOT
from hypothesis import assume, given, settings
from zilch_twins import small_rules

from analysis import zilch
from analysis.core.errors import InputError
from studies import zilch_game, zilch_turn
from studies.shared.keeps import throw_chances
from studies.zilch_game.engine import playbook
from studies.zilch_game.two import match as match_module
from studies.zilch_turn.horizon import horizon

REFERENCE = [
    (
        "article",
        10000,
        {
            (0, 0): 0.5321884717,
            (5000, 5000): 0.5458655351,
            (8000, 9500): 0.2441636996,
            (9500, 8000): 0.9063241422,
        },
    ),
    ("article", 2000, {(0, 0): 0.5722402459}),
    ("basic", 10000, {(0, 0): 0.5369530318, (0, 200): 0.5040021883}),
    ("kingdom_come", 4000, {(0, 0): 0.5571170462}),
    ("retail", 2000, {(0, 0): 0.5554046352}),
    ("retail", 10000, {(0, 0): 0.5288448260}),
]


@pytest.mark.parametrize(("name", "target", "chances"), REFERENCE)
def test_reference_values(name, target, chances):
    match = zilch_game.solve_match(zilch.load_rules(name, target=target))
    assert {at: match.win_probability(*at) for at in chances} == pytest.approx(chances, abs=1e-9)
    assert match.residual <= 1e-11


def test_the_published_fairest_head_start():
    assert zilch_game.solve_match(zilch.load_rules("basic")).fairest_head_start() == 200


@settings(max_examples=40)
@given(small_rules(longest=70, most_dice=3))
def test_plain_value_iteration_agrees(rules):
    least = rules.steps_to(max(rules.min_bank, rules.opening, 1))
    assume(horizon(rules).survival[least, rules.dice] > 0.03)  # or the twin takes too long
    match, (twin,) = zilch_game.solve_match(rules), game_twins.two_players([rules], 85 * rules.unit)
    assert {at: match.win_probability(*at) for at in twin} == pytest.approx(twin, abs=1e-9)


@pytest.mark.parametrize("ending", ["first", "final_round"])
@pytest.mark.parametrize("forced", [False, True])
def test_simulated_games_agree_with_the_exact_rates(ending, forced):
    rules = zilch.load_rules(
        "basic", dice=3, target=900, opening=200, ending=ending, forced_hot_dice=forced
    )
    match = zilch_game.solve_match(rules)
    timid = zilch_game.Rival(match, lambda position: (0, True))
    ((first, second),) = zilch_game.head_to_head(match, [timid])
    perfect = match.win_probability(0, 0)
    assert first > perfect and second > 1 - perfect
    for players, chance in [
        ((match.player, match.player), perfect),
        ((match.player, timid.player), first),
        ((timid.player, match.player), 1 - second),
    ]:
        assert zilch_game.simulate_games(rules, *players, 15_000, seed=3).agrees_with(chance)


def test_head_to_head_gives_the_solvers_value_when_there_is_no_choice():
    rules = zilch.Rules(dice=1, score={1: 1, 2: 2}, target=3, min_bank=3)
    match = zilch_game.solve_match(rules)
    ((first, second),) = zilch_game.head_to_head(
        match, [zilch_game.Rival(match, lambda position: (0, True))]
    )
    assert first == pytest.approx(match.win_probability(0, 0), abs=1e-10)
    assert first + second == pytest.approx(1, abs=1e-10)


@pytest.mark.parametrize(("me", "them"), [(0, 0), (1500, 300), (0, 2100), (1800, 2050)])
def test_advice_averages_to_the_win_chance_even_in_a_last_turn(me, them):
    rules = zilch.load_rules("retail", dice=4, target=2000)
    match = zilch_game.solve_match(rules)
    total = 0
    for thrown, chance in throw_chances(rules, 4).items():
        choices = zilch_game.advise_to_win(match, thrown, 0, me, them)
        total += chance * (choices[0].value if choices else 1 - match.win_probability(them, me))
    assert total == pytest.approx(match.win_probability(me, them), abs=1e-9)


def test_with_a_final_round_fewer_points_can_be_better():
    match = zilch_game.solve_match(zilch.load_rules("retail", target=2000))
    banking = match.roll_chances(1000, 1900, 0, 30)[10:, 0]
    assert (np.diff(banking) < 0).any()


def test_the_results_do_not_depend_on_threads(monkeypatch):
    rules = zilch.load_rules("basic", dice=3, target=2500)
    penalised = rules.changed(zilch_penalty=100, zilch_run=2, lowest_score=-200)
    results = set()
    for threads in 1, 5:
        monkeypatch.setattr("numba.get_num_threads", lambda threads=threads: threads)
        games = [
            zilch_game.solve_match(rules),
            zilch_game.solve_match(penalised, penalised.changed(weights=[2, 1, 1, 1, 1, 1])),
            zilch_game.solve_three_players(rules),
        ]
        results.add(tuple(game.table.tobytes() for game in games))
    assert len(results) == 1


def test_compiled_zilch_depends_on_no_other_file_of_ours():
    """numba's cache would not notice a change there, and would give stale answers."""
    sources = [*ROOT.glob("analysis/**/*.py"), *ROOT.glob("studies/**/*.py")]
    texts = {path: path.read_text("utf-8") for path in sources}
    assert [path.name for path, text in texts.items() if "njit" in text] == ["compiling.py"]
    decorator = "from studies.shared.compiling import compiled"
    # A deck's compiled code spans files, and puts a digest of them in its types instead.
    ours = [text for path, text in texts.items() if "zilch_game" in path.parts]
    kernels = [text for text in ours if decorator in text]
    assert kernels
    for module in map(ast.parse, kernels):
        imported, reached = set(), []
        for node in module.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                if re.search(r"\b(analysis|studies)\b|from \.", ast.unparse(node)):
                    imported |= {(name.asname or name.name).split(".")[0] for name in node.names}
            elif isinstance(node, ast.FunctionDef):
                reached += node.body if node.decorator_list else []
            elif not isinstance(node, ast.ClassDef):  # a constant
                reached.append(node)
        used = {name for node in reached for name in re.findall(r"\w+", ast.unparse(node))}
        assert "compiled" in imported and not used & imported - {"compiled"}


def test_a_rivals_outcomes_are_those_of_following_its_policy_from_each_score():
    rules = zilch.load_rules("retail", dice=4, target=1000, forced_hot_dice=True)
    opening = rules.changed(min_bank=rules.opening)
    policies = zilch_turn.solve_turn(rules).policy, zilch_turn.solve_turn(opening).policy
    rival = zilch_game.Rival(zilch_game.solve_match(rules), *policies)
    for score in 0, 50, 600, 950:
        policy = rival.player(np.array([score]), np.array([0]))
        expected = zilch_turn.evaluate(rules if score else opening, policy).distribution
        found = rival.turn_outcomes()[score // 50]
        assert [expected.get(50 * at, 0) for at in range(len(found))] == pytest.approx(found)


def test_a_player_plays_the_same_when_it_has_no_room_to_remember_turns(monkeypatch):
    rules, results = zilch.load_rules("basic", dice=3, target=900), []
    for room in playbook.KEPT_BYTES, 1:
        monkeypatch.setattr(playbook, "KEPT_BYTES", room)
        player = zilch_game.solve_match(rules).player
        results.append(zilch_game.simulate_games(rules, player, player, 500, seed=1))
    assert results[0] == results[1]


def test_a_long_solve_shows_progress(monkeypatch, capsys):
    rules = zilch.load_rules(target=1000)
    zilch_game.solve_match(rules)
    assert not capsys.readouterr().err
    monkeypatch.setattr(match_module, "LONG_SECONDS", 0)
    zilch_game.solve_match(rules)
    assert "Score pairs" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("article", {"target": 10**6}, "target = 1000000 is too large"),
        ("article", {"opening": 50_000}, "opening = 50000"),
    ],
)
def test_what_it_cannot_honour_is_refused_by_name(name, changes, cause):
    with pytest.raises(InputError, match=cause):
        zilch_game.solve_match(zilch.load_rules(name, **changes))


def test_scores_off_the_grid_and_past_the_target():
    match = zilch_game.solve_match(zilch.load_rules(target=1000))
    assert (match.win_probability(1000, 0), match.win_probability(0, 1200)) == (1, 0)
    with pytest.raises(InputError, match="multiple of 50"):
        match.win_probability(25, 0)


def test_only_the_match_imports_numba():
    code = (
        "import sys; from odds.cli import main; main(['advise', '115233']);"
        "print({'numba', 'matplotlib', 'pandas', 'papermill', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_a_head_start_that_changes_nothing_is_not_called_fairest():
    assert zilch_game.solve_match(zilch.load_rules(target=500)).fairest_head_start() == 0


def test_advice_on_faces_that_the_dice_never_show():
    match = zilch_game.solve_match(
        zilch.load_rules("basic", target=1000, weights=[0, 1, 1, 1, 1, 1])
    )
    assert zilch_game.advise_to_win(match, [1] * 6, 0, 0, 0)[0].wins


def test_a_rival_may_use_a_plain_if():
    def plain(position):
        return (0, True) if position.total + position.points[0] >= 200 else (0, False)

    match = zilch_game.solve_match(
        zilch.load_rules("basic", dice=3, target=500, ending="final_round")
    )
    rivals = [
        zilch_game.Rival(match, plain),
        zilch_game.Rival(match, lambda position: (0, position.total + position.points[0] >= 200)),
    ]
    one, other = (
        zilch_game.simulate_games(match.rules, r.player, r.player, 100, 1) for r in rivals
    )
    assert one == other
    assert len(set(zilch_game.head_to_head(match, rivals))) == 1
