"""Wording that the studies' refusals share."""

from collections.abc import Sequence

from analysis.core.errors import InputError


def unsettled(what: str, residual: float) -> InputError:
    """The refusal of rules for which a solver's passes do not converge."""
    return InputError(
        f"{what} did not settle under these rules (the last change was {residual:.1e}), so there "
        "is no answer to give. Try a slightly different target, penalty or min_bank."
    )


def first_few(items: Sequence[object], most: int, between: str = ", ") -> str:
    """Up to `most` of the items, then how many more there are."""
    more = [f"and {len(items) - most:,} more"] if len(items) > most else []
    return between.join([*map(str, items[:most]), *more])
