"""Figures for `ship_captain_crew_strategy`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from analysis.core.chance import Estimate, Exact, Sample, mean
from analysis.report.words import count, listing, number, pct
from analysis.ship_captain_crew.rules import Game, summary
from studies.crew_strategy.cargo_play import total_variation
from studies.crew_strategy.to_win import Round
from studies.crew_strategy.words import reroll_summary, round_summary
from studies.shared import marks
from studies.shared.charts import Drawing, canvas, chart

_ONE = {"dice": "die", "sides": "side", "rolls": "roll"}


@chart("Bars of the mean final score by the roll that completes the crew, beside the naive guess")
def worth_of_a_crew(
    game: Game, reroll: str, true: Sequence[Fraction], naive: Sequence[Fraction]
) -> Drawing:
    title = f"A crew on the first roll is worth {number(true[0], 2)} points"
    title += f"; on the last, {number(true[-1], 2)}" if game.rolls > 1 else ""
    figure, axes = canvas(title, reroll_summary(game, reroll), 2.9)
    rolls = range(1, game.rolls + 1)
    bars = axes.bar(rolls, marks.floats(true), 0.6, color=marks.BLUE, label="Exact")
    if game.rolls <= 10:
        axes.bar_label(
            bars, [number(worth, 2) for worth in true], label_type="center", color="white"
        )
    marks.naive_line(axes, rolls, naive, "If the first cargo were fair dice")
    axes.set(
        xlabel="Roll that completes the crew",
        ylabel="Mean final score",
        xticks=rolls,
        ylim=(0, None),
    )
    marks.key(axes)
    return figure, {"roll": rolls, "exact": marks.floats(true), "naive": marks.floats(naive)}


@chart("The distribution of a turn's score: exact, simulated, and with a stand-in die")
def turn_scores(game: Game, reroll: str, exact: Exact, sample: Sample, stand_in: Exact) -> Drawing:
    title = (
        f"A turn averages {number(mean(exact), 2)} points; {pct(exact.get(0, 0))} of turns score "
        "nothing"
    )
    gap = pct(total_variation(exact, stand_in))
    figure, axes = canvas(
        title, reroll_summary(game, reroll), caption=count(sample.trials, "simulated turn")
    )
    scores = sorted({*exact, *stand_in})
    heights, other = (marks.floats(each.get(s, 0) for s in scores) for each in (exact, stand_in))
    marks.exact_bars(axes, scores, heights)
    marks.naive_line(axes, scores[1:], other[1:], f"Best d12 stand-in (off by {gap})")
    axes.plot(scores[0], other[0], "s", color=marks.GREEN, markersize=4)
    columns = marks.simulated_dots(axes, scores, [sample.share_of(score) for score in scores])
    axes.set(xlabel="Score", ylabel="Chance")
    marks.whole_numbers(axes.xaxis, 14)
    marks.percent(axes.yaxis)
    marks.key(axes)
    return figure, {"score": scores, "exact": heights, "stand_in": other} | columns


@chart("Each seat's share of the pot above or below an equal share, exact and simulated")
def seat_shares(table: Round, simulated: Sequence[Estimate]) -> Drawing:
    shares, seats = table.seat_shares, range(1, table.players + 1)
    equal = sum(shares, Fraction()) / table.players  # of what the house does not keep
    best = [seat for seat, share in zip(seats, shares, strict=True) if share == max(shares)]
    title = (
        f"Seat {listing(best, 'or')} does best, with {pct(max(shares), 2)} of the pot against an "
        f"equal {pct(equal, 2)}"
    )
    if table.players == 1:
        title = "A lone player takes " + (
            "the whole pot" if equal == 1 else f"{pct(equal)} of pots"
        )
    elif len(best) == table.players:
        title = "Every seat has the same share of the pot"
    figure, axes = canvas(
        title, round_summary(table), 2.9, count(simulated[0].trials, "simulated pot")
    )
    marks.exact_bars(axes, seats, [share - equal for share in shares])
    columns = marks.simulated_dots(axes, seats, simulated, minus=float(equal))
    axes.axhline(0, color="#999999", linewidth=1)
    axes.set(
        xlabel="Seat, in order of play", ylabel="Share − equal share\n(% points)", xticks=seats
    )
    marks.percent(axes.yaxis, sign="")
    marks.key(axes)
    return figure, {"seat": seats, "share": marks.floats(shares)} | columns


@chart("The chance that a leading score is not beaten, one line for each number of players to come")
def holding_up(
    table: Round, chances: Mapping[int, Exact], simulated: Mapping[int, Estimate]
) -> Drawing:
    most, scores = max(chances), list(chances[max(chances)])
    safe = next(score for score in scores if chances[most][score] > 0.5)
    unhurried = f" and {count(table.game.rolls, 'roll')} allowed" * table.first_sets_rolls
    title = (
        f"With {count(most, 'player')} to come{unhurried}, {safe} is the lowest score that holds "
        "up more often than not"
    )
    figure, axes = canvas(
        title,
        round_summary(table),
        3.4,
        "Dots: the first player's score in simulated rounds",
    )
    shown = sorted(chances)[:: -(1 + len(chances) // 7)][::-1]
    for to_come, colour in zip(shown, marks.shades(len(shown)), strict=True):
        style = {"color": colour, "marker": "", "label": f"{to_come} to come"}
        marks.exact_line(axes, scores, chances[to_come].values(), **style)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    columns = marks.simulated_dots(axes, scores, [simulated.get(score) for score in scores])
    axes.set(xlabel="Leading score", ylabel="Chance that nobody beats it", ylim=(-0.03, 1.03))
    axes.set_xticks(scores[:: 1 + len(scores) // 16])
    marks.percent(axes.yaxis)
    return figure, {"score": scores} | {
        f"{n}_to_come": marks.floats(row.values()) for n, row in chances.items()
    } | columns


@chart("Three panels of the chance of a crew: against dice, sides and rolls")
def design_levers(game: Game, sweeps: Mapping[str, Exact]) -> Drawing:
    now = sweeps["rolls"][game.rolls]
    more = [
        f"{_ONE[name]} gives {pct(row[getattr(game, name) + 1], 0)}"
        for name, row in sweeps.items()
        if getattr(game, name) + 1 in row
    ]
    title = f"A crew comes {pct(now, 0)} of the time" + (
        f"; one more {', one more '.join(more)}" if more else ""
    )
    figure, panels = canvas(
        title, f"{summary(game)}; this game is ringed", 2.6, ncols=3, sharey=True
    )
    for axes, (name, row) in zip(panels, sweeps.items(), strict=True):
        marks.exact_line(axes, list(row), row.values())
        marks.this_run(axes, getattr(game, name), now, "")
        axes.set(xlabel=name.capitalize(), ylim=(0, 1.02))
        marks.whole_numbers(axes.xaxis, 5)
    panels[0].set_ylabel("Chance of a crew")
    marks.percent(panels[0].yaxis)
    return figure, [
        {"changed": name, "to": at, "p_complete": float(p)}
        for name, row in sweeps.items()
        for at, p in row.items()
    ]
