"""Re-rolling the cargo of Ship, Captain & Crew: for the most points, and to take the pot.

play_to_win(Game(), players=4).seat_shares
"""

from analysis.core.policies import batched
from studies.crew_strategy.cargo_play import evaluate, play_for_points, total_variation
from studies.crew_strategy.parameters import StrategyParameters
from studies.crew_strategy.simulate import simulate_rounds
from studies.crew_strategy.to_win import play_to_win

__all__ = [
    "StrategyParameters",
    "batched",
    "evaluate",
    "play_for_points",
    "play_to_win",
    "simulate_rounds",
    "total_variation",
]
