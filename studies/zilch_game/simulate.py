"""Whole games played with rolled dice, by any number of players. Whoever calls supplies them."""

import inspect
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from analysis.core.chance import Estimate, Floats, Integers, Sample, Seed, batches, tally
from analysis.core.errors import InputError
from analysis.zilch.rules import Rules
from studies.zilch_turn.policy import Policy
from studies.zilch_turn.simulate import play_from

TablePlayer = Callable[[Integers, Integers], Policy]
"""Given everyone's scores and zilches in a row, a player's policy for this turn of each game.

Both are [player, game]: first the player about to roll, then the others in order of play.
"""

TakesOver = Callable[[Integers, Integers, Integers], NDArray[np.bool_]]
"""Given those scores, and the last bank's total and dice left, whether the player takes them."""

Takes = Callable[[Integers, Integers], NDArray[np.bool_]]
"""The same for one turn of each game, whose scores are already known."""

BATCH = 2_500  # games played side by side
_SAME_DICE = "take_over passes the dice on, so everyone must hold the same ones."
_MANY_TURNS = 1_500_000  # in all games together: about five seconds
_LONG_GAME = 400  # turns, each of which takes its time however few games are left


@dataclass(frozen=True, eq=False)
class Games:
    """What happened in some simulated games. Players who tie for the top score share the win."""

    shares: list[Estimate]  # of the wins, for each seat
    turns: Sample  # taken by all the players together
    comebacks: Estimate  # games lost by whoever was first to half the target

    @property
    def rounds(self) -> Sample:
        """The rounds begun."""
        players, lengths = len(self.shares), self.turns.counts.items()
        return Sample(tally((math.ceil(turns / players), games) for turns, games in lengths))

    def __repr__(self) -> str:
        shares = ", ".join(f"{share.value:.1%}" for share in self.shares)
        return f"<{self.turns.trials:,} games: the seats won {shares}>"


class _Bar:
    """Counts finished games. It appears once the work proves long: by turns, not by the clock."""

    def __init__(self, games: int) -> None:
        self._games, self._ended, self._turns = games, 0, 0
        self._shown: tqdm[NoReturn] | None = None

    def after_turn(self, games: int, ended: int, at: int) -> None:
        self._turns += games
        self._ended += ended
        if self._shown is not None:
            self._shown.update(ended)
        elif self._turns > _MANY_TURNS or at > _LONG_GAME:
            self._shown = tqdm(desc="Games", total=self._games, initial=self._ended, leave=False)

    def close(self) -> None:
        if self._shown is not None:
            self._shown.close()


def choosing_offers(policy: Policy, takes: Takes) -> Policy:
    """Let a turn's policy also say whether to begin by taking over the dice."""
    policy.takes_over = takes  # type: ignore[attr-defined]
    return policy


def play_games(
    seats: Sequence[Rules],
    players: Sequence[TablePlayer],
    games: int,
    seed: Seed,
    head_starts: Sequence[int] = (),
    batch: int = BATCH,
    takes_over: TakesOver | None = None,
) -> Games:
    """Play whole games. `seats` holds each player's rules, which may differ only in their dice.

    Under `take_over`, `takes_over` chooses for everyone. Without it, each chooses for themselves,
    as the players of a `Match`, a `Race` and a `Rival` can.
    """
    if any(seat.take_over and not same_play(seat, other) for seat in seats for other in seats):
        raise InputError(_SAME_DICE)
    rng = np.random.default_rng(seed)
    start = np.array(head_starts or [0] * len(seats), dtype=np.int64)
    wins, comebacks = np.zeros(len(seats)), 0.0
    lengths: Counter[int] = Counter()
    with closing(_Bar(games)) as bar:
        for size in batches(games, batch):
            scores = np.tile(start[:, None], size)
            won, turns, leader = _play(seats, players, takes_over, scores, rng, bar)
            wins += won.sum(axis=1)
            comebacks += float(size - won[leader, np.arange(size)].sum())
            lengths.update(turns.tolist())
    shares = [Estimate(float(won), games) for won in wins]
    return Games(shares, Sample(dict(sorted(lengths.items()))), Estimate(comebacks, games))


def _play(
    seats: Sequence[Rules],
    players: Sequence[TablePlayer],
    takes_over: TakesOver | None,
    scores: Integers,
    rng: np.random.Generator,
    bar: _Bar,
) -> tuple[Floats, Integers, Integers]:
    """Each seat's share of each game, the turns that it took, and who was first to half way."""
    rules, games = seats[0], scores.shape[1]
    zilches, every_keep = np.zeros_like(scores), rules.ending != "first" or rules.take_over
    turns, leader = np.zeros(games, dtype=np.int64), np.full(games, -1)
    live, order = np.arange(games), np.arange(len(seats))
    banked, left = np.zeros((2, games), dtype=np.int64)  # by the last turn of each live game
    while len(live):
        seat, at_the_table = order[0], np.ix_(order, live)
        before = scores[seat, live]
        policy = players[seat](scores[at_the_table], zilches[at_the_table])
        taken = np.zeros(len(live), dtype=bool)
        if rules.take_over:
            takes = partial(takes_over, scores[at_the_table]) if takes_over else _own_choice(policy)
            taken = (banked > 0) & rules.has_opened(before) & takes(banked, left)
        start = np.where(taken, banked, 0), np.where(taken, left, len(seats[seat].pools) - 1)
        banked, left = play_from(seats[seat], policy, before, every_keep, rng, *start)
        after, zilches[seat, live] = _after_turn(rules, before, zilches[seat, live], banked)
        scores[seat, live] = after
        turns[live] += 1
        leader[live[(leader[live] < 0) & (2 * after >= rules.target)]] = seat

        order = np.roll(order, -1)
        over = _is_over(rules, scores[:, live], next_seat=order[0])
        bar.after_turn(len(live), ended=int(over.sum()), at=turns[live[0]])
        live, banked, left = live[~over], banked[~over], left[~over]
    on_top = scores == scores.max(axis=0)
    return on_top / on_top.sum(axis=0), turns, leader


def _own_choice(policy: Policy) -> Takes:
    if not hasattr(policy, "takes_over"):
        raise InputError("take_over needs takes_over, a function that says when to take the dice.")
    return policy.takes_over


def _is_over(rules: Rules, scores: Integers, next_seat: int) -> NDArray[np.bool_]:
    reached = scores >= rules.target
    if rules.ending == "final_round":  # when the dice come back to the player who began it
        return reached[next_seat]
    return np.asarray(reached.any(axis=0)) & (rules.ending == "first" or next_seat == 0)


def _after_turn(
    rules: Rules, scores: Integers, zilches: Integers, banked: Integers
) -> tuple[Integers, Integers]:
    """A player's score and run of zilches after a turn that banked so much; 0 for a zilch."""
    if not rules.zilch_penalty:
        return scores + banked, zilches
    run = np.where(banked > 0, 0, zilches + 1)
    penalised = run == rules.zilch_run
    lowered = np.maximum(scores - rules.zilch_penalty, rules.floor)
    return np.where(penalised, lowered, scores + banked), np.where(penalised, 0, run)


TheirDice = Iterable[str] | str | Rules | None
"""A name for each of the opponent's dice, or their rules in full. None means the same dice."""

_OF_A_PENALTY = ("zilch_penalty", "zilch_run", "floor")
_SHARED = ("target", "min_bank", "opening", "ending", *_OF_A_PENALTY, "unit", "take_over")


def opposite(rules: Rules, their_dice_set: TheirDice) -> Rules:
    """The opponent's rules: `rules` itself, unless their dice differ."""
    if not their_dice_set:
        return rules
    if isinstance(their_dice_set, Rules):
        theirs = their_dice_set
    else:
        try:
            theirs = rules.changed(dice_set=their_dice_set)
        except InputError as error:
            raise InputError(f"their_dice_set: {str(error).removeprefix('dice_set: ')}") from None
        if theirs.dice != rules.dice:
            raise InputError(
                f"their_dice_set names {theirs.dice} dice, but you hold {rules.dice}. "
                "Name each of theirs, the fair ones too."
            )
    for name in _SHARED:
        if getattr(theirs, name) != getattr(rules, name):
            raise InputError(
                f"their_dice_set: both players must have the same {name}, but theirs would be "
                f"{getattr(theirs, name)} and yours {getattr(rules, name)}."
            )
    if same_play(rules, theirs):
        return rules
    if rules.take_over:
        raise InputError(f"their_dice_set: {_SAME_DICE} Leave it out, or set take_over to false.")
    return theirs


def same_play(one: Rules, other: Rules) -> bool:
    """Whether a turn goes the same way for both, the dice being in any order."""
    names = ("score", "extra_dice", "forced_hot_dice", "add_to_triples", *_SHARED)
    same_dice = sorted(one.all_dice) == sorted(other.all_dice)
    return same_dice and all(getattr(one, name) == getattr(other, name) for name in names)


Player = Callable[[Integers, Integers], Policy]
"""Given their own and their opponent's score in each game, a player's policy for this turn.

One with parameters called `my_zilches` or `their_zilches` is also told those runs of zilches.
"""


def seated(player: Player) -> TablePlayer:
    """A player of two, as `play_games` takes them."""
    wanted = inspect.signature(player).parameters

    def at_the_table(scores: Integers, zilches: Integers) -> Policy:
        runs = {"my_zilches": zilches[0], "their_zilches": zilches[1]}
        return player(*scores, **{name: run for name, run in runs.items() if name in wanted})

    return at_the_table


def simulate_games(
    rules: Rules,
    first: Player,
    second: Player,
    games: int,
    seed: Seed,
    their_dice_set: TheirDice = None,
    takes_over: TakesOver | None = None,
) -> Estimate:
    """Play whole games and count the first player's wins, a tie as half.

    The first player holds the dice of `rules`. So does the second, or else `their_dice_set`.
    """
    seats, players = [rules, opposite(rules, their_dice_set)], [seated(first), seated(second)]
    return play_games(seats, players, games, seed, takes_over=takes_over).shares[0]
