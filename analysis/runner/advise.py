"""`odds advise`: the choices that a Zilch roll offers, as text."""

from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from analysis import zilch
from analysis.core.errors import InputError
from analysis.core.tables import column_key
from analysis.core.values import read_whole, refuse
from analysis.report.words import decimals, faces, number, pct
from analysis.zilch.combinations import MAX_POINTS
from analysis.zilch.game.match import check_scores
from analysis.zilch.rolls import as_roll


def _whole(flag: str, value: str, most: int = MAX_POINTS) -> int:
    try:
        return read_whole(value, 0, most)
    except ValueError as allowed:
        raise refuse(flag, value, str(allowed)) from None


def advice(args: Namespace, overrides: Mapping[str, Any]) -> str:
    if "rules" in overrides:
        raise InputError(f"Choose the rules with --rules {overrides['rules']}.")
    roll = " ".join(part.strip(",") for part in args.roll)
    turn, rules_name, me, them, zilches = args.turn, args.rules, args.me, args.them, args.zilches
    rules = zilch.load_rules(rules_name, **{column_key(k): v for k, v in overrides.items()})
    throw, held = as_roll(rules, roll), _whole("--turn", turn)
    rules.steps(held, "--turn")
    lines = [f"{rules.name}: rolled {faces(throw)} with {held:,} in the turn so far."]
    if (me is None) != (them is None):
        raise InputError("Give both --me and --them, or neither.")
    if me is not None and them is not None:
        if zilches is not None:
            raise InputError(
                "--zilches is for playing for points; leave it out with --me and --them."
            )
        scores = _whole("--me", me), _whole("--them", them)
        check_scores(rules, *scores)
        choices = zilch.advise_to_win(zilch.solve_match(rules), throw, held, *scores)
        lines.append(f"You have {scores[0]:,} and they have {scores[1]:,}.")
        heading, rows = "win chance", [(pct(c.value, 2), pct(c.cost, 2)) for c in choices]
    else:
        if zilches is None:
            solved = zilch.solve_turn(rules)
        else:
            solved = zilch.long_run(rules).turns[_whole("--zilches", zilches, rules.zilch_run - 1)]
        choices = zilch.advise(solved, throw, held)
        heading, digits = "mean points", decimals(rules.unit)
        rows = [(number(c.value, digits), number(c.cost, digits)) for c in choices]
        if rules.zilch_penalty and zilches is None:
            lines.append("The zilch penalty is left out; --zilches N (zilches in a row) counts it.")
        if rules.opening > rules.min_bank:
            lines.append(f"If you have not banked yet, add: -p min_bank {rules.opening}")
    if not choices:
        return "\n".join([*lines, "Zilch: nothing scores, and the turn is over."])
    width = max(len(str(choice)) for choice in choices)
    lines += ["", f"    {'choice':<{width}}  {heading:>11}  {'cost':>9}"]
    for rank, (choice, (value, cost)) in enumerate(zip(choices, rows, strict=True), start=1):
        lines.append(
            f"{rank:>2}. {choice!s:<{width}}  {value:>11}  {'best' if rank == 1 else cost:>9}"
        )
    return "\n".join(lines).replace("−", "-")
