"""Real decks: chains of draws, goals, and the copies that they need."""
