"""What `make test` adds to nbval."""

pytest_plugins = ["odds.strict_nbval"]
collect_ignore_glob = ["tests/*.ipynb"]  # test data
