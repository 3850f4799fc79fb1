"""A table of any size as a race, with the words and figures of `zilch_table`."""
