"""The questions that the articles left open, a folder for each."""
