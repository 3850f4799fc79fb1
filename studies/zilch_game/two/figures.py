"""Figures for `zilch_match`."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axis import Axis

from analysis.core.chance import Floats, Integers
from analysis.report.words import pct
from analysis.zilch.rules import Rules
from analysis.zilch.words import dice_words
from studies.shared import marks
from studies.shared.charts import Drawing, canvas, chart
from studies.shared.words import by_sign, dice, summary
from studies.zilch_game.two.words import waived


def _differ(rules: Rules, theirs: Rules | None) -> bool:
    return theirs is not None and theirs != rules


def _players(rules: Rules, theirs: Rules | None) -> str:
    against = f", against {dice_words(theirs)}" if theirs and _differ(rules, theirs) else ""
    return f"{summary(rules)}{against}"


def _subtitle(rules: Rules, theirs: Rules | None) -> str:
    endings = {"final_round": ", then a final round", "equal_turns": ", in equal turns"}
    ending = endings.get(rules.ending, "")
    runs = "; no zilches in a row" if rules.zilch_penalty else ""
    fresh = "; with taking over, from a fresh turn" if rules.take_over else ""
    return f"{_players(rules, theirs)}; to {rules.target:,}{ending}{runs}{fresh}"


def _score_axis(axis: Axis, scores: Sequence[int] | Integers, most: int = 6) -> None:
    """Ticks on scores that a player can have, however few there are."""
    marks.whole_numbers(axis, most)
    if len(scores) <= most:
        axis.set_ticks(scores)


@chart("The first player's chance of winning against the second player's starting score")
def head_start(
    rules: Rules, scores: Integers, chances: Floats, fairest: int, theirs: Rules | None = None
) -> Drawing:
    shown = min(len(scores), max(10, 3 * fairest // rules.unit))
    title = (
        f"A head start of {fairest:,}{waived(rules)} makes the game fairest"
        if fairest
        else "No head start for the second player makes the game fairer"
    )
    figure, axes = canvas(title, _subtitle(rules, theirs), 2.8)
    axes.axhline(0.5, color="#999999", linewidth=1)
    marks.exact_line(axes, scores[:shown], chances[:shown])
    at_fairest = chances[fairest // rules.unit]
    marks.this_run(axes, fairest, at_fairest, "")
    axes.annotate(pct(at_fairest, 2), (fairest, at_fairest), (8, 8), textcoords="offset points")
    axes.set(xlabel="The second player's starting score", ylabel="The first player wins")
    marks.percent(axes.yaxis)
    _score_axis(axes.xaxis, scores[:shown])
    return figure, {"head_start": scores[:shown], "p_first_player": chances[:shown].round(9)}


@chart("A map of the chance of winning over both scores, with the line where it is even")
def win_map(rules: Rules, scores: Integers, wins: Floats, theirs: Rules | None = None) -> Drawing:
    level = np.diagonal(wins)
    span = " to ".join(dict.fromkeys([pct(level.min()), pct(level.max())]))
    title = f"At level scores, the player about to roll wins {span} of games"
    if rules.ending == "equal_turns":
        title = f"At level scores, the first seat starts a round with a chance of {span}"
    elif _differ(rules, theirs):
        title = f"At level scores, with the dice in your hand, you win {span} of games"
    figure, axes = canvas(title, _subtitle(rules, theirs), 4.9)
    edges = np.append(scores, scores[-1] + rules.unit) - rules.unit / 2
    mesh = axes.pcolormesh(edges, edges, wins.T, cmap="RdBu", vmin=0, vmax=1)
    levels = [level for level in (0.1, 0.25, 0.5, 0.75, 0.9) if wins.min() < level < wins.max()]
    if levels and len(scores) > 1:
        widths = [1.8 if level == 0.5 else 0.6 for level in levels]
        inks = ["white" if abs(level - 0.5) > 0.3 else marks.BLACK for level in levels]
        lines = axes.contour(scores, scores, wins.T, levels, colors=inks, linewidths=widths)
        axes.clabel(lines, fmt=lambda level: pct(level, 0), fontsize=9)
    axes.set(xlabel="Score of the player about to roll", ylabel="Their opponent's score")
    axes.grid(False)
    for axis in axes.xaxis, axes.yaxis:
        _score_axis(axis, scores)
    marks.percent(figure.colorbar(mesh, label="Chance that the player about to roll wins").ax.yaxis)
    some = np.arange(0, len(scores), -(-len(scores) // 20))  # the data file keeps a coarser grid
    mine, other = (grid.ravel() for grid in np.meshgrid(some, some, indexing="ij"))
    return figure, {
        "my_score": scores[mine],
        "their_score": scores[other],
        "p_win": wins[mine, other].round(9),
    }


@chart(
    "The turn total at which to bank against the opponent's score, one line for each number of dice"
)
def thresholds(
    rules: Rules, me: int, bank_at: Mapping[int, Sequence[int | None]], theirs: Rules | None = None
) -> Drawing:
    scores, table = list(bank_at), np.array([marks.floats(row) for row in bank_at.values()])
    drawn = [left for left in range(rules.dice) if np.isfinite(table[:, left]).any()]
    middle = min(drawn, key=lambda left: abs(left + 1 - 0.6 * rules.dice), default=0)
    ahead, behind = table[0, middle], table[-1, middle]
    title = "The first turn total at which to bank, by the opponent's score"
    if np.isfinite(ahead + behind):
        title = (
            f"With {dice(middle + 1)} left, banking first pays at {ahead:,.0f} against a score of "
            f"{scores[0]:,}"
        )
        if len(scores) > 1:
            then = "and also" if ahead == behind else f"but at {behind:,.0f}"
            title += f", {then} against {scores[-1]:,}"
    figure, axes = canvas(title, f"{_subtitle(rules, theirs)}. Your own score is {me:,}", 3.6)
    colours = dict(zip(drawn, marks.shades(len(drawn)), strict=True))
    for left in drawn:
        style = {"color": colours[left], "linestyle": marks.dashes(drawn[-1] - left)}
        marks.exact_line(axes, scores, table[:, left], label=dice(left + 1), **style)
    axes.axvline(me, color="#999999", linewidth=1)
    axes.set(
        xlabel="The opponent's score (you lead to the left of the grey line)",
        ylabel="First total at which to bank",
        ylim=(0, None),
    )
    _score_axis(axes.xaxis, scores)
    marks.whole_numbers(axes.yaxis, 6)
    if drawn:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), reverse=True, handlelength=2.6)
    return figure, {"their_score": scores} | {
        f"bank_at_{n + 1}_dice": table[:, n] for n in range(rules.dice)
    }


@chart("The first player's chance of winning against the target")
def edge_by_target(
    rules: Rules, chances: Mapping[int, float], theirs: Rules | None = None
) -> Drawing:
    targets, values = list(chances), list(chances.values())
    title = f"The first player wins {pct(values[0])} of games to {targets[0]:,}"
    if len(targets) > 1:
        change = values[-1] - values[0] if pct(values[-1]) != pct(values[0]) else 0
        joint = by_sign(change, "but", "and", "but only")
        title += f", {joint} {pct(values[-1])} of games to {targets[-1]:,}"
    figure, axes = canvas(title, _players(rules, theirs), 2.8)
    axes.axhline(0.5, color="#999999", linewidth=1)
    marks.exact_line(axes, targets, values)
    axes.set(xlabel="Target", ylabel="The first player wins", xlim=(0, None))
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    return figure, {"target": targets, "p_first_player": np.round(values, 9)}
