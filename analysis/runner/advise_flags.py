"""The flags of `odds advise`, apart from its solvers so that other commands start quickly."""

from collections.abc import Callable


def add_flags(add: Callable[..., object]) -> None:
    each = {"action": "append", "default": []}  # given once for each opponent
    add("roll", nargs="+", metavar="ROLL", help="1 1 5 2 3 3, or 115233; of a mixed set, odd:1 5")
    add("--turn", default="0", metavar="N", help="points in this turn before the roll")
    add("--rules", default="article", metavar="R", help="a bundled rule set or a rules file")
    add("--me", metavar="N", help="your banked score")
    add("--them", metavar="N", help="each opponent's score, in the order they play next", **each)
    add("--zilches", metavar="N", help="your zilches in a row, where the rules penalise a run")
    add("--their-zilches", metavar="N", help="the same for each opponent", **each)
    add("--their-dice", metavar="SET", help="an opponent's dice, as in odd,odd,fair", **each)
    add("--exact", action="store_true", help="solve a game of three exactly, which takes a while")
