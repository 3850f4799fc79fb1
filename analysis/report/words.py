"""Numbers and lists as words, in forms that stay true whatever the values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import SupportsFloat

from analysis.core.chance import Estimate


def number(value: SupportsFloat, digits: int = 1, *, signed: bool = False) -> str:
    """Rounded, grouped in thousands, with a real minus sign and no negative zero."""
    # Rounding twice keeps noise in the last bits from deciding a figure that ends in 5.
    rounded = round(float(f"{float(value):.12g}"), digits) + 0.0
    return f"{rounded:{'+' if signed and rounded else ''},.{digits}f}".replace("-", "−")


def pct(share: SupportsFloat | Estimate, digits: int = 1, *, signed: bool = False) -> str:
    """A percentage, with more digits if need be to keep it from passing for 0% or 100%.

    A simulated share comes with its 95% interval.
    """
    if isinstance(share, Estimate):
        low, high = (number(100 * end, digits) for end in share.interval)
        return f"{number(100 * share.value, digits)}% ({low}–{high})"
    percent = 100 * float(share)
    gap = min(abs(percent), abs(100 - percent))
    if share in (0, 1) or (gap < 1e-10 and not isinstance(share, Fraction)):
        return f"{number(percent, 0, signed=signed)}%"
    if gap < 0.5e-5:
        return "nearly 100%" if percent > 50 else "nearly 0%"
    while gap <= 0.5 * 10**-digits:
        digits += 1
    return f"{number(percent, digits, signed=signed)}%"


def exactly(chance: Fraction, digits: int = 2) -> str:
    """A fraction short enough to read, followed by its percentage."""
    short = 1 < chance.denominator < 10**12
    return f"{chance} = {pct(chance, digits)}" if short else pct(chance, digits)


def count(how_many: int, one: str, many: str = "") -> str:
    return f"{how_many:,} {one if how_many == 1 else many or one + 's'}"


def listing(items: Iterable[object], joint: str = "and") -> str:
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} {joint} {last}" if first else last


def digits_to_tell(one: SupportsFloat, other: SupportsFloat, least: int = 1) -> int:
    """The decimals that it takes to tell two percentages apart, if five or fewer do."""
    return next((d for d in range(least, 6) if pct(one, d) != pct(other, d)), least)


def plain(text: object) -> str:
    """Users' text for Markdown, where it will not be taken for markup, HTML, a link or maths."""

    def escape(found: re.Match[str]) -> str:
        entity = f"&#{ord(found[0])};"
        # MathJax reads the finished page, but does not look for delimiters across elements.
        return f"<span>{entity}</span>" if found[0] in "$\\" else entity

    marks = r"[\\`*{}\[\]<>&|$~#@^]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\."
    return re.sub(marks, escape, " ".join(str(text).split()))


def table(columns: Mapping[str, str], rows: Iterable[Sequence[str]]) -> str:
    """Markdown for rows of Markdown cells, if there are any. `columns` gives each its alignment."""
    lines = [f"| {' | '.join(cells)} |" for cells in [columns, columns.values(), *rows]]
    return "\n".join(lines) if len(lines) > 2 else ""


def spans(numbers: Sequence[int]) -> str:
    """Rising whole numbers as "3 to 6 or 9"; empty if there are none."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    each = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return listing(each, "or") if each else ""
