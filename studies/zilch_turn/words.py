"""What `zilch_turn` says of a run, where the words depend on how it came out."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import PurePath

from analysis.core.values import Checked
from analysis.report.show import say
from analysis.report.words import count, listing, pct, plain
from analysis.zilch.rules import Rules
from analysis.zilch.words import set_words
from studies.at_the_table.attachments import attach
from studies.at_the_table.zilch_card import net_of
from studies.at_the_table.zilch_page import zilch_adviser
from studies.shared.words import dice, faces, points
from studies.zilch_turn.advice import Choice, when_to_take_over
from studies.zilch_turn.card import given_up, table_card
from studies.zilch_turn.outcome import Outcome
from studies.zilch_turn.policy import Policy
from studies.zilch_turn.solve import Turn, long_run, table_play


def short_answer(turn: Turn) -> list[str]:
    rules = turn.rules
    played = "for points alone, a fresh" if rules.take_over else "perfectly, a"
    worth = (
        f"Played {played} turn is worth **{points(rules, turn.expected_points)} points** on "
        f"average, and {pct(turn.outcome.p_zilch)} of turns end in a zilch."
    )
    if rules.opening > rules.min_bank:
        worth += f" That is once you have opened with {rules.opening:,}."
    plays = table_play(rules)
    if rules.take_over:
        worth += " But a bank also helps the next player, and the advice below counts that too."
    elif rules.zilch_penalty:
        worth += f" After penalties, the long run brings {points(rules, long_run(rules).points)}."
    when = [_when_to_bank(plays[0])]
    if rules.zilch_penalty and plays[-1].bank_at != plays[0].bank_at:
        run = count(len(plays) - 1, "zilch", "zilches")
        when.append(f"After {run} in a row, be more careful. {_when_to_bank(plays[-1])}")
    return [worth, *when, *([when_to_take_over(turn)] if rules.take_over else [])]


def _when_to_bank(turn: Turn) -> str:
    rules = turn.rules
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
    if rules.add_to_triples:
        when.append("A triple that you can add to has its own totals.")
    return " ".join(when)


def pool_words(rules: Rules, pool: Sequence[str]) -> str:
    """Some of the dice: how many, or with a mixed set, which."""
    return set_words(pool, rules) if rules.mixed else dice(len(pool))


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
    """Results by policy, each under its docstring or else its name, numbered if that is taken."""
    found: dict[str, float] = {}
    for place, (policy, mean) in enumerate(earned.items(), start=1):
        label = (policy.__doc__ or getattr(policy, "__name__", "A policy")).rstrip(".")
        found[f"{label} (policy {place})" if label in found else label] = mean
    return found


def habit_earns(turn: Turn, habit: Outcome) -> str:
    rules, best = turn.rules, turn.expected_points
    lost = max(0.0, round(best - habit.expected_points, 9))
    return (
        f"It earns {points(rules, habit.expected_points)} a turn, with {pct(habit.p_zilch)} "
        f"zilches. Against perfect play it gives up {points(rules, lost)} points, or "
        f"{pct(lost / best if lost else 0)}."
    )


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


def card_earns(rules: Rules) -> str:
    if rules.mixed:
        return (
            "**A mixed set has no card**, since it matters which dice are left and not only how "
            "many. Use the table under “Bank or roll?”, which has a line for every pool."
        )
    play = table_play(rules)[0]
    earned = play.expected_points - given_up(play, table_card(rules).policy)
    return (
        f"The card earns {points(rules, earned)} points a turn{net_of(play)}, where perfect play "
        f"earns {points(rules, play.expected_points)}."
    )


def offer_adviser(turn: Turn, published_in: str = "") -> None:
    if turn.rules.mixed:
        say(
            "A mixed set has no such page. `odds advise` takes rolls that say which die shows what."
        )
    else:
        about = "An adviser for these rules, which works offline on a phone."
        attach("adviser.html", zilch_adviser(turn), about, published_in)


def advise_command(
    params: Checked, roll: Iterable[object], turn_points: int, *flags: object
) -> str:
    """The `odds advise` command for a position under a notebook's rules, as a Markdown block."""
    settings = params.model_dump()
    parts = ["odds", "advise", *roll]
    if turn_points:
        parts += ["--turn", turn_points]
    parts += flags
    if settings["rules"] != "article":
        parts += ["--rules", PurePath(settings["rules"]).name]  # a report shows no folders
    for name, value in settings.items():
        if name in Rules.model_fields and value is not None:
            parts += ["-p", name, _typed(value)]
    command = shlex.join(" ".join(str(part).split()) for part in parts)
    return f"~~~sh\n{command}\n~~~"


def _typed(value: object) -> str:
    """A setting as it is typed after -p."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {item}" for key, item in value.items()) + "}"
    if isinstance(value, tuple | list):
        return ",".join(str(item).removesuffix(".0") for item in value) or "[]"
    return str(value).lower() if isinstance(value, bool) else str(value)
