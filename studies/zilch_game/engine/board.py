"""What a game solver needs to know of one player: the scores they can hold, and where they bank.

Banks come in whole units. A penalty or a `lowest_score` need not, and then leads to scores between
them. So a unit is `stride` places: one for each remainder that a score can leave.

Totals are in units, and scores are places on the ladder.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.core.chance import Floats, Integers
from analysis.core.errors import InputError
from analysis.core.values import refuse
from analysis.zilch.rules import Rules
from studies.zilch_turn.horizon import check_can_bank, horizon, survival
from studies.zilch_turn.pool_table import Pools, pools


class Ladder:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        step = math.gcd(rules.zilch_penalty, rules.unit)
        after_penalties = np.arange(0, rules.unit, step)
        self._remainders = np.union1d(after_penalties, after_penalties + rules.floor % step)
        self.stride = len(self._remainders)
        self.zero = -int(self._places_above_zero(rules.floor))  # the place of a score of 0
        self.size = int(self.places(rules.target))  # how many are short of the target

    def _places_above_zero(self, points: ArrayLike) -> Integers:
        units, remainder = np.divmod(points, self._rules.unit)
        return units * self.stride + np.searchsorted(self._remainders, remainder)

    def places(self, points: ArrayLike) -> Integers:
        """The first place with at least so many points. The ladder goes on past the target."""
        return self.zero + self._places_above_zero(points)

    def place(self, points: int, name: str) -> int:
        """The place of a score; `name` is what to call it if nobody can hold it."""
        rules = self._rules
        if not rules.floor and self.stride == 1:
            return rules.steps(points, name)
        if points < rules.floor:
            raise refuse(name, points, f"at least the lowest_score of {rules.floor:,}")
        if points % rules.unit not in self._remainders:
            penalties = ", give or take penalties" * (self.stride > 1)
            raise refuse(name, points, f"like every score, a multiple of {rules.unit}{penalties}")
        return int(self.places(int(points)))

    @cached_property
    def scores(self) -> Integers:
        """[place]: its points, for each place short of the target."""
        units, remainder = np.divmod(np.arange(self.size) - self.zero, self.stride)
        return units * self._rules.unit + self._remainders[remainder]

    @cached_property
    def fallen(self) -> Integers:
        """[place]: where a penalty leads."""
        return self.places(np.maximum(self.scores - self._rules.zilch_penalty, self._rules.floor))

    def units_to(self, goal: ArrayLike, place: ArrayLike) -> Integers:
        """The least total that leads from `place` to the place `goal`, or beyond."""
        return -(np.subtract(place, goal) // self.stride)


LEAST_CHANCE_TO_BANK = 1e-5
CUTOFF_ERROR = 1e-12  # on the win chance, for each turn played
_FEWEST_MENUS = 30  # a total's other work is about that of so many


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    rules: Rules
    first_seat: bool = False  # only equal turns tell the seats apart

    @property
    def final_round(self) -> bool:
        """Whether the game can go on past the target, as it also does under equal turns."""
        return self.rules.ending != "first"

    @property
    def has_last_turn(self) -> bool:
        """Whether this player may answer an opponent who has reached the target."""
        return self.final_round and not self.first_seat

    @property
    def runs(self) -> int:
        """How many runs of zilches need telling apart."""
        return self.rules.zilch_run if self.rules.zilch_penalty else 1

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder(self.rules)

    @cached_property
    def pools(self) -> Pools:
        """Fewer points can be better: they put off a final round, or leave less to take over."""
        return pools(self.rules, every_keep=self.final_round or self.rules.take_over)

    @cached_property
    def any_bank(self) -> Pools:
        """The same with no least total to bank, for prizes that say so themselves."""
        return Pools(self.rules.changed(min_bank=0), self.pools.menus)

    @cached_property
    def least(self) -> Integers:
        """[place]: the least total that may be banked. The lowest place needs the most."""
        return np.maximum(1, -(-self.rules.least_bank(self.ladder.scores) // self.rules.unit))

    @property
    def least_risk(self) -> float:
        """The chance of a zilch that any player who chooses to roll on must run."""
        return 0.0 if self.rules.forced_hot_dice else float(self.pools.menus.zilch[1:].min())

    @cached_property
    def survival(self) -> Floats:
        """[gain, pool]: the best chance of gaining so much without a zilch, as far as matters.

        Without a final round nothing past the target does, however long a turn could run.
        """
        if self.final_round:
            return horizon(self.rules).survival
        furthest = max(int(self.ladder.units_to(self.ladder.size, 0)), int(self.least[0]))
        if self.rules.mixed:  # so long a table is seldom cut short, and is slow to find
            furthest = int(self.least[0])
        return survival(self.rules, furthest, CUTOFF_ERROR)

    @cached_property
    def reach(self) -> int:
        """A gain that no turn need be followed beyond."""
        if self.final_round:
            return len(self.survival) - 1
        negligible = np.flatnonzero(self.survival.max(axis=1) <= CUTOFF_ERROR)
        to_target = self.ladder.units_to(self.ladder.size, 0)
        return int(negligible[0] if len(negligible) else to_target)

    @cached_property
    def may_take(self) -> NDArray[np.bool_]:
        """[place]: whether a player there may take over the dice that a bank leaves."""
        return self.rules.take_over & self.rules.has_opened(self.ladder.scores)

    @cached_property
    def _catching_up(self) -> list[Floats]:
        """[units to go, pool]: the chance of winning by rolling, if getting there ties, or wins."""
        furthest = self.reach + int(self.least[0])
        prizes = (np.concatenate([np.zeros(furthest), [there, 1.0]]) for there in (0.5, 1.0))
        return [self.any_bank.play_for(each)[furthest::-1] for each in prizes]

    def chase_by_pool(self, deficits: Integers, need: int = 0) -> Floats:
        """[deficit in places, pool]: the best chance of winning a last turn, a tie as half.

        One who will `need` more than the deficit to bank wins outright on getting there.
        """
        if not self.has_last_turn:
            return np.zeros((len(deficits), len(self.pools.menus.size)))
        may_tie, outright = self._catching_up
        to_go = self.ladder.units_to(deficits, 0).clip(max=len(outright) - 1)
        can_tie = (deficits % self.ladder.stride == 0) & (to_go >= need)
        return np.where(can_tie[:, None], may_tie[to_go], outright[to_go.clip(need)])

    @cached_property
    def chase(self) -> Floats:
        """[opened, deficit in places]: that chance, for a fresh turn."""
        furthest = self.reach + int(self.least[0]) if self.has_last_turn else 0
        deficits = np.arange(furthest * self.ladder.stride + 1)
        return np.array([self.chase_by_pool(deficits, need)[:, -1] for need in self.least[[0, -1]]])

    def tops(self, opponent: "Board") -> Integers:
        """[my place, their place]: a total past which a turn has next to nothing to gain.

        That is the chance of getting there, times the opponent's chance of catching up even so.
        Under `take_over` a turn may start from as much as the opponent's whole score.
        """
        ladder, places = self.ladder, np.arange(self.ladder.size)
        top = ladder.units_to(ladder.size, places)[:, None].repeat(ladder.size, axis=1)
        taken = places // ladder.stride * self.rules.take_over
        if opponent.has_last_turn:
            caught, surviving = opponent.chase.max(axis=0), self.survival[:, -1]
            gains = np.arange(len(surviving)) * ladder.stride
            leads = np.arange(1 - ladder.size, ladder.size)[:, None] + gains
            enough = surviving * caught.take(leads, mode="clip") <= CUTOFF_ERROR
            lead = np.subtract.outer(places, places)
            past = taken + enough.argmax(axis=1)[lead + ladder.size - 1]
            if self.rules.take_over:
                past = np.where(opponent.may_take, opponent._always_takes(lead), past)
            top = np.maximum(top, past)
        return np.maximum(np.minimum(top, taken + self.reach), self.least[:, None])

    def _always_takes(self, lead: Integers) -> Integers:
        """The bank, by one who had this lead, from which a last turn is best begun by taking over.

        The taker then has only the lead to make up, so a larger bank gains nothing.
        """
        by_dice = self.chase_by_pool(np.arange(self.ladder.size))[:, self.pools.menus.plain]
        worst = by_dice[:, 1:].min(axis=1).clip(CUTOFF_ERROR)
        deficit = np.searchsorted(-self.chase[1], -worst)
        return self.ladder.units_to(deficit[lead.clip(0)], lead)

    def work(self, fewest_totals: float = 0) -> float:
        """About how many menus a pass over one turn evaluates."""
        to_target = self.ladder.size / self.ladder.stride
        totals = self.reach / 2 + to_target / 4 if self.final_round else to_target / 2
        totals = max(min(totals, self.reach), int(self.least[-1]), fewest_totals)
        dearer = 3 if self.rules.mixed else 1  # long menus, and too many for the fastest cache
        return totals * max(len(self.pools.menus.chance), _FEWEST_MENUS) * dearer

    def check_can_bank(self) -> None:
        """Refuse rules under which next to no turn can be banked."""
        rules = self.rules
        check_can_bank(rules)
        for name, least in ("min_bank", rules.min_bank), ("opening", rules.opening):
            gain = min(max(1, rules.steps_to(least)), len(self.survival) - 1)
            if self.survival[gain, -1] < LEAST_CHANCE_TO_BANK:
                raise InputError(
                    f"With {name} = {least}, fewer than one turn in "
                    f"{1 / LEAST_CHANCE_TO_BANK:,.0f} can be banked, which is past the limit of "
                    "the game solvers."
                )


board_of = lru_cache(maxsize=8)(Board)
