"""The best set from a bag of dice, with the words and figures of `zilch_dice`."""
