"""Filling the table of a three-player game.

A position is the scores i, j and k of the mover, the next player and the last. Let C(i, j, k) be
their three chances, and let turn(C) hand each chance back to its owner, a seat earlier. Then

    banking t leads to turn(C(j, k, i + t)), and a zilch to turn(C(j, k, i)),

and the mover plays for their own part: an equilibrium, in the sense of Shapley's *Stochastic Games*
(1953). Zilches link three positions in a *ring*, and every bank leads to a ring with a larger sum.
A ring is settled by best replies until nobody gains more than ROUNDING. If they still cycle after
PURE_ROUNDS, fictitious play mixes them.

The table holds the chance that the mover wins, and the chance that the mover or the next one does.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analysis.core.chance import Floats, Integers, progress
from studies.zilch_game.engine import kernels, lanes
from studies.zilch_game.engine.board import Board

BATCH = 384  # rings for a thread at a time
ROUNDING = 1e-13  # a smaller gain from changing one's play is no gain
EPSILON = 1e-15  # and a smaller one cannot be seen
PURE_ROUNDS, MIXED_ROUNDS = 8, 3
_ROTATIONS = np.array([[0, 1, 2], [1, 2, 0], [2, 0, 1]])


def batches_by_sum(size: int, what: str, long: bool) -> Iterator[list[Integers]]:
    """For each sum of scores from the largest down, its rings, as [ring, member, player]."""
    first, second = np.triu_indices(size)  # a ring is named by the member whose mover is lowest
    for total in progress(range(3 * size - 3, -1, -1), what, long=long):
        third = total - first - second
        named = (third < size) & ((third > first) | ((third == first) & (second == first)))
        rings = np.stack([first[named], second[named], third[named]], axis=1)[:, _ROTATIONS]
        pairs_of_batches = -(-len(rings) // (2 * BATCH))
        yield np.array_split(rings, 2 * pairs_of_batches if len(rings) > 32 else 1)


class Turns:
    """Plays the turns of three-player positions, each a row of three scores, against a table."""

    def __init__(self, board: Board, table: Floats) -> None:
        self._dice, self._least, self._size = lanes.dice_of(board), board.least, len(table[0])
        # No turn is cut off short of the target, so that the bound need not allow for it.
        self._tops = np.maximum(self._size - np.arange(self._size), self._least)
        self._losses = table[1].reshape(-1, self._size)  # whoever has just banked is last

    def _in_order(self, positions: Integers, lost: Floats) -> tuple[kernels.Turns, Integers]:
        """Sorted, so that turns of like length share a pass."""
        order = np.argsort(positions[:, 0], kind="stable")
        mine, following, last = positions[order].T.copy()
        line, least, top = following * self._size + last, self._least[mine], self._tops[mine]
        return kernels.Turns(line, mine, least, top, lost[order]), order

    def best(self, positions: Integers, lost: Floats) -> Floats:
        """The mover's best chance, if a zilch leaves them with the chance `lost`."""
        turns, order = self._in_order(positions, lost)
        worth = np.empty(len(order))
        worth[order] = lanes.best_turns(self._dice, turns, self._losses)
        return worth

    def follow(self, positions: Integers, lost: Floats, other: Floats) -> Floats:
        """[position, 3]: that play's chances to bank and win, to bank and see `other`, to zilch.

        `other` is the chance of some other player's win, in each position that a bank leads to.
        """
        turns, order = self._in_order(positions, lost)
        other_losses = other.reshape(self._losses.shape)
        worth, spared, zilch = lanes.follow_turns(self._dice, turns, self._losses, other_losses).T
        plays = np.empty((len(order), 3))
        plays[order] = np.stack([worth - zilch * turns.lost, 1 - zilch - spared, zilch], axis=1)
        return plays


@dataclass(frozen=True)
class _Settled:
    gain: float  # the most that anyone can gain by playing otherwise within one of these rings
    mixed: int  # how many of them mix their plays


def _close(plays: Floats) -> Floats:
    chances = np.empty_like(plays)
    kernels.close_rings(plays, chances)
    return chances


def _after_a_zilch(chances: Floats) -> Floats:
    """[ring, member]: a mover who zilches becomes the last player of the next member."""
    return np.roll(chances, -1, axis=1)


def _guess_lost(table: Floats, rings: Integers) -> Floats:
    """[ring, member]: the mover's chance after a zilch, from rings that are solved already."""
    losses_as_last = np.empty(rings.shape[0] * 3)
    kernels.guess_all(table[1], rings.reshape(-1, 3), losses_as_last)
    return 1 - _after_a_zilch(losses_as_last.reshape(-1, 3))


def _judge(turns: Turns, rings: Integers, plays: Floats) -> tuple[Floats, Floats]:
    """Under these plays: each mover's chance after a zilch, and what a best reply would add."""
    lost = _after_a_zilch(_close(plays)[..., 2])
    best = turns.best(rings.reshape(-1, 3), lost.ravel()).reshape(-1, 3)
    return lost, best - (plays[..., 0] + plays[..., 2] * lost)


def _most_to_gain(plays: Floats, regret: Floats, chances: Floats) -> float:
    """A player gains `regret` again each time that both others zilch, and the dice come back."""
    comes_back = np.roll(plays[..., 2], 1, axis=1) * np.roll(plays[..., 2], 2, axis=1)
    gains = regret.clip(EPSILON) / (1 - comes_back).clip(ROUNDING)
    return float(np.minimum(gains, 1 - chances[..., 0]).max())


def _settle(turns: Turns, table: Floats, rings: Integers) -> _Settled:
    """Improve each member's play against the others', until none can; or else mix their plays."""
    lost = _guess_lost(table, rings)
    plays, regret = np.empty(rings.shape), np.ones(lost.shape)
    history, unsettled, mixed = [], np.arange(len(rings)), 0
    for done in range(PURE_ROUNDS + MIXED_ROUNDS):
        replying = regret > ROUNDING
        if 2 <= done < PURE_ROUNDS:  # one at a time, or two can sidestep each other for ever
            replying &= regret == regret.max(axis=1, keepdims=True)
        plays[replying] = turns.follow(rings[replying], lost[replying], table[0])
        history.append(plays.copy())
        if done >= PURE_ROUNDS:  # the replies cycle, so choose among them by lot
            mixed = max(mixed, len(unsettled))
            for ring in unsettled:
                known = np.array([earlier[ring] for earlier in history])
                kernels.mix(known, plays[ring : ring + 1])
        lost[unsettled], regret[unsettled] = _judge(turns, rings[unsettled], plays[unsettled])
        unsettled = np.flatnonzero((regret > ROUNDING).any(axis=1))
        if not len(unsettled):
            break

    chances, positions = _close(plays).clip(0, 1), tuple(rings.transpose(2, 0, 1))
    table[0][positions], table[1][positions] = chances[..., 0], 1 - chances[..., 2]
    return _Settled(_most_to_gain(plays, regret, chances), mixed)


def fill(board: Board, long: bool) -> tuple[Floats, float, int]:
    """The table; a bound on what anyone can gain by deviating; and how many rings are mixed.

    No game meets two rings of the same sum, so the bound adds up the worst ring of each sum.
    """
    size = board.ladder.size
    table = np.empty((2, size, size, size))
    turns, bound, mixed = Turns(board, table), 0.0, 0
    with lanes.threads() as pool:
        for batches in batches_by_sum(size, "Sums of scores", long):
            settled = list(pool.map(lambda rings: _settle(turns, table, rings), batches))
            bound += max(batch.gain for batch in settled)
            mixed += sum(batch.mixed for batch in settled)
    return table, bound, mixed


def fill_against(board: Board, table: Floats, outcomes: Floats, long: bool) -> Floats:
    """[turns until theirs, position]: the chance of one player who banks `outcomes[score, total]`.

    The other two play as in `table`.
    """
    size, turns = board.ladder.size, Turns(board, table)
    chances = np.zeros((3, size, size, size))
    as_last = chances[2].reshape(-1, size)

    def solve(rings: Integers) -> None:
        # The fixed player is the mover in the first of each three positions, then last, then next.
        first, second, third = (np.roll(rings, -k, axis=1).reshape(-1, 3) for k in range(3))
        win = np.empty(len(first))
        kernels.expect(outcomes, as_last, first[:, 1] * size + first[:, 2], first[:, 0].copy(), win)
        zilch = outcomes[first[:, 0], 0]
        _, last, last_zilch = turns.follow(second, 1 - table[1][*third.T], chances[1]).T
        _, following, next_zilch = turns.follow(third, 1 - table[1][*first.T], chances[0]).T
        once_round = win + zilch * (last + last_zilch * following)
        chances[0][*first.T] = moving = once_round / (1 - zilch * last_zilch * next_zilch)
        chances[1][*third.T] = waiting = following + next_zilch * moving
        chances[2][*second.T] = last + last_zilch * waiting

    with lanes.threads() as pool:
        for batches in batches_by_sum(size, "Sums of scores", long):
            list(pool.map(solve, batches))
    return chances
