from fractions import Fraction

import pytest
from harness import ROOT

from analysis import audit
from analysis.audit import computed
from analysis.audit.claims import judge

CLAIMS = {
    id_: claim for name in audit.ARTICLES for id_, claim in audit.article(name).claims.items()
}


@pytest.mark.parametrize(
    ("published", "computed", "samples", "verdict"),
    [
        ("55%", "0.5549", None, "reproduced"),
        ("55%", "0.5551", None, "rounding"),
        ("55%", "0.574", None, "rounding"),
        ("55%", "0.576", None, "contradicted"),
        ("0.80", "0.804", None, "reproduced"),
        ("0.800", "0.804", None, "contradicted"),
        ("0.8027", "0.80", 50_000, "reproduced"),
        ("0.8027", "0.79", 50_000, "contradicted"),
        ("91,220", "91300", 100_000, "reproduced"),
        ("91,220", "91500", 100_000, "contradicted"),
        ("+1%", "-0.002", None, "contradicted"),
        ("-3%", "-0.022", None, "rounding"),
        ("4/9", "0.4444", None, "contradicted"),
        ("0.555…", "5/9", None, "reproduced"),
    ],
)
def test_verdicts(published, computed, samples, verdict):
    assert judge(published, Fraction(computed), samples) == verdict


def test_what_the_articles_get_wrong():
    def with_verdict(verdict):
        return {claim.published for claim in CLAIMS.values() if claim.verdict == verdict}

    assert with_verdict("contradicted") == {"71%", "+4%", "-6%", "-3%"}
    assert with_verdict("rounding") == {"55%", "18.3%", "53.9%", "6.6%", "3", "5"}
    assert len(with_verdict("unverifiable")) == 2


def test_every_slip_gives_the_printed_figure():
    slips = {id_: claim.slip for id_, claim in CLAIMS.items() if claim.slip}
    assert {slip.verdict for slip in slips.values()} == {"reproduced"}
    found = [
        slips[f"draw-{name}"].computed
        for name in ("playtest-after", "sixty-change", "dominion-change")
    ]
    assert found == pytest.approx([0.7078, -0.0588, -0.0283], abs=5e-5)


COINS = """
title = "Coins"
credit = "A test"
url = "https://example.org"
[[claim]]
id = "heads"
about = "Heads"
published = "60%"
quantity = "{}"
"""


def test_a_new_claim_needs_only_a_function_for_its_quantity(saved, monkeypatch):
    def heads():
        return Fraction(1, 2)

    heads.__module__ = computed.__name__
    monkeypatch.setattr(computed, "heads", heads, raising=False)
    coins = audit.article(str(saved("coins.toml", COINS.format("heads"))))
    assert coins.claims["heads"].verdict == "contradicted"


@pytest.mark.parametrize("quantity", ["tails", "Deal", "math", "__name__"])
def test_a_claim_can_name_nothing_but_a_quantity(saved, quantity):
    with pytest.raises(ValueError, match="is not a quantity"):
        audit.article(str(saved("coins.toml", COINS.format(quantity))))


def test_claims_in_a_file_of_ones_own_may_name_any_articles_quantities():
    assert audit.article(str(ROOT / "data/claims/draw_two.toml")) == audit.article("draw_two")
