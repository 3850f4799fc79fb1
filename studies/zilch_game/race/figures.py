"""Figures for `zilch_table`."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from analysis.core.chance import Floats, Integers
from analysis.report.words import count, listing, number, pct
from studies.shared import marks
from studies.shared.charts import Drawing, canvas, chart
from studies.shared.words import summary
from studies.zilch_game.race.played import PlayedTable, Table
from studies.zilch_game.race.table import RaceTable, beyond_a_race
from studies.zilch_game.simulate import Games

_MOST_BARS = 40


def _subtitle(table: Table, players: object) -> str:
    rules = table.rules
    beyond = listing(beyond_a_race(rules).values())
    game = f", with {beyond}" if isinstance(table, PlayedTable) else ", in a plain race"
    return f"{summary(rules)}; {players} players to {rules.target:,}{game}"


def _bars(axes: Axes, x: Integers, shares: Floats, table: Table) -> None:
    """Pale and unnamed if they only carry the simulated dots."""
    style = {"color": marks.PALE_BLUE, "label": ""} if isinstance(table, PlayedTable) else {}
    marks.exact_bars(axes, x, shares, **style)


@chart("Each seat's share of the wins, beside an even share")
def seat_shares(table: Table, games: Games | None = None) -> Drawing:
    shares, seats = marks.floats(table.seat_shares), np.arange(1, len(table.starts) + 1)
    title = f"The first seat wins {pct(shares[0])} of games, and the last {pct(shares[-1])}"
    figure, axes = canvas(title, _subtitle(table, len(seats)), 3.0)
    _bars(axes, seats, shares, table)
    axes.axhline(1 / len(seats), color=marks.GREEN, linestyle="--", label="An even share")
    data = {"seat": seats, "share": np.round(shares, 9)}
    if games:
        data |= marks.simulated_dots(axes, seats, games.shares)
    tops = np.maximum(np.maximum(shares, 1 / len(seats)), data.get("simulated_high", 0))
    marks.values_above(axes, seats, tops, map(pct, shares))
    axes.set(xlabel="Seat", ylabel="Share of the wins", xticks=seats, ylim=(0, 1.18 * tops.max()))
    marks.percent(axes.yaxis)
    marks.key(axes)
    return figure, data


@chart("The chance that a game ends in each round")
def game_length(table: Table, games: Games | None) -> Drawing:
    chances = np.array(list(table.rounds.values()))
    low, high, last = np.searchsorted(chances.cumsum(), [0.05, 0.95, 0.999]) + 1
    span = f"in round {low:,}" if low == high else f"in rounds {low:,} to {high:,}"
    simulated = isinstance(table, PlayedTable)
    title = f"At least nine {'simulated ' * simulated}games in ten end {span}"
    figure, axes = canvas(title, _subtitle(table, len(table.starts)), 2.9)
    rounds, chances = np.arange(1, last + 1), chances[:last]
    data = {"round": rounds, "chance": chances.round(9)}
    if last > _MOST_BARS:
        style = {"color": marks.BLACK, "label": "Simulated"} if simulated else {"label": "Exact"}
        marks.exact_line(axes, rounds, chances, **style)
    else:
        _bars(axes, rounds, chances, table)
        if games:
            shares = [games.rounds.share_of(int(round_)) for round_ in rounds]
            data |= marks.simulated_dots(axes, rounds, shares, size=4)
    axes.set(xlabel="The round in which the game ends", ylabel="Share of games")
    axes.set(xlim=(0.4, last + 0.6), ylim=(0, None))
    marks.whole_numbers(axes.xaxis)
    marks.percent(axes.yaxis)
    marks.key(axes)
    return figure, data


@chart("The mean rounds and turns of a game against the number of players")
def length_by_players(tables: Mapping[int, RaceTable], this: int) -> Drawing:
    players = list(tables)
    few, many = tables[players[0]], tables[players[-1]]
    title = (
        f"A plain race for {players[0]} takes {number(few.mean_turns)} turns, and one for "
        f"{players[-1]} takes {number(many.mean_turns)}"
    )
    subtitle = _subtitle(few, f"{players[0]} to {players[-1]}")
    figure, panels = canvas(title, f"{subtitle}. Ringed: {count(this, 'player')}", 2.6, ncols=2)
    means = {
        "rounds": [table.mean_rounds for table in tables.values()],
        "turns": [table.mean_turns for table in tables.values()],
    }
    for axes, (name, values) in zip(panels, means.items(), strict=True):
        marks.exact_line(axes, players, values)
        marks.this_run(axes, this, values[players.index(this)], "")
        axes.set(xlabel="Players", ylabel=f"Mean {name}", xticks=players)
        axes.set_ylim(0, 1.12 * max(values))
    return figure, {"players": players} | {
        f"mean_{name}": np.round(values, 9) for name, values in means.items()
    }
