"""What `zilch_turn` says of a run, where the words depend on how it came out."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from analysis.report.advisers import zilch_adviser
from analysis.report.cards import show_zilch_card
from analysis.report.show import attach, say
from analysis.report.words import dice, faces, listing, pct, plain
from analysis.report.zilch_words import points
from analysis.zilch import example_roll, keeps
from analysis.zilch.turn.advice import Choice
from analysis.zilch.turn.card import Card
from analysis.zilch.turn.policy import Policy
from analysis.zilch.turn.solve import Turn


def short_answer(turn: Turn) -> list[str]:
    rules = turn.rules
    worth = (
        f"Played perfectly, a turn is worth **{points(rules, turn.expected_points)} points** on "
        f"average, and {pct(turn.outcome.p_zilch)} of turns end in a zilch."
    )
    if rules.zilch_penalty:
        worth += " That leaves out the zilch penalty."
    totals = [
        f"**{at:,}** with {_span([n for n, _ in run])}"
        for at, run in groupby(enumerate(turn.bank_at, start=1), key=lambda item: item[1])
        if at is not None
    ]
    never = [n for n, at in enumerate(turn.bank_at, start=1) if at is None]
    when = []
    if totals:
        whichever = ", whichever dice they are" if rules.mixed else ""
        when.append(f"Bank once the turn holds {listing(totals, 'or')} left{whichever}.")
    if never:
        which = "the best " if rules.mixed else ""
        when.append(f"With {which}{listing(map(dice, never), 'or')} left, never bank.")
    return [worth, " ".join(when)]


def _span(counts: Sequence[int]) -> str:
    return dice(counts[0]) if len(counts) == 1 else f"{counts[0]} to {dice(counts[-1])}"


def best_choice(roll: Iterable[object], held: int, choices: Sequence[Choice]) -> str:
    situation = f"You roll **{plain(faces(roll))}** with {held:,} points in the turn so far."
    if not choices:
        return f"{situation} Nothing scores: it is a zilch, and there is no choice to make."
    best = f"{situation} The best you can do: **{plain(choices[0])}**"
    if choices[0].note:
        return f"{best}, which {choices[0].note}."
    reaching = [f" You could {plain(c)}, which {c.note}." for c in choices if c.note]
    return f"{best}.{''.join(reaching)}"


def by_description(earned: Mapping[Policy, float]) -> dict[str, float]:
    """Results by policy, each under its docstring or else its name."""
    return {
        (policy.__doc__ or policy.__name__).rstrip("."): mean for policy, mean in earned.items()
    }


def keeping_or_banking(turn: Turn, by_thumb: float, by_table: float) -> str:
    """The lesson of the rules of thumb, if they teach it."""
    rules, by_keeping = turn.rules, turn.expected_points - by_table
    if by_table < by_thumb or by_keeping <= max(by_table - by_thumb, 1e-6 * rules.unit):
        return ""
    return (
        "**What you keep matters more than when you bank.** Trading “stop with three dice” for the "
        f"best banking totals is worth {points(rules, by_table - by_thumb)} points a turn. "
        f"Learning when to leave scoring dice behind is worth {points(rules, by_keeping)} more."
    )


def card_earns(turn: Turn, earned: float | None) -> str:
    if earned is None:
        return (
            "**A mixed set has no card**, since it matters which dice are left and not only how "
            "many. Use the table under “Bank or roll?”, which has a line for every pool."
        )
    rules = turn.rules
    return (
        f"The card earns {points(rules, earned)} points a turn, where perfect play earns "
        f"{points(rules, turn.expected_points)}."
    )


def show_card(turn: Turn, card: Card | None, earned: float | None) -> None:
    if card and earned is not None:
        roll = example_roll(turn.rules)
        show_zilch_card(
            turn.rules, card, turn.expected_points, earned, keeps(turn.rules, roll), roll
        )


def offer_adviser(turn: Turn) -> None:
    if turn.rules.mixed:
        say("Nor has it an adviser page. `odds advise` takes rolls that say which die shows what.")
    else:
        page = zilch_adviser(turn)
        attach("adviser.html", page, "An adviser for these rules, which works offline on a phone.")
