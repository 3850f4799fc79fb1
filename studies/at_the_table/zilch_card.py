"""The Zilch strategy card."""

from collections.abc import Sequence

from analysis.report.words import number, pct
from analysis.zilch.rolls import Roll
from analysis.zilch.rules import Rules
from studies.at_the_table.card import (
    Block,
    Content,
    Entry,
    Grid,
    Rows,
    Section,
    Steps,
    as_html,
    show_card,
)
from studies.shared.keeps import Keep, example_roll, keeps
from studies.shared.words import conditions, dice, faces, or_never, points, summary
from studies.zilch_turn.card import Card, OpenSet, given_up, table_card
from studies.zilch_turn.open_sets import number_after
from studies.zilch_turn.solve import Turn, table_play

_KEEPS_SHOWN = 5
_STEPS = [
    "For each way to keep dice, note its points and how many dice it leaves.",
    "If it brings your turn to “Bank at” or more, it is worth its points. If not, add the bonus.",
    "Take the keep that is worth most. Bank if it reached “Bank at”; otherwise roll.",
]


def show_zilch_card(rules: Rules, published_in: str = "") -> None:
    """Show the card as text, and hand over strategy_card.pdf and strategy_card.csv."""
    numbers = rows(table_card(rules))
    about = "Its numbers, for a spreadsheet."
    show_card("strategy_card", content(rules), numbers, about, published_in)


def card_html(turn: Turn) -> str:
    return as_html(content(turn.rules))


def rows(card: Card) -> Rows:
    plain = zip(card.bank_at, card.bonus, strict=True)
    lines = [OpenSet((), left, *figures) for left, figures in enumerate(plain, start=1)]
    found = []
    for kept, left, bank_at, bonus in [*lines, *card.open_sets]:
        row: dict[str, object] = {"dice_left": left, "bank_at": bank_at, "bonus": bonus}
        if card.take_over_at:
            row["take_over_at"] = None if kept else card.take_over_at[left - 1]
        found.append(row | ({"open_set": faces(kept)} if card.open_sets else {}))
    return found


def net_of(turn: Turn) -> str:
    """What has been taken off a turn's points, as the end of a sentence."""
    charges = ["the cost of its zilches"] * bool(turn.zilch_cost)
    charges += ["what it leaves to take over"] * (turn.fresh is not None)
    return f", less {' and '.join(charges)}" if charges else ""


def content(rules: Rules) -> Content:
    plays, card = table_play(rules), table_card(rules)
    best, lost = plays[0].expected_points, given_up(plays[0], card.policy)
    blocks: list[Block] = [
        _numbers(card, plays[1:] if rules.zilch_penalty else []),
        f"Keep every die, and you have {dice(rules.dice)} again.",
        Steps(_STEPS),
    ]
    if example_keeps := keeps(rules, roll := example_roll(rules)):
        blocks.append(_example(rules, card, example_keeps, roll))
    if card.take_over_at:
        blocks.append(_taking_over(rules, card.take_over_at))
    if card.open_sets:
        blocks += _open_sets(rules, card.open_sets)
    blocks.append(_small_print(rules))
    loss = pct(lost / best, 2) if best > 1e-9 else f"{points(rules, lost)} points a turn"
    return Content(
        f"Zilch strategy card: gives up {loss} against perfect play",
        f"{summary(rules)}. {points(rules, best - lost)} points a turn{net_of(plays[0])}, "
        f"against {points(rules, best)}",
        blocks,
    )


def _numbers(card: Card, after_zilches: Sequence[Turn]) -> Grid:
    entries = {
        str(row + 1): [
            Entry(or_never(card.bank_at[row]), "blue", True),
            Entry(number(card.bonus[row], 0, signed=True)),
            *(Entry(or_never(turn.bank_at[row]), "orange") for turn in after_zilches),
        ]
        for row in range(len(card.bank_at))
    }
    runs = [f"After {run}" for run in range(1, len(after_zilches) + 1)]
    caption = "After your keep" + bool(runs) * "; and “Bank at” after so many zilches in a row"
    return Grid(caption, "Dice left", ["Bank at", "Bonus", *runs], entries)


def _taking_over(rules: Rules, totals: Sequence[int | None]) -> Grid:
    entries = {str(left): [Entry(or_never(at))] for left, at in enumerate(totals, start=1)}
    opened = ", once you have opened" if rules.opening else ""
    caption = f"Take over the last player's dice{opened}"
    return Grid(caption, "Dice left", ["If they banked at least"], entries)


def _open_sets(rules: Rules, lines: Sequence[OpenSet]) -> list[Block]:
    counts = range(1, rules.dice - 2)
    entries = {faces(kept): [Entry("")] * len(counts) for kept, *_ in sorted(lines)}
    for kept, left, bank_at, bonus in lines:
        figures = f"{or_never(bank_at)} / {number(bonus, 0, signed=True)}"
        entries[faces(kept)][left - 1] = Entry(figures, "blue")
    grid = Grid("“Bank at” / bonus, by dice left", "Open", list(map(dice, counts)), entries)
    notes = ["If your keep leaves one of these open, use its figures in place of the usual ones."]
    notes += ["With two open, use those with the higher bonus."] * (rules.dice > 6)
    return [Section("With a set that you can add to", [grid], True, notes)]


def _example(rules: Rules, card: Card, offered: Sequence[Keep], roll: Roll) -> Grid:
    def worth(keep: Keep) -> tuple[int, str]:
        bank_at, bonus = card.figures(keep.left, number_after(rules, roll, keep.faces, ()))
        if keep.points >= bank_at:
            return keep.points, f"{keep.points:,}, banked"
        total, sign = keep.points + bonus, "−" if bonus < 0 else "+"
        return total, f"{keep.points:,} {sign} {abs(bonus):,} = {number(total, 0)}"

    ranked = sorted(offered, key=lambda keep: -worth(keep)[0])[:_KEEPS_SHOWN]
    entries = {
        faces(keep.faces): [
            Entry(str(keep.left)),
            Entry(worth(keep)[1], "blue", True) if keep == ranked[0] else Entry(worth(keep)[1]),
        ]
        for keep in ranked
    }
    caption = f"On a first throw of {faces(roll)}, keep {faces(ranked[0].faces)}"
    return Grid(caption, "Keep", ["Dice left", "Worth"], entries)


def _small_print(rules: Rules) -> str:
    sentences = [*conditions(rules), "The card does not look at the scores."]
    if rules.ending == "first":
        sentences.append("So if a bank would win the game, take it.")
    else:
        sentences.append("So in a last turn, roll on until you lead.")
    return " ".join(sentences)
