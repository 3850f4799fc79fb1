"""The flags of `odds advise`, apart from its solvers so that other commands start quickly."""

from collections.abc import Callable


def add_flags(add: Callable[..., object]) -> None:
    add("roll", nargs="+", metavar="ROLL", help="1 1 5 2 3 3, or 115233, or 1,1,5,2,3,3")
    add("--turn", default="0", metavar="N", help="points in this turn before the roll")
    add("--rules", default="article", metavar="R", help="a bundled rule set or a rules file")
    add("--me", metavar="N", help="your banked score; ranks by chance of winning")
    add("--them", metavar="N", help="your opponent's banked score")
    add("--zilches", metavar="N", help="your zilches in a row, where the rules penalise a run")
