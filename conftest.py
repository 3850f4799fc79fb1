"""What `make test` adds to nbval."""

pytest_plugins = ["odds.strict_nbval"]
