"""Figures for `ship_captain_crew`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from analysis.core.distribution import Exact, mean
from analysis.core.estimate import Sample
from analysis.report import marks
from analysis.report.chart import Drawing, canvas, chart
from analysis.report.words import count, number, pct
from analysis.ship_captain_crew.exact import Odds
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import Turns
from analysis.ship_captain_crew.words import summary


@chart(
    "Bars of the chance of each way that a turn can end, bracketed into Royal, Gallant and Course, "
    "with simulated dots and their errors"
)
def how_turns_end(game: Game, odds: Odds, turns: Turns) -> Drawing:
    rolls, parts = range(1, game.rolls + 1), range(game.parts - 1, -1, -1)
    exact = marks.floats([*odds.p_complete_on_roll, *(odds.p_parts_held[held] for held in parts)])
    simulated = [*map(turns.crew_on.share_of, rolls), *map(turns.parts_held.share_of, parts)]
    labels = [f"Crew on\nroll {roll}" for roll in rolls] + [
        f"No crew:\n{count(n, 'part')}" for n in parts
    ]
    title = (
        f"{pct(odds.p_complete)} of turns find the whole sequence, "
        f"{pct(odds.p_complete_on_roll[0])} on the first roll"
    )
    caption = count(turns.score.trials, "simulated turn")
    figure, (top, below) = canvas(
        title, summary(game), 4.7, caption, nrows=2, sharex=True, height_ratios=[3, 1]
    )
    x, crowded = range(len(labels)), len(labels) > 6
    marks.exact_bars(
        top, x, exact, color=[marks.BLUE] * game.rolls + [marks.PALE_BLUE] * game.parts
    )
    columns = marks.simulated_dots(top, x, simulated)
    if len(labels) <= 8:
        marks.values_above(top, x, np.maximum(exact, columns["simulated_high"]), map(pct, exact))
    tallest = max(*exact, *columns["simulated_high"])
    _name_milestones(top, game, odds, tallest)
    top.set(ylabel="Chance", ylim=(0, 1.7 * tallest))
    top.set_yticks([tick for tick in top.get_yticks() if tick <= min(1, 1.15 * tallest)])
    marks.percent(top.yaxis)
    marks.key(top)
    marks.error_panel(below, x, simulated, exact)
    one_line = [label.replace("\n", " ") for label in labels]
    marks.categories(below.xaxis, one_line if crowded else labels)
    below.tick_params("x", rotation=90 * crowded)
    return figure, {"outcome": one_line, "exact": exact} | columns


def _name_milestones(axes: Axes, game: Game, odds: Odds, tallest: float) -> None:
    """Above the bars, a bracket over those that add up to each of Royal, Gallant and Course."""
    for level, (name, roll) in enumerate(game.milestones.items()):
        height = tallest * (1.2 + 0.17 * level)
        tips = height - 0.04 * tallest
        left, right = -0.35, roll - 0.65
        axes.plot([left, left, right, right], [tips, height, height, tips], color=marks.BLUE, lw=1)
        label = f"{name}: {pct(odds.held[roll][-1])}"
        above: dict[str, Any] = {"xytext": (0, 3), "textcoords": "offset points", "size": 9}
        axes.annotate(label, (left, height), color=marks.BLUE, weight="bold", **above)


@chart("The distribution of the cargo's total, beside that of fair dice")
def cargo_totals(game: Game, exact: Exact, fair: Exact, cargoes: Sample) -> Drawing:
    title = (
        f"The cargo averages {number(mean(exact), 2)}, where fair dice would average "
        f"{number(mean(fair), 2)}"
    )
    subtitle = f"{summary(game)}; as the crew is completed, before any re-roll"
    totals = list(exact)
    enough = cargoes.trials >= 10 * len(totals)  # or the whiskers would hide the bars
    caption = count(cargoes.trials, "simulated crew") + ", too few to show" * (not enough)
    figure, axes = canvas(title, subtitle, caption=caption)
    marks.exact_bars(axes, totals, exact.values())
    marks.naive_line(axes, totals, fair.values(), "Fair dice")
    columns = marks.simulated_dots(axes, totals, [*map(cargoes.share_of, totals)]) if enough else {}
    axes.set(xlabel="Total of the cargo dice", ylabel="Chance, given a crew")
    marks.whole_numbers(axes.xaxis, 13)
    marks.percent(axes.yaxis)
    marks.key(axes)
    return figure, {
        "total": totals,
        "exact": marks.floats(exact.values()),
        "fair": marks.floats(fair.values()),
    } | columns


@chart("The error of the best labelling of a die against its number of sides")
def stand_in_error(
    game: Game, errors: Mapping[int, Fraction], published: Sequence[tuple[int, Fraction]]
) -> Drawing:
    title = (
        f"At their best, a d12 is off by {pct(errors[12], 2)}, a d20 by {pct(errors[20], 2)} and "
        f"a d100 by {pct(errors[100], 2)}"
    )
    figure, axes = canvas(title, summary(game), 3)
    common = [6, 8, 12, 20, 30, 100]
    marks.exact_line(axes, list(errors), errors.values(), linewidth=1.3, label="Best labelling")
    axes.plot(common, marks.floats(errors[sides] for sides in common), "o", color=marks.BLUE)
    for sides, error in published:
        marks.published_marks(axes, [sides], [float(error)], "The article's d12")
    axes.set(
        xlabel="The die (logarithmic scale)",
        ylabel="Error (total variation)",
        xscale="log",
        ylim=(0, None),
    )
    axes.set_xticks(common, [f"d{sides}" for sides in common])
    axes.minorticks_off()
    marks.percent(axes.yaxis)
    marks.key(axes)
    return figure, {"sides": list(errors), "error": marks.floats(errors.values())}


@chart("The chance of a crew against the number of rolls allowed")
def more_rolls(game: Game, chances: Mapping[int, Fraction]) -> Drawing:
    even = next((rolls for rolls, chance in chances.items() if chance > 0.5), None)
    title = (
        f"It takes {count(even, 'roll')} to make a crew more likely than not"
        if even
        else f"Even {max(chances)} rolls do not make a crew more likely than not"
    )
    figure, axes = canvas(title, summary(game), 2.7)
    axes.axhline(0.5, color="#999999", linewidth=1)
    marks.exact_line(axes, list(chances), chances.values())
    marks.this_run(axes, game.rolls, chances[game.rolls], "This game")
    axes.set(xlabel="Rolls allowed", ylabel="Chance of a crew", ylim=(0, 1.02))
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis, 12)
    marks.key(axes)
    return figure, {"rolls": list(chances), "p_complete": marks.floats(chances.values())}
