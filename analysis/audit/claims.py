"""The claims in data/claims/, each judged against our value at the precision of its printing."""

import math
import re
import tomllib
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar

from analysis.audit.computed import compute
from analysis.core.chance import Z_95
from analysis.core.files import bundled, locate, read_document
from analysis.core.values import Checked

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


@dataclass(frozen=True)
class Claim:
    id: str
    about: str
    published: str
    at: dict[str, Any]  # the article's own parameters
    computed: Fraction | None
    verdict: str
    # The same figure against other calculations:
    slip: "Claim | None" = field(repr=False)  # an inferred mistake that gives it
    reading: "Claim | None" = field(repr=False)  # another reading of the question

    @property
    def printed(self) -> Printed:
        return Printed.read(self.published)

    @property
    def as_printed(self) -> str:
        """The published figure, with a real minus sign."""
        return self.published.replace("-", "−")


def _claim(id_: str, published: str, entry: dict[str, Any]) -> Claim:
    about, at = entry.get("text") or entry["about"], entry.get("at", {})
    computed = compute(entry["quantity"], at) if "quantity" in entry else None
    verdict = judge(published, computed, entry.get("samples"))
    slip, reading = (
        _claim(id_, published, entry[other]) if other in entry else None
        for other in ("slip", "reading")
    )
    return Claim(id_, about, published, at, computed, verdict, slip, reading)


@dataclass(frozen=True)
class Article:
    title: str
    credit: str
    url: str
    claims: dict[str, Claim] = field(repr=False)
    note: str = field(repr=False)  # how we read its figures


def _stored(name: str) -> dict[str, Any]:
    return tomllib.loads(read_document(locate(name, "claims", "article")))


ARTICLES = tuple(sorted(bundled("claims"), key=lambda name: _stored(name).get("place", math.inf)))


def article(name: str) -> Article:
    """One of ARTICLES, with every claim checked."""
    stored = _stored(name)
    claims = {one["id"]: _claim(one["id"], one["published"], one) for one in stored["claim"]}
    return Article(stored["title"], stored["credit"], stored["url"], claims, stored.get("note", ""))


class FindingsParameters(Checked):
    """For `findings`, which has nothing to set."""

    labels: ClassVar[dict[str, str]] = {
        "claims": "Claims checked",
        "reproduced": "Claims reproduced",
        "rounding": "Claims off only by rounding",
        "contradicted": "Claims contradicted",
        "unverifiable": "Claims that cannot be checked",
    }
