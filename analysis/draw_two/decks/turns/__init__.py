"""A deck as it is played: turns, costs and mulligans, and the best play for a goal.

What is asked:    games, effects, settings, question
How it is solved: piles, kinds, stages, solve, opening, size
How it is used:   best, variants, player, simulate, parameters
"""
