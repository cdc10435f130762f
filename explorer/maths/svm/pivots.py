"""The exact fit on explicit features, by an active-set method.

Hold every share but a few free ones, and move those to put their points on the margin. If one meets
a bound on the way, hold it there. Otherwise free the worst violator. θ comes from the margin's
equations, not from C·Σ s·φ, whose terms can be 10⁴⁰ times its size on unscaled columns.
"""

from collections.abc import Generator, Iterator

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.svm.dual import (
    EPSILON,
    LOOSEST,
    TOLERANCE,
    Box,
    Estimate,
    better,
    first_blocked,
)
from explorer.maths.svm.interior import interior_point, rounded_shares


def solve_features(phi: Floats, signs: Floats, c: float, shares: Floats) -> Iterator[Estimate]:
    """Pivot from the given shares. If that takes long, start again from the interior."""
    features, n = phi.shape
    patience = min(30 + n // 30, 200) if shares.any() else 12 * (n < 30)
    if (yield from _pivot(phi, signs, c, shares, patience)):
        return
    best = None
    for rough in interior_point(phi, signs, c, 1e-10):
        yield (best := better(signs, c, best, rough))
    shares, budget = rounded_shares(rough, signs), min(1000 + 20 * features, 10**10 // phi.size)
    if not (yield from _pivot(phi, signs, c, shares, budget, best)):
        yield best or rough


def _pivot(
    phi: Floats, signs: Floats, c: float, shares: Floats, budget: int, shown: Estimate | None = None
) -> Generator[Estimate, None, bool]:
    """Yield each estimate, or a better one `shown`. Return whether the last is optimal."""
    box, shares, tolerance, seen = Box(signs), shares.copy(), TOLERANCE, set[object]()
    box.balance(shares)
    free = box.free(shares)
    free = free[:: 1 + len(free) // (2 * len(phi) + 3)] if len(free) else np.array([0])
    offsets = np.zeros(len(free))  # a free share is `shares` + offset, so 1 − 1e-30 is not 1
    # Coarse parts add up without rounding, so that opposed points cancel exactly.
    shift = np.abs(phi).max(1, keepdims=True) * 2.0**26
    coarse = phi + shift - shift
    fine = phi - coarse

    for _ in range(budget):
        bounds = (shares[free] + offsets).round()
        offsets += shares[free] - bounds
        shares[free] = bounds
        anchor, total = phi[:, free[0]], shares.sum()
        pull = c * (coarse @ shares - anchor * total + fine @ shares)
        edges, rises = phi[:, free[1:]] - anchor[:, None], signs[free[1:]] - signs[free[0]]
        theta, beta = _face(edges, rises, pull)
        target = np.concatenate([[-beta.sum()], beta]) / c
        if not np.isfinite(target).all():
            return False
        if theta is not None:
            target[0] -= total
        low, high = box.low[free] - bounds, box.high[free] - bounds
        if theta is None or (len(free) > 1 and ((target < low) | (target > high)).any()):
            move = target if theta is None else target - offsets
            first, time = first_blocked(offsets, move, low, high)
            shares[free[first]] += (high if move[first] > 0 else low)[first]
            offsets = np.delete((offsets + time * move).clip(low, high), first)
            free = np.delete(free, first)
            continue

        offsets, raw = target.clip(low, high), theta @ phi
        if not np.isfinite(c * (theta @ theta + raw @ raw)):
            return False
        state = (frozenset(free.tolist()), signs @ shares, pull.tobytes())
        tolerance *= 10 if state in seen else 1  # only rounding can lead back to the same place
        seen.add(state)
        allowed = tolerance + 16 * EPSILON * (np.abs(theta) @ np.abs(phi[:, free])).max()
        whole = shares.copy()
        whole[free] += offsets
        estimate = Estimate(whole, theta, raw, float(theta @ theta) / 2, min(allowed, LOOSEST))
        residuals = signs - raw
        violations = box.violations(whole, residuals - residuals[free[0]])
        violations[free] = 0
        worst = violations.argmax()
        finished = violations[worst] <= allowed or tolerance > LOOSEST
        yield estimate if finished else shown or estimate
        if finished:
            return bool(allowed <= LOOSEST)
        free, offsets = np.append(free, worst), np.append(offsets, 0)
    return False


def _face(edges: Floats, rises: Floats, pull: Floats) -> tuple[Floats | None, Floats]:
    """θ and β with θ = pull + edges·β and θ·edges = rises.

    If the edges are dependent there is no θ, and β is a direction that costs nothing.
    """
    count = len(rises)
    order = np.argsort(-np.abs(edges).max(1, initial=0))  # large rows first keeps small ones exact
    q, r = np.linalg.qr(edges[order], mode="complete")
    q = q[np.argsort(order)]
    rank = int(np.append(np.abs(r.diagonal()) > 1e-100, False).argmin())
    inverse = np.linalg.inv(r[:rank, :rank])
    if rank < count:
        beta = np.concatenate([-inverse @ r[:rank, rank], [1], np.zeros(count - rank - 1)])
        return None, beta if beta @ rises >= 0 else -beta
    along, across = q[:, :count], q[:, count:]
    loose = pull @ across
    loose *= np.abs(loose) > 8 * EPSILON * (np.abs(pull) @ np.abs(across))
    fixed = rises @ inverse
    theta = along @ fixed + across @ loose
    theta += along @ ((rises - theta @ edges) @ inverse)
    return theta, inverse @ (fixed - pull @ along)
