"""Running solves within a limit on their steps, with a bar once they prove long."""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache

from analysis.core.progress import progress
from analysis.draw_two.decks.turns.kinds import merge
from analysis.draw_two.decks.turns.opening import Opening
from analysis.draw_two.decks.turns.question import Question
from analysis.draw_two.decks.turns.size import steps_for
from analysis.draw_two.decks.turns.solve import STEPS_A_REPORT, solver_for

MAX_STEPS = 100_000_000
LONG_STEPS = 5_000_000
_DEEPEST_CALL = 10_000  # a few calls for each card of the largest deck


class Overrun(Exception):
    """Some solves have used up their steps."""


@contextmanager
def solving(questions: Sequence[Question], most: int) -> Iterator[Callable[[Question], Opening]]:
    """Gives the opening of each question. Between them, their solves may take `most` steps."""
    reports = _reports(questions, most)

    def opening_of(question: Question) -> Opening:
        opening = _opening(question)
        opening.solver.on_progress = lambda: next(reports)
        return opening

    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(depth + _DEEPEST_CALL)
    try:
        with closing(reports):
            yield opening_of
    finally:
        sys.setrecursionlimit(depth)


def _reports(questions: Sequence[Question], most: int) -> Generator[int, None, None]:
    """Yields once for each report of progress that is allowed, and then raises."""
    quiet = min(most, LONG_STEPS) // STEPS_A_REPORT
    yield from range(quiet)
    judged = min(most, sum(steps_for(question, most) for question in questions))
    expected = max(1, int(judged) // STEPS_A_REPORT - quiet)
    allowed = range(quiet, most // STEPS_A_REPORT)
    yield from progress(allowed, "Solving", long=bool(allowed), total=expected)
    raise Overrun


@lru_cache(maxsize=1)
def _opening(question: Question) -> Opening:
    merged = merge(question)
    if solver_for(merged.kinds).steps > MAX_STEPS:  # it has grown large on other questions
        solver_for.cache_clear()
    return Opening(question, merged, solver_for(merged.kinds))
