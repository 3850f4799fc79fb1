"""The sentences of `zilch_table` that depend on what was found."""

import numpy as np
from scipy.special import chdtri

from analysis.core.chance import Sample
from analysis.report.words import count, listing, number, pct, plain
from analysis.zilch.rules import Rules
from studies.zilch_game.race.played import PlayedTable, Table
from studies.zilch_game.race.table import RaceTable, beyond_a_race
from studies.zilch_game.three.game import ThreePlayers

FAIR_ENOUGH = 0.01  # the most by which a seat's share may differ from an even one


def mean_words(mean: float | Sample, digits: int = 2) -> str:
    """A mean; if simulated, with the margin of its 95% interval."""
    if isinstance(mean, Sample):
        return f"{number(mean.mean, digits)} ± {number(mean.margin, digits)}"
    return number(mean, digits)


def _game(rules: Rules) -> str:
    extras = [f"an opening of {rules.opening:,}"] * (rules.opening > rules.min_bank)
    extras += beyond_a_race(rules).values()
    having = f", with {listing(extras)}" if extras else ""
    return f"**{plain(rules.name)}**, to {rules.target:,}{having}"


def fairness(table: Table) -> str:
    """The seats against an even share. Simulated ones must fail a chi-squared test at 5%."""
    shares = table.seat_shares
    even = 1 / len(shares)
    gaps = np.array([float(share) for share in shares]) - even
    games = table.mean_turns.trials if isinstance(table, PlayedTable) else 0
    if games and games * (gaps**2).sum() / even < chdtri(len(shares) - 1, 0.05):
        verdict = "**cannot be told from fair** by these games"
    elif np.abs(gaps).max() <= FAIR_ENOUGH:
        verdict = "are **fair to within a percentage point**"
    else:
        verdict = "are **not fair**"
    ends = f"the first seat wins **{pct(shares[0])}** of games and the last **{pct(shares[-1])}**"
    others = [
        f" Seat {seat + 1} wins {which}, at {pct(shares[seat])}."
        for seat, which in ((gaps.round(9).argmax(), "most"), (gaps.round(9).argmin(), "least"))
        if gaps[seat].round(9) not in gaps[[0, -1]].round(9)
    ]
    return f"The seats {verdict}: an even share is {pct(even)}, and {ends}.{''.join(others)}"


def evening(even: Table) -> str:
    if not any(even.starts):
        return "No head start was found that makes the seats more even."
    low, high = (pct(pick(even.seat_shares, key=float)) for pick in (min, max))
    span = low if low == high else f"from {low} to {high}"
    opened = " A head start counts as having opened." * (even.rules.opening > 0)
    starts = listing(f"{start:,}" for start in even.starts)
    return f"The fairest head starts found are **{starts}**: each seat then wins {span}.{opened}"


def table_answer(yours: Table, even: Table, race: RaceTable) -> list[str]:
    """The reader's own game, and then the plain `race` if that is another."""
    digits = 2 if isinstance(yours, PlayedTable) else 1
    found = [
        f"When {len(yours.starts)} players race under {_game(yours.rules)}, a game lasts "
        f"**{mean_words(yours.mean_rounds, digits)} rounds** on average, or "
        f"{mean_words(yours.mean_turns, 1)} turns. "
        f"The leader at half way loses {pct(yours.p_comeback, 0)} of the time.",
        f"{fairness(yours)} {evening(even)}",
    ]
    if isinstance(yours, PlayedTable):
        first, *_, last = race.seat_shares
        found.append(
            f"These come from {count(yours.mean_turns.trials, 'simulated game')}, with 95% "
            f"margins. A plain race, without {listing(beyond_a_race(yours.rules).values(), 'or')}, "
            f"would last {number(race.mean_rounds)} rounds, with {pct(first)} for the first seat "
            f"and {pct(last)} for the last."
        )
    return found


def three_words(house: Rules, game: ThreePlayers) -> str:
    dropped = ["an opening"] * (house.opening > 0) + list(beyond_a_race(house).values())
    without = f": a plain race, without {listing(dropped, 'or')}" if dropped else ""
    bound = max(game.deviation_bound, 1e-9)  # below that, the digits are those of rounding
    return (
        f"This game is to **{game.rules.target:,}**{without}. By playing otherwise than the "
        f"solver says, nobody could add more than {bound:.1g} to their chance."
    )
