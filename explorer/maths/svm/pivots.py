"""The exact fit on explicit features, by an active-set method.

Hold every share but a few free ones, and move those to put their points on the margin. If one meets
a bound on the way, hold it there. Otherwise free the worst violator. Where rounding could have
decided the answer, the last pivots are taken in decimals.
"""

from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.svm.dual import (
    LOOSEST,
    TOLERANCE,
    Box,
    Estimate,
    better,
    first_blocked,
)
from explorer.maths.svm.faces import Faces
from explorer.maths.svm.interior import interior_point, rounded_shares


def solve_features(faces: Faces, shares: Floats) -> Iterator[Estimate]:
    """Pivot from the given shares. If that takes long, start again from the interior."""
    phi, signs, c = faces.phi, faces.signs, faces.c
    features, n = phi.shape
    patience = min(30 + n // 30, 200) if shares.any() else 12 * (n < 30)
    if (yield from _pivot(faces, shares, patience)):
        return
    best = None
    for rough in interior_point(phi, signs, c, 1e-10):
        yield (best := better(signs, c, best, rough))
    shares, budget = rounded_shares(rough, signs), min(1000 + 20 * features, 10**10 // phi.size)
    if not (yield from _pivot(faces, shares, budget, best)):
        yield best or rough


def _pivot(
    faces: Faces, shares: Floats, budget: int, shown: Estimate | None = None
) -> Generator[Estimate, None, bool]:
    """Yield each estimate, or a better one `shown`. Return whether the last is optimal."""
    phi, signs, faces.exact = faces.phi, faces.signs, False
    box, shares, seen = Box(signs), shares.copy(), set[object]()
    box.balance(shares)
    free = box.free(shares)
    free = free[:: 1 + len(free) // (2 * len(phi) + 3)] if len(free) else np.array([0])
    offsets = np.zeros(len(free))  # a free share is `shares` + offset, so 1 − 1e-30 is not 1

    for _ in range(budget):
        bounds = (shares[free] + offsets).round()
        offsets += shares[free] - bounds
        shares[free] = bounds
        if (face := faces.solve(shares, free)) is None:
            return False
        theta, target = face.theta, face.offsets
        low, high = box.low[free] - bounds, box.high[free] - bounds
        if theta is None or (len(free) > 1 and ((target < low) | (target > high)).any()):
            move = target if theta is None else target - offsets
            first, time = first_blocked(offsets, move, low, high)
            shares[free[first]] += (high if move[first] > 0 else low)[first]
            offsets = np.delete((offsets + time * move).clip(low, high), first)
            free = np.delete(free, first)
            continue

        offsets, raw = target.clip(low, high), theta @ phi
        if not np.isfinite(faces.c * (theta @ theta + raw @ raw)):
            return False
        allowed = 1e-12 + 16 * EPSILON * (np.abs(theta) @ faces.sizes[:, free]).max()
        whole = shares.copy()
        whole[free] += offsets
        estimate = Estimate(
            whole, theta, raw, float(theta @ theta) / 2, min(TOLERANCE + allowed, LOOSEST)
        )
        residuals = signs - raw
        violations = box.violations(whole, residuals - residuals[free[0]])
        violations[free] = 0
        worst = violations.argmax()
        finished = violations[worst] <= allowed
        room = np.minimum(offsets - low, high - offsets)
        if finished and allowed <= LOOSEST and faces.sure(face, whole, room):
            yield replace(estimate, optimal=True)
            return True
        yield shown or estimate
        state = (frozenset(free.tolist()), hash(shares.tobytes()))
        if finished or state in seen:  # only rounding can lead back to the same place
            if faces.exact:
                return False
            faces.exact, seen = True, set()
            continue
        seen.add(state)
        free, offsets = np.append(free, worst), np.append(offsets, 0)
    return False
