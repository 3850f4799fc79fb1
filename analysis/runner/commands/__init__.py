"""One module for each command of `odds`, imported only when that command is given."""
