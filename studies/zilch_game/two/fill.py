"""Filling the table of a two-player game: in one pass, or under a penalty in several.

With W for the mover's chance and W' for the opponent's, W(i, j) is the worth of one turn in which

    banking t is worth 1 - W'(j, i + t), and a zilch 1 - W'(j, i).

Banks raise the sum of the scores, so pairs are settled from the largest sum down, by secant steps
until the last correction is under 1e-11. Under a penalty, passes go on until the error left is put
at under TOLERANCE. For the same game, see Busche and Neller, *Optimal Play of the Farkle Dice Game*
(2017).

The table is [seat, my zilches, their zilches, my place, their place], for the player about to roll.
With a final round, their places go on past the target, where it holds the chances of a last turn.

A penalty leads back down to a score that the pass has yet to reach. Its chance is taken as a
multiple, the *lean*, of the fresh chance just above the player's own score, plus a *gap* left over
from the last pass. Errors are smooth, so the gaps settle much sooner than the chances would.
Where a lean overshoots, as when every zilch is penalised, the passes stall. Each time they do, the
leans are halved, which tends to plain value iteration.
"""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import numpy as np

from analysis.core.chance import Floats, Integers, progress
from studies.shared.refusals import unsettled
from studies.zilch_game.engine import kernels
from studies.zilch_game.engine.board import Board
from studies.zilch_game.engine.kernels import LANES, Seat
from studies.zilch_game.engine.lanes import at_rest, dice_of, room, room_by_pool, threads
from studies.zilch_game.two.limits import likely_passes, penalties_to_finish
from studies.zilch_game.two.offers import Offers

TILE = 12  # anti-diagonals: long enough that handing a tile to a thread costs little
ROUGH = 1e-4  # the tolerance of a first guess
TOLERANCE = 5e-10  # on the error left in any chance, as estimated from the last changes
MAX_PASSES = 1_000
STALLED = 0.01  # the share of a change that is left after as many passes as should settle it
MEMORY = 8  # how many passes an extrapolation draws on
ENDGAME = 16  # units short of the target

Solver = Callable[[Integers, Floats, Floats, kernels.Offers | None], float | None]
"""Solves a tile, given its blocks, room for two passes' prizes and their work, and any offers."""


def _blocks(size: int, lead: int, strip: int, tile: int) -> Integers:
    """[sum, 2, lane]: a tile's lower and higher scores, largest sum first. Spare lanes repeat."""
    lowest = strip * LANES
    sums = np.arange((tile + 1) * TILE - 1, tile * TILE - 1, -1)
    first = np.maximum(lowest, sums - size + 1)
    last = np.minimum(sums // 2, sums - lead).clip(max=lowest + LANES - 1)
    sums, first, last = (column[first <= last, None] for column in (sums, first, last))
    lower = np.minimum(first + np.arange(LANES), last)
    return np.stack([lower, sums - lower], axis=1)


def _tiles(size: int) -> list[tuple[int, int]]:
    """Each strip and tile, after those that it needs."""
    found = []
    for strip in range(-(-size // LANES)):
        least_sum, greatest_sum = 2 * strip * LANES, (strip + 1) * LANES + size
        found += [(strip, tile) for tile in range(least_sum // TILE, greatest_sum // TILE + 1)]
    return sorted(found, key=sum, reverse=True)


class Wavefront:
    """Goes through every pair of scores, on all cores.

    Short of a penalty, a pair depends on its own mirror, through a zilch, and otherwise only on
    pairs with a larger sum whose lower score is no lower. So the table is cut into strips of LANES
    lower scores, and each strip into tiles of a few anti-diagonals. A tile can start once the tile
    before it and its neighbour in the strip above are done. The tiles do not depend on the number
    of threads.
    """

    def __init__(self, boards: tuple[Board, ...], offers: Offers | None) -> None:
        self._size, stride = boards[0].ladder.size, boards[0].ladder.stride
        seats = [
            Seat(dice_of(board), stride, board.least, board.tops(opponent), board.least_risk)
            for board, opponent in zip(boards, reversed(boards), strict=True)
        ]
        self.seats = seats[0], seats[-1]
        self._tops = [int(seat.top.max()) for seat in self.seats]
        self._offers = offers

    def _offers_with_room(self) -> kernels.Offers | None:
        if self._offers is None:
            return None
        dice = self.seats[0].dice  # both seats have the same
        by_pool = room_by_pool(dice, max(self._tops), 2)
        return kernels.Offers(**self._offers._asdict(), at_rest=at_rest(dice), by_pool=by_pool)

    def run(self, solve: Solver, *, lead: int = 0, long: bool = False) -> float:
        """Solve the pairs whose higher place is `lead` or more; return the largest result."""

        def task(blocks: Integers, needs: list[Future[float]]) -> float:
            rooms = [room(seat.dice, top) for seat, top in zip(self.seats, self._tops, strict=True)]
            prizes, work = (max(arrays, key=len) for arrays in zip(*rooms, strict=True))
            offers = self._offers_with_room()
            for earlier in needs:
                earlier.result()
            return solve(blocks, np.stack([prizes, prizes]), work, offers) or 0.0

        with threads() as pool:
            tasks: dict[tuple[int, int], Future[float]] = {}
            latest: dict[int, int] = {}
            for strip, tile in _tiles(self._size):
                blocks = _blocks(self._size, lead, strip, tile)
                if not len(blocks):
                    continue
                # The strip above may have ended sooner: then its last tile is the one to wait for.
                above = tile if (strip + 1, tile) in tasks else latest.get(strip + 1, -1)
                needs = [tasks[at] for at in [(strip, tile + 1), (strip + 1, above)] if at in tasks]
                tasks[strip, tile], latest[strip] = pool.submit(task, blocks, needs), tile
            waiting = progress(list(tasks.values()), "Score pairs", long=long)
            return max(done.result() for done in waiting)


def _unsolved(boards: tuple[Board, ...]) -> Floats:
    size, runs = boards[0].ladder.size, boards[0].runs
    beyond = max(board.chase.shape[1] - 1 for board in boards)
    table = np.zeros((len(boards), runs, runs, size, size + beyond))
    table[..., :size] = 0.5
    for chances, board in zip(table, boards, strict=True):
        for place in range(size if beyond else 0):
            last_turn = board.chase[int(place > board.ladder.zero), size - place :]
            chances[:, :, place, size : size + len(last_turn)] = last_turn
    return table


def fill(boards: tuple[Board, ...], offers: Offers | None, long: bool) -> tuple[Floats, float]:
    """The table, and the largest last correction to any chance in it. It fills `offers` too."""
    table, front, size = _unsolved(boards), Wavefront(boards, offers), boards[0].ladder.size
    penalised = bool(boards[0].rules.zilch_penalty)
    slopes, tolerance = np.full((len(boards), size), 0.8), min(1e-11, 2e-9 / size)
    settle = partial(kernels.settle, front.seats, table, slopes, ROUGH if penalised else tolerance)
    residual = front.run(settle, long=long and not penalised)
    if penalised:  # the game without the penalty is a first guess
        table[:] = table[:, :1, :1].copy()
        return table, _revised(boards, table, front, long)
    if not residual <= tolerance:
        raise unsettled("The chances of winning", residual)
    return table, residual


class _Passes:
    """Leans and gaps are [seat, their zilches, their place, my place], as the opponent's chance."""

    def __init__(self, boards: tuple[Board, ...], table: Floats, front: Wavefront) -> None:
        self._table, self._front, self._ladder = table, front, boards[0].ladder
        self._chances = table[:, :, 0, :, : self._ladder.size]
        # An error is largest where the game is most in doubt.
        doubt = self._chances * (1 - self._chances) + 1e-9
        ratios = doubt.take(self._ladder.fallen, axis=-1) / self._above(doubt, np.inf)
        # If penalties outweigh banks, errors flow the other way, and a full lean overshoots.
        caution = 1 + max(map(penalties_to_finish, boards)) / 10
        self._leans = ratios.clip(max=2) / caution

    def _above(self, values: Floats, at_target: float) -> Floats:
        """The values one unit up my own score."""
        stride, above = self._ladder.stride, np.full(values.shape, at_target)
        above[..., :-stride] = values[..., stride:]
        return above

    def lean_less(self) -> None:
        self._leans /= 2

    def gaps(self) -> Floats:
        """As the table now stands."""
        fallen = self._chances.take(self._ladder.fallen, axis=-1)
        return fallen - self._leans * self._above(self._chances, 0.0)

    def _revise(self, gaps: Floats, lead: int) -> None:
        revise = partial(kernels.revise, self._front.seats, self._table, gaps, self._leans)
        self._front.run(revise, lead=lead)

    def improve(self, gaps: Floats) -> Floats:
        """One pass, and an extra one for the endgame, where desperate players zilch the most."""
        ladder = self._ladder
        if (lead := ladder.size - ENDGAME * ladder.stride) > 0:
            self._revise(gaps, lead)
            endgame = np.maximum.outer(np.arange(ladder.size), ladder.fallen) >= lead
            gaps = np.where(endgame, self.gaps(), gaps)
        self._revise(gaps, 0)
        return self.gaps()


class _History:
    """Anderson's acceleration: the blend of recent results whose changes most nearly cancel."""

    def __init__(self) -> None:
        self._results: deque[Floats] = deque(maxlen=MEMORY)
        self._changes: deque[Floats] = deque(maxlen=MEMORY)

    def extrapolate(self, start: Floats, result: Floats) -> Floats:
        self._results.append(result)
        self._changes.append((result - start).ravel())
        changes = np.array(self._changes)
        products = np.einsum("an,bn->ab", changes, changes)  # not BLAS, whose sums vary by thread
        scale = np.sqrt(products.diagonal()).clip(1e-100)
        similar = products / np.outer(scale, scale) + 1e-12 * np.eye(len(scale))
        weights = np.linalg.solve(similar, scale.min() / scale) / scale
        return np.einsum("a,a...->...", weights / weights.sum(), np.array(self._results))


def _error_left(changes: list[float]) -> float:
    """What further passes would add up to, if they shrank no faster than the last few."""
    recent = np.array(changes[-3:])
    if recent[-1] < 1e-14:
        return changes[-1]
    rate = (recent[1:] / recent[:-1]).max() if len(recent) == 3 else 1
    return float(recent[-1] * rate / (1 - rate)) if rate < 1 else np.inf


def _revised(boards: tuple[Board, ...], table: Floats, front: Wavefront, long: bool) -> float:
    """Revise a first guess at the table until it settles; return the last pass's largest change."""
    passes, history = _Passes(boards, table, front), _History()
    changes: list[float] = []
    gaps, chances = passes.gaps(), table[..., : boards[0].ladder.size]
    likely = likely_passes(boards)
    for _ in progress(iter(range(MAX_PASSES)), "Passes", long=long, total=likely):
        if len(changes) > likely and changes[-1] > STALLED * changes[-1 - likely]:
            passes.lean_less()
            gaps, history, changes = passes.gaps(), _History(), []
        before = chances.copy()
        improved = passes.improve(gaps)
        # The gaps count too: an extrapolation that stalls leaves the chances still, but unsettled.
        changes.append(float(max(np.abs(chances - before).max(), np.abs(improved - gaps).max())))
        if _error_left(changes) <= TOLERANCE:
            return changes[-1]
        gaps = history.extrapolate(gaps, improved)
    raise unsettled("The chances of winning", changes[-1])
