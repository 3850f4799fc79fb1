"""Figures for `zilch_turn`."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import SymLogNorm

from analysis.core.chance import Estimate, Floats, Integers, Sample
from analysis.report.words import count, pct
from analysis.zilch.rules import Rules
from studies.shared import marks
from studies.shared.charts import Drawing, canvas, chart
from studies.shared.words import dice, points, summary
from studies.zilch_turn.outcome import Outcome


def totals_to_show(rules: Rules, bank_at: Sequence[int | None], mean: float) -> Integers:
    """The turn totals for `bank_or_roll`: about 120, past the thresholds in reach."""
    reach = min(1.3 * max(at or 0 for at in bank_at), 7 * mean)
    reach = max(reach, 2 * rules.min_bank, 10 * rules.unit)
    step = rules.unit * math.ceil(reach / rules.unit / 120)
    return np.arange(0, int(reach) + 1, step)


@chart("A map of what rolling gains over banking, by turn total and dice left")
def bank_or_roll(
    rules: Rules, bank_at: Sequence[int | None], totals: Sequence[int], gain: Floats
) -> Drawing:
    def advice(left: int) -> str:
        at = bank_at[left - 1]
        which = "the best " if rules.mixed and left < rules.dice else ""
        return f"with {which}{dice(left)} left, " + (
            "never bank" if at is None else f"bank from {at:,}"
        )

    title = "; ".join(map(advice, dict.fromkeys([(rules.dice + 1) // 2, rules.dice]))).capitalize()
    figure, axes = canvas(title, summary(rules), 3.3, "Black marks: where to start banking")
    reach = max(np.abs(gain).max(), rules.unit)
    scale = SymLogNorm(reach / 5, vmin=-reach, vmax=reach)
    mesh = axes.pcolormesh(
        totals, range(rules.dice), gain.T, cmap="RdBu", norm=scale, shading="nearest"
    )
    half = (totals[1] - totals[0]) / 2
    for row, at in enumerate(bank_at):
        inside = at is not None and at <= totals[-1]
        if at is not None and inside:
            axes.plot(
                [at - half] * 2, [row - 0.5, row + 0.5], color=marks.BLACK, solid_capstyle="butt"
            )
        label = "never bank" if at is None else f"bank from {at:,}" + ("" if inside else " →")
        box = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 2}
        in_the_way = at is not None and 0.6 * totals[-1] < at <= totals[-1]
        right = (at if at and in_the_way else totals[-1]) - 0.02 * totals[-1] - half
        axes.text(right, row, label, ha="right", va="center", size=9, bbox=box)
    axes.set(xlabel="Turn total", ylabel="Dice left to roll", ylim=(-0.5, rules.dice - 0.5))
    marks.categories(axes.yaxis, range(1, rules.dice + 1))
    marks.whole_numbers(axes.xaxis, 6)
    axes.grid(False)
    ticks = [float(f"{reach * share:.1g}") for share in (-0.6, -0.1, 0, 0.1, 0.6)]
    bar = figure.colorbar(mesh, label="Points gained by rolling", ticks=ticks)
    marks.thousands(bar.ax.yaxis)
    bar.minorticks_off()
    return figure, {"total": totals} | {
        f"gain_{n + 1}_dice": gain[:, n].round(6) for n in range(rules.dice)
    }


@chart("A histogram of the points banked in a turn, exact and simulated")
def turn_scores(rules: Rules, outcome: Outcome, sample: Sample) -> Drawing:
    title = (
        f"Best play banks {points(rules, outcome.expected_points)} a turn, with a zilch in "
        f"{pct(outcome.p_zilch)} of turns"
    )
    figure, axes = canvas(title, summary(rules), caption=count(sample.trials, "simulated turn"))
    return figure, _draw_scores(axes, outcome.distribution, sample, rules.unit)


@chart("Mean points and the chance of a zilch, against the least total that may be banked")
def cost_of_a_minimum(rules: Rules, outcomes: Mapping[int, Outcome], minimum: int) -> Drawing:
    means = [outcome.expected_points for outcome in outcomes.values()]
    zilches = [outcome.p_zilch for outcome in outcomes.values()]
    cost = outcomes[0].expected_points - outcomes[minimum].expected_points
    title = f"A minimum of {minimum:,} costs " + (
        f"{points(rules, cost)} points a turn" if cost > 1e-9 else "nothing"
    )
    figure, (left, right) = canvas(
        title, f"{summary(rules)}; best play at each minimum", 2.9, ncols=2
    )
    for axes, values, name in (
        (left, means, "Mean points a turn"),
        (right, zilches, "Chance of a zilch"),
    ):
        marks.exact_line(axes, list(outcomes), values)
        marks.this_run(axes, minimum, values[list(outcomes).index(minimum)], "")
        axes.set(
            xlabel="Least total that may be banked", title=name, ylim=(0, max(values) * 1.1 or 1)
        )
        marks.whole_numbers(axes.xaxis, 5)
    marks.percent(right.yaxis)
    return figure, {"min_bank": list(outcomes), "expected_points": means, "p_zilch": zilches}


@chart("Bars of the share of perfect play's points that each way of playing gives up")
def rules_of_thumb(rules: Rules, best: float, earned: Mapping[str, float], yours: int) -> Drawing:
    """`yours` is the place among `earned` of the reader's own policy."""
    losses = [
        max(0.0, round(1 - mean / best, 10)) if best > 1e-9 else 0.0 for mean in earned.values()
    ]
    title = f"Your policy gives up {pct(losses[yours])} of the points"
    figure, axes = canvas(
        title,
        f"{summary(rules)}; perfect play makes {points(rules, best)} a turn",
        0.6 * len(earned) + 0.6,
    )
    bars = axes.barh(
        range(len(earned)), losses, 0.6, color="white", edgecolor=marks.GREEN, hatch="///"
    )
    bars[yours].set(facecolor=marks.BLUE, edgecolor=marks.BLUE, hatch="")
    labels = [pct(loss) + ": yours" * (place == yours) for place, loss in enumerate(losses)]
    axes.bar_label(bars, labels, padding=4, size=9)[yours].set_fontweight("bold")
    axes.set(xlim=(0, max(losses) * 1.35 or 0.01), xlabel="Share of points lost")
    axes.invert_yaxis()
    axes.grid(False)
    marks.categories(axes.yaxis, list(earned), wrap=28)
    marks.percent(axes.xaxis)
    return figure, {
        "policy": list(earned),
        "expected_points": list(earned.values()),
        "loss": losses,
    }


def _draw_scores(
    axes: Axes, exact: Mapping[int, float], sample: Sample, unit: int
) -> dict[str, object]:
    """A histogram of points: zilch apart, about 60 bars at most, the far tail in the last."""
    scores, chances = np.array(list(exact)), marks.floats(exact.values())
    reach = max(unit, scores[min(int(np.searchsorted(chances.cumsum(), 0.995)), len(scores) - 1)])
    width = unit * int(np.ceil(reach / unit / 60))
    last = int(np.ceil(reach / width)) + bool(scores[-1] > reach)

    def binned(points: Sequence[int], weights: Sequence[float]) -> np.ndarray:
        return np.bincount(np.minimum(-(-np.array(points) // width), last), weights, last + 1)

    heights = binned(list(exact), list(chances))
    counts = binned(list(sample.counts), list(sample.counts.values()))
    shown = np.flatnonzero(heights)
    marks.exact_bars(axes, shown * width, heights[shown], width=0.85 * width)
    estimates = [Estimate(hits, sample.trials) for hits in counts[shown]]
    columns = marks.simulated_dots(axes, shown * width, estimates, size=3.5)
    notes = [f"in steps of {width:,}"] * (width > unit)
    notes += [f"the last bar is everything over {(last - 1) * width:,}"] * bool(
        scores[-1] > last * width
    )
    axes.set(xlabel=f"Points ({'; '.join(notes)})" if notes else "Points", ylabel="Chance")
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    marks.key(axes)
    return {"points_up_to": shown * width, "exact": heights[shown], **columns}
