"""Judging a printed figure against an exact value, at the precision it was printed with."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from analysis.core.estimate import Z_95

VERDICTS = ("reproduced", "rounding", "contradicted", "unverifiable")


@dataclass(frozen=True)
class Printed:
    """A figure as printed: 55%, 0.80, 91,220, 4/9, 0.555… (repeating), or a change like +4%."""

    value: Fraction
    last_digit: Fraction  # what 1 in the last place is worth; 0 for an exact figure
    is_change: bool

    @classmethod
    def read(cls, text: str) -> "Printed":
        digits = re.sub("[,%…]", "", text)
        scale = Fraction(1, 100) if text.endswith("%") else Fraction(1)
        place = Fraction(1, 10 ** len(digits.partition(".")[2]))
        value = Fraction(digits) + (int(digits[-1]) * place / 9 if "…" in text else 0)
        exact = "/" in text or "…" in text
        return cls(value * scale, 0 * scale if exact else place * scale, text[0] in "+-")

    def digits_off(self, computed: Fraction) -> float:
        """By how many in the last digit `computed`, once rounded, differs from this figure."""
        if not self.last_digit:
            return 0 if computed == self.value else math.inf
        return math.ceil(abs(computed - self.value) / self.last_digit - Fraction(1, 2))


def judge(published: str, computed: Fraction | None, samples: int | None = None) -> str:
    """One of VERDICTS. With `samples`, the figure is a share or count of so many trials."""
    if computed is None:
        return "unverifiable"
    printed = Printed.read(published)
    if printed.is_change and printed.value * computed <= 0 and printed.value != computed:
        return "contradicted"
    if printed.digits_off(computed) == 0:
        return "reproduced"
    if samples:
        scale = samples if computed > 1 else 1
        share = computed / scale
        error = scale * Z_95 * math.sqrt(share * (1 - share) / samples)
        if abs(computed - printed.value) <= error + printed.last_digit / 2:
            return "reproduced"
    return "rounding" if printed.digits_off(computed) <= 2 else "contradicted"
