"""The Zilch strategy card, drawn for printing."""

import textwrap
from collections.abc import Sequence

from analysis.report import marks
from analysis.report.chart import GREY, Drawing, canvas, chart
from analysis.report.words import dice, faces, number, or_never, pct
from analysis.report.zilch_words import conditions, points, summary
from analysis.zilch import Rules
from analysis.zilch.scoring import Keep
from analysis.zilch.turn.card import Card


@chart(
    "A printable card with a banking total and a bonus for each number of dice left", printable=True
)
def strategy_card(
    rules: Rules,
    card: Card,
    best: float,
    earned: float,
    example: Sequence[Keep],
    roll: Sequence[int],
) -> Drawing:
    loss = pct(max(0.0, 1 - earned / best) if best > 1e-9 else 0, 2)
    subtitle = (
        f"{summary(rules)}. {points(rules, earned)} points a turn, against {points(rules, best)}"
    )
    figure, (grid, words) = canvas(
        f"Zilch strategy card: gives up {loss} against perfect play",
        subtitle,
        4.9,
        nrows=2,
        height_ratios=[1, 3.2],
    )
    bonuses = [number(bonus, 0, signed=True) for bonus in card.bonus]
    cells = [[or_never(at) for at in card.bank_at], bonuses]
    size = min(13, 560 / rules.dice / max(len(text) for row in cells for text in row))
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            grid.bar(column, 0.92, 0.96, row - 0.46, color=["#DCEBF5", "#F0F0F0"][row])
            grid.text(column, row, text, ha="center", va="center", size=size, weight="bold")
    marks.cell_grid(grid, range(1, rules.dice + 1), ["Bank at", "Bonus"])
    grid.tick_params(labelsize=12)
    grid.set_xlabel(
        f"Dice left to roll after your keep (keep them all and you have {rules.dice} again)",
        labelpad=8,
    )

    def worked(keep: Keep) -> tuple[int, str]:
        at, bonus = card.bank_at[keep.left - 1], card.bonus[keep.left - 1]
        start = f"     keep {faces(keep.faces)}  (leaves {dice(keep.left)}):  {keep.points:,}"
        if at is not None and keep.points >= at:
            return keep.points, f"{start}, banked"
        worth = keep.points + bonus
        return worth, f"{start} {'−' if bonus < 0 else '+'} {abs(bonus):,} = {number(worth, 0)}"

    steps = [
        "1.  For each way to keep dice, note its points and how many dice it leaves.",
        "2.  If it brings your turn to “Bank at” or more, it is worth its points. If not, add "
        "the bonus.",
        "3.  Take the keep that is worth most. Bank if it reached “Bank at”; otherwise roll.",
    ]
    ranked = [line for _, line in sorted(map(worked, example), key=lambda keep: -keep[0])]
    heading = f"A first throw of {faces(roll)}:"
    shown = [heading, f"{ranked[0]}   ← take this", *ranked[1:5]] if ranked else []
    ignored = "the scores" + " and the zilch penalty" * bool(rules.zilch_penalty)
    small_print = " ".join(
        [*conditions(rules), f"The card plays one turn for points, and ignores {ignored}."]
    )
    words.axis("off")
    place = {"transform": words.transAxes, "va": "top", "in_layout": False}
    words.text(-0.1, 0.95, "\n".join(steps), size=10.5, linespacing=1.8, **place)
    words.text(-0.1, 0.64, "\n".join(shown), size=10, linespacing=1.55, **place)
    words.text(-0.1, 0.14, textwrap.fill(small_print, 105), size=9, color=GREY, **place)
    return figure, {
        "dice_left": range(1, rules.dice + 1),
        "bank_at": card.bank_at,
        "bonus": card.bonus,
    }
