"""The end of a fit for sums of bumps, when C is so large that rounding could show.

Kernel values hold the squares of distances in feature space, so they lose half the digits. Where
that could move a score, pivots on explicit features finish the fit.
"""

import decimal
import math
from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from explorer.maths.arrays import Floats, decimals
from explorer.maths.cholesky import pivoted_cholesky
from explorer.maths.svm.dual import GAP, Estimate, hinge_losses
from explorer.maths.svm.faces import Faces
from explorer.maths.svm.models import Gram
from explorer.maths.svm.pivots import solve_features

NOTICED, WRONG = 1e-4, 1e-2  # doubts that are worth a polish, and that fail a fit without one
MOST_POINTS = 300


def polish(gram: Gram, signs: Floats, c: float, last: Estimate, miss: float) -> Iterator[Estimate]:
    """Yield `last`, whose scores meet their conditions to within `miss`, or a surer estimate."""
    doubt = _doubt(gram, signs, c, last, miss) if miss <= last.tolerance else math.inf
    if (doubt > NOTICED or miss > GAP) and len(signs) <= MOST_POINTS:
        phi = yield from _features(gram, last)
        for estimate in solve_features(Faces(phi, signs, c), last.shares):
            if estimate.optimal:
                last, doubt = replace(estimate, theta=gram.times(c * estimate.shares)[0]), 0
            yield last
    yield replace(last, optimal=doubt <= WRONG)


def _doubt(gram: Gram, signs: Floats, c: float, last: Estimate, miss: float) -> float:
    """About how far any score would move, if those on the margin each moved by `miss`."""
    if miss * c * gram.height <= NOTICED**2:
        return 0.0
    offsets = np.abs(last.raw + hinge_losses(signs, last)[0] - signs)
    near = (offsets <= 10 * last.tolerance).nonzero()[0]
    near = near[:: 1 + len(near) // 400]
    others = np.arange(0, len(signs), 1 + len(signs) // 400)
    if len(near) < 2:
        return 0.0
    inner, outer = gram.block(near, near), gram.block(near, others)
    outer -= inner.mean(1, keepdims=True)  # the intercept follows the mean
    outer -= outer.mean(0)
    inner -= inner.mean(1, keepdims=True)
    strengths, modes = np.linalg.eigh(inner - inner.mean(0))
    # No α can move further than C, however weak its mode is.
    moves = (modes.T @ outer) / (np.abs(strengths) + miss / c)[:, None]
    return miss * float(np.linalg.norm(moves, axis=0).max())


def _features(gram: Gram, shown: Estimate) -> Generator[Estimate, None, Floats]:
    """A column for each point, with dot products that give the kernel to 24 digits."""
    if gram.landmarks:
        return np.asarray(np.linalg.qr(gram.bump(gram.centres, gram.points), mode="r"))
    points, gamma = decimals(gram.points), decimal.Decimal(gram.bump.gamma)

    def row_of(i: int) -> Floats:
        return np.exp(-gamma * np.square(points - points[i]).sum(1))

    factors = pivoted_cholesky(row_of, decimals(np.ones(len(points))), len(points), dust=0)
    while True:
        with decimal.localcontext(prec=36):  # not around the yield: the caller would inherit it
            rows, _, missed = next(factors)
        if missed.max() <= 1e-24:
            return rows.astype(float)
        yield shown
