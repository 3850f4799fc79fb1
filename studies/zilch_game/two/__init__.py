"""The game for two, solved exactly, with the words and figures of `zilch_match`."""
