"""Carrying an earlier fit over to new points and settings. Any guess is safe."""

import numpy as np

from explorer.maths.kernels import Kernel
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.factor import Factor
from explorer.maths.svm.result import SvmFit


def carry_shares(
    start: SvmFit | None, points: Floats, signs: Floats, kernel: Kernel, c: float
) -> Floats:
    """Each point's earlier share, or 0 if it is new or has changed class."""
    if start is None or type(start.kernel) is not type(kernel) or not 0.01 < c / start.c < 100:
        return np.zeros(len(signs))
    # Shares at their bound should stay there. With none, α itself does not depend on C.
    unit = c if start.alpha.max() < min(c, start.c) else start.c
    shares = start.alpha * start.signs / unit
    if len(points) != len(shares):
        old, new = start.points @ [1, np.pi], points @ [1, np.pi]
        order = np.argsort(old)
        match = order[np.searchsorted(old[order], new).clip(max=len(old) - 1)]
        found = old[match] == new
        # If all have moved, as when a new point changes the scaling, go by their order.
        shares = shares[match] * found if found.any() else np.append(shares, 0 * new)[: len(new)]
    return shares * (shares * signs > 0)


def carry_factor(start: SvmFit | None, points: Floats, kernel: Kernel) -> Factor:
    """The earlier factor, without the members that have moved or gone."""
    if start is None or start.kernel != kernel or start.weights is not None:
        return Factor()
    factor: Factor = start._scratch.get("factor", Factor())
    now = points.take(factor.members, axis=0, mode="clip")
    same = (now == start.points[factor.members]).all(1)
    return factor.keeping(same & (factor.members < len(points)))
