"""The claims in data/claims/, each with our value for it."""

import tomllib
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from analysis.audit.quantities import QUANTITIES
from analysis.audit.verdict import Printed, judge
from analysis.core.files import locate, read_document

ARTICLES = ("zilch", "ship_captain_crew", "draw_two")


@dataclass(frozen=True)
class Alternative:
    """Another calculation, and how the printed figure fares against it."""

    text: str
    computed: Fraction
    verdict: str


@dataclass(frozen=True)
class Claim:
    id: str
    about: str
    published: str
    at: dict[str, Any]  # the article's own parameters
    computed: Fraction | None
    verdict: str
    slip: Alternative | None  # an inferred mistake that would give the printed figure
    reading: Alternative | None  # another reading of the question

    @property
    def printed(self) -> Printed:
        return Printed.read(self.published)


@dataclass(frozen=True)
class Article:
    title: str
    credit: str
    url: str
    claims: dict[str, Claim]


def _value(entry: dict[str, Any]) -> Fraction:
    return Fraction(QUANTITIES[entry["quantity"]](**entry.get("at", {})))


def _checked(entry: dict[str, Any]) -> Claim:
    def alternative(other: dict[str, Any] | None) -> Alternative | None:
        if other is None:
            return None
        value = _value(other)
        return Alternative(other["text"], value, judge(entry["published"], value))

    computed = _value(entry) if "quantity" in entry else None
    return Claim(
        *(entry["id"], entry["about"], entry["published"], entry.get("at", {}), computed),
        judge(entry["published"], computed, entry.get("samples")),
        *(alternative(entry.get("slip")), alternative(entry.get("reading"))),
    )


def article(name: str) -> Article:
    """One of ARTICLES, with every claim checked."""
    stored = tomllib.loads(read_document(locate(name, "claims", "article")))
    claims = {entry["id"]: _checked(entry) for entry in stored["claim"]}
    return Article(stored["title"], stored["credit"], stored["url"], claims)
