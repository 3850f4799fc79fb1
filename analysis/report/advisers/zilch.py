"""The Zilch adviser. Its script is zilch.js."""

from itertools import combinations_with_replacement

import numpy as np

from analysis.core.errors import InputError
from analysis.report.advisers.shell import MAX_NUMBERS, adviser_page, no_adviser_page
from analysis.report.words import decimals
from analysis.report.zilch_words import conditions, dice_words
from analysis.zilch import Rules, solve_turn
from analysis.zilch.scoring import scorer
from analysis.zilch.turn.horizon import horizon
from analysis.zilch.turn.solve import Turn

TITLE = "Zilch adviser"
_PARTS = 10_000  # of the rules' unit of score
_MOST_PAST_THE_SOLVE = 2_000  # totals, since each is looked up by itself
_INSTEAD = "The command “odds advise” ranks the choices for any one roll."


def zilch_adviser(turn: Turn) -> bytes:
    """A page that ranks the choices of any roll as `advise` does, or says why it cannot."""
    rules = turn.rules
    about = f"{rules.name}: {dice_words(rules)}, to {rules.target:,}."
    try:
        tables = _tables(turn)
    except InputError as reason:
        return no_adviser_page(TITLE, about, f"{reason} {_INSTEAD}")
    if rules.zilch_penalty and not turn.zilch_cost:
        about += " The advice leaves out the zilch penalty."
    notes = [
        " ".join(conditions(rules)),
        "Choices are ranked by the mean points that the turn ends with, and a bank that wins comes "
        "first. The other players' scores are left out, so when far behind, risk more.",
        "If you keep other dice than these, set the turn's points and the dice to roll yourself. "
        "Tap a die to take it back. This page needs no connection. Made by Tabletop Odds.",
    ]
    return adviser_page(TITLE, about, notes, "zilch", tables)


def _tables(turn: Turn) -> dict[str, object]:
    rules, die = turn.rules, turn.rules.all_dice[0]
    if rules.mixed:
        raise InputError("This page is for identical dice, and these rules have a mixed set.")
    keeps = _keeps(rules)
    opening = int(rules.least_bank(0))
    totals = _totals_to_cover(turn, max(keeps.values()), opening, MAX_NUMBERS - 2 * len(keeps))
    unopened = []  # from the opening on, these would be the same as the others
    if opening > rules.min_bank:
        to_open = solve_turn(rules.changed(min_bank=opening), zilch_cost=turn.zilch_cost)
        unopened = _gains(to_open, rules.steps_to(opening))
    return {
        "dice": rules.dice,
        "faces": die.faces,
        "wild": die.wild,
        "unit": rules.unit,
        "decimals": decimals(rules.unit) - 1,
        "target": rules.target,
        "finalRound": rules.ending != "first",
        "minBank": rules.min_bank,
        "opening": opening,
        "forcedHotDice": rules.forced_hot_dice,
        "penalty": rules.zilch_penalty,
        "keeps": keeps,
        "parts": _PARTS,
        "gains": _gains(turn, totals),
        "gainsUnopened": unopened,
    }


def _keeps(rules: Rules) -> dict[str, int]:
    """The points of every set of dice that may be kept, by its faces, with 0 for a wild."""
    die, scores = rules.all_dice[0], scorer(rules).scores
    counted = sorted({die.counts_as(face) for face in die.faces})
    found = {}
    for throw in combinations_with_replacement(counted, rules.dice):
        found.update(scores(throw))
    return {"".join(map(str, kept)): found[kept] for kept in sorted(found)}


def _solved_totals(turn: Turn) -> int:
    """How many totals, from 0 up, are too far below the cut-off to feel it."""
    return turn.cutoff // turn.rules.unit - horizon(turn.rules).steps - 1


def _totals_to_cover(turn: Turn, best_throw: int, opening: int, room: int) -> int:
    """Past the target and as far as a turn has a real chance of going, if there is room."""
    rules = turn.rules
    most = room // rules.dice - rules.steps_to(opening)
    needed = rules.steps_to(opening + best_throw + 5 * round(max(0, turn.expected_points)))
    if needed > most:
        raise InputError(
            "These rules are too large for a page, which would have to hold more than "
            f"{MAX_NUMBERS:,} numbers. Rounder scores need fewer."
        )
    solved = _solved_totals(turn)
    past_the_target = rules.steps_to(rules.target + best_throw) + 1
    wanted = min(past_the_target, solved + _MOST_PAST_THE_SOLVE)
    return min(most, max(needed, solved, wanted))


def _gains(turn: Turn, totals: int) -> list[list[int]]:
    """[total, dice - 1]: what rolling gains over the total, in whole parts of a unit."""
    rules, solved = turn.rules, _solved_totals(turn)
    dice = np.arange(1, rules.dice + 1)
    at_stake = rules.unit * np.arange(totals)[:, None]
    values = turn.roll_values(dice, at_stake)
    for step in range(solved, totals):
        values[step] = [turn.roll_value(left, step * rules.unit) for left in dice.tolist()]
    parts = (values - at_stake) / rules.unit * _PARTS
    # Rounding twice keeps noise in the last bits from deciding a value that ends in a half.
    return parts.round(3).round().astype(np.int64).tolist()
