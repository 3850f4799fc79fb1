"""A progress bar for long work."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], what: str, *, long: bool, total: int = 0) -> Iterable[Item]:
    """`items`, with a bar if the work is `long`: about five seconds or more.

    Judge that by the size of the work, not by the clock, so that a notebook's output repeats.
    """
    return tqdm(items, desc=what, total=total or None, leave=False) if long else items
