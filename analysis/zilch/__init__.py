"""Zilch under any house rules: one throw, one turn, and the game for two or three.

rules = load_rules("article", min_bank=300)
p_score(rules, 6)
solve_turn(rules).expected_points
solve_match(rules).win_probability(8000, 9500)
"""

from analysis.zilch.exact import example_roll, p_one_or_five, p_score, throw_chances, throw_scores
from analysis.zilch.game.advice import advise_to_win
from analysis.zilch.game.match import solve_match
from analysis.zilch.game.simulate import simulate_games
from analysis.zilch.game.three import solve_three_players
from analysis.zilch.game.versus import Rival, head_to_head
from analysis.zilch.rolling import simulate_throws
from analysis.zilch.rules import Rules, bundled_rules, load_rules
from analysis.zilch.scoring import best_score, keeps
from analysis.zilch.turn.advice import advise
from analysis.zilch.turn.capped import solve_capped_turn
from analysis.zilch.turn.card import strategy_card
from analysis.zilch.turn.long_run import long_run
from analysis.zilch.turn.outcome import evaluate
from analysis.zilch.turn.policy import Position
from analysis.zilch.turn.simulate import simulate_turns
from analysis.zilch.turn.solve import solve_turn

__all__ = [
    "Position",
    "Rival",
    "Rules",
    "advise",
    "advise_to_win",
    "best_score",
    "bundled_rules",
    "evaluate",
    "example_roll",
    "head_to_head",
    "keeps",
    "load_rules",
    "long_run",
    "p_one_or_five",
    "p_score",
    "simulate_games",
    "simulate_throws",
    "simulate_turns",
    "solve_capped_turn",
    "solve_match",
    "solve_three_players",
    "solve_turn",
    "strategy_card",
    "throw_chances",
    "throw_scores",
]
