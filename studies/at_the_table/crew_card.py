"""The Ship, Captain & Crew re-roll card."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from analysis.core.chance import Throw, orderings, progress
from analysis.report.show import say
from analysis.report.words import count, listing, pct
from studies.at_the_table.card import Block, Content, Entry, Grid, Rows, Section, show_card
from studies.crew_strategy.to_win import Plan, Round
from studies.crew_strategy.words import has_choices, round_summary
from studies.shared.words import faces

MAX_ENTRIES = 8_000  # on the card
MAX_ROWS = 100_000  # in its CSV

Plans = Mapping[int, Plan]
"""One seat's plans, by the score to beat."""


class Scope(NamedTuple):
    """The positions that a card covers."""

    cargoes: list[Throw]
    to_beat: list[int]
    rolls_left: list[int]

    @property
    def size(self) -> int:
        return len(self.cargoes) * len(self.to_beat) * len(self.rolls_left)


def show_reroll_card(table: Round, seat: int, limit: int, published_in: str = "") -> None:
    """Show the card for every seat, and hand over reroll_card.pdf and reroll_card.csv.

    `seat` is shown unfolded, and is the one in the CSV. `limit` is as for `Round`.
    """
    if not has_choices(table):
        say("This game never lets a cargo be re-rolled, so the card is empty.")
        return
    scope = fitting(table, table.players)
    seats = progress(range(1, table.players + 1), "Card", long=table.is_large)
    plans = {each: plans_for(table, each, limit, scope) for each in seats}
    whole = everything(table)
    if whole == scope or whole.size > MAX_ROWS:
        in_csv, which = plans[seat], "The card's positions"
    else:
        in_csv, which = plans_for(table, seat, limit, whole), "Every position"
    card = content(table, limit, plans, scope, unfolded=seat)
    about_rows = f"{which} for seat {seat} against one leader, for a spreadsheet."
    show_card("reroll_card", card, rows(in_csv), about_rows, published_in)


def everything(table: Round) -> Scope:
    """Each list has what matters most first: the likeliest cargoes, and the highest scores."""
    game = table.game
    cargoes = sorted(table.cargoes, key=lambda cargo: (-orderings(cargo), -sum(cargo)))
    scores = range(game.cargo_dice * game.sides, game.cargo_dice - 1, -1)
    return Scope(cargoes, [0, *scores] if table.players > 1 else [0], list(range(1, game.rolls)))


def fitting(table: Round, seats: int) -> Scope:
    """As much as fits on a card for so many seats, found by shortening the longest list."""
    scope = everything(table)
    lists: list[list[Any]] = [scope.cargoes, scope.to_beat, scope.rolls_left]
    while scope.size * max(1, seats - 1) > MAX_ENTRIES:  # the first seat takes little room
        max(lists, key=len).pop()
    return scope


def plans_for(table: Round, seat: int, limit: int, scope: Scope) -> Plans:
    scores = [0] if seat == 1 else sorted(scope.to_beat)
    cargoes = set(scope.cargoes)
    long = table.is_large and scope.size > MAX_ENTRIES
    return {
        best: table.plan(seat, best, limit=limit, cargoes=cargoes)
        for best in progress(scores, "Positions", long=long)
    }


def rows(plans: Plans) -> Rows:
    return [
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


def content(
    table: Round, limit: int, plans: Mapping[int, Plans], scope: Scope, unfolded: int
) -> Content:
    """`plans` is by seat."""
    subtitle = round_summary(table)
    if table.first_sets_rolls and max(plans) > 1:
        subtitle += f", and took {limit}"
    blocks: list[Block] = [*_key(max(plans) > 1), *_left_off(everything(table), scope)]
    for seat, its_plans in plans.items():
        heading = f"Seat {seat} of {table.players}"
        if grids := list(_grids(seat, its_plans, scope)):
            notes = list(_if_shared(table, seat, limit, its_plans, scope))
            blocks.append(Section(heading, grids, seat == unfolded, notes))
        else:
            blocks.append(f"{heading} has one roll, and so nothing to decide.")
    blocks.append(_greatest_loss(plans, scope))
    return Content("Re-roll card, playing to win", subtitle, blocks)


def _key(has_later_seats: bool) -> Iterator[str]:
    yield "Find your cargo. “Stay” keeps it all, “roll” none, and numbers are the dice to keep."
    if has_later_seats:
        yield (
            "After the first seat, a column is the best score so far, and “–” is for when nobody "
            "has a crew yet. Whatever changes when several share that score is listed under "
            "the seat."
        )
    yield (
        "Bold: the keep that is best for points would win less of the pot. Any other entry is "
        "that keep, or wins exactly as much, as when you cannot lose."
    )


def _left_off(whole: Scope, shown: Scope) -> Iterator[str]:
    lists: dict[str, tuple[Sized, Sized]] = {
        "cargoes (the likeliest)": (shown.cargoes, whole.cargoes),
        "columns (the highest scores)": (shown.to_beat, whole.to_beat),
        "counts of rolls left": (shown.rolls_left, whole.rolls_left),
    }
    cuts = [
        f"{len(some):,} of the {len(every):,} {name}"
        for name, (some, every) in lists.items()
        if some != every
    ]
    if cuts:
        yield f"This game is too large for a card, which has room for {listing(cuts)}."


def _grids(seat: int, plans: Plans, scope: Scope) -> Iterator[Grid]:
    cargoes = sorted(scope.cargoes, key=lambda cargo: (-sum(cargo), cargo[::-1]))
    lefts = [left for left in scope.rolls_left if (left, cargoes[0]) in plans[0]]

    def entries(columns: Sequence[tuple[int, int]]) -> dict[str, list[Entry]]:
        """Each column is a score to beat and the rolls left."""
        return {
            faces(cargo): [_entry(cargo, *plans[best][left, cargo]) for best, left in columns]
            for cargo in cargoes
        }

    if seat == 1:
        by_rolls_left = entries([(0, left) for left in lefts])
        yield Grid("By rolls left", "Cargo", [str(left) for left in lefts], by_rolls_left)
        return
    scores = sorted(scope.to_beat)
    headings = [str(best or "–") for best in scores]
    for same, run in groupby(lefts, lambda left: entries([(best, left) for best in scores])):
        fewest, *more = run
        when = f"{fewest} to {more[-1]} rolls" if more else count(fewest, "roll")
        yield Grid(f"{when} left, by score to beat", "Cargo", headings, same)


def _if_shared(table: Round, seat: int, limit: int, plans: Plans, scope: Scope) -> Iterator[str]:
    """Each entry that is no longer the best when several players hold the score to beat."""
    cargoes = set(scope.cargoes)

    def changes(tied: int) -> list[str]:
        found: dict[str, list[str]] = {}
        for best in filter(None, plans):
            shared = table.plan(seat, best, tied, limit, cargoes=cargoes, over=plans[best])
            for (left, cargo), (kept, gain) in sorted(shared.items()):
                if gain and left in scope.rolls_left:
                    moves = found.setdefault(f"Against {best} with {count(left, 'roll')} left", [])
                    moves.append(f"{faces(cargo)} → {_entry(cargo, kept, gain).text}")
        return [f"{when}: {', '.join(moves)}." for when, moves in found.items()]

    for changed, run in groupby(range(2, seat), changes):
        fewest, *more = run
        if changed:
            players = f"{fewest} to {more[-1]}" if more else fewest
            yield f"If {players} players share the lead, these change. {' '.join(changed)}"


def _entry(cargo: Throw, kept: Throw, gain: Fraction) -> Entry:
    if kept == cargo:
        return Entry("stay", "blue", gain > 0)
    return Entry(faces(kept), "", gain > 0) if kept else Entry("roll", "orange", gain > 0)


def _greatest_loss(plans: Mapping[int, Plans], scope: Scope) -> str:
    cargoes = set(scope.cargoes)
    losses = {
        (seat, best, left, cargo): loss
        for seat, its_plans in plans.items()
        for best in set(its_plans) & set(scope.to_beat)
        for (left, cargo), (_, loss) in its_plans[best].items()
        if loss and cargo in cargoes and left in scope.rolls_left
    }
    if not losses:
        return "Playing for points loses nothing anywhere on this card."
    seat, best, left, cargo = worst = max(sorted(losses), key=losses.__getitem__)
    return (
        f"Playing for points loses most, {pct(losses[worst])} of the pot, in seat {seat} holding "
        f"{faces(cargo)} with {count(left, 'roll')} left and {best or 'nothing'} to beat."
    )
