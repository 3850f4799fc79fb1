"""The sentences of `zilch_match` that depend on what was found."""

from collections.abc import Mapping, Sequence

from analysis.core.chance import Estimate
from analysis.report.words import count, listing, number, pct, plain, spans
from analysis.zilch.rolls import Roll
from analysis.zilch.rules import Rules
from analysis.zilch.words import dice_words
from studies.shared.words import by_sign, dice, or_never, points
from studies.zilch_game.parameters import MatchParameters
from studies.zilch_game.two.match import Match
from studies.zilch_game.two.rivals import BY_CARD
from studies.zilch_turn.advice import Choice
from studies.zilch_turn.capped import CappedTurn
from studies.zilch_turn.words import advise_command, best_choice


def their_dice(params: MatchParameters) -> str:
    mine, theirs = params.seats()
    if theirs == mine:
        return ""
    return f"Those are your dice. Your opponent holds {plain(dice_words(theirs))}."


def position(
    params: MatchParameters, roll: Roll, to_win: Sequence[Choice], for_points: Sequence[Choice]
) -> list[str]:
    """The position, what to do in it, and the command that says so."""
    me, them = params.scores
    runs = ""
    flags: list[object] = ["--me", me, "--them", them]
    if params.house_rules.zilch_penalty:
        runs = f", after {params.my_zilches} and {params.their_zilches} zilches in a row"
        flags += ["--zilches", params.my_zilches, "--their-zilches", params.their_zilches]
    if params.house_rules.ending == "equal_turns":
        seat = 1 + (them >= params.house_rules.target)
        runs, flags = f"{runs}, and you sit in seat {seat}", [*flags, "--seat", seat]
    if params.their_dice_set:
        flags += ["--their-dice", ",".join(params.their_dice_set)]
    scores = f"You have {number(me, 0)} and your opponent has {number(them, 0)}{runs}."
    best = f"{scores} {best_choice(roll, params.turn_points, to_win[:1])}"
    if not to_win:
        return [best]
    greedy = "do the same" if str(for_points[0]) == str(to_win[0]) else plain(for_points[0])
    return [
        f"{best} Playing for points, you would {greedy}.",
        advise_command(params, roll, params.turn_points, *flags),
    ]


def waived(rules: Rules) -> str:
    """What comes with a head start."""
    return ", with no opening to make," * (rules.opening > rules.min_bank)


def first_player(match: Match) -> str:
    first, fairest = match.win_probability(0, 0), match.fairest_head_start()
    text = f"Between perfect players, whoever goes first wins **{pct(first, 2)}** of games."
    second = "the second player"
    if match.theirs.rules != match.rules:
        later = 1 - match.in_seat(1).theirs.win_probability(0, 0)
        text = (
            f"Between perfect players, your dice win **{pct(first, 2)}** of games going first, "
            f"and {pct(later, 2)} going second."
        )
        second = "an opponent who goes second"
    own = int(match.scores[abs(match.wins[:, 0] - 0.5).round(9).argmin()])
    if own and not fairest:
        return (
            f"{text} It is the first seat that needs a head start: **{own:,} points**"
            f"{waived(match.rules)} {'come' if own > 1 else 'comes'} closest to fair, at "
            f"{pct(match.win_probability(own, 0), 2)}."
        )
    if not fairest:
        return f"{text} No head start for {second} comes closer to fair."
    return (
        f"{text} Starting {second} on **{fairest:,} points**{waived(match.rules)} comes closest "
        f"to fair, at {pct(match.win_probability(0, fairest), 2)}."
    )


def standing(me: int, them: int) -> str:
    return f"On {me:,} against {them:,}"


def _change(total: int | None, level: int | None, to_go: int) -> str:
    """What a banking total asks of a player, beside the one at level scores."""
    if total is None:
        return "never bank"
    if total >= to_go:
        return "roll on to the target"
    later = total - level if level is not None else -1
    return by_sign(later, "bank later", "bank as you would when level", "bank sooner")


def _changes(totals: Sequence[int | None], level: Sequence[int | None], to_go: int) -> str:
    """That for every number of dice, with those that agree said together."""
    groups: dict[str, list[int]] = {}
    for left, pair in enumerate(zip(totals, level, strict=True), start=1):
        groups.setdefault(_change(*pair, to_go), []).append(left)
    if len(groups) == 1:
        return f"**{next(iter(groups))}**, however many dice are left"
    return "; ".join(
        f"**{change}** with {spans(lefts)} {'die' if lefts == [1] else 'dice'}"
        for change, lefts in groups.items()
    )


def standing_advice(rules: Rules, bank_at: Mapping[tuple[int, int], Sequence[int | None]]) -> str:
    """What to do, from the banking totals at scores that are far behind, level and far ahead."""
    if len(bank_at) < 3:
        return "This game is too short for anyone to be far behind or far ahead."
    behind, level, ahead = bank_at
    return " ".join(
        f"{name}, on {me:,} against {them:,}: "
        f"{_changes(bank_at[me, them], bank_at[level], rules.target - me)}."
        for name, (me, them) in (("Far behind", behind), ("Far ahead", ahead))
    )


def run(zilches: int) -> str:
    return f"After {count(zilches, 'zilch', 'zilches')}"


def floor(lowest: int) -> str:
    return f"No score below {number(lowest, 0)}"


def _from(total: int | None) -> str:
    return "never" if total is None else f"from {total:,}"


def run_advice(rules: Rules, bank_at: Sequence[Sequence[int | None]]) -> str:
    """What a run of zilches does at 0–0, from the banking totals after 0, 1, … of them."""
    game = f"{plain(rules.name.removesuffix(', with changes'))}, to {rules.target:,}, at 0–0."
    if len(bank_at) == 1:
        return f"{game} Every zilch costs {rules.zilch_penalty:,}, so there is no run to watch."
    pairs = enumerate(zip(bank_at[0], bank_at[-1], strict=True), start=1)
    changes = [
        f"{dice(left)} {_from(late)} in place of {or_never(usual)}"
        for left, (usual, late) in pairs
        if usual != late
    ]
    change = f"bank with {listing(changes)}" if changes else "bank where you usually would"
    risk = f"one more costs {rules.zilch_penalty:,}"
    return f"{game} **{run(len(bank_at) - 1)}**, when {risk}, {change}."


def taking_over(match: Match, me: int, them: int) -> str:
    """When to take the dice at these scores."""
    least = enumerate(match.take_over_at(me, them), start=1)
    totals = [f"{total:,} with {dice(left)}" for left, total in least if total]
    if not totals:
        return f"{standing(me, them)}, begin afresh, whatever your opponent leaves."
    return f"{standing(me, them)}, taking the dice first pays at a bank of {listing(totals, 'or')}."


def against_rivals(theirs: Rules, beats: Mapping[str, float | Estimate | None]) -> list[str]:
    wins = [f"**{pct(p, 2)}** against {name}" for name, p in beats.items() if p is not None]
    how = "simulated games" if theirs.zilch_penalty or theirs.take_over else "games"
    found = [f"Of all {how}, perfect play wins {listing(wins)}."] if wins else []
    if BY_CARD not in beats:
        why = "goes by the number of dice left" if theirs.mixed else "needs a turn with an end"
        found.append(f"Your opponent's dice have no strategy card, since a card {why}.")
    return found


def turn(capped: CappedTurn) -> str:
    mean = points(capped.rules, capped.points_up_to_target)
    return f"Played for points, a turn with your dice averages {mean}, counted up to the target."
