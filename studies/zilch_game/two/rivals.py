"""Ways of playing that ignore the scoreboard, to set beside perfect play."""

from collections import Counter
from functools import lru_cache

from analysis.zilch.exact import example_roll, throw_chances
from analysis.zilch.rolls import Roll
from analysis.zilch.rules import Rules
from studies.zilch_game.advice import advise_to_win
from studies.zilch_game.two.match import Match
from studies.zilch_game.two.versus import Rival
from studies.zilch_turn.advice import Choice, advise
from studies.zilch_turn.capped import CappedTurn, solve_capped_turn
from studies.zilch_turn.card import strategy_card
from studies.zilch_turn.horizon import Unbounded
from studies.zilch_turn.solve import Turn, solve_turn

FOR_POINTS, BY_CARD = "playing for points", "the strategy card"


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
        card = strategy_card(turn)
        opening_card = card if opener is turn else strategy_card(opener)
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
