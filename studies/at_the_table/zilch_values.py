"""The solved game for two, made small enough for a page. zilch_rank.js reads it back.

A chance p is kept as the angle arcsin √p, in whole steps, which keeps small chances apart.

Under `take_over` the chance on taking the dice depends on both scores, the total and the dice,
which is far too much to ship, and it bends too often to be sampled. So the grid of scores and
totals is halved again and again, an axis at a time. Each new point is guessed as the mean of its
two neighbours, and the page is given a correction wherever that is off by over half a *stride*.
No chance is then further off than that, which is 0.4 points, and most need no correction.
"""

from base64 import b64encode

import numpy as np

from analysis.core.chance import Floats, Integers
from analysis.core.errors import InputError
from analysis.zilch.rules import Rules
from studies.zilch_game.engine.board import Board
from studies.zilch_game.two.limits import boards_of, check_match, match_seconds
from studies.zilch_game.two.match import Match, solve_match
from studies.zilch_game.two.offers import Offers

MAX_CHANCES = 3_000_000  # between turns; each takes about a byte
MAX_GRID = 70_000_000  # scores and totals of an offer, which are all in memory at once
MAX_SECONDS = 300  # as `match_seconds` judges a solve
_STEPS = 50_000  # in a right angle
_STRIDES = 256, 180, 128, 90, 64  # steps in a correction, from the finest grid up
_FULL_SIZE = 200  # scores. A game with far fewer has room for shorter strides
_PREDICTING = 8  # from this spacing up, a point that is never read still serves its neighbours


def game_values(rules: Rules) -> dict[str, object]:
    """Raises InputError if the game is too large."""
    check_match(rules)
    boards = boards_of(rules)
    board, ladder = boards[-1], boards[-1].ladder
    chances = len(boards) * (board.runs * ladder.size) ** 2
    grid = rules.take_over * ladder.size**3 // ladder.stride
    if chances > MAX_CHANCES or grid > MAX_GRID or match_seconds(rules) > MAX_SECONDS:
        raise InputError(f"A game to {rules.target:,} under these rules is too large for a page.")
    match = solve_match(rules)
    return {
        "steps": _STEPS,
        "size": ladder.size,
        "zero": ladder.zero,
        "remainders": np.unique(ladder.scores % rules.unit).tolist(),
        "wins": _packed(_angles(match.table[..., : ladder.size])),
        "chase": _packed(_angles(board.chase)),
        "offers": match.offers and _offers(match, match.offers, board),
    }


def _offers(match: Match, offers: Offers, board: Board) -> dict[str, object]:
    size, dice = board.ladder.size, board.rules.dice
    taker, banker, total = np.ogrid[:size, :size, : offers.highest.max() + 1]
    possible = offers.may_take[taker] & (total * offers.stride <= banker)
    angles = [_angles(column).astype(np.int32) for column in offers.chances.T]
    strides = np.array(_STRIDES) // np.clip(_FULL_SIZE // size, 1, 4) ** 2
    keys, values = [], []
    for table, (seat, run) in enumerate(np.ndindex(len(match.boards), board.runs)):
        rows = offers.start[seat, run, ..., None] + total.clip(max=offers.highest[seat, ..., None])
        fresh = _angles(match.table[seat, run, 0, :, :size, None]).astype(np.int32)
        declined = np.where(possible, fresh, np.int32(2 * _STEPS))
        for left in range(dice):
            corrections = _corrections(angles[left][rows], declined, strides.tolist()).ravel()
            points = np.flatnonzero(corrections)
            keys.append((table * rows.size + points) * dice + left)
            values.append(corrections[points])
    return {
        "shape": possible.shape,
        "strides": strides.tolist(),
        "corrections": _sparse(np.concatenate(keys), np.concatenate(values)),
        "chase": _packed(_angles(offers.chases[-1].T)),
    }


def _corrections(angles: Integers, declined: Integers, strides: list[int]) -> Integers:
    """How many strides to add to each guess. All angles up to `declined` are as good as equal."""
    known, corrections = np.zeros_like(angles), np.zeros_like(angles)
    corrections[0, 0, 0] = round(angles[0, 0, 0] / strides[-1])
    known[0, 0, 0] = int(corrections[0, 0, 0]) * strides[-1]
    for level in reversed(range(max(angles.shape).bit_length())):
        spacing, stride = 2**level, strides[min(level, len(strides) - 1)]
        for axis in range(3):
            grid = tuple(np.s_[:: spacing * (1 + (other > axis))] for other in range(3))
            true, floor, found, added = (
                np.moveaxis(each[grid], axis, 0) for each in (angles, declined, known, corrections)
            )
            true, floor, old = true[1::2], floor[1::2], found[::2]
            guess = (old + np.concatenate([old[1:], old[-1:]]))[: len(true)] // 2
            needed = (true - guess + stride // 2) // stride
            if spacing < _PREDICTING:
                needed *= np.maximum(guess, true) > floor
            added[1::2], found[1::2] = needed, guess + needed * stride
    return corrections


def _sparse(keys: Integers, values: Integers) -> str:
    """Each key's distance from the last, and its value, in Elias's gamma code and then base 64."""
    order = np.argsort(keys)
    unsigned = 2 * np.abs(values[order]) - (values[order] < 0)
    numbers = np.column_stack([np.diff(keys[order], prepend=-1), unsigned]).ravel()
    digits = np.frexp(numbers)[1]
    ends = np.cumsum(2 * digits - 1)  # a number's digits follow one zero fewer
    bits = np.zeros(ends[-1], np.uint8)
    for digit in range(digits.max()):
        bits[ends[(numbers >> digit) % 2 == 1] - 1 - digit] = 1
    return b64encode(np.packbits(bits).tobytes()).decode()


def _angles(chances: Floats) -> Integers:
    """No chance becomes a certainty."""
    angles = np.arcsin(np.sqrt(chances.clip(0, 1))) / (np.pi / 2) * _STEPS
    # Rounding twice keeps noise in the last bits from deciding a value that ends in a half.
    return angles.round(3).round().astype(np.int64).clip(1, _STEPS - 1)


def _packed(numbers: Integers) -> str:
    """A character for each second difference: one byte of UTF-8, where the table is smooth."""
    bends = np.diff(numbers.ravel(), 2, prepend=[0, 0])
    codes = ord("#") + 2 * np.abs(bends) - (bends < 0)
    codes[codes >= 0xD800] += 0x800  # those are not characters
    return "".join(map(chr, codes.tolist()))
