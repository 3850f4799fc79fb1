"""What the games share of a policy: a function that is shown a position, and makes a choice."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from analysis.core.chance import Integers
from analysis.core.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])
Asked = TypeVar("Asked")
Answer = TypeVar("Answer")


def batched(policy: Function) -> Function:
    """Mark a policy as taking many positions at once, in arrays, and answering each by itself."""
    policy.batched = True  # type: ignore[attr-defined]
    return policy


def is_batched(policy: Callable[..., Any]) -> bool:
    return getattr(policy, "batched", False)


def different_rows(rows: Integers) -> tuple[list[list[int]], Integers]:
    """The different positions among `rows`, and which of them each row is."""
    order = np.lexsort(rows.T)  # several times quicker than np.unique with an axis
    is_new = np.r_[True, np.diff(rows[order], axis=0).any(axis=1)]
    which = np.empty_like(order)
    which[order] = np.cumsum(is_new) - 1
    return rows[order[is_new]].tolist(), which


def settled_answers(answer: Callable[[Asked], Answer], positions: Sequence[Asked]) -> list[Answer]:
    """Ask about each position, and again in reverse order. The answers must not change."""
    answers = [answer(position) for position in positions]
    for position, first in zip(reversed(positions), reversed(answers), strict=True):
        if (second := answer(position)) != first:
            raise InputError(
                f"The policy answered one position in two ways: {first}, and then {second}. "
                "It must go by the position alone, with no chance and no memory."
            )
    return answers
