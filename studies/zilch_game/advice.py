"""The choices that one roll offers, ranked by the chance of winning."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from analysis.core.estimate import Floats
from analysis.zilch.rolls import Roll, as_roll
from analysis.zilch.rules import Rules
from analysis.zilch.scoring import legal_keeps
from studies.zilch_game.engine.board import Board
from studies.zilch_game.three.game import ThreePlayers
from studies.zilch_game.two.match import Match
from studies.zilch_turn.advice import Choice, ranked
from studies.zilch_turn.open_sets import Kept, read_open_sets, scorer_after


def advise_to_win(
    match: Match,
    roll: Iterable[Any] | str,
    turn_points: int,
    me: int,
    them: int,
    my_zilches: int = 0,
    their_zilches: int = 0,
    kept: Kept = (),
) -> list[Choice]:
    """As `advise`, but by the chance of winning from the banked scores `me` and `them`."""
    thrown = as_roll(match.rules, roll)
    rows = _rows(match.board, thrown, kept)
    chances = _again(match.roll_chances, me, them, turn_points, rows, my_zilches, their_zilches)
    return _choices(match.rules, thrown, turn_points, me, chances, kept)


def advise_three(
    game: ThreePlayers,
    roll: Iterable[Any] | str,
    turn_points: int,
    mine: int,
    next: int,
    last: int,
    kept: Kept = (),
) -> list[Choice]:
    """As `advise_to_win`, against the two players whose turns come `next` and `last`."""
    thrown = as_roll(game.rules, roll)
    rows = _rows(game.playbook.board, thrown, kept)
    chances = _again(game.roll_chances, mine, next, last, turn_points, rows)
    return _choices(game.rules, thrown, turn_points, mine, chances, kept)


def _rows(board: Board, roll: Roll, kept: Kept) -> int:
    """Totals enough for any roll, even of faces that the dice never show."""
    rules = board.rules
    keeps = legal_keeps(rules, roll, scorer_after(rules, read_open_sets(rules, kept, len(roll))))
    return max([board.pools.menus.longest, *(keep.points // rules.unit for keep in keeps)]) + 1


@lru_cache(maxsize=2)
def _again(roll_chances: Callable[..., Floats], *position: int) -> Floats:
    """Many rolls are often tried in one position."""
    return roll_chances(*position)


def _choices(
    rules: Rules, roll: Roll, held: int, me: int, chances: Floats, kept: Kept
) -> list[Choice]:
    def value(total: int, pool: int) -> float:
        return float(chances[(total - held) // rules.unit, pool])

    return ranked(rules, roll, held, me, value, kept)
