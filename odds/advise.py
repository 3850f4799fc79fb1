"""`odds advise`: its question, read and checked, and the choices that a Zilch roll offers."""

import math
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from analysis.core.distribution import Throw
from analysis.core.errors import InputError
from analysis.core.values import column_key, read_setting, read_whole, refuse
from analysis.report.words import decimals, faces, listing, number, pct
from analysis.zilch.combinations import MAX_POINTS
from analysis.zilch.rolls import Roll, as_roll
from analysis.zilch.rules import Rules, load_rules
from analysis.zilch.scoring import counts_as, legal_keeps
from odds.cli import settings
from studies import zilch_game, zilch_turn
from studies.zilch_game.advice import advise_three
from studies.zilch_game.race.reply import Opponent, Stakes, advise_for, against_racers, in_last_turn
from studies.zilch_game.race.table import MAX_PLAYERS
from studies.zilch_game.simulate import opposite
from studies.zilch_game.three.game import check_three_players
from studies.zilch_game.two.limits import check_scores
from studies.zilch_turn.advice import Choice, when_to_take_over
from studies.zilch_turn.capped import capped_prizes
from studies.zilch_turn.horizon import Unbounded, check_can_bank
from studies.zilch_turn.open_sets import opened_after, read_kept, read_open_sets, scorer_after
from studies.zilch_turn.solve import Turn


@dataclass(frozen=True)
class Question:
    rules: Rules
    roll: Roll
    held: int  # in the turn, before the roll
    opened: Throw  # the dice of the open sets
    me: int | None
    seat: int | None  # from 0
    opponents: list[Opponent]  # in the order that they play next
    zilches: int | None
    their_zilches: list[int]  # one for each opponent
    exact: bool


def read_question(args: Namespace, overrides: Mapping[str, Any]) -> Question:
    changes = {column_key(name): value for name, value in overrides.items()}
    their_dice = list(args.their_dice)
    if "their_dice_set" in changes:  # as the notebooks call it
        their_dice.append(changes.pop("their_dice_set"))
    if "rules" in changes:
        raise InputError(f"Choose the rules with --rules {changes['rules']}.")
    rules = load_rules(args.rules, **changes)
    roll = as_roll(rules, " ".join(part.strip(",") for part in args.roll))
    held, opened = _so_far(rules, args, roll)

    _check_opponents(args, their_dice)
    me = None if args.me is None else _score(rules, "--me", args.me)
    scores = [_score(rules, "--them", score) for score in args.them]
    if len(their_dice) == 1:
        their_dice *= len(scores)
    sets = _for_each("--their-dice", their_dice, len(scores), None)
    opponents = [
        Opponent(opposite(rules, names), score) for names, score in zip(sets, scores, strict=True)
    ]

    zilches = None if args.zilches is None else _run(rules, "--zilches", args.zilches)
    runs = _for_each("--their-zilches", args.their_zilches, len(scores), "0")
    their_zilches = [_run(rules, "--their-zilches", run) for run in runs]
    seat = _seat(rules, args.seat, scores)
    return Question(
        rules, roll, held, opened, me, seat, opponents, zilches, their_zilches, args.exact
    )


def _so_far(rules: Rules, args: Namespace, roll: Roll) -> tuple[int, Throw]:
    """The points in the turn, which are at least those of the dice kept, and the open sets."""
    least, opened = 0, Throw()
    for typed in args.kept:
        kept = tuple(sorted(read_kept(rules, typed)))
        if not (points := scorer_after(rules, opened).scores(kept).get(kept)):
            raise refuse("--kept", typed, "dice that all score, set aside from one throw, like 444")
        least, opened = least + points, opened_after(rules, opened, kept)
    read_open_sets(rules, " ".join(args.kept), len(roll))  # refuses more dice than there are
    held = least if args.turn is None else _whole("--turn", args.turn, 0, MAX_POINTS)
    rules.steps(held, "--turn")
    if held < least:
        raise InputError(
            f"--turn is {held:,}, but the dice of --kept alone score {least:,}. If they came from "
            "different throws, give --kept once for each."
        )
    return held, opened


def _seat(rules: Rules, typed: str | None, scores: list[int]) -> int | None:
    if rules.ending != "equal_turns":
        if typed is not None:
            raise InputError(f'--seat is for ending = "equal_turns", and this is "{rules.ending}".')
        return None
    if not scores:
        return None
    if typed is None:
        raise InputError("Under equal turns it matters who began: give --seat 1 if that was you.")
    seat = _whole("--seat", typed, 1, len(scores) + 1) - 1
    for score in scores[: len(scores) - seat]:  # those whose turn in this round is still to come
        if score >= rules.target:
            below = f"below the target of {rules.target:,} for a player after --seat {seat + 1}"
            raise refuse("--them", score, f"{below}, or the game is over")
    return seat


def _check_opponents(args: Namespace, their_dice: list[str]) -> None:
    if args.them and args.me is None:
        raise InputError("Give your own score too: both --me and --them.")
    if len(args.them) >= MAX_PLAYERS:
        raise InputError(f"--them can be given at most {MAX_PLAYERS - 1} times.")
    about_them = {
        "--their-zilches": args.their_zilches,
        "--their-dice": their_dice,
        "--exact": args.exact,
        "--seat": args.seat,
    }
    for flag, given in about_them.items():
        if given and not args.them:
            raise InputError(f"{flag} is for playing to win: give --me and --them with it.")
    if args.exact and len(args.them) > 2:
        raise InputError(
            f"--exact solves a game against one or two opponents, and there are {len(args.them)}. "
            "Leave it out for an approximation."
        )


def _for_each(flag: str, values: list[str], opponents: int, default: Any) -> list[Any]:
    if values and len(values) != opponents:
        raise InputError(
            f"There are {len(values)} of {flag} and {opponents} of --them. "
            "Give one for each opponent, in the same order."
        )
    return values or [default] * opponents


def _whole(flag: str, value: str, least: int, most: int) -> int:
    return read_setting(flag, value.replace("−", "-"), read_whole, least, most)


def _run(rules: Rules, flag: str, value: str) -> int:
    return _whole(flag, value, 0, rules.zilch_run - 1)


def _score(rules: Rules, flag: str, value: str) -> int:
    score = _whole(flag, value, -MAX_POINTS, MAX_POINTS)
    if score < rules.floor:
        why = "the lowest_score" if rules.zilch_penalty else "as these rules have no zilch_penalty"
        raise refuse(flag, score, f"at least {rules.floor:,}, {why}")
    if score % (step := math.gcd(rules.unit, rules.zilch_penalty, rules.floor)):
        raise refuse(flag, score, f"a multiple of {step}, like every score")
    if score >= rules.target and (flag == "--me" or rules.ending == "first"):
        raise refuse(flag, score, f"below the target of {rules.target:,}, or the game is over")
    return score


class Ranking(NamedTuple):
    choices: list[Choice]
    notes: Sequence[str] = ()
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
    if asked.opened:
        lines.append(f"Dice may be added to your {faces(asked.opened)}.")
    elif asked.rules.add_to_triples and not args.kept and len(asked.roll) <= asked.rules.dice - 3:
        lines.append("If you have set aside three of a kind, say so, as in --kept 444")
    if not legal_keeps(asked.rules, asked.roll, scorer_after(asked.rules, asked.opened)):
        if set(asked.opened) & set(counts_as(asked.rules, asked.roll)):
            lines.append("But these rules pay nothing more for the larger set: see extra_dice.")
        return "\n".join([*lines, "Zilch: nothing scores, and the turn is over."])

    ranking = _rank(_with_fresh_turns(asked))
    lines += [*ranking.notes, *_taking_over(asked), "", *_table(ranking)]
    return "\n".join(lines).replace("−", "-")


def _with_fresh_turns(asked: Question) -> Question:
    """The same question without `take_over`, which no solver of several turns can honour."""
    theirs = [Opponent(rules.changed(take_over=False), score) for rules, score in asked.opponents]
    return replace(asked, rules=asked.rules.changed(take_over=False), opponents=theirs)


def _taking_over(asked: Question) -> list[str]:
    if not asked.rules.take_over:
        return []
    turn = _turn(replace(asked, me=None, zilches=None))
    left_out = "The ranking leaves out take_over: it is for a game in which nobody takes over."
    return [left_out, when_to_take_over(turn)] if turn else [left_out]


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
    from odds import cache  # plain advice starts sooner without it

    return cache.kept(solve, *question)


def _for_points(asked: Question) -> Ranking:
    rules, notes = asked.rules, []
    if rules.zilch_penalty and asked.zilches is None:
        notes.append("The zilch penalty is left out; --zilches N (zilches in a row) counts it.")
    if rules.opening > rules.min_bank and asked.me is None:
        notes.append(f"If you have not banked yet, you need {rules.opening:,}: add --me 0")
    if turn := _turn(asked):
        choices = zilch_turn.advise(turn, asked.roll, asked.held, asked.me, asked.opened)
    else:
        to_go = rules.target - (asked.me or 0)
        notes.append(f"Such a turn can run too far to follow, so points count up to {to_go:,}.")
        choices = _at_stakes(asked, _capped(asked, to_go))
    if rules.ending != "first" and any(choice.reaches_target for choice in choices):
        final_round = rules.ending == "final_round"
        then = "starts the final round" if final_round else "makes this round the last"
        notes.append(f"Reaching the target {then}; --me and --them allow for it.")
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
        if zilches is None:
            return zilch_turn.solve_turn(rules)
        return zilch_turn.long_run(rules).turns[zilches]
    except Unbounded:
        return None


def _capped(asked: Question, to_go: int) -> Stakes:
    rules = asked.rules
    check_can_bank(rules)
    least = int(rules.least_bank(1 if asked.me is None else asked.me))
    penalty = rules.zilch_penalty if asked.zilches == rules.zilch_run - 1 else 0
    return Stakes(capped_prizes(rules.changed(target=to_go, min_bank=least)), -penalty)


def _at_stakes(asked: Question, stakes: Stakes) -> list[Choice]:
    return advise_for(asked.rules, stakes, asked.roll, asked.held, asked.me, asked.opened)


def _against_one(asked: Question, me: int) -> Ranking:
    ((their_rules, them),) = asked.opponents
    runs = asked.zilches or 0, asked.their_zilches[0]
    check_scores(asked.rules, me, them, *runs)
    if asked.seat:
        match = _kept(zilch_game.solve_match, their_rules, asked.rules).theirs
    else:
        match = _kept(zilch_game.solve_match, asked.rules, their_rules)
    choices = zilch_game.advise_to_win(match, asked.roll, asked.held, me, them, *runs, asked.opened)
    if asked.seat:  # the last to play, whose bank ends the game
        choices = [replace(c, wins=c.reaches_target and me + c.total > them) for c in choices]
    return Ranking(choices)


def _against_two(asked: Question, me: int) -> Ranking:
    if any(opponent.rules != asked.rules for opponent in asked.opponents):
        raise InputError("--exact needs three players with the same dice: leave out --their-dice.")
    try:
        check_three_players(asked.rules)
    except InputError as error:
        raise InputError(f"--exact: {error} Or leave out --exact, for an approximation.") from None
    game = _kept(zilch_game.solve_three_players, asked.rules)
    following, last = (opponent.score for opponent in asked.opponents)
    return Ranking(advise_three(game, asked.roll, asked.held, me, following, last, asked.opened))


def _against_racers(asked: Question, me: int) -> Ranking:
    rules = asked.rules
    stakes = _kept(against_racers, rules, me, asked.opponents, asked.zilches or 0)
    notes = ["An approximation: your opponents are taken to race to the target, ignoring you."]
    if rules.ending != "first":
        last = "final round" if rules.ending == "final_round" else "rest of the last round"
        notes.append(f"The {last} is left out.")
    if rules.zilch_penalty:
        notes.append("The zilch penalty counts only for your own present run of zilches.")
    choices = _at_stakes(asked, stakes)
    heading = "win chance" if rules.ending == "first" else "there first"
    return Ranking(choices, notes, heading)


def _in_last_turn(asked: Question, me: int) -> Ranking:
    check_can_bank(asked.rules)
    choices = _at_stakes(asked, in_last_turn(asked.rules, me, asked.opponents, asked.seat))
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


def advise(args: Namespace) -> int:
    print(advice(args, settings(args)))
    return 0
