"""The figure for `findings`."""

from collections.abc import Sequence

from analysis.audit.claims import Claim
from analysis.report import marks
from analysis.report.chart import Drawing, canvas, chart
from analysis.report.words import number


@chart("For each printed percentage, how far it lies from the exact value")
def published_and_exact(claims: Sequence[Claim]) -> Drawing:
    shown = [
        (c, float(c.computed)) for c in claims if c.computed is not None and "%" in c.published
    ]
    wrong = sum(claim.verdict == "contradicted" for claim, _ in shown)
    title = (
        f"Of {len(shown)} printed percentages, {len(shown) - wrong} hold, give or take rounding, "
        f"and {wrong} do not"
    )
    figure, axes = canvas(
        title,
        "Each at its article's own parameters, and by its own method",
        0.25 * len(shown) + 0.9,
    )
    gaps, rows = [float(claim.printed.value) - exact for claim, exact in shown], range(len(shown))
    axes.axvline(0, color=marks.BLUE, label="Exact")
    axes.hlines(rows, 0, gaps, color=marks.VERMILION, linewidth=1)
    marks.published_marks(axes, gaps, rows)
    for row, (claim, exact), gap in zip(rows, shown, gaps, strict=True):
        if claim.verdict != "reproduced":
            ours = number(100 * exact, 2, signed=claim.printed.is_change)
            note = f"{claim.published.replace('-', '−')} for {ours}%"
            far_side = (-10, 0) if gap > 0 else (10, 0)
            axes.annotate(
                note,
                (0, row),
                far_side,
                textcoords="offset points",
                size=8.5,
                va="center",
                ha="right" if gap > 0 else "left",
            )
    marks.categories(axes.yaxis, [claim.about for claim, _ in shown])
    axes.tick_params("y", labelsize=8.5)
    axes.set(xlabel="Published − exact (% points)", ylim=(len(shown) - 0.4, -0.6))
    marks.percent(axes.xaxis, sign="")
    marks.key(axes)
    return figure, [
        {"id": c.id, "published": float(c.printed.value), "exact": exact, "verdict": c.verdict}
        for c, exact in shown
    ]
