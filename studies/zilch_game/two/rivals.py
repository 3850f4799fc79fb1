"""Rivals who ignore the scoreboard, and how perfect play does against them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers, progress
from analysis.core.errors import InputError
from analysis.zilch.rolls import Roll
from analysis.zilch.rules import Rules
from studies.shared.keeps import example_roll, throw_chances
from studies.zilch_game.advice import advise_to_win
from studies.zilch_game.race.racer import solve_race
from studies.zilch_game.simulate import choosing_offers, same_play
from studies.zilch_game.two.limits import LONG_SECONDS, WORK_A_SECOND, work_of
from studies.zilch_game.two.match import Match
from studies.zilch_turn.advice import Choice, advise
from studies.zilch_turn.capped import CappedTurn, solve_capped_turn
from studies.zilch_turn.card import table_card
from studies.zilch_turn.horizon import Unbounded
from studies.zilch_turn.outcome import banked_from
from studies.zilch_turn.policy import Policy, Position, ask, batched, in_any_game
from studies.zilch_turn.solve import Turn, solve_turn

FOR_POINTS, BY_CARD = "playing for points", "the strategy card"


@dataclass(frozen=True, eq=False)
class Rival:
    """A player who follows `policy` whatever the scores, with two exceptions that anyone makes.

    They bank as soon as that reaches the target, and in a last turn they
    chase the leader as well as can be done. `opening_policy`, if given, serves until they open.
    Under `take_over` they take the dice when a racer would, and never mind what they leave.
    They hold the dice of `match`, so give your opponent `match.theirs`.
    """

    match: Match
    policy: Policy
    opening_policy: Policy | None = None

    def player(self, my_scores: Integers, their_scores: Integers) -> Policy:
        """One turn of each of many games; see `simulate_games`."""
        rules = self.match.rules
        last_turn = their_scores >= rules.target
        # Only the games in their last turn need a table; the rest share that of a 0-0 game.
        chase = last_turn.any() and self.match.player(
            my_scores * last_turn, their_scores * last_turn
        )
        opening_policy = self.opening_policy if (my_scores <= 0).any() else None

        @batched
        def policy(position: Position) -> tuple[ArrayLike, ArrayLike]:
            mine, totals = my_scores[position.game], position.total + position.points
            choice = ask(in_any_game(self.policy), position)
            if opening_policy:
                choice = _where(mine <= 0, ask(in_any_game(opening_policy), position), choice)
            finish = mine + totals >= rules.target
            if finish.any():
                finish &= rules.may_bank(position.left, totals, mine)
                choice = _where(finish.any(axis=0), (finish.argmax(axis=0), True), choice)
            return _where(last_turn[position.game], chase(position), choice) if chase else choice

        def takes(totals: Integers, dice: Integers) -> NDArray[np.bool_]:
            race = solve_race(rules.changed(take_over=False))
            return race.takes_over(np.array([my_scores, their_scores]), totals, dice)

        return choosing_offers(policy, takes)

    def turn_outcomes(self) -> Floats:
        """[score, total]: the chance that the rival banks each total from each score, from 0 up."""
        rules, scores = self.match.rules, self.match.scores
        parts = [banked_from(rules, self.opening_policy or self.policy, scores[:1])]
        if len(scores) > 1:
            parts.append(banked_from(rules, self.policy, scores[1:]))
        width = max(part.shape[1] for part in parts)
        return np.vstack([np.pad(part, [(0, 0), (0, width - part.shape[1])]) for part in parts])


def _where(
    condition: ArrayLike, then: tuple[ArrayLike, ArrayLike], otherwise: tuple[ArrayLike, ArrayLike]
) -> tuple[ArrayLike, ArrayLike]:
    return np.where(condition, then[0], otherwise[0]), np.where(condition, then[1], otherwise[1])


def head_to_head(match: Match, rivals: Sequence[Rival]) -> list[tuple[float, float]]:
    """For each rival, the exact chance that perfect play wins, moving first and moving second."""
    from studies.zilch_game.engine.lanes import threads

    for name in "zilch_penalty", "take_over":
        if setting := getattr(match.rules, name):
            raise InputError(
                f"head_to_head cannot honour {name} = {setting}. "
                "Play the same rivals in simulate_games, which can."
            )
    if not all(same_play(rival.match.rules, match.theirs.rules) for rival in rivals):
        raise InputError(
            "A rival holds the other seat's dice: make it with Rival(match.theirs, …)."
        )
    long = len(rivals) * work_of((match.board,)) / WORK_A_SECOND >= LONG_SECONDS
    habits = [rival.turn_outcomes() for rival in rivals]
    early, late = match.in_seat(0), match.in_seat(1)
    with threads() as pool:
        shown = [long and rival is rivals[0] for rival in rivals]
        found = {
            seat: list(pool.map(_against, [seat] * len(rivals), habits, shown))
            for seat in dict.fromkeys([early, late])
        }
    return [(one[0], other[1]) for one, other in zip(found[early], found[late], strict=True)]


def _against(match: Match, outcomes: Floats, long: bool) -> tuple[float, float]:
    """Go through the pairs of scores as the solver does, but with both players' ways fixed."""
    from studies.zilch_game.engine import kernels, lanes

    board, size = match.board, match.board.ladder.size
    dice, tops = lanes.dice_of(board), board.tops(match.theirs.board)
    expected = match.table[match.theirs.seat, 0, 0]  # by which perfect play chooses
    # The rival's chances, to move and to wait. Past the target, a last turn is played perfectly.
    moving, waiting = expected.copy(), 1 - match.table[match.seat, 0, 0]
    for both in progress(range(2 * size - 2, -1, -1), "Sums of scores", long=long):
        mine = np.arange(max(0, both - size + 1), min(both, size - 1) + 1)
        theirs = both - mine
        lost = 1 - expected[theirs, mine]
        turns = kernels.Turns(theirs, mine, board.least[mine], tops[mine, theirs], lost)
        _, win, zilch = lanes.follow_turns(dice, turns, expected, moving).T
        loss, reprieve = np.empty(len(mine)), outcomes[theirs, 0]
        kernels.expect(outcomes, waiting, mine, theirs, loss)
        # x = win + zilch (1 - y) and y = loss + reprieve (1 - x), solved for x
        x = (win + zilch * (1 - loss - reprieve)) / (1 - zilch * reprieve)
        waiting[mine, theirs], moving[theirs, mine] = 1 - x, loss + reprieve * (1 - x)
    return 1 - float(waiting[0, 0]), 1 - float(moving[0, 0])


def for_points(rules: Rules, score: int = 1) -> Turn | CappedTurn:
    """The turn that earns most from `score`; or most up to the target, if there is no bound."""
    return _for_points(rules.changed(min_bank=int(rules.least_bank(score))))


@lru_cache(maxsize=4)
def _for_points(rules: Rules) -> Turn | CappedTurn:
    try:
        return solve_turn(rules)
    except Unbounded:
        return solve_capped_turn(rules)


def advise_for_points(rules: Rules, roll: Roll, turn_points: int, me: int) -> list[Choice]:
    return advise(for_points(rules, me), roll, turn_points, me)  # type: ignore[arg-type]


def rivals_in(seat: Match) -> dict[str, Rival]:
    """One who plays for points, and one who follows the card if the seat's dice have one."""
    turn, opener = for_points(seat.rules), for_points(seat.rules, 0)
    rivals = {FOR_POINTS: Rival(seat, turn.policy, opener.policy)}
    if isinstance(turn, Turn) and isinstance(opener, Turn) and not seat.rules.mixed:
        card, opening_card = table_card(turn.rules), table_card(opener.rules)
        rivals[BY_CARD] = Rival(seat, card.policy, opening_card.policy)
    return rivals


def telling_roll(match: Match, turn_points: int, me: int, them: int, *zilches: int) -> Roll:
    """A likely roll of all the dice on which the scoreboard changes the best play, if any does."""
    rules, (mine, theirs, *_) = match.rules, (*zilches, 0, 0)
    for roll, _ in Counter(throw_chances(rules, rules.dice)).most_common(500):
        to_win = advise_to_win(match, roll, turn_points, me, them, mine, theirs)
        if to_win and str(to_win[0]) != str(advise_for_points(rules, roll, turn_points, me)[0]):
            return roll
    return example_roll(rules)
