"""Re-rolling the cargo: for the most points, and to take the pot."""
