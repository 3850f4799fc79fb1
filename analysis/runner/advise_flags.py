"""The flags of `odds advise`, apart from its solvers so that other commands start quickly."""

from collections.abc import Callable


def add_flags(add: Callable[..., object]) -> None:
    def flag(name: str, metavar: str, purpose: str) -> None:
        """Every use of a flag is gathered, so that a second never silently replaces the first."""
        add(name, action="append", default=[], metavar=metavar, help=purpose)

    add("roll", nargs="+", metavar="ROLL", help="1 1 5 2 3 3, or 115233; of a mixed set, odd:1 5")
    flag("--turn", "N", "points in this turn before the roll")
    flag("--rules", "R", "a bundled rule set or a rules file (default: article)")
    flag("--me", "N", "your banked score")
    flag("--them", "N", "an opponent's score, to play to win: one each, in the order they play")
    flag("--zilches", "N", "your zilches in a row, where the rules penalise a run")
    flag("--their-zilches", "N", "the same for each opponent")
    flag("--their-dice", "SET", "an opponent's dice, as in odd,odd,fair (default: like yours)")
    add("--exact", action="store_true", help="solve a game of three exactly, which takes a while")
