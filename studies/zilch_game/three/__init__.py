"""The game for three, solved exactly."""
