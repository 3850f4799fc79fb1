"""Figures for `draw_two_turns`."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from analysis.core.chance import Estimate
from analysis.report.words import count, pct
from studies.deck_goals.lands import COLOUR_NAMES
from studies.deck_turns.best import value_of
from studies.deck_turns.question import Question
from studies.deck_turns.report.colours import Sources
from studies.deck_turns.report.compare import Compared, is_simulated
from studies.deck_turns.report.findings import curve_words, sources_words
from studies.deck_turns.report.variants import copies_of
from studies.deck_turns.report.words import aim_words, extra_copy_words, start_words
from studies.shared import marks
from studies.shared.charts import GREY, Drawing, canvas, chart


@chart("The chance of the goal by each turn, with best play and with no card played")
def goal_by_turn(
    question: Question,
    best: Mapping[int, float | Estimate],
    unplayed: Mapping[int, float],
    simulated: Estimate,
) -> Drawing:
    last, chances = question.turn, {turn: value_of(chance) for turn, chance in best.items()}
    dots = {turn: chance for turn, chance in best.items() if isinstance(chance, Estimate)}
    player = "A simulated player" if last in dots else "Best play"
    title = f"{player} meets the goal {pct(chances[last])} of the time on turn {last}"
    subtitle = f"Goal: {aim_words(question)}. {start_words(question)}"
    caption = (
        f"Dot on turn {last}: {count(simulated.trials, 'simulated game')}, with a 95% interval"
    )
    figure, axes = canvas(title, subtitle, 2.9, caption)
    width = 0.38
    for label, colour, shift, bars in [
        ("No card played", marks.PALE_BLUE, -width / 2, unplayed),
        ("Best play", marks.BLUE, width / 2, {n: p for n, p in chances.items() if n not in dots}),
        ("Simulated player", marks.GREEN, width / 2, {turn: chances[turn] for turn in dots}),
    ]:
        if bars:
            places = marks.floats(bars) + shift
            marks.exact_bars(axes, places, bars.values(), width=width, color=colour, label=label)
    marks.key(axes)
    dots[last] = simulated
    marks.simulated_dots(axes, marks.floats(dots) + width / 2, list(dots.values()))
    axes.set(xlabel="Turn that play aims at", ylabel="Chance of the goal")
    axes.set(xlim=(min(best) - 0.7, last + 0.7), ylim=(0, None if any(chances.values()) else 1))
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    return figure, {
        "turn": list(best),
        "p_goal": list(chances.values()),
        "p_goal_unplayed": list(unplayed.values()),
    }


@chart("The chance of the right colours against the number of lands that make each colour")
def colours_by_sources(question: Question, curves: Sequence[Sources]) -> Drawing:
    def shortfall(sources: Sources) -> float:
        return float("inf") if sources.fewest is None else sources.fewest - sources.now

    rows = [(one.colour, n, share) for one in curves for n, share in one.shares.items()]
    lands = count(copies_of(question, question.lands), "land")
    how = f"Goal: {aim_words(question)} on turn {question.turn}, trading among {lands}"
    is_dashed = any(share.games for _, _, share in rows)
    figure, axes = _curves(question, sources_words(max(curves, key=shortfall)), how, is_dashed)
    for sources, shade in zip(curves, marks.shades(len(curves)), strict=True):
        shares = [share.value for share in sources.shares.values()]
        style = {"color": shade, "linestyle": "--" if is_dashed else "-"}
        label = COLOUR_NAMES[sources.colour].capitalize()
        marks.exact_line(axes, list(sources.shares), shares, label=label, **style)
        marks.this_run(axes, sources.now, sources.shares[sources.now].value, "")
    wanted = curves[0].wanted
    axes.axhline(wanted, color=GREY, linewidth=1, label=f"Karsten's {pct(wanted, 0)}")
    marks.key(axes)
    axes.set(xlabel="Lands that make the colour", ylabel="Chance of the colours", ylim=(0, 1.04))
    return figure, [{"colour": c, "sources": n, "p_colours": share.value} for c, n, share in rows]


@chart("The chance of the goal against the number of lands in the deck")
def goal_by_lands(question: Question, rows: Mapping[int, Compared]) -> Drawing:
    name, now = marks.short(str(question.budget)), copies_of(question, question.lands)
    title, chances = curve_words(name, rows), [row.p_goal for row in rows.values()]
    figure, axes = _curves(question, title, _with_each_copy(question), is_simulated(rows))
    marks.exact_line(axes, list(rows), chances, linestyle="--" if is_simulated(rows) else "-")
    marks.this_run(axes, now, rows[now].p_goal, "")
    axes.set(xlabel=f"Copies of {name}", ylim=(0, 1.12 * max(chances) or 1))
    return figure, {"copies": list(rows), "p_goal": chances}


@chart("The chance of the goal against the number of copies of each card that has an effect")
def goal_by_copies(question: Question, curves: Mapping[str, Mapping[int, Compared]]) -> Drawing:
    rows = [(name, n, row) for name, curve in curves.items() for n, row in curve.items()]
    name, _, top = max(rows, key=lambda row: round(row[2].p_goal, 9))
    title = curve_words(marks.short(name), curves[name])
    is_dashed = any(map(is_simulated, curves.values()))
    figure, axes = _curves(question, title, _with_each_copy(question), is_dashed)
    axes.set(xlabel="Copies", ylim=(0, 1.12 * top.p_goal or 1))
    ends = {}
    for (name, curve), colour in zip(curves.items(), marks.shades(len(curves)), strict=True):
        line = [row.p_goal for row in curve.values()]
        dashes = "--" if is_simulated(curve) else "-"
        marks.exact_line(axes, list(curve), line, color=colour, linestyle=dashes)
        now = next(n for n, row in curve.items() if row.is_as_asked)
        marks.this_run(axes, now, curve[now].p_goal, "")
        ends[marks.short(name.removesuffix(" or its like"), 16)] = line[-1], colour
    marks.label_lines(axes, ends)
    return figure, [{"name": name, "copies": n, "p_goal": row.p_goal} for name, n, row in rows]


def _with_each_copy(question: Question) -> str:
    return f"By turn {question.turn}, with each copy {extra_copy_words(question)}"


def _curves(question: Question, title: str, how: str, is_dashed: bool) -> tuple[Figure, Axes]:
    caption = "Ring: the deck as it is" + ".  Dashed: simulated" * is_dashed
    figure, axes = canvas(title, f"{how}. {start_words(question)}", 2.6, caption)
    axes.set_ylabel("Chance of the goal")
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    return figure, axes
