"""The subsets of the points over which a learning curve averages its scores."""

import math

from explorer.maths.numerics.arrays import Indices, Mask

_USES_OF_EACH_POINT = 3
_MAX_SUBSETS = 20
_MAX_SUBSETS_OF_A_RUN = 5  # descent takes far longer than an exact fit
_ENOUGH_POINTS = 10_000  # in all the subsets of one size: more would hardly steady the curve


def subsets_of_size(size: int, ranks: Indices, *, is_run: bool) -> list[Mask]:
    """Stretches of the order that `ranks` gives, evenly spaced round it as round a circle.

    One subset may happen to hold the easy points, or the hard ones. Together these use all the
    points about equally, as the validation score does, so the two scores can be compared.
    """
    total = len(ranks)
    if size >= total:
        return [ranks < total]
    wanted = math.ceil(min(_USES_OF_EACH_POINT * total, _ENOUGH_POINTS) / size)
    count = min(wanted, total, _MAX_SUBSETS_OF_A_RUN if is_run else _MAX_SUBSETS)
    starts = [index * total // count for index in range(count)]
    return [(ranks - start) % total < size for start in starts]
