"""The Zilch adviser: a scorekeeper for one to eight, with the tables that its scripts read."""

import math
from itertools import combinations_with_replacement

from analysis.core.chance import Throw
from analysis.core.errors import InputError
from analysis.zilch.rules import Rules, load_rules
from analysis.zilch.words import dice_words
from studies.at_the_table.advisers import ON_EVERY_PAGE, adviser_page, no_adviser_page
from studies.at_the_table.zilch_card import card_html
from studies.at_the_table.zilch_values import game_values
from studies.shared.words import conditions, decimals
from studies.zilch_game.engine.board import board_of
from studies.zilch_game.race.table import MAX_PLAYERS
from studies.zilch_game.simulate import same_play
from studies.zilch_turn.horizon import horizon
from studies.zilch_turn.open_sets import open_sets, pool_numbers, scorer_after
from studies.zilch_turn.solve import Turn, table_play

TITLE = "Zilch adviser"
MAX_WORK = 30_000_000  # options that the page looks at to rank one roll
_NEGLIGIBLE = 1e-7  # the chance of a turn that runs further than the page follows it
_INSTEAD = "The command “odds advise” ranks the choices for any one roll."
_TO_WIN = (
    "Choices are ranked by the chance of winning. For two players that is from the solved game, "
    "and for more it is an estimate from the game against each opponent."
)
_NOTES = [
    "With one player, choices are ranked by mean points, and a bank that wins comes first.",
    "To play without advice, type the turn's points and tap Bank. If you keep other dice than "
    "those offered, set the turn's points and the dice to roll yourself. Tap the scores to mend "
    "one, to change the players, or to join a game midway.",
    ON_EVERY_PAGE,
]
_KEPT_BY_0_3 = {  # the names under which that release's pages stored a game
    "article": "2a62bdcebef3",
    "basic": "de92814aa72c",
    "facebook": "0795337195ee",
    "kingdom_come": "eebddfeeead7",
    "kongregate": "99bd557e4077",
    "retail": "d666d0b66910",
}


def zilch_adviser(turn: Turn) -> bytes:
    """A page that keeps score and ranks the choices of any roll, or says why it cannot.

    It solves the game for two. If that is too large, it advises only one who plays alone.
    """
    rules = turn.rules
    about = f"{rules.name}: {dice_words(rules)}, to {rules.target:,}."
    try:
        tables = _settings(rules) | _throws(rules) | _for_points(rules) | _earlier_names(rules)
    except InputError as reason:
        return no_adviser_page(TITLE, about, f"{reason} {_INSTEAD}")
    try:
        tables["game"], ranking = game_values(rules), _TO_WIN
    except InputError as reason:  # too large, or it did not settle
        about += " With two or more players, this page keeps score but gives no advice."
        ranking = str(reason)
    return adviser_page(
        TITLE,
        about,
        [" ".join(conditions(rules)), ranking, *_NOTES],
        "zilch",
        tables,
        scripts=["zilch_rank", "zilch_score", "zilch"],
        identity=rules.model_dump_json(exclude={"name", "source"}, exclude_defaults=True),
        without_scripts=card_html(turn),
    )


def _settings(rules: Rules) -> dict[str, object]:
    if rules.mixed:
        raise InputError("This page is for identical dice, and these rules have a mixed set.")
    return {
        "dice": rules.dice,
        "faces": rules.all_dice[0].faces,
        "wild": rules.all_dice[0].wild,
        "unit": rules.unit,
        "scoreStep": math.gcd(rules.unit, rules.zilch_penalty, rules.floor),
        "target": rules.target,
        "ending": rules.ending,
        "minBank": rules.min_bank,
        "opening": int(rules.least_bank(0)),
        "forcedHotDice": rules.forced_hot_dice,
        "penalty": rules.zilch_penalty,
        "zilchRun": board_of(rules).runs,
        "floor": rules.floor,
        "addToTriples": rules.add_to_triples,
        "takeOver": rules.take_over,
        "needsOpening": rules.opening > 0,
        "mostPlayers": MAX_PLAYERS,
    }


def _throws(rules: Rules) -> dict[str, object]:
    """What any throw offers: by its faces for the player, and as menus for the backward pass."""
    menus = board_of(rules).pools.menus
    reach = int((horizon(rules).survival.max(axis=1) > _NEGLIGIBLE).sum())
    if (reach + rules.steps_to(int(rules.least_bank(0)))) * menus.options.sum() > MAX_WORK:
        raise InputError("These rules are too large for a page. Rounder scores make them smaller.")
    steps = menus.points * len(menus.size) + menus.leads_to
    return {
        "keeps": {_spelt(opened): _keeps(rules, opened) for opened in open_sets(rules)},
        "pools": [f"{len(dice)} {_spelt(opened)}" for dice, opened in pool_numbers(rules)],
        "zilch": [_rounded(chance) for chance in menus.zilch],
        "menus": [
            [int(menus.thrown[at]), _rounded(menus.chance[at]), steps[:options, at].tolist()]
            for at, options in enumerate(menus.options)
        ],
        "longest": menus.longest,
        "reach": reach,
    }


def _for_points(rules: Rules) -> dict[str, object]:
    """For each run of zilches, what a `Turn` charges for another and for what a bank leaves."""
    charges = [
        {"zilch": round(turn.zilch_cost, 5), "fresh": turn.fresh and round(turn.fresh, 5)}
        for turn in table_play(rules)
    ]
    return {"charges": charges, "decimals": decimals(rules.unit) - 1}


def _earlier_names(rules: Rules) -> dict[str, object]:
    own = [kept for name, kept in _KEPT_BY_0_3.items() if same_play(rules, load_rules(name))]
    return {"keptAs": own, "keptByOthers": list(_KEPT_BY_0_3.values())}


def _rounded(chance: float) -> float:
    return float(f"{chance:.13g}")


def _spelt(dice: Throw) -> str:
    return "".join(map(str, dice))


def _keeps(rules: Rules, opened: Throw) -> dict[str, int]:
    """The points of every set of dice that may be kept, by its faces, with 0 for a wild."""
    die, scores = rules.all_dice[0], scorer_after(rules, opened).scores
    counted = sorted({die.counts_as(face) for face in die.faces})
    found = {}
    for throw in combinations_with_replacement(counted, rules.dice - len(opened)):
        found.update(scores(throw))
    return {_spelt(kept): found[kept] for kept in sorted(found)}
