"""Ship, Captain & Crew with any dice, in exact fractions.

game = Game(dice=6)
by_chain(game).p_complete
play_for_points(game).expected_score
play_to_win(game, players=4).seat_shares
"""

from analysis.ship_captain_crew.exact import by_chain, by_count, cargo, cargo_on_roll, transitions
from analysis.ship_captain_crew.rules import Game
from analysis.ship_captain_crew.simulate import simulate_turns
from analysis.ship_captain_crew.stand_in import best_die, die_error
from analysis.ship_captain_crew.strategy.for_points import evaluate, play_for_points
from analysis.ship_captain_crew.strategy.simulate import simulate_rounds
from analysis.ship_captain_crew.strategy.to_win import play_to_win

__all__ = [
    "Game",
    "best_die",
    "by_chain",
    "by_count",
    "cargo",
    "cargo_on_roll",
    "die_error",
    "evaluate",
    "play_for_points",
    "play_to_win",
    "simulate_rounds",
    "simulate_turns",
    "transitions",
]
