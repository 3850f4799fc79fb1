"""Figures for `draw_two_decks`."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from analysis.core.chance import Exact, Sample, mean
from analysis.report.words import count, digits_to_tell, number, pct
from studies.deck_goals.needs import Goal
from studies.deck_goals.simulate import Plays
from studies.deck_goals.words import goal_words, library_words, trade_words
from studies.deck_lists.deck import Deck
from studies.shared import marks
from studies.shared.charts import Drawing, canvas, chart

PLAY_ALL = "every draw card is played"


def summary(deck: Deck, hand: int) -> str:
    return f"{library_words(deck)}; a hand of {hand}"


@chart(
    "Two histograms of the cards seen, exact and simulated: playing every draw card, and only a few"
)
def cards_seen(
    deck: Deck, hand: int, max_plays: int, exact: Sequence[Exact], simulated: Sequence[Sample]
) -> Drawing:
    title = (
        f"You see {number(mean(exact[0]))} cards on average, or {number(mean(exact[1]))} with a "
        f"limit of {count(max_plays, 'play')}"
    )
    if not deck.draw_cards:
        title = "With no draw cards, you see only your hand"
    figure, panels = canvas(
        title,
        summary(deck, hand),
        3.1,
        count(simulated[0].trials, "simulated shuffle") + " each (dots)",
        ncols=2,
        sharex=True,
        sharey=True,
    )
    names = [PLAY_ALL.capitalize(), f"At most {max_plays} played, in the order drawn"]
    panels[0].set_title("All played")
    panels[1].set_title(f"At most {max_plays} played")
    data = []
    for axes, name, chances, sample in zip(panels, names, exact, simulated, strict=True):
        shown = [seen for seen, chance in chances.items() if chance > 1e-4]
        marks.exact_bars(axes, shown, map(chances.__getitem__, shown))
        marks.simulated_dots(axes, shown, [sample.share_of(seen) for seen in shown], size=3.5)
        axes.set_xlabel("Cards seen")
        marks.whole_numbers(axes.xaxis, 7)
        data += [
            {
                "policy": name,
                "cards_seen": seen,
                "exact": float(p),
                "simulated": sample.share_of(seen).value,
            }
            for seen, p in chances.items()
        ]
    panels[0].set_ylabel("Chance")
    marks.percent(panels[0].yaxis)
    return figure, data


@chart(
    "The share of the deck seen and the chance of drawing it all, against the number of draw cards"
)
def tipping_point(
    size: int, hand: int, draw: int, critical: float, seen: Mapping[int, Exact]
) -> Drawing:
    whole = marks.floats(chances.get(size, 0) for chances in seen.values())
    share = marks.floats(mean(chances) / size for chances in seen.values())
    title = f"None of these decks of {size} is likely to draw itself"
    if even := [copies for copies, chances in seen.items() if chances.get(size, 0) >= 0.5]:
        title = (
            f"With {count(even[0], f'draw-{draw} card')}, a deck of {size} draws itself "
            f"{pct(seen[even[0]][size], 0)} of the time"
        )
    figure, axes = canvas(
        title, f"{count(size, 'card')}, a hand of {hand}, one kind of draw card; {PLAY_ALL}", 3.1
    )
    pale, dark = marks.shades(2)
    marks.exact_line(axes, list(seen), share, color=pale)
    marks.exact_line(axes, list(seen), whole, color=dark)
    axes.axvline(critical, color="#999999", linewidth=1)
    axes.text(critical, 1.04, "a card repays 1", ha="center", size=9, color="#666666")
    axes.set(xlabel=f"Cards that draw {draw}", ylabel="Share, or chance", ylim=(-0.02, 1.02))
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    marks.label_lines(axes, {"share seen": (share[-1], pale), "whole deck": (whole[-1], dark)})
    return figure, {"copies": list(seen), "share_seen": share, "p_whole_deck": whole}


@chart("The chance of the goal, with and without the draws, as more cards are drawn naturally")
def goal_by_cards(
    deck: Deck,
    hand: int,
    goal: Goal,
    chances: Mapping[int, tuple[Fraction, Fraction]],
    plays: Plays,
    values: Iterable[str] = (),
) -> Drawing:
    played, unplayed = chances[hand]
    way = "lift" if played > unplayed else "lower"
    digits = digits_to_tell(played, unplayed)
    title = (
        f"Draw cards {way} the chance of the goal from {pct(unplayed, digits)} to "
        f"{pct(played, digits)}"
    )
    if played == unplayed:
        title = f"The chance of the goal is {pct(played)}, with or without draws"
    caption = f"Dots: {count(plays.goal.trials, 'simulated shuffle')}"
    subtitle = f"{summary(deck, hand)}. Goal: {goal_words(goal, values)}"
    figure, axes = canvas(title, subtitle, 3.2, caption)
    lines = {
        "all played": [pair[0] for pair in chances.values()],
        "none played": [pair[1] for pair in chances.values()],
    }
    colours = dict(zip(lines, marks.shades(2)[::-1], strict=True))
    for name, line in lines.items():
        marks.exact_line(axes, list(chances), line, color=colours[name], marker="")
    marks.simulated_dots(axes, [hand, hand], [plays.goal, plays.goal_without_draws])
    axes.set(
        xlabel="Cards drawn naturally (the hand, plus one a turn)",
        ylabel="Chance of the goal",
        ylim=(-0.02, 1.02),
    )
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    marks.label_lines(
        axes, {name: (float(line[-1]), colours[name]) for name, line in lines.items()}
    )
    with_draws, without = map(marks.floats, lines.values())
    return figure, {"cards": list(chances), "p_goal": with_draws, "p_goal_without_draws": without}


@chart("The chance of the goal against the copies of each card, the deck staying the same size")
def copies_needed(
    deck: Deck,
    hand: int,
    wanted: float,
    now: Mapping[str, int],
    curves: Mapping[str, Exact],
    needed: Mapping[str, int],
) -> Drawing:
    figure, axes = canvas(
        trade_words(now, needed, wanted),
        f"{summary(deck, hand)}; {PLAY_ALL}",
        3.6,
        "Rings: the deck as it is.  Grey line: the chance wanted",
    )
    axes.axhline(wanted, color="#999999", linewidth=1)
    alike: dict[object, list[str]] = {}
    for name, curve in curves.items():
        alike.setdefault(tuple(curve.items()), []).append(name)
    groups = sorted(alike.values(), key=lambda names: max(curves[names[0]].values()))
    shades = marks.shades(len(groups))
    for place, (names, colour) in enumerate(zip(groups[::-1], shades[::-1], strict=True)):
        curve, more = curves[names[0]], len(names) - 1
        others = f" or {marks.short(names[1], 12)}" if more == 1 else f", or {more} like it"
        label = marks.short(names[0], 16) + others * bool(more)
        style = {"color": colour, "linestyle": marks.dashes(place), "marker": "", "label": label}
        marks.exact_line(axes, list(curve), curve.values(), **style)
        marks.this_run(axes, now[names[0]], curve[now[names[0]]], "")
    axes.set(xlabel="Copies", ylabel="Chance of the goal", ylim=(-0.02, 1.02))
    marks.percent(axes.yaxis)
    marks.whole_numbers(axes.xaxis)
    # Named outright, since matplotlib would hide a name that starts with an underscore.
    lines = [line for line in axes.lines[1:] if line.get_marker() != "o"]
    names = [str(line.get_label()).replace("_", "\u200b_", 1) for line in lines]
    axes.legend(lines, names, loc="lower left", bbox_to_anchor=(0, 1), ncols=2, handlelength=2.6)
    return figure, [
        {"name": name, "copies": n, "p_goal": float(p)}
        for name, curve in curves.items()
        for n, p in curve.items()
    ]
