"""What `odds advise` has been asked: its flags, read and checked."""

import math
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analysis.core.errors import InputError
from analysis.core.tables import column_key
from analysis.core.values import read_whole, refuse
from analysis.zilch.combinations import MAX_POINTS
from analysis.zilch.game.race_reply import Opponent
from analysis.zilch.game.race_table import MAX_PLAYERS
from analysis.zilch.game.seats import opposite
from analysis.zilch.rolls import Roll, as_roll
from analysis.zilch.rules import Rules, load_rules


@dataclass(frozen=True)
class Question:
    rules: Rules
    roll: Roll
    held: int  # in the turn, before the roll
    me: int | None
    opponents: list[Opponent]  # in the order that they play next
    zilches: int | None
    their_zilches: list[int]  # one for each opponent
    exact: bool


def read_question(args: Namespace, overrides: Mapping[str, Any]) -> Question:
    settings = {column_key(name): value for name, value in overrides.items()}
    their_dice = list(args.their_dice)
    if "their_dice_set" in settings:  # as the notebooks call it
        their_dice.append(settings.pop("their_dice_set"))
    if "rules" in settings:
        raise InputError(f"Choose the rules with --rules {settings['rules']}.")
    rules = load_rules(args.rules, **settings)
    roll = as_roll(rules, " ".join(part.strip(",") for part in args.roll))
    held = _whole("--turn", args.turn, 0, MAX_POINTS)
    rules.steps(held, "--turn")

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
    return Question(rules, roll, held, me, opponents, zilches, their_zilches, args.exact)


def _check_opponents(args: Namespace, their_dice: list[str]) -> None:
    if args.them and args.me is None:
        raise InputError("Give your own score too: both --me and --them.")
    if len(args.them) >= MAX_PLAYERS:
        raise InputError(f"--them can be given at most {MAX_PLAYERS - 1} times.")
    about_them = {
        "--their-zilches": args.their_zilches,
        "--their-dice": their_dice,
        "--exact": args.exact,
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
    try:
        return read_whole(value.replace("−", "-"), least, most)
    except ValueError as allowed:
        raise refuse(flag, value, str(allowed)) from None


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
