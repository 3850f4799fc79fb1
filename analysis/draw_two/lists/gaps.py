"""Blank lines in a list with no headings, which may start a sideboard or only group cards."""

import re
from itertools import groupby

from analysis.core.errors import InputError
from analysis.draw_two.lists.deck import SET_ASIDE
from analysis.draw_two.lists.listing import COMMANDER, USUAL_SIZES, Entry, Listing, copies

_SIDEBOARD = 15
_AFTER_A_GAP = f"{SET_ASIDE}: a sideboard, after a blank line (if not, put 'Deck' at the top)"


def place_by_gaps(listing: Listing, commented: bool) -> None:
    """Set aside the blocks of lines that are not the library, or ask."""
    entries = listing.entries
    blocks = [list(run) for _, run in groupby(entries, key=lambda entry: entry.line.block)]
    if len(blocks) < 2 or len(blocks) == len(entries) > 2:  # one block, or double-spaced
        return
    sizes = [copies(block) for block in blocks]
    if (apart := _commander_block(sizes)) is not None:
        blocks[apart] = [entry.put_aside(COMMANDER) for entry in blocks[apart]]
        listing.entries = [entry for block in blocks for entry in block]
        return
    exported = not commented and all(re.match(r"\d+ (?![x×] )", e.line.text) for e in entries)
    kept = _library_blocks(sizes) if exported else _typed_library_blocks(sizes)
    if kept is None or (len(blocks[0]) == kept == 1 and sizes[-1] >= 40):
        raise _doubt(blocks)
    library = [entry for block in blocks[:kept] for entry in block]
    rest = entries[len(library) :]
    listing.entries = library + [entry.put_aside(_AFTER_A_GAP) for entry in rest]
    if rest and copies(library) not in USUAL_SIZES:
        listing.warnings.append(
            f"The blank line above line {rest[0].line.number} is taken to start a sideboard. "
            "If it does not, put a line 'Deck' at the top."
        )


def _commander_block(sizes: list[int]) -> int | None:
    """One or two cards that stand apart at just one end of a hundred."""
    ends = [end for end in (0, -1) if sizes[end] <= 2]
    return ends[0] if sum(sizes) == 100 and len(ends) == 1 and len(sizes) == 2 else None


def _library_blocks(sizes: list[int]) -> int | None:
    """How many blocks are the library, where a program may have parted off a sideboard."""
    first, last, total = sizes[0], sizes[-1], sum(sizes)
    before = total - last
    if first in (98, 99, 100):
        return 1
    if total in USUAL_SIZES:
        return None if len(sizes) == 2 and first in USUAL_SIZES else len(sizes)
    if before in (60, 98, 99) and last <= _SIDEBOARD:
        return len(sizes) - 1
    if len(sizes) > 2 and before < 40 <= total:
        return len(sizes)
    if any(abs(total - size) <= 1 < abs(first - size) for size in (50, *USUAL_SIZES)):
        return None  # all of it is nearly a usual deck
    if first >= 40 and (len(sizes) == 2 or max(sizes[1:]) <= _SIDEBOARD):
        return 1
    return 1 if len(sizes) == 2 and last <= min(_SIDEBOARD, first * 2 / 3) else None


def _typed_library_blocks(sizes: list[int]) -> int | None:
    """People use blank lines freely, so only a likely sideboard is in doubt."""
    last, total = sizes[-1], sum(sizes)
    before = total - last
    likely = (before >= 60 and last <= _SIDEBOARD) or (before >= 40 and last == _SIDEBOARD)
    likely = likely or sizes[0] in (60, 99, 100)
    return None if likely and total not in USUAL_SIZES else len(sizes)


def _doubt(blocks: list[list[Entry]]) -> InputError:
    numbers = [str(block[0].line.number) for block in blocks[1:]]
    where = numbers[0] if len(numbers) == 1 else f"{', '.join(numbers[:-1][:5])} or {numbers[-1]}"
    return InputError(
        f"the blank line above line {where} may or may not start a sideboard. Put a line "
        "'Sideboard' where the library ends, or a line 'Deck' at the top if it is all library."
    )
