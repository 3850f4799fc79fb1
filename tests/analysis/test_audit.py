import shutil
import subprocess
import sys
from fractions import Fraction

import pytest
from harness import ROOT

from analysis import audit
from analysis.audit.verdict import judge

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


def test_a_fourth_article_needs_only_its_claims_and_quantities(tmp_path):
    shutil.copytree(ROOT / "analysis", tmp_path / "analysis")
    shutil.copytree(ROOT / "data/claims", tmp_path / "data/claims")
    (tmp_path / "analysis/audit/quantities/coins.py").write_text("def heads(): return 0.5\n")
    (tmp_path / "data/claims/coins.toml").write_text(
        'title = "Coins"\ncredit = "A test"\nurl = "https://example.org"\n'
        '[[claim]]\nid = "heads"\nabout = "Heads"\npublished = "60%"\nquantity = "heads"\n'
    )
    script = (
        "import sys; from analysis import audit\n"
        "print(*audit.ARTICLES, audit.article('coins').claims['heads'].verdict)\n"
        "assert 'analysis.zilch' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == [
        "zilch",
        "ship_captain_crew",
        "draw_two",
        "coins",
        "contradicted",
    ]


def test_claims_in_a_file_of_ones_own_may_name_any_articles_quantities():
    assert audit.article(str(ROOT / "data/claims/draw_two.toml")) == audit.article("draw_two")
