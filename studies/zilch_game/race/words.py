"""The sentences of `zilch_table` that depend on what was found."""

from analysis.core.estimate import Sample
from analysis.report.words import listing, number, pct
from analysis.zilch.rules import Rules
from studies.zilch_game.race.table import RaceTable
from studies.zilch_game.three.game import ThreePlayers


def mean_words(mean: float | Sample, digits: int = 2) -> str:
    """A mean; if simulated, with the margin of its 95% interval."""
    if isinstance(mean, Sample):
        return f"{number(mean.mean, digits)} ± {number(mean.margin, digits)}"
    return number(mean, digits)


def _beyond_a_race(rules: Rules) -> list[str]:
    present = {
        "penalty": rules.zilch_penalty,
        "final round": rules.ending == "final_round",
        "finishing of the round": rules.ending == "equal_turns",
        "taking over of dice": rules.take_over,
    }
    return [name for name, there in present.items() if there]


def ignored_by_racers(rules: Rules) -> str:
    """What these rules have that the exact results leave out."""
    names = [f"the {name}" for name in _beyond_a_race(rules)]
    return f"The exact results leave out {listing(names)}." if names else ""


def table_answer(table: RaceTable, even: RaceTable, house: Rules | None = None) -> str:
    rules, shares = house or table.race.rules, table.seat_shares
    starts = listing(f"{start:,}" for start in even.starts)
    evening = f"Starting on {starts} evens" if any(even.starts) else "No head start evens"
    return (
        f"When {len(shares)} players race to {rules.target:,}, a game lasts "
        f"**{number(table.mean_rounds)} rounds** on average, or {number(table.mean_turns)} turns. "
        f"The first seat wins **{pct(shares[0])}** of games and the last **{pct(shares[-1])}**. "
        f"{evening} that out{' best' * any(even.starts)}. The leader at half way loses "
        f"{pct(table.p_comeback, 0)} of the time. {ignored_by_racers(rules)}"
    ).strip()


def three_words(house: Rules, game: ThreePlayers) -> str:
    dropped = ["opening"] * (house.opening > 0) + _beyond_a_race(house)
    without = f", with no {listing(dropped, 'or')}" if dropped else ""
    bound = max(game.deviation_bound, 1e-9)  # below that, the digits are those of rounding
    return (
        f"This game is to **{game.rules.target:,}**{without}. By playing otherwise than the "
        f"solver says, nobody could add more than {bound:.1g} to their chance."
    )
