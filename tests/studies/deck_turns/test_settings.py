"""Settings as people type them, the games' files, the notes, and the limits."""

import re

import pytest
from harness import ROOT

from analysis.core.errors import InputError
from analysis.core.files import bundled, read_yaml
from odds import catalog
from studies.deck_turns.games import Game, load_game
from studies.deck_turns.parameters import TurnParameters


def parameters(**given):
    return TurnParameters(**({"deck_list": "combo", "simulations": 1, "seed": 0} | given))


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("magic", (7, "london", 0, False, "Land", 4)),
        ("commander", (7, "london", 1, True, "Land", 4)),
        ("pokemon", (7, "until", 0, True, 1, 4)),
        ("yugioh", (5, "none", 0, False, 0, 4)),
        ("hearthstone", (3, "swap", 0, True, "turn", 4)),
        ("dominion", (5, "none", 0, False, 1, 1)),
    ],
)
def test_the_games(game, rules):
    effects = {"Quick Look": {"cost": 0, "draws": 1}}
    asked = parameters(game=game, tags={"Basic": ["Guard"]}, effects=effects).question
    found = asked.hand, asked.mulligan, asked.free_mulligans, asked.draw_first, asked.budget
    assert (*found, asked.turn) == rules


def test_every_setting_of_a_game_can_be_overridden_even_by_zero_or_none():
    typed = {"hand": "6", "draw_first": "no", "budget": "0", "free_mulligans": "0"}
    asked = parameters(
        game="commander", mulligan="none", effects="Guard: {draws: 1}", **typed
    ).question
    found = asked.hand, asked.draw_first, asked.budget, asked.free_mulligans, asked.mulligan
    assert found == (6, False, 0, 0, "none")


def test_typed_settings_read_back_as_they_are_stored():
    typed = parameters(
        effects="Quick Look: {Cost: 2, finds: [Combo A, Land]}",
        held="[Combo A, Land, Land]",
        gone="Combo B: 2",
        budget="Turn",
        mulligan="none",
    )
    assert typed.held == {"Combo A": 1, "Land": 2}
    assert typed.effects == {"Quick Look": {"cost": 2, "finds": ["Combo A", "Land"]}}
    assert TurnParameters(**typed.model_dump(mode="json")).model_dump() == typed.model_dump()


def test_a_cost_leaves_the_draws_of_the_list_alone():
    asked = parameters(deck_list="example").question
    assert [effect[:3] for effect in asked.effects if effect.acts] == [(3, 0, 2), (1, 0, 1)]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"effects": "Quick Look: {costs: 1}"}, "unknown key 'costs'. Did you mean 'cost'?"),
        ({"effects": "Quick Look: 2"}, "written like {Far Sight"),
        ({"effects": "Quick Lok: {draws: 1}"}, "Did you mean 'Quick Look'?"),
        ({"effects": "Guard: {cost: -1}"}, "for 'Guard', cost = -1 is not allowed"),
        ({"effects": "Guard: {looks: 3}"}, "looks at 3 and takes 0"),
        ({"effects": "Guard: {finds: Dragon}"}, "'Dragon' is not in the library"),
        ({"effects": "{Combo: {cost: 1}, Combo A: {cost: 2}}"}, "two different values of cost"),
        ({"effects": "Meadow: {draws: 1}"}, "'Meadow' is one of the budget's cards"),
        ({"budget": "Energy"}, "budget: 'Energy' is not in the library"),
        ({"budget": 1.5}, "a whole number from 0 to 100, 'turn', or a card or tag"),
        ({"game": "magik"}, "Did you mean 'magic'?"),
        ({"game": "dominion", "turn": 2}, "no hand lasts past its turn in Dominion"),
        ({"turn": 2, "from_turn": 3}, "at least from_turn"),
        ({"hand": 59, "gone": {"Guard": 2}}, "at most the 58 cards"),
        ({"held": {"Combo A": 3}, "gone": {"Combo A": 2}}, "more than the 1 left"),
        ({"held": {"Combo": 1}}, "play different parts"),
        ({"mulligan": "paris"}, "'london' or 'swap'"),
        ({"mulligan": "until"}, "needs a rule to meet"),
        ({"mulligan": "until", "keep": {"Combo A": 5}}, "only 0.00% of hands"),
        ({"values": "Coins: {Platinum: 5}"}, "values: 'Platinum' is not in the library"),
        ({"values": "Guard: {Scout: 1}"}, "'Guard' is already a card or tag. Rename the sum"),
        ({"values": "Coins: {Scout: -1}"}, "values: 'Scout' = -1 is not allowed"),
        ({"values": "Coins: {Scout: 0}"}, "no card adds anything to 'Coins'"),
        ({"values": "Scout: 2"}, "written like {Coins: {Copper: 1"),
        ({"values": "Coins: {Combo: 1, Combo A: 2}"}, "'Combo A' is given two values"),
        ({"values": "Coins: {Scout: 1}", "goal": "Coin: 2"}, "Did you mean the sum 'coins'?"),
        ({"effects": "Guard: {adds: -1}"}, "for 'Guard', adds = -1 is not allowed"),
        ({"to_spend": -1}, "to_spend = -1 is not allowed"),
        ({"extra_copy": "buy"}, "'add' or 'trade'"),
        ({"to_spend": "XWW"}, "For X or a hybrid symbol, write what you will pay"),
        ({"to_spend": "{1}{1}"}, "as in 1WW"),
        ({"to_spend": "WW", "game": "hearthstone"}, "a budget of 'turn' has none"),
        ({"to_spend": "WW"}, "{Meadow: {makes: C}, Harbour: {makes: C}}"),
        ({"effects": "Meadow: {makes: WW}"}, "each colour once"),
        ({"effects": "Meadow: {makes: blue}"}, "as in WU for white or blue"),
        ({"effects": "Guard: {makes: W}"}, "'Guard' is not a land"),
        ({"effects": "Guard: {cost: 2, adds: 1, tapped: yes}"}, "'Guard' is not a land"),
        ({"deck_list": "two_colours", "effects": "Land: {makes: W}"}, "'Island' is a basic land"),
        ({"prizes": 54}, "at most the 53 cards left"),
        ({"deck_list": "village", "effects": "Smithey: {cost: 1}"}, "Did you mean 'Smithy'?"),
        ({"goal": {"Guard": 0}}, "Write none in its place"),
        ({"game": "yugioh", "keep": {"Land": 2}}, "keep means nothing when mulligan is none"),
        ({"game": "hearthstone", "mulligans": 2}, "A number of mulligans means nothing"),
        ({"held": {"Guard": 1}, "mulligans": 1}, "Nothing is dealt in mid-game"),
    ],
)
def test_bad_settings_are_named(given, words):
    with pytest.raises(InputError, match=re.escape(words)):
        parameters(**given)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"deck_list": "engine"}, "No goal was set"),
        ({"leave_out": "Quick Look"}, "No card has an effect"),
        ({"leave_out": "Combo A"}, "Left out of the library: 4 Combo A"),
        ({"effects": "Guard: {cost: 5, draws: 1}"}, "Too dear to play by turn 4: Guard"),
        ({"effects": "Guard: {cost: 2}"}, "Never played, since that would not help"),
        ({"effects": "Guard: {cost: 2, adds: 1}"}, "Nothing needs the mana from Guard"),
        ({"to_spend": 5}, "at most 4 mana to spend on turn 4"),
        ({"to_spend": 12, "turn": 12, "game": "hearthstone"}, "at most 10 mana"),
        ({"values": "Coins: {Scout: 1}"}, "does not name the sum Coins"),
        ({"deck_list": "village", "effects": "Moat: {cost: 1, draws: 2}"}, "card to add: Moat"),
    ],
)
def test_a_right_answer_that_may_surprise_has_a_note(given, words):
    assert words in " ".join(parameters(**given).warnings)


@pytest.mark.parametrize(
    ("cards", "given", "pasted"),
    [
        ("40 Island\n59 Spell", {}, {"game": "commander"}),
        ("9 Island\n9 Swamp\n9 Bear", {"to_spend": 2}, {"tags": {"Land": ["Island", "Swamp"]}}),
        ("9 Island\n9 Bear", {"goal": "Lands: 2"}, {"tags": {"Land": ["Island"]}}),
        (
            "9 Island\n9 Tide, Rising\n9 Bear",
            {"to_spend": "U", "effects": {"Tide, Rising": {"makes": "U"}}},
            {"tags": {"Land": ["Island", "Tide, Rising"]}},
        ),
        ("9 Bear\n9 Pup", {"from_turn": 3}, {"held": {"Bear": "1"}}),
        ("9 Bear\n9 Pup", {"game": "yugioh", "mulligans": 1}, {"mulligan": "london"}),
        (
            "9 Bear\n9 Pup",
            {"game": "yugioh", "effects": "Pup: {cost: 1, draws: 1}"},
            {"budget": "1"},
        ),
        ("9 Bear\n9 Land", {"goal": "Bear: 1", "effects": "Bear: {cost: 3}"}, {"to_spend": "3"}),
        (
            "9 Elf\n9 Land",
            {"goal": "Land: 5", "effects": "Elf: {cost: 1, adds: 1}"},
            {"to_spend": "5"},
        ),
    ],
)
def test_a_doubtful_question_is_refused_with_a_line_that_settles_it(saved, cards, given, pasted):
    path = saved("mine.txt", cards)
    with pytest.raises(InputError) as refusal:
        parameters(deck_list=path, **given)
    assert read_yaml(str(refusal.value).splitlines()[-1]) == pasted
    assert parameters(deck_list=path, **given | pasted).question


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ({"effects": "Guard: {draws: 2}"}, "{Guard: {cost: 1}}"),
        ({"effects": "Guard: {cost: 2, gives: 1}"}, "adds: 1"),
        ({"game": "pokemon"}, "tags: {Basic: [Some card, Another]}"),
    ],
)
def test_what_is_missing_is_asked_for(given, line):
    with pytest.raises(InputError) as refusal:
        parameters(**given)
    assert str(refusal.value).endswith(f"\n{line}")


@pytest.mark.parametrize("deck", ["combo", "two_colours", "village", "ramp"])
def test_the_examples_need_nothing_added(deck):
    assert parameters(deck_list=deck).warnings == []


@pytest.mark.parametrize(
    ("given", "game", "mulligans"),
    [
        ({}, "Magic: The Gathering", 0),
        ({"keep": "Land: 2-5"}, "Magic: The Gathering", 2),
        ({"deck_list": "village"}, "Dominion", 0),
        ({"deck_list": "ramp"}, "Commander", 1),
        ({"deck_list": "ramp", "keep": "Land: 2-5"}, "Commander", 3),
        ({"deck_list": "ramp", "keep": "Land: 2-5", "mulligans": 0}, "Commander", 0),
        ({"deck_list": "ramp", "game": "magic"}, "Magic: The Gathering", 0),
    ],
)
def test_the_defaults_that_a_player_means(given, game, mulligans):
    asked = parameters(**given).question
    assert (asked.game.name, asked.mulligans) == (game, mulligans)


@pytest.mark.parametrize("typed", ["1WU", "1uw", "{1}{W}{U}", " 1 W U "])
def test_a_cost_however_it_is_typed(typed):
    params = parameters(deck_list="two_colours", to_spend=typed)
    assert params.to_spend == "1WU"
    assert (params.question.to_spend, params.question.to_spend_colours) == (3, "WU")


def test_ones_own_values_join_those_of_the_game():
    given = {"deck_list": "village", "game": "dominion", "goal": "coins: 8"}
    goal = parameters(**given, values="COINS: {Village: 1, Gold: 4}").question.goal
    assert [goal.worth(place) for place in range(4)] == [(4,), (1,), (0,), (1,)]


def test_a_tag_named_like_a_sum_of_the_game_stays_a_tag():
    given = {"deck_list": "village", "game": "dominion", "goal": "Coins: 2"}
    assert parameters(**given, tags="Coins: [Gold]").question.goal.worth(0) == (1,)


def test_a_game_of_ones_own(saved):
    path = saved("house.toml", 'Hand = 4\n"draw first" = "yes"\n[Second]\nhand = 5\n')
    game = load_game(path)
    assert (game.name, game.hand, game.draw_first, game.second.hand) == ("house", 4, True, 5)
    with pytest.raises(InputError, match=r"bad\.toml: 'hands' is not a known setting"):
        load_game(saved("bad.toml", "hands = 4"))


def test_a_notebook_plays_only_the_games_that_it_can_finish():
    asked = parameters(simulations=10**6)
    assert f"cut from 1,000,000 to {asked.trials:,}" in asked.warnings[0]


def test_the_manual(saved):
    page = (ROOT / "docs/deck-turns.md").read_text(encoding="utf-8")
    settings = re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]
    game = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]
    given = catalog.read_parameter_file(saved("mine.yaml", settings))
    assert parameters(**given).warnings == []
    assert load_game(saved("house.toml", game)).second.coin == 1
    assert [key for key in Game.model_fields if key not in page] == []
    names = {*TurnParameters.model_fields, *bundled("games")} - {"seed"}
    assert [name for name in names if f"`{name}`" not in page] == []
