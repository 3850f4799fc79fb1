"""The printable card of `ship_captain_crew_strategy`: as many positions as one page holds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from analysis.core.dice import Throw, orderings
from analysis.report import marks
from analysis.report.chart import Drawing, canvas, chart
from analysis.report.crew_words import round_summary
from analysis.report.words import count, faces, listing
from analysis.ship_captain_crew.strategy.to_win import Round

Plan = Mapping[tuple[int, Throw], tuple[Throw, Fraction]]
Columns = Mapping[object, tuple[int, int]]  # heading: (score to beat, rolls left)
_ROWS, _COLUMNS = 56, 36  # on a page


@chart(
    "A printable table of which cargo dice to keep, by cargo, rolls left and score to beat",
    printable=True,
)
def reroll_card(
    table: Round, reroll: str, seat: int, limit: int, plans: Mapping[int, Plan]
) -> Drawing:
    keys = next(iter(plans.values()))
    every_cargo = list(dict.fromkeys(cargo for _, cargo in keys))
    every_left = sorted({left for left, _ in keys})
    likeliest = sorted(every_cargo, key=orderings, reverse=True)[:_ROWS]
    cargoes = sorted(likeliest, key=lambda cargo: (-sum(cargo), cargo[::-1]))
    room = _COLUMNS * 3 // max(3, table.game.cargo_dice + (table.game.sides > 9))
    targets = sorted({0, *list(plans)[1 - room :]})
    across, down = room // len(targets), max(1, _ROWS // (len(cargoes) + 4))
    lefts = every_left if seat == 1 else every_left[: across * down]
    grids: dict[str, Columns] = {
        f"{count(left, 'roll')} left; to beat:": {best or "–": (best, left) for best in targets}
        for left in lefts
    }
    if seat == 1:
        grids = {"Rolls left:": {left: (0, left) for left in lefts}}
    down = ceil(len(grids) / across)
    across = ceil(len(grids) / down)

    sizes = {
        "cargoes (the likeliest)": (len(cargoes), len(every_cargo)),
        "scores": (len(targets), len(plans)),
        "counts of rolls left": (len(lefts), len(every_left)),
    }
    partial = [f"{some} of {of:,} {what}" for what, (some, of) in sizes.items() if some < of]
    subtitle = round_summary(table, reroll)
    if table.first_sets_rolls and seat > 1:
        subtitle += f", and took {limit}"
    if partial:
        subtitle += f". A page holds {listing(partial)}; reroll_card.csv has every position"
    figure, panels = canvas(
        f"Re-roll card for seat {seat} of {table.players}, playing to win",
        subtitle,
        (0.25 * len(cargoes) + 0.9) * down,
        "Numbers: dice to keep.  Bold: playing for points would lose some of the pot.",
        squeeze=False,
        sharey="row",
        nrows=down,
        ncols=across,
    )
    crowding = max(across * len(targets) / room / 0.72, down * len(cargoes) / 44, 1)
    for axes, (heading, columns) in zip(panels.flat, grids.items(), strict=False):
        _draw_grid(axes, plans, cargoes, columns, 7.5 / crowding)
        axes.set_xlabel(heading)
    for axes in panels.flat[len(grids) :]:
        axes.set_visible(False)
    panels.flat[0].set_ylabel("Your cargo")
    return figure, [
        {
            "to_beat": to_beat,
            "rolls_left": left,
            "cargo": faces(cargo),
            "keep": faces(kept),
            "gain_over_points": float(gain),
        }
        for to_beat, plan in plans.items()
        for (left, cargo), (kept, gain) in plan.items()
    ]


def _draw_grid(
    axes: Axes, plans: Mapping[int, Plan], cargoes: Sequence[Throw], columns: Columns, size: float
) -> None:
    kinds = np.zeros((len(cargoes), len(columns)))
    for row, cargo in enumerate(cargoes):
        for column, (to_beat, left) in enumerate(columns.values()):
            kept, gain = plans[to_beat][left, cargo]
            kinds[row, column] = 2 if kept == cargo else 1 if kept else 0
            text = "stay" if kept == cargo else faces(kept) or "roll"
            font = {"size": size, "weight": "bold" if gain else None, "in_layout": False}
            axes.text(column, row, text, font, ha="center", va="center")
    edges = np.arange(len(columns) + 1) - 0.5, np.arange(len(cargoes) + 1) - 0.5
    colours = ListedColormap(["#FBE3D0", "#F7F7F7", "#BBD9EC"])
    axes.pcolormesh(*edges, kinds, cmap=colours, vmin=0, vmax=2, edgecolor="white", linewidth=0.6)
    marks.cell_grid(axes, list(columns), [faces(cargo) for cargo in cargoes])
    axes.tick_params(labelsize=size + 1)
