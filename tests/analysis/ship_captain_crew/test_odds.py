from fractions import Fraction
from itertools import product

import icepool
import pytest
from crew_twins import small_games
from hypothesis import given

from analysis import ship_captain_crew as crew
from analysis.core.chance import mean, normalised, tally, throws
from analysis.core.errors import InputError
from studies.crew_strategy.cargo_play import total_variation

USUAL = crew.Game()


def die_error(faces, outcomes):
    return total_variation(normalised(enumerate(faces)), dict(enumerate(outcomes)))


def by_count(game):
    held = {0: Fraction(1)}
    for _ in range(game.rolls):
        held = tally(
            (game.advance(had, throw), chance * Fraction(ways, game.sides ** (game.dice - had)))
            for had, chance in held.items()
            for throw, ways in throws(game.dice - had, [1] * game.sides)
        )
    return [held.get(parts, 0) for parts in range(game.parts + 1)]


def test_reference_values():
    odds = crew.by_chain(USUAL)
    assert [str(row[-1]) for row in odds.held[1:]] == [
        "205/1296",
        "3589927/10077696",
        "42314697971/78364164096",
    ]
    assert odds.p_parts_held[:3] == pytest.approx([0.06491, 0.15884, 0.23628], abs=5e-6)
    assert [str(mean(crew.cargo(USUAL, held))) for held in range(4)] == [
        "248/41",
        "999/151",
        "629/91",
        "7",
    ]
    assert mean(crew.cargo_on_roll(USUAL, 3)) == pytest.approx(6.7023324429, abs=1e-10)


def test_reference_stand_in_dice():
    outcomes = crew.by_chain(USUAL).outcomes
    assert (crew.best_die(12, outcomes), crew.best_die(20, outcomes)) == (
        [2, 2, 2, 6],
        [3, 4, 4, 9],
    )
    errors = [die_error(faces, outcomes) for faces in ([2, 3, 2, 5], [2, 2, 2, 6], [3, 4, 4, 9])]
    assert errors == pytest.approx([0.06044, 0.04846, 0.01820], abs=5e-6)


@given(small_games(most_dice=6))
def test_chain_count_and_simulation_agree(game):
    odds = crew.by_chain(game)
    assert odds.p_parts_held == by_count(game)
    turns = crew.simulate_turns(game, 4000, seed=1)
    assert turns.parts_held.agrees_with(dict(enumerate(odds.p_parts_held)))
    assert all(
        turns.crew_on.share_of(r + 1).agrees_with(p) for r, p in enumerate(odds.p_complete_on_roll)
    )


@pytest.mark.parametrize("game", [USUAL, crew.Game(dice=6, sides=4, sequence=[4, 4, 1], rolls=2)])
def test_icepool_agrees(game):
    def roll(held):
        def advance(thrown):
            left, now = list(thrown), held
            while now < game.parts and game.sequence[now] in left:
                left.remove(game.sequence[now])
                now += 1
            return now

        return icepool.d(game.sides).pool(game.dice - held).expand().map(advance, star=False)

    oracle = icepool.Die([0]).map(roll, repeat=game.rolls)
    assert crew.by_chain(game).p_parts_held == [
        oracle.probability(h) for h in range(game.parts + 1)
    ]


@given(small_games())
def test_the_cargo_matches_a_list_of_every_throw(game):
    for held in range(game.parts + 1):
        every = product(range(1, game.sides + 1), repeat=game.dice - held)
        totals = [
            sum(t) - sum(game.sequence[held:]) for t in every if game.advance(held, t) == game.parts
        ]
        assert crew.cargo(game, held) == normalised((total, 1) for total in totals)


@given(small_games())
def test_no_labelling_beats_the_best(game):
    outcomes = crew.by_chain(game).outcomes
    labellings = [faces for faces in product(range(8), repeat=len(outcomes)) if sum(faces) == 7]
    least = min(die_error(faces, outcomes) for faces in labellings)
    assert die_error(crew.best_die(7, outcomes), outcomes) == least
    assert isinstance(least, Fraction)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"dice": 2}, "1 to 2 faces long"),
        ({"sides": 4}, "from 1 to sides = 4"),
        ({"sequence": []}, "1 to 5 faces long"),
        ({"dice": 13}, "from 1 to 12"),
        ({"dice": 12, "sides": 12, "sequence": range(1, 10)}, "at most 8 different"),
    ],
)
def test_impossible_games(settings, cause):
    with pytest.raises(InputError, match=cause):
        crew.Game(**settings)
