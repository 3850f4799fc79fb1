"""The step back through a turn, from many scores at once, on which the games are built."""
