"""The parameters of `zilch_match`, `zilch_table` and `zilch_dice`."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, model_validator

from analysis.core.errors import InputError
from analysis.core.values import Simulated, Text, optional, optional_whole, whole
from analysis.report.words import listing
from analysis.zilch.dice import FAIR, Die, Pool, find_die, read_dice_set
from analysis.zilch.parameters import HouseParameters, OptionalFlag, RollParameters, Target
from analysis.zilch.rules import MAX_POINTS, Rules, load_rules
from studies.zilch_game.bag.sets import (
    MAX_SECONDS,
    check_screen,
    die_named,
    filled,
    owned_dice,
    read_bag,
    sets_from,
)
from studies.zilch_game.race.played import FITTING_GAMES
from studies.zilch_game.race.racer import check_race, least_turns
from studies.zilch_game.race.table import (
    MAX_PLAYERS,
    beyond_a_race,
    check_without_each,
    for_three,
    plain_race,
)
from studies.zilch_game.simulate import opposite
from studies.zilch_game.three.game import check_three_players
from studies.zilch_game.two.limits import check_match, check_scores, match_seconds
from studies.zilch_turn.capped import solve_capped_turn
from studies.zilch_turn.outcome import evaluate

MAX_GAMES = 1_000_000
USUAL_TURNS = 150  # of all the players together: a game of up to this many is simulated in full
MOST_TURNS = 100  # of each player: a game of more is not simulated
OptionalScore = Annotated[int | None, optional_whole(-MAX_POINTS, MAX_POINTS)]
_PLAIN = {
    "ending": 'ending to "first"',
    "zilch_penalty": "zilch_penalty to 0",
    "take_over": "take_over to false",
}


def rough_turns(rules: Rules) -> float:
    """About how many turns one player needs, after any penalties; found without solving a game."""
    turns = least_turns(rules)
    if not rules.zilch_penalty or turns > MOST_TURNS:
        return turns
    p_zilch = evaluate(rules, solve_capped_turn(rules).policy).p_zilch
    turns_in_a_run = sum(p_zilch**so_far for so_far in range(rules.zilch_run))
    lost = rules.zilch_penalty * p_zilch**rules.zilch_run / turns_in_a_run
    gained = rules.target / turns - lost
    return rules.target / gained if gained > 0 else math.inf


def games_to_play(wanted: int, seats: Sequence[Rules]) -> int:
    """How many games to simulate: fewer if they are long, and none if they are very long."""
    turns = min(map(rough_turns, set(seats)))
    if turns > MOST_TURNS:
        return 0
    return min(wanted, math.ceil(wanted * USUAL_TURNS / (turns * len(seats))))


class GameParameters(HouseParameters):
    """What the notebooks about whole games share."""

    simulations: Annotated[int, whole(1, MAX_GAMES)]
    lowest_score: Annotated[int | None, optional_whole(-MAX_POINTS, 0)] = None
    add_to_triples: OptionalFlag = None
    take_over: OptionalFlag = None

    @abstractmethod
    def seats(self) -> list[Rules]:
        """Each player's rules in simulated games."""

    @cached_property
    def games(self) -> int:
        """How many games to simulate: `simulations`, or fewer if they are very long."""
        return games_to_play(self.simulations, self.seats())

    @property
    def warnings(self) -> list[str]:
        if not self.games:
            return ["A game under these rules is too long to simulate, so none is."]
        fewer = f"A game under these rules is long, so only {self.games:,} are simulated."
        return [fewer] * (self.games < self.simulations)


class MatchParameters(GameParameters, RollParameters):
    """For `zilch_match`."""

    labels: ClassVar[dict[str, str]] = {
        "p_first_player": "Chance of winning when you go first",
        "p_second_player": "Chance of winning when you go second",
        "fairest_head_start": "Fairest head start for the second player",
        "p_beats_points": "Chance of beating someone who plays for points",
        "p_beats_card": "Chance of beating someone who follows the card",
        "points_up_to_target": "Mean points of a turn, counted up to the target",
    }

    turn_points: Annotated[int, whole(0, MAX_POINTS)]
    me: OptionalScore
    them: OptionalScore
    my_zilches: Annotated[int, whole(0, 9)] = 0
    their_zilches: Annotated[int, whole(0, 9)] = 0
    their_dice_set: Annotated[tuple[str, ...] | None, optional(read_dice_set)] = None

    @property
    def scores(self) -> tuple[int, int]:
        """`me` and `them`; by default a late position with the opponent ahead."""
        rules = self.house_rules
        me, them = (rules.target * part // 20 // rules.unit * rules.unit for part in (16, 19))
        return me if self.me is None else self.me, them if self.them is None else self.them

    def seats(self) -> list[Rules]:
        return [self.house_rules, opposite(self.house_rules, self.their_dice_set)]

    @model_validator(mode="after")
    def _can_be_played_out(self) -> Self:
        self.house_rules.steps(self.turn_points, "turn_points")
        check_match(self.house_rules, self.their_dice_set)
        if self.house_rules.take_over and self.games:  # a rival takes the dice when a racer would
            check_race(self.house_rules.changed(take_over=False))
        check_scores(self.house_rules, *self.scores, self.my_zilches, self.their_zilches)
        return self


class TableParameters(GameParameters):
    """For `zilch_table`."""

    labels: ClassVar[dict[str, str]] = {
        "mean_rounds": "Mean number of rounds begun",
        "mean_turns": "Mean number of turns at the whole table",
        "first_seat_share": "First seat's share of the wins",
        "last_seat_share": "Last seat's share of the wins",
        "first_seat_head_start": "First seat's head start to even the game",
        "last_seat_head_start": "Last seat's head start to even the game",
        "p_comeback": "Chance that the first to reach half the target loses",
        "mean_turns_alone": "Mean turns for one player to reach the target",
        "mean_rounds_simulated": "Rounds begun in simulated games",
        "seat_shares": "Share of the wins, for each seat in order",
        "seat_shares_played": "Share of the wins in simulated games",
        "head_starts": "Head start that evens the game, for each seat in order",
        "evened_seat_shares": "Share of the wins with those head starts",
        "target_for_three": "Target of the three-player game that was solved",
        "three_seat_shares": "Share of the wins for each of three perfect players",
        "racing_loss_share": "Share of the wins lost by racing against two perfect players",
    }
    labels |= {f"{name}_plain_race": f"{text}, in a plain race" for name, text in labels.items()}

    players: Annotated[int, whole(2, MAX_PLAYERS)]
    three_target: Annotated[int | None, optional_whole(0, MAX_POINTS)]

    @cached_property
    def rules_for_three(self) -> Rules:
        return for_three(self.house_rules, self.three_target)

    @cached_property
    def racers_rules(self) -> Rules:
        """Those that a racer plans by."""
        return self.house_rules.changed(take_over=False)

    @cached_property
    def fitting_games(self) -> int:
        """How many games to play in each round of the search for head starts."""
        return games_to_play(max(self.simulations, FITTING_GAMES), self.seats())

    def seats(self) -> list[Rules]:
        return [self.house_rules] * self.players

    @model_validator(mode="after")
    def _can_be_raced(self) -> Self:
        rules = self.racers_rules
        if rules.mixed:
            raise InputError(
                "dice_set: a full table is solved only for dice of one kind, and these are "
                f"{', '.join(rules.kinds)}. For a mixed set, see zilch_match and zilch_dice."
            )
        check_race(rules)
        if not self.games and (beyond := beyond_a_race(self.house_rules)):
            raise InputError(
                f"Only simulated games can honour {listing(beyond.values())}, but under these "
                f"rules a player needs over {MOST_TURNS} turns, which is too long to simulate. "
                f"Lower the target, or set {listing(_PLAIN[name] for name in beyond)}."
            )
        check_without_each(plain_race(rules))
        try:
            if self.three_target != 0:
                check_three_players(self.rules_for_three)
                check_race(self.rules_for_three)
        except InputError as error:
            raise InputError(f"three_target: {error} 0 skips that game.") from None
        return self


MAX_DUELS = 100_000
MAX_LEADERS = 100
_EXAMPLE = {"devils_head": 1, "pie": 2, "odd": 4}


class BagParameters(Simulated):
    """For `zilch_dice`."""

    labels: ClassVar[dict[str, str]] = {
        "best_set": "Best set of dice",
        "p_win": "Chance of winning, going first and second in turn",
        "points_up_to_target": "Mean points of a turn, counted up to the target",
        "p_win_obvious_set": "Chance of winning with the dice that are best alone",
        "sets_screened": "Sets of dice screened",
    }
    files: ClassVar[dict[str, str]] = {"rules": "rules"}

    rules: Text
    bag: Annotated[dict[str, int], BeforeValidator(read_bag)]
    their_dice_set: Annotated[tuple[str, ...], BeforeValidator(read_dice_set)]
    target: Target
    leaders: Annotated[int, whole(1, MAX_LEADERS)]
    simulations: Annotated[int, whole(1, MAX_DUELS)]

    @cached_property
    def house_rules(self) -> Rules:
        """The rules, played with fair dice."""
        rules = load_rules(self.rules, **({"target": self.target} if self.target else {}))
        if rules.take_over:
            raise InputError(
                "rules: take_over passes the dice on, so nobody has a set of their own to choose. "
                "Set take_over = false in the rules file, or see zilch_match, which solves the "
                "game for a shared set."
            )
        return rules.changed(dice_set=filled(rules, []))

    @cached_property
    def owned(self) -> dict[str, int]:
        """The `bag` under the rules' own names; or, if it is empty, an example."""
        defined = self.house_rules.die
        if self.bag:
            return owned_dice(self.house_rules, self.bag)
        if _EXAMPLE.keys() <= defined.keys():
            return dict(_EXAMPLE)
        return dict.fromkeys(list(defined)[:4], 2)

    @cached_property
    def theirs(self) -> Pool:
        rules = self.house_rules
        if len(self.their_dice_set) not in (0, rules.dice):
            raise InputError(
                f"their_dice_set names {len(self.their_dice_set)} dice, and the game has "
                f"{rules.dice}. Name each die, the fair ones too."
            )
        known = [FAIR, *rules.die]
        return filled(rules, (find_die(n, known, "their_dice_set") for n in self.their_dice_set))

    def die(self, name: str) -> Die:
        return die_named(self.house_rules, name)

    def games_to_play(self, rules: Rules) -> int:
        """`simulations`, or fewer if games under these `rules` are long."""
        seats = [rules, rules.changed(dice_set=self.theirs)]
        return max(1, games_to_play(self.simulations, seats))

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        rules, sets = self.house_rules, sets_from(self.house_rules, self.owned)
        check_screen(rules, sets)
        hardest = rules.changed(dice_set=max(sets, key=lambda names: len(set(names))))
        check_match(hardest, self.theirs)
        games = min(self.leaders + 1, len(sets))
        games *= 2 if rules.ending == "equal_turns" else 1  # one for each order of play
        seconds = games * match_seconds(hardest, self.theirs)
        if seconds > MAX_SECONDS:
            raise InputError(
                f"leaders = {self.leaders}: solving {games} games to {rules.target:,} would take "
                f"about {seconds / 60:,.0f} minutes, past the limit of {MAX_SECONDS // 60}. "
                "Use fewer leaders, or lower the target."
            )
        return self
