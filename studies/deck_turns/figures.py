"""Figures for `draw_two_turns`."""

from collections.abc import Mapping

from analysis.core.estimate import Estimate
from analysis.report import marks
from analysis.report.chart import Drawing, canvas, chart
from analysis.report.words import count, pct
from studies.deck_goals.needs import Goal
from studies.deck_goals.words import goal_words
from studies.deck_turns.question import Question
from studies.deck_turns.variants import swept
from studies.deck_turns.words import rules_words


@chart("The chance of the goal by each turn, with best play and with no card played")
def goal_by_turn(
    question: Question,
    goal: Goal,
    best: Mapping[int, float],
    unplayed: Mapping[int, float],
    simulated: Estimate,
) -> Drawing:
    last = question.turn
    title = f"Best play meets the goal {pct(best[last])} of the time on turn {last}"
    subtitle = f"Goal: {goal_words(goal)}. {rules_words(question)}"
    caption = f"Dot: {count(simulated.trials, 'simulated game')}, with a 95% interval"
    figure, axes = canvas(title, subtitle, 2.9, caption)
    turns, width = marks.floats(best), 0.38
    pale = {"color": marks.PALE_BLUE, "label": "No card played"}
    marks.exact_bars(axes, turns - width / 2, unplayed.values(), width=width, **pale)
    marks.exact_bars(axes, turns + width / 2, best.values(), width=width, label="Best play")
    marks.key(axes)
    marks.simulated_dots(axes, [last + width / 2], [simulated])
    axes.set(xlabel="Turn that play aims at", ylabel="Chance of the goal")
    axes.set(xlim=(turns[0] - 0.7, last + 0.7), ylim=(0, None if any(best.values()) else 1))
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    return figure, {
        "turn": list(best),
        "p_goal": list(best.values()),
        "p_goal_unplayed": list(unplayed.values()),
    }


@chart("The chance of the goal against the number of lands, traded for spare cards")
def goal_by_lands(question: Question, p_goal: float, chances: Mapping[int, float]) -> Drawing:
    name, places = swept(question)
    now = sum(question.deck.cards[place].copies for place in places)
    curve = dict(sorted({**chances, now: p_goal}.items()))
    most = max(curve, key=lambda copies: round(curve[copies], 9))  # of equals, the fewest
    title = f"Of the counts tried, {most} × {marks.short(name)} is best, at {pct(curve[most])}"
    if len(curve) == 1:
        title = f"No other count of {marks.short(name)} could be tried"
    elif curve[most] - min(curve.values()) < 1e-9:
        title = f"The count of {marks.short(name)} makes no difference"
    subtitle = f"By turn {question.turn}. {rules_words(question)}"
    figure, axes = canvas(title, subtitle, 2.6, "Ring: the deck as it is")
    marks.exact_line(axes, list(curve), curve.values())
    marks.this_run(axes, now, p_goal, "")
    axes.set(xlabel=f"Copies of {marks.short(name)}", ylabel="Chance of the goal")
    axes.set(ylim=(0, 1.12 * curve[most] or 1))
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    return figure, {"copies": list(curve), "p_goal": list(curve.values())}
