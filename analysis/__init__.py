"""The odds of three tabletop games: the machinery behind the notebooks."""
