"""`odds advise`: the choices that a Zilch roll offers, as text."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from analysis import zilch
from analysis.core.errors import InputError
from analysis.report.words import decimals, faces, listing, number, pct
from analysis.runner.advise_question import Question, read_question
from analysis.zilch.game.advice import advise_three
from analysis.zilch.game.limits import check_scores
from analysis.zilch.game.race_reply import Stakes, advise_for, against_racers, in_last_turn
from analysis.zilch.game.three import check_three_players
from analysis.zilch.rules import Rules
from analysis.zilch.turn.advice import Choice
from analysis.zilch.turn.capped import capped_prizes
from analysis.zilch.turn.horizon import Unbounded, check_can_bank
from analysis.zilch.turn.solve import Turn


class Ranking(NamedTuple):
    choices: list[Choice]
    notes: list[str]
    heading: str = "win chance"
    write: Callable[[float], str] = partial(pct, digits=2)


def advice(args: Namespace, overrides: Mapping[str, Any]) -> str:
    asked = read_question(args, overrides)
    rolled = f"rolled {faces(asked.roll)} with {asked.held:,} in the turn so far"
    lines = [f"{asked.rules.name}: {rolled}."]
    if asked.opponents:
        theirs = listing(f"{opponent.score:,}" for opponent in asked.opponents)
        lines.append(f"You have {asked.me:,} and they have {theirs}.")
    elif asked.me is not None:
        lines.append(f"You have {asked.me:,}.")
    if not zilch.keeps(asked.rules, asked.roll):
        return "\n".join([*lines, "Zilch: nothing scores, and the turn is over."])

    ranking = _rank(asked)
    return "\n".join([*lines, *ranking.notes, "", *_table(ranking)]).replace("−", "-")


def _rank(asked: Question) -> Ranking:
    if asked.me is None or not asked.opponents:
        return _for_points(asked)
    if len(asked.opponents) == 1:
        return _against_one(asked, asked.me)
    if asked.exact:
        return _against_two(asked, asked.me)
    if max(opponent.score for opponent in asked.opponents) >= asked.rules.target:
        return _in_last_turn(asked, asked.me)
    return _against_racers(asked, asked.me)


def _kept(solve: Callable[..., Any], *question: Any) -> Any:
    from analysis.runner import cache  # plain advice starts sooner without it

    return cache.kept(solve, *question)


def _for_points(asked: Question) -> Ranking:
    rules, notes = asked.rules, []
    if rules.zilch_penalty and asked.zilches is None:
        notes.append("The zilch penalty is left out; --zilches N (zilches in a row) counts it.")
    if rules.opening > rules.min_bank and asked.me is None:
        notes.append(f"If you have not banked yet, you need {rules.opening:,}: add --me 0")
    if turn := _turn(asked):
        choices = zilch.advise(turn, asked.roll, asked.held, asked.me)
    else:
        to_go = rules.target - (asked.me or 0)
        notes.append(f"Such a turn can run too far to follow, so points count up to {to_go:,}.")
        choices = advise_for(rules, _capped(asked, to_go), asked.roll, asked.held, asked.me)
    if rules.ending == "final_round" and any(choice.reaches_target for choice in choices):
        notes.append("Reaching the target starts the final round; --me and --them allow for it.")
    return Ranking(choices, notes, "mean points", partial(number, digits=decimals(rules.unit)))


def _turn(asked: Question) -> Turn | None:
    rules = asked.rules
    if asked.me is not None:
        rules = rules.changed(min_bank=int(rules.least_bank(asked.me)))
    usual = rules.dice <= 6 and not rules.mixed and len(set(rules.all_dice[0].weights)) == 1
    if usual and asked.zilches is None:
        return _solve_turn(rules, None)
    return _kept(_solve_turn, rules, asked.zilches)


def _solve_turn(rules: Rules, zilches: int | None) -> Turn | None:
    """The turn to play for points; None if it has no bound."""
    try:
        return zilch.solve_turn(rules) if zilches is None else zilch.long_run(rules).turns[zilches]
    except Unbounded:
        return None


def _capped(asked: Question, to_go: int) -> Stakes:
    rules = asked.rules
    check_can_bank(rules)
    least = int(rules.least_bank(1 if asked.me is None else asked.me))
    penalty = rules.zilch_penalty if asked.zilches == rules.zilch_run - 1 else 0
    return Stakes(capped_prizes(rules.changed(target=to_go, min_bank=least)), -penalty)


def _against_one(asked: Question, me: int) -> Ranking:
    ((their_rules, them),) = asked.opponents
    runs = asked.zilches or 0, asked.their_zilches[0]
    check_scores(asked.rules, me, them, *runs)
    match = _kept(zilch.solve_match, asked.rules, their_rules)
    return Ranking(zilch.advise_to_win(match, asked.roll, asked.held, me, them, *runs), [])


def _against_two(asked: Question, me: int) -> Ranking:
    if any(opponent.rules != asked.rules for opponent in asked.opponents):
        raise InputError("--exact needs three players with the same dice: leave out --their-dice.")
    try:
        check_three_players(asked.rules)
    except InputError as error:
        raise InputError(f"--exact: {error} Or leave out --exact, for an approximation.") from None
    game = _kept(zilch.solve_three_players, asked.rules)
    theirs = [opponent.score for opponent in asked.opponents]
    return Ranking(advise_three(game, asked.roll, asked.held, me, *theirs), [])


def _against_racers(asked: Question, me: int) -> Ranking:
    rules = asked.rules
    stakes = _kept(against_racers, rules, me, asked.opponents, asked.zilches or 0)
    notes = ["An approximation: your opponents are taken to race to the target, ignoring you."]
    if rules.ending == "final_round":
        notes.append("The final round is left out.")
    if rules.zilch_penalty:
        notes.append("The zilch penalty counts only for your own present run of zilches.")
    choices = advise_for(rules, stakes, asked.roll, asked.held, me)
    heading = "win chance" if rules.ending == "first" else "there first"
    return Ranking(choices, notes, heading)


def _in_last_turn(asked: Question, me: int) -> Ranking:
    check_can_bank(asked.rules)
    stakes = in_last_turn(asked.rules, me, asked.opponents)
    choices = advise_for(asked.rules, stakes, asked.roll, asked.held, me)
    note = "An approximation for your last turn: anyone still to play is taken to chase your score."
    return Ranking([replace(choice, reaches_target=False) for choice in choices], [note])


def _table(ranking: Ranking) -> list[str]:
    width = max(len(str(choice)) for choice in ranking.choices)
    lines = [f"    {'choice':<{width}}  {ranking.heading:>11}  {'cost':>9}"]
    won = ranking.heading == "mean points" and ranking.choices[0].wins
    for rank, choice in enumerate(ranking.choices, start=1):
        # Beside a win, what another choice costs cannot be told in points.
        cost = "best" if rank == 1 else "" if won else ranking.write(choice.cost)
        cells = f"{choice!s:<{width}}  {ranking.write(choice.value):>11}  {cost:>9}"
        lines.append(f"{rank:>2}. {cells}  {choice.note}".rstrip())
    return lines
