"""The choices that one roll offers, ranked by the chance of winning."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from analysis.core.chance import Floats
from analysis.core.errors import InputError
from analysis.zilch.rolls import Roll, as_roll
from analysis.zilch.rules import Rules
from studies.shared.keeps import legal_keeps
from studies.zilch_game.engine.board import board_of
from studies.zilch_game.engine.playbook import play_by_pool
from studies.zilch_game.many.last_round import last_round
from studies.zilch_game.many.pairs import Solve, duels, estimate, still_to_play, where_allowed
from studies.zilch_game.race.table import MAX_PLAYERS
from studies.zilch_game.simulate import opposite
from studies.zilch_game.three.game import ThreePlayers
from studies.zilch_game.two.limits import check_scores
from studies.zilch_game.two.match import Match, solve_match
from studies.zilch_turn.advice import Choice, Value, ranked
from studies.zilch_turn.open_sets import Kept, read_open_sets, scorer_after


class Player(NamedTuple):
    rules: Rules  # with their own dice
    score: int
    zilches: int = 0  # in a row


class Chances(NamedTuple):
    """[row, pool]: the chance of winning with so many more units at stake."""

    rolling: Floats
    banking: Floats  # and leaving that pool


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
    rules, thrown = match.rules, as_roll(match.rules, roll)
    position = me, them, turn_points, _usual_rows(rules, thrown, kept), my_zilches, their_zilches
    chances = Chances(_again(match.roll_chances, *position), match.bank_chances(*position))
    return _choices(rules, thrown, turn_points, [me, them], match.seat, chances, kept)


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
    rules, thrown = game.rules, as_roll(game.rules, roll)
    rows = _usual_rows(rules, thrown, kept)
    rolling = _again(game.roll_chances, mine, next, last, turn_points, rows)
    chances = Chances(rolling, np.broadcast_to(rolling[:, :1], rolling.shape))
    return _choices(rules, thrown, turn_points, [mine, next, last], 0, chances, kept)


_solved = lru_cache(maxsize=2)(solve_match)


def advise_table(
    players: Sequence[Player],
    roll: Iterable[Any] | str,
    turn_points: int = 0,
    seat: int = 0,
    kept: Kept = (),
    solve: Solve = _solved,
) -> list[Choice]:
    """As `advise_to_win`, for the first of two to eight `players`, who are in order of play.

    Under equal turns, `seat` counts those who play before you in a round. The chances are exact for
    two players, and for any number in the last round; before that they are an estimate.
    """
    rules, scores = players[0].rules, [player.score for player in players]
    thrown = as_roll(rules, roll)
    chances = table_chances(players, turn_points, _rows(rules, thrown, kept), seat, solve)
    return _choices(rules, thrown, turn_points, scores, seat, chances, kept)


def table_chances(
    players: Sequence[Player], total: int, rows: int, seat: int = 0, solve: Solve = _solved
) -> Chances:
    """The first player's chances in their turn, for so many `rows` from `total` up."""
    _check_table(players, seat)
    seats, scores, zilches = zip(*players, strict=True)
    rules, mine, board = seats[0], scores[0], board_of(seats[0])
    start = rules.steps(total, "turn_points")
    enough = max(max(rules.target, *scores) - mine + 1, int(rules.least_bank(mine)))
    top = max(start + rows, rules.steps_to(enough)) + board.reach * board.final_round
    totals = np.arange(start, top + 1)

    has_begun = max(scores) >= rules.target
    prizes, zilch = np.zeros((len(totals), 1, 1)), np.zeros(1)
    if not has_begun:
        held, runs = np.array([scores, zilches])[..., None]  # as one game of many
        prizes, zilch = estimate(duels(seats, seat, solve), held, runs, seat, totals)
    if has_begun or len(players) > 2:
        shares = last_round(seats, scores, seat, totals, (start + rows) * rules.unit)[..., None]
        is_last = has_begun | (mine + totals * rules.unit >= rules.target)
        prizes = np.where(is_last[:, None, None], shares, prizes)
    banking = where_allowed(rules, prizes, totals, np.array([mine]))[..., 0]
    return Chances(play_by_pool(board.pools, banking, zilch[0])[:rows], banking[:rows])


def _check_table(players: Sequence[Player], seat: int) -> None:
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise InputError(f"A table has 2 to {MAX_PLAYERS} players, and this has {len(players)}.")
    if seat not in range(len(players)):
        raise InputError(f"seat must be from 0 to {len(players) - 1}, and it is {seat}.")
    me, *others = players
    for after, other in enumerate(others, start=1):
        opposite(me.rules, other.rules)  # refuses rules that differ in more than their dice
        check_scores(me.rules, me.score, other.score, me.zilches, other.zilches)
        later = me.rules.ending == "equal_turns" and seat + after < len(players)
        if later and other.score >= me.rules.target:
            raise InputError("seat: a later seat has reached the target, so the game is over.")
    board_of(me.rules).check_can_bank()


def _rows(rules: Rules, roll: Roll, kept: Kept) -> int:
    """How many totals, from the present one up, hold every keep."""
    keeps = legal_keeps(rules, roll, scorer_after(rules, read_open_sets(rules, kept, len(roll))))
    return 1 + max((keep.points // rules.unit for keep in keeps), default=0)


def _usual_rows(rules: Rules, roll: Roll, kept: Kept) -> int:
    """The same for every roll that the dice can show, so that `_again` serves them all."""
    return max(_rows(rules, roll, kept), board_of(rules).pools.menus.longest + 1)


@lru_cache(maxsize=2)
def _again(roll_chances: Callable[..., Floats], *position: int) -> Floats:
    """Many rolls are often tried in one position."""
    return roll_chances(*position)


def _choices(
    rules: Rules, roll: Roll, held: int, scores: list[int], seat: int, chances: Chances, kept: Kept
) -> list[Choice]:
    """As `ranked`, and a bank wins outright if it leads with nobody left to play."""
    me, leading = scores[0], max(scores[1:])
    is_final = not still_to_play(rules, np.array(scores), seat).any()

    def reader(table: Floats) -> Value:
        return lambda total, pool: float(table[(total - held) // rules.unit, pool])

    def marked(choice: Choice) -> Choice:
        reaches = choice.reaches_target
        wins = reaches and is_final and me + choice.total > leading
        return replace(choice, reaches_target=reaches and leading < rules.target, wins=wins)

    choices = ranked(rules, roll, held, me, reader(chances.rolling), kept, reader(chances.banking))
    return list(map(marked, choices))
