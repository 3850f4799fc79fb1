"""Running notebooks: once, in a sweep, or from the command line."""
