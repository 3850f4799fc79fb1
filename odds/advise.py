"""`odds advise`: its question, read and checked, and the choices that a Zilch roll offers."""

import math
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from analysis.core.chance import Throw
from analysis.core.errors import InputError
from analysis.core.values import column_key, read_setting, read_whole, refuse
from analysis.report.words import listing, number, pct
from analysis.zilch.rolls import Roll, as_roll, counts_as
from analysis.zilch.rules import MAX_POINTS, Rules, load_rules
from odds.cli import settings
from studies import zilch_game, zilch_turn
from studies.shared.keeps import legal_keeps
from studies.shared.words import decimals, dice, faces
from studies.zilch_game.advice import Player, advise_table, advise_three, table_chances
from studies.zilch_game.race.table import MAX_PLAYERS
from studies.zilch_game.simulate import opposite
from studies.zilch_game.three.game import check_three_players, three_seconds
from studies.zilch_turn.advice import Choice, ranked, when_to_take_over
from studies.zilch_turn.capped import capped_prizes
from studies.zilch_turn.horizon import Unbounded, check_can_bank
from studies.zilch_turn.open_sets import (
    opened_after,
    pool_number,
    read_kept,
    read_open_sets,
    scorer_after,
)
from studies.zilch_turn.pool_table import pools
from studies.zilch_turn.solve import Turn

_QUICK_SECONDS = 2


@dataclass(frozen=True)
class Question:
    rules: Rules
    roll: Roll
    held: int  # in the turn, before the roll
    opened: Throw  # the dice of the open sets
    left: int | None  # in place of a roll: the pool that the last player left, on banking `held`
    me: int | None
    zilches: int | None
    seat: int  # from 0
    opponents: list[Player]  # in the order that they play next
    exact: bool

    @property
    def players(self) -> list[Player]:
        return [Player(self.rules, self.me or 0, self.zilches or 0), *self.opponents]

    @property
    def is_last_turn(self) -> bool:
        return any(opponent.score >= self.rules.target for opponent in self.opponents)


def read_question(args: Namespace, overrides: Mapping[str, Any]) -> Question:
    changes = {column_key(name): value for name, value in overrides.items()}
    their_dice = list(args.their_dice)
    if "their_dice_set" in changes:  # as the notebooks call it
        their_dice.append(changes.pop("their_dice_set"))
    if "rules" in changes:
        raise InputError(f"Choose the rules with --rules {changes['rules']}.")
    rules = load_rules(args.rules, **changes)
    rules.check_in_effect("add_to_triples")
    left = _left(rules, args)
    roll = as_roll(rules, " ".join(part.strip(",") for part in args.roll)) if args.roll else ()
    held, opened = _so_far(rules, args, roll)

    _check_opponents(args, their_dice)
    me = None if args.me is None else _score(rules, "--me", args.me)
    scores = [_score(rules, "--them", score) for score in args.them]
    if len(their_dice) == 1:
        their_dice *= len(scores)
    sets = _for_each("--their-dice", their_dice, len(scores), None)
    runs = _for_each("--their-zilches", args.their_zilches, len(scores), "0")
    opponents = [
        Player(opposite(rules, names), score, _run(rules, "--their-zilches", run))
        for names, score, run in zip(sets, scores, runs, strict=True)
    ]
    zilches = None if args.zilches is None else _run(rules, "--zilches", args.zilches)
    seat = _seat(rules, args.seat, scores)
    return Question(rules, roll, held, opened, left, me, zilches, seat, opponents, args.exact)


def _left(rules: Rules, args: Namespace) -> int | None:
    if args.left is None:
        if not args.roll:
            raise InputError("Give the dice that you rolled, as in `odds advise 1 1 5 2 3 3`.")
        return None
    if not rules.take_over:
        raise InputError("--left is for take_over, which these rules lack: add -p take_over true")
    if args.roll or args.kept or args.turn is None or not args.them:
        raise InputError(
            "--left asks whether to take over, before any roll. Give it with the last player's "
            "bank as --turn, and with --me and --them, but with no roll or --kept."
        )
    if args.left.isdecimal():
        return pool_number(rules, _whole("--left", args.left, 1, rules.dice))
    return pool_number(rules, args.left.split(","))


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


def _seat(rules: Rules, typed: str | None, scores: list[int]) -> int:
    if rules.ending != "equal_turns":
        if typed is not None:
            raise InputError(f'--seat is for ending = "equal_turns", and this is "{rules.ending}".')
        return 0
    if not scores:
        return 0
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


class Line(NamedTuple):
    """As much of a `Choice` as the table shows."""

    words: str
    value: float
    cost: float
    wins: bool = False
    note: str = ""

    def __str__(self) -> str:
        return self.words


class Ranking(NamedTuple):
    choices: Sequence[Choice | Line]
    notes: Sequence[str] = ()
    heading: str = "win chance"
    write: Callable[[float], str] = partial(pct, digits=2)


def advice(args: Namespace, overrides: Mapping[str, Any]) -> str:
    asked = read_question(args, overrides)
    so_far = f"rolled {faces(asked.roll)} with {asked.held:,} in the turn so far"
    if asked.left:
        so_far = f"the last player banked {asked.held:,}"
    lines = [f"{asked.rules.name}: {so_far}."]
    if asked.opponents:
        theirs = listing(f"{opponent.score:,}" for opponent in asked.opponents)
        lines.append(f"You have {asked.me:,} and they have {theirs}.")
    elif asked.me is not None:
        lines.append(f"You have {asked.me:,}.")
    if asked.left:
        return _plain([*lines, *_how_exact(asked), "", *_taking_over(asked, asked.left)])
    if asked.opened:
        lines.append(f"Dice may be added to your {faces(asked.opened)}.")
    elif asked.rules.add_to_triples and not args.kept and len(asked.roll) <= asked.rules.dice - 3:
        lines.append("If you have set aside three of a kind, say so, as in --kept 444")
    if not legal_keeps(asked.rules, asked.roll, scorer_after(asked.rules, asked.opened)):
        if set(asked.opened) & set(counts_as(asked.rules, asked.roll)):
            lines.append("But these rules pay nothing more for the larger set: see extra_dice.")
        return "\n".join([*lines, "Zilch: nothing scores, and the turn is over."])

    ranking = _rank(asked)
    return _plain([*lines, *ranking.notes, "", *_table(ranking)])


def _plain(lines: list[str]) -> str:
    return "\n".join(lines).replace("−", "-")


def _rank(asked: Question) -> Ranking:
    if not asked.opponents:
        return _for_points(asked)
    if _solves_three(asked):
        return _against_two(asked)
    choices = advise_table(asked.players, asked.roll, asked.held, asked.seat, asked.opened, _match)
    return Ranking(choices, _how_exact(asked))


def _solves_three(asked: Question) -> bool:
    """Unasked, only a short game is solved. That is where the estimate is roughest."""
    if len(asked.opponents) != 2 or asked.is_last_turn:
        return False
    try:
        _check_three(asked)
    except InputError:
        if asked.exact:
            raise
        return False
    return asked.exact or three_seconds(asked.rules) < _QUICK_SECONDS


def _how_exact(asked: Question) -> list[str]:
    if asked.is_last_turn:
        return ["This is your last turn, and the chances are exact."]
    if len(asked.opponents) > 1:
        return ["The chances are an approximation, from the exact game against each opponent."]
    return []


def _match(first: Rules, second: Rules) -> Any:
    return _kept(zilch_game.solve_match, first, second)


def _taking_over(asked: Question, left: int) -> list[str]:
    """Rolling the dice that the last player left, against a fresh turn."""
    rules, theirs = asked.rules, asked.opponents[-1].score
    if not max(1, rules.min_bank) <= asked.held <= theirs - rules.floor:
        allowed = f"a total that the last of --them, who now has {theirs:,}, can have banked"
        raise refuse("--turn", asked.held, allowed)
    if not rules.has_opened(asked.players[0].score):
        return ["Start afresh: you may take over only once you have opened."]
    _solves_three(asked)  # to refuse --exact, which cannot honour take_over
    rows = asked.held // rules.unit + 1
    rolling = table_chances(asked.players, 0, rows, asked.seat, _match).rolling
    taking = f"take over {dice(pools(rules).menus.size[left])} with {asked.held:,} at stake"
    starts = [("start afresh", rolling[0, -1]), (taking, rolling[-1, left])]
    starts.sort(key=lambda start: -start[1])
    lines = [Line(what, chance, starts[0][1] - chance) for what, chance in starts]
    return _table(Ranking(lines))


def _kept(solve: Callable[..., Any], *question: Any) -> Any:
    from odds import cache  # plain advice starts sooner without it

    return cache.kept(solve, *question)


def _for_points(asked: Question) -> Ranking:
    rules, notes = asked.rules, []
    if rules.zilch_penalty and asked.zilches is None:
        notes.append("This is for no zilches in a row; if you have some, add --zilches N")
    if rules.opening > rules.min_bank and asked.me is None:
        notes.append(f"If you have not banked yet, you need {rules.opening:,}: add --me 0")
    if turn := _turn(asked):
        choices = zilch_turn.advise(turn, asked.roll, asked.held, asked.me, asked.opened)
        notes += [when_to_take_over(turn)] if rules.take_over else []
    else:
        to_go = rules.target - (asked.me or 0)
        notes.append(f"Such a turn can run too far to follow, so points count up to {to_go:,}.")
        choices = _up_to_target(asked, to_go)
    if rules.ending != "first" and any(choice.reaches_target for choice in choices):
        final_round = rules.ending == "final_round"
        then = "starts the final round" if final_round else "makes this round the last"
        notes.append(f"Reaching the target {then}; --me and --them allow for it.")
    if turn and (turn.zilch_cost or rules.take_over):
        notes.append("The points are net of any zilch penalty, and of what a bank leaves to take.")
    return Ranking(choices, notes, "mean points", partial(number, digits=decimals(rules.unit)))


def _turn(asked: Question) -> Turn | None:
    rules = asked.rules
    usual = rules.dice <= 6 and not rules.mixed and len(set(rules.all_dice[0].weights)) == 1
    is_quick = usual and not rules.zilch_penalty and not rules.take_over
    turns = _solve_turns(rules) if is_quick else _kept(_solve_turns, rules)
    return turns[(asked.zilches or 0) % len(turns)] if turns else None


def _solve_turns(rules: Rules) -> list[Turn]:
    """The turn to play for points, after each run of zilches; none if it has no bound."""
    try:
        return zilch_turn.table_play(rules)
    except Unbounded:
        return []


def _up_to_target(asked: Question, to_go: int) -> list[Choice]:
    rules, score = asked.rules, 1 if asked.me is None else asked.me
    check_can_bank(rules)
    prizes = capped_prizes(rules.changed(target=to_go, min_bank=int(rules.least_bank(score))))
    penalty = rules.zilch_penalty if (asked.zilches or 0) == rules.zilch_run - 1 else 0
    values = pools(rules).play_for(prizes, -penalty, score)
    values[:, 0] = prizes

    def value(total: int, pool: int) -> float:
        return float(values[min(total // rules.unit, len(values) - 1), pool])

    return ranked(rules, asked.roll, asked.held, asked.me, value, asked.opened)


def _check_three(asked: Question) -> None:
    if any(opponent.rules != asked.rules for opponent in asked.opponents):
        raise InputError("--exact needs three players with the same dice: leave out --their-dice.")
    try:
        check_three_players(asked.rules)
    except InputError as error:
        raise InputError(f"--exact: {error} Or leave out --exact, for an approximation.") from None


def _against_two(asked: Question) -> Ranking:
    game = _kept(zilch_game.solve_three_players, asked.rules)
    me, following, last = (player.score for player in asked.players)
    return Ranking(advise_three(game, asked.roll, asked.held, me, following, last, asked.opened))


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
