"""Advice at a table"""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from analysis import zilch
from analysis.core.chance import Floats, Integers
from analysis.core.policies import batched
from benchmarks.advice_rollouts import Move, Turns, rollouts
from studies import zilch_game, zilch_turn
from studies.zilch_game.advice import table_chances
from studies.zilch_game.simulate import choosing_offers
from studies.zilch_game.two.match import Match
from studies.zilch_turn.policy import Policy, Position, best_choice

POINT = 0.01
_RIVALS = 2  # choices that are rolled out against the top one
_OUT_OF_REACH = 0.1  # a choice that is so far behind is not rolled out
_ROUNDS = 8, 16, 48, 96, 192, 384  # rollouts of each choice, for as long as it is in doubt


class Throw(NamedTuple):
    scores: tuple[int, ...]
    moves: list[Move]  # the best bank and the best roll of each pool, by the adviser; best first
    chances: Floats


def advised(match: Match, scores: Integers, zilches: Integers) -> Policy:
    return Turns(match, scores).policy()


def met_in_play(match: Match, players: int, games: int, count: int) -> list[Throw]:
    """A sample of the throws that offer a choice, from games in which all follow the adviser."""
    found = []

    def player(scores: Integers, _: Integers) -> Policy:
        turns = Turns(match, scores)
        policy = turns.policy()

        @batched
        def watched(position: Position) -> Any:
            for at, game in enumerate(position.game):
                totals, dice = position.total[at] + position.points[:, at], position.pool[:, at]
                found.append(_throw(turns, tuple(scores[:, game].tolist()), game, totals, dice))
            return policy(position)

        return choosing_offers(watched, turns.takes)

    zilch_game.play_games([match.rules] * players, [player] * players, games, seed=1)
    found = [throw for throw in found if len(throw.moves) > 1]
    return [found[at] for at in np.random.default_rng(1).permutation(len(found))[:count]]


def _throw(
    turns: Turns, scores: tuple[int, ...], game: int, totals: Integers, dice: Integers
) -> Throw:
    offered = [
        (table[turns.row(total), left, game], Move(scores, int(total), int(left), bank))
        for bank, table in [(True, turns.prizes), (False, turns.rolling.own)]
        for total, left in zip(totals, dice, strict=True)
    ]
    best: dict[int, tuple[float, Move]] = {}
    for chance, move in sorted(offered, key=lambda offer: -offer[0]):
        if chance >= 0:
            best.setdefault(0 if move.bank else move.dice, (chance, move))
    chances, moves = zip(*best.values(), strict=True)
    return Throw(scores, list(moves), np.array(chances))


def _row(case: str, losses: Floats, errors: Floats) -> str:
    within = f"{np.mean(losses <= POINT):.1%} of {len(losses):,} within a point"
    gaps = 100 * np.abs(errors)
    off = f"the chance shown is off by {gaps.mean():.1f} on average, and {gaps.max():.1f} at worst"
    return f"| {case} | {within} | The worst loses {100 * losses.max():.1f} points; {off} |"


def _judged(case: str, throws: list[Throw], exact: list[list[float]]) -> str:
    losses = [max(chances) - chances[0] for chances in exact]
    errors = [throw.chances[0] - chances[0] for throw, chances in zip(throws, exact, strict=True)]
    return _row(case, np.array(losses), np.array(errors))


def against_three(name: str, count: int = 3000) -> str:
    rules = zilch.load_rules(name)
    game = zilch_game.solve_three_players(rules)
    throws = met_in_play(zilch_game.solve_match(rules), 3, count // 30, count)

    def exact(throw: Throw) -> list[float]:
        mine, following, last = throw.scores
        rows = [move.total // rules.unit for move in throw.moves]
        table = game.roll_chances(mine, following, last, 0, max(rows) + 1)
        return list(table[rows, [0 if move.bank else move.dice for move in throw.moves]])

    return _judged(
        f"Three under `{name}`, against the exact game", throws, list(map(exact, throws))
    )


def in_the_last_round(case: str, match: Match, players: int, count: int = 200) -> str:
    rules = match.rules
    throws = met_in_play(match, players, count // 3, 10**9)
    throws = [throw for throw in throws if max(throw.scores) >= rules.target][:count]

    def exact(throw: Throw) -> list[float]:
        table = [zilch_game.Player(rules, score) for score in throw.scores]
        chances = table_chances(table, 0, max(m.total for m in throw.moves) // rules.unit + 1)
        return [chances[m.bank][m.total // rules.unit, m.dice] for m in throw.moves]

    return _judged(
        f"{case}: the page's last round, against exact", throws, list(map(exact, throws))
    )


def by_rollouts(case: str, match: Match, players: int, count: int = 300) -> str:
    throws, rng = met_in_play(match, players, count // 5, count), np.random.default_rng(2)
    results: dict[Move, list[float]] = {}
    pairs = [
        (throw.moves[0], move)
        for throw in throws
        for move, chance in zip(throw.moves[1 : 1 + _RIVALS], throw.chances[1:], strict=False)
        if throw.chances[0] - chance < _OUT_OF_REACH
    ]

    def gain(top: Move, other: Move) -> float:
        return float(np.mean(results[other]) - np.mean(results[top]))

    def is_in_doubt(pair: tuple[Move, Move]) -> bool:
        variance = sum(np.var(results[move], ddof=1) / len(results[move]) for move in pair)
        return bool(gain(*pair) + 2 * np.sqrt(variance) > POINT)

    in_doubt = pairs
    for times in _ROUNDS:
        moves = sorted({move for pair in in_doubt for move in pair})
        for move, found in zip(moves, rollouts(match, moves, times, rng), strict=True):
            results.setdefault(move, []).extend(found)
        if not (in_doubt := list(filter(is_in_doubt, in_doubt))):
            break
    tops = [throw.moves[0] for throw in throws]
    losses = [max([0, *(gain(*pair) for pair in pairs if pair[0] == top)]) for top in tops]
    tried = [throw for throw in throws if throw.moves[0] in results]
    errors = [throw.chances[0] - np.mean(results[throw.moves[0]]) for throw in tried]
    return _row(f"{case}, by rollouts", np.array(losses), np.array(errors))


def for_points(rules: zilch.Rules, scores: Integers, zilches: Integers) -> Policy:
    """Plays for points, but banks a win, and never banks a sure loss in a last turn."""
    opened, mine, leading = zilch_turn.solve_turn(rules), scores[0], scores.max(axis=0)
    unopened = opened.with_min_bank(int(rules.least_bank(0)))
    is_last = leading >= rules.target
    ends_it = (scores[1] >= rules.target) | (rules.ending == "first")

    @batched
    def policy(position: Position) -> Any:
        totals, game = position.total + position.points, position.game
        values = [turn.roll_values(position.pool, totals) for turn in (opened, unopened)]
        finals = mine[game] + totals
        loses = is_last[game] & (finals <= leading[game])
        wins = ends_it[game] & (finals >= rules.target) & ~loses
        barred = loses | (totals < rules.least_bank(mine[game]))
        banking = np.where(barred, -np.inf, totals + 1e9 * wins)
        return best_choice(rules, position, np.where(mine[game] > 0, *values), banking)

    return policy


def against_points(name: str, players: int, games: int = 60_000) -> str:
    """One who follows the adviser, equally often in each seat, among others who play for points."""
    rules = zilch.load_rules(name)
    mine, theirs = partial(advised, zilch_game.solve_match(rules)), partial(for_points, rules)
    shares = []
    for seat in range(players):
        seated = [mine if at == seat else theirs for at in range(players)]
        played = zilch_game.play_games([rules] * players, seated, games // players, seat, batch=500)
        shares.append(played.shares[seat].value)
    share = np.mean(shares)
    margin = 1.96 * np.sqrt(share * (1 - share) / games)
    case = f"{players} players under `{name}`, the others playing for points"
    return f"| {case} | Wins {share:.1%} ± {margin:.1%} | An even share is {1 / players:.0%} |"


def rows() -> Iterator[str]:
    yield against_three("article")
    retail = zilch_game.solve_match(zilch.load_rules("retail"))
    yield by_rollouts("Four under `retail`", retail, 4)
    taking = zilch_game.solve_match(zilch.load_rules("basic", take_over=True))
    yield by_rollouts("Four under `basic` and `take_over`", taking, 4, count=200)
    yield in_the_last_round("Four under `retail`", retail, 4)
    both = zilch_game.solve_match(zilch.load_rules("retail", take_over=True))
    yield in_the_last_round("Four under `retail` and `take_over`", both, 4)
    for players in 2, 4:
        yield against_points("retail", players)
