"""One turn, played for points: its positions, the best play, policies, a card and advice."""
