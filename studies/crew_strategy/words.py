"""Playing the cargo in words, for the notebook, its figures, the card and the adviser."""

from collections.abc import Sequence
from fractions import Fraction

from analysis.core.chance import Throw
from analysis.report.words import count, number, pct
from analysis.ship_captain_crew.rules import Game, summary
from analysis.ship_captain_crew.simulate import Position
from studies.crew_strategy.to_win import Round
from studies.shared.words import faces

NO_CARGO = (
    "**This game has no cargo.** The sequence uses every die, so a crew scores 0 like anything "
    "else, there is nothing to re-roll, and every round is a tie. Add a die or shorten the "
    "sequence to make it a contest."
)


_REROLLS = {"any": "any of the cargo", "all": "the whole cargo or none", "none": "no cargo"}
TIE_RULES = {
    "split": "a tie splits the pot",
    "replay": "a tie makes everyone play again",
    "lose": "a tie wins nothing",
}


def has_choices(table: Round) -> bool:
    return table.game.cargo_dice > 0 and table.game.rolls > 1 and table.reroll != "none"


def reroll_summary(game: Game, reroll: str) -> str:
    return f"{summary(game)}; re-roll {_REROLLS[reroll]}"


def round_summary(table: Round) -> str:
    variant = "; the first player sets the number of rolls" if table.first_sets_rolls else ""
    return (
        f"{reroll_summary(table.game, table.reroll)}; {count(table.players, 'player')}; "
        f"{TIE_RULES[table.ties]}{variant}"
    )


def move(cargo: Throw, kept: Throw) -> str:
    if kept == cargo:
        return "stay"
    return f"keep {faces(kept)} and roll the rest" if kept else "roll the whole cargo"


def situation(position: Position, players: int) -> str:
    if not position.cargo:
        return "With no cargo there is nothing to decide."
    facing = "no score to beat"
    if position.to_beat:
        facing = f"{position.to_beat} to beat, held by {count(position.tied, 'player')}"
    return (
        f"You are in seat {position.seat} of {players} with a cargo of "
        f"**{faces(position.cargo)}**, {count(position.rolls_left, 'roll')} left and {facing}."
    )


def strategy_answer(table: Round, mean_score: Fraction, worth: Sequence[Fraction]) -> str:
    """`worth` is the mean final score of a crew that comes on each roll."""
    if not table.game.cargo_dice:
        return NO_CARGO
    sentences = [f"A crew on the first roll is worth **{number(worth[0], 2)}** points."]
    if len(worth) > 1:
        gain = number(worth[0] - worth[-1], 2, signed=True)
        sentences.append(f"That is {gain} against one on the last roll.")
    sentences.append(f"Played for points, a turn averages {number(mean_score, 2)}.")
    if table.players > 1:
        first, *_, last = table.seat_shares
        sentences.append(
            f"Among {table.players} players who play to win, the first takes {pct(first, 2)} of "
            f"the pot and the last {pct(last, 2)}. A round is tied or has no crew "
            f"{pct(table.p_tie)} of the time, and {TIE_RULES[table.ties]}."
        )
    return " ".join(sentences)
