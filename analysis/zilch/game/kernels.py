"""The compiled loops of the two-player solver. Nothing else imports numba.

They share one file because numba's cache notices changes only to a function's own file.
Scores and totals are in units, and every kernel takes the `Board` of board.py.

A pass works on LANES score pairs at once. Its table has a row for each turn total; in a row,
column 0 is the worth of banking (-1 where that is not allowed) and column n the worth of having
n dice to roll. Each entry is LANES numbers, one for each pair.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from analysis.core.estimate import Floats, Integers
from analysis.zilch.game.board import LANES, Board

MAX_PASSES = 100
_DIFFERENCES = np.array([[1.0, 0, 0], [1, -1, 0], [1, -2, 1]])  # of order 0, 1 and 2


def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # no folder to cache in
        return numba.njit(**options)(function)


# LANES doubles as one value, which LLVM keeps in whatever vector registers the processor has.
# Loops over lanes would leave running sums in memory and check for overlap at every step.
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _Lanes(types.Type):
    pass


_lanes = _Lanes(name="Lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, kind: Any, array: Any, entry: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [entry])


@intrinsic
def _load(_: Any, array: Any, entry: Any) -> Any:
    return _lanes(array, types.intp), lambda c, b, s, a: b.load(_address(c, b, array, *a), align=8)


@intrinsic
def _fetch(_: Any, table: Any, row: Any, shared: Any, slot: Any) -> Any:
    """Entry row + slot of the table or, for a negative slot, entry -slot of `shared`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        slot = args[3]
        option = _address(context, builder, table, args[0], builder.add(args[1], slot))
        node = _address(context, builder, shared, args[2], builder.neg(slot))
        is_node = builder.icmp_signed("<", slot, slot.type(0))
        return builder.load(builder.select(is_node, node, option), align=8)

    return _lanes(table, types.intp, shared, types.intp), emit


@intrinsic
def _store(_: Any, array: Any, entry: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=8)

    return types.void(array, types.intp, _lanes), emit


@intrinsic
def _larger(_: Any, first: Any, second: Any) -> Any:
    return _lanes(_lanes, _lanes), lambda c, b, s, a: b.select(b.fcmp_ordered(">", *a), *a)


@intrinsic
def _plus(_: Any, first: Any, second: Any) -> Any:
    return _lanes(_lanes, _lanes), lambda c, b, s, a: b.fadd(*a)


@intrinsic
def _times(_: Any, factor: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        one = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        spread = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), LANES)(None))
        return builder.fmul(spread, args[1])

    return _lanes(types.float64, _lanes), emit


@_compiled
def sweep(board: Board, table: Floats, top: int, zilch: Floats, shared: Floats) -> None:
    """One backward pass. Column 0 is given; at `top` and above the player banks when allowed."""
    width, lost = board.dice + 1, _load(zilch, 0)
    first, second, chance, ends = board.first, board.second, board.chance, board.ends
    for row in range(top * width, (top + board.longest) * width, width):
        bank = _load(table, row)
        for dice in range(1, board.dice):
            _store(table, row + dice, bank)
        hot = _plus(_times(board.escape, bank), _times(1 - board.escape, lost))
        _store(table, row + board.dice, hot)
    for row in range((top - 1) * width, -1, -width):
        for node in range(np.uint64(1), np.uint64(ends[0])):
            best = _larger(
                _fetch(table, row, shared, first[node]), _fetch(table, row, shared, second[node])
            )
            _store(shared, node, best)
        for dice in range(1, width):
            roll = _times(board.zilch[dice], lost)
            for node in range(np.uint64(ends[dice - 1]), np.uint64(ends[dice])):
                best = _larger(
                    _fetch(table, row, shared, first[node]),
                    _fetch(table, row, shared, second[node]),
                )
                roll = _plus(roll, _times(chance[node], best))
            if dice < board.dice or not board.forced:
                roll = _larger(roll, _load(table, row))
            _store(table, row + dice, roll)


@_compiled
def fill_banks(
    board: Board, wins: Floats, mine: Integers, theirs: Integers, start: int, table: Floats
) -> None:
    """Fill column 0 for totals from `start` on, `wins` being the opponent's chances."""
    for lane in range(len(mine)):
        me, them = mine[lane], theirs[lane]
        least, chase = board.least[min(me, 1)], board.chase[min(them, 1)]
        for row in range(len(table)):
            score = me + start + row
            if start + row < least:
                worth = -1.0
            elif them >= board.target:  # this is the last turn of a final round
                worth = 1.0 if score > them else 0.5 if score == them else 0.0
            elif score >= board.target:
                worth = 1.0 - chase[min(score - them, len(chase) - 1)]
            else:
                worth = 1.0 - wins[them, score]
            table[row, 0, lane] = worth


@_compiled
def settle(
    board: Board, wins: Floats, slopes: Floats, blocks: Integers, work: Floats, shared: Floats
) -> float:
    """Solve blocks of score pairs in order, each from one anti-diagonal; return the residual.

    A guess x at one player's chance gives the other's, and that gives x anew. The gap between
    old and new x falls as x rises, so secant steps find its zero, inside a bracket.
    """
    scratch, residual = np.empty((7, LANES)), 0.0
    x, zilch, low, high = scratch[0], scratch[1], scratch[2], scratch[3]
    last_x, last_gap, slope = scratch[4], scratch[5], scratch[6]
    for block in range(len(blocks)):
        lower, higher = blocks[block, 0], blocks[block, 1]
        top = mirror_top = 0
        for lane in range(LANES):
            i, j = lower[lane], higher[lane]
            top, mirror_top = max(top, board.top[i, j]), max(mirror_top, board.top[j, i])
            # Guess by assuming that the table's mixed second difference is zero here.
            down, across, guess = min(2, board.target - 1 - i), min(2, board.target - 1 - j), 0.0
            for a in range(down + 1):
                for b in range(a == 0, across + 1):
                    guess -= _DIFFERENCES[down, a] * _DIFFERENCES[across, b] * wins[i + a, j + b]
            x[lane], slope[lane] = min(max(guess, 0.0), 1.0), slopes[i]
            low[lane], high[lane] = 0.0, 1.0
        own, mirror = work[0, : top + board.longest], work[1, : mirror_top + board.longest]
        fill_banks(board, wins, lower, higher, np.int64(0), own)
        fill_banks(board, wins, higher, lower, np.int64(0), mirror)
        for passes in range(MAX_PASSES):
            for lane in range(LANES):
                zilch[lane] = 1 - x[lane]
            sweep(board, mirror, mirror_top, zilch, shared)
            for lane in range(LANES):
                zilch[lane] = 1 - mirror[0, board.dice, lane]
            sweep(board, own, top, zilch, shared)
            largest = 0.0
            for lane in range(LANES):
                gap = own[0, board.dice, lane] - x[lane]
                if passes and abs(x[lane] - last_x[lane]) > 1e-9:
                    secant = (last_gap[lane] - gap) / (x[lane] - last_x[lane])
                    slope[lane] = min(max(secant, 1e-7), 1.0)
                last_x[lane], last_gap[lane] = x[lane], gap
                if gap > 0:
                    low[lane] = x[lane]
                else:
                    high[lane] = x[lane]
                size = min(abs(gap) / slope[lane], high[lane] - low[lane])
                step, largest = x[lane] + gap / slope[lane], max(largest, size)
                if size > board.tolerance and passes > 8:
                    step = (low[lane] + high[lane]) / 2
                x[lane] = min(max(step, low[lane]), high[lane])
            if largest <= board.tolerance:
                break
        residual = max(residual, largest)
        for lane in range(LANES):
            i, j = lower[lane], higher[lane]
            wins[j, i], slopes[i] = min(mirror[0, board.dice, lane], 1.0), slope[lane]
            wins[i, j] = x[lane]
    return residual


@_compiled
def spread(board: Board, table: Floats, top: int, banked: Floats) -> None:
    """Follow the best play in a swept table forward: banked[lane, total], a zilch at total 0."""
    width, first, second, ends = board.dice + 1, board.first, board.second, board.ends
    worth, chance = np.empty(len(table) * width), np.empty(len(table) * width)
    flow, picks = np.zeros(width), np.zeros(len(first), np.int64)
    for lane in range(len(banked)):
        for total in range(len(table)):
            for dice in range(width):
                worth[total * width + dice] = table[total, dice, lane]
                chance[total * width + dice] = 0.0
        chance[board.dice] = 1.0
        for total in range(len(table)):
            row, rolling = total * width, 0.0
            for dice in range(1, width):
                free = dice < board.dice or not board.forced
                banks = total >= top or (free and worth[row] >= worth[row + dice])
                flow[dice] = 0.0 if banks else chance[row + dice]
                stops, safe = chance[row + dice] - flow[dice], 1.0 if free else board.escape
                banked[lane, total] += stops * safe
                banked[lane, 0] += stops * (1 - safe) + flow[dice] * board.zilch[dice]
                rolling += flow[dice]
            if rolling < 1e-17:
                continue
            for dice in range(width):
                for node in range(ends[dice - 1] if dice else 1, ends[dice]):
                    pick = picks[-first[node]] if first[node] < 0 else row + first[node]
                    other = picks[-second[node]] if second[node] < 0 else row + second[node]
                    if worth[other] > worth[pick] or (worth[other] == worth[pick] and other > pick):
                        pick = other
                    picks[node] = pick
                    chance[pick] += flow[dice] * board.chance[node]
