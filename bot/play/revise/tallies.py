"""Lists on a sheet that many actions add to. Each action takes back only its own share."""

from collections import Counter
from typing import TypeVar

T = TypeVar("T")

PARTS = ("struck", "treated_by")


def taken_back(now: tuple[T, ...], before: tuple[T, ...], after: tuple[T, ...]) -> tuple[T, ...]:
    """The list as it is now, without the change that made `after` of `before`."""
    if now == after:
        return before
    was, became = Counter(before), Counter(after)
    return tuple(((was - became) + (Counter(now) - (became - was))).elements())
