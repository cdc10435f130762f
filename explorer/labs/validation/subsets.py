"""The subsets of the points over which a learning curve averages its scores."""

import math

from explorer.maths.numerics.arrays import Indices, Mask

_USES_OF_EACH_POINT = 3
_MAX_SUBSETS = 20
_MAX_SUBSETS_OF_A_RUN = 2  # descent takes far longer than an exact fit
_ENOUGH_POINTS = 10_000  # in all the subsets of one size: more would hardly steady the curve


def subset(ranks: Indices, start: int, size: int) -> Mask:
    """A stretch of the order that `ranks` gives. Past the end, it goes on from the beginning."""
    return (ranks - start) % len(ranks) < size


def subset_starts(size: int, total: int, *, is_run: bool) -> list[int]:
    """Evenly spaced, since one subset may happen to hold the easy points, or the hard ones.

    Together they use the points about equally, as the validation score does, so the two compare.
    """
    if size >= total:
        return [0]
    wanted = math.ceil(min(_USES_OF_EACH_POINT * total, _ENOUGH_POINTS) / size)
    count = min(wanted, total, _MAX_SUBSETS_OF_A_RUN if is_run else _MAX_SUBSETS)
    return [index * total // count for index in range(count)]
