"""Three ways to improve the shares of a kernel SVM. Each yields wherever it could pause.

A step d on a working set gains slopes·d − ½·d·K·d, and must keep the shares' sum and bounds.
"""

import math
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.dual import first_blocked
from explorer.maths.svm.interior import interior_point, rounded_shares
from explorer.maths.svm.models import Gram

Steps = Generator[None, None, Floats]
LOW_RANK = 220
ROUGHEST = 0.01  # the mean error that low-rank features may leave in K's diagonal


def newton_steps(root: Floats, shares: Floats, slopes: Floats, low: Floats, high: Floats) -> Steps:
    """Head for the optimum. Pin each share that meets a bound, and head on. K⁻¹ is root·rootᵀ."""
    # A move is root·way. The zero sum and each pin forbid one direction of `way`.
    way, forbid = slopes @ root, root.sum(0)
    forbidden, moving = np.empty_like(root), np.ones(len(shares))
    for count in range(len(shares) - 1):
        forbid = forbid - (forbidden[:count] @ forbid) @ forbidden[:count]
        forbidden[count] = forbid = forbid / math.sqrt(forbid @ forbid + 1e-300)
        way -= forbid * (forbid @ way)
        move = root @ way * moving
        first, time = first_blocked(shares, move, low, high)
        if time >= 1:
            shares += move
            break
        shares += time * move
        way *= 1 - time
        shares[first] = (high if move[first] > 0 else low)[first]
        forbid, moving[first] = root[first], 0
        if count % 8 == 7:
            yield
    return shares.clip(low, high)


def gradient_steps(
    matrix: Floats, shares: Floats, slopes: Floats, low: Floats, high: Floats, typical: float
) -> Steps:
    """Nesterov's projected gradient method: enough steps for a typical slope to cross its box."""
    matrix += 0.3 * matrix.mean()  # a penalty that keeps the sum near 0
    sums = matrix.sum(1)  # dividing by these makes every step safe
    matrix /= -sums[:, None]
    matrix.flat[:: len(shares) + 1] += 1
    push = slopes / sums + shares - matrix @ shares
    matrix, push, low, high, ahead = (a.astype("f") for a in (matrix, push, low, high, shares))
    shares = ahead
    for step in range(int(min(500, 10 + 6 * math.sqrt(sums.mean() / typical)))):
        new = np.minimum(np.maximum(matrix @ ahead + push, low), high)
        ahead, shares = new + step / (step + 3) * (new - shares), new
        if step % 16 == 0:
            yield
    return shares


def coarse_start(
    gram: Gram, signs: Floats, c: float, reach: float
) -> Generator[None, None, Floats | None]:
    """Solve a smaller problem: close neighbours merged, on a few features that nearly give K.

    Returns None if no few features do.
    """
    cell = min(0.7 / math.sqrt(c), 0.25) * reach  # C magnifies the error
    keys = ((gram.points - gram.points.min(0)) // cell @ [1, 1e7] + 1) * signs
    _, firsts, groups, counts = np.unique(keys, True, True, True)
    means = np.column_stack([np.bincount(groups, axis) / counts for axis in gram.points.T])
    enough = min(max(0.003 / c, 1e-10), ROUGHEST)
    for factor in gram.bump.factors(means, LOW_RANK):
        phi, _, missed = factor
        error = missed @ counts / len(signs)
        if error < enough or (len(phi) == 40 and error > 0.5):
            break
        yield
    if error > ROUGHEST:
        return None
    for estimate in interior_point(phi, signs[firsts], c, 1e-6, counts):
        last = estimate
        yield
    shares = rounded_shares(replace(last, shares=last.shares[groups], raw=last.raw[groups]), signs)
    # A group's members take whole shares in turn, so that at most one is left free.
    places = np.argsort(np.argsort(groups, kind="stable")) - (np.cumsum(counts) - counts)[groups]
    shares = signs * (np.abs(shares) * counts[groups] - places).clip(0, 1)
    free = (shares % 1).nonzero()[0]
    if len(free) > 500 + 2 * len(phi):
        # A flat score leaves whole regions on the margin. Pool neighbours' shares into whole ones.
        x, y = gram.points[free].T
        strips = np.argsort(np.argsort(x)) // math.isqrt(4 * len(free))
        free = free[np.lexsort((y, strips, signs[free]))]
        shares[free] = signs[free] * np.diff(np.cumsum(np.abs(shares[free])).round(), prepend=0)
    return shares.clip(-1, 1)
