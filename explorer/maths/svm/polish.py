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
from explorer.maths.triangle import upper_factor

NOTICED, WRONG = 1e-4, 1e-2  # doubts that are worth a polish, and that fail a fit without one
MOST_POINTS = 300  # of a Gaussian, whose features take decimals
MOST_FEATURES = 1000


def polish(gram: Gram, signs: Floats, c: float, last: Estimate, miss: float) -> Iterator[Estimate]:
    """Yield `last`, whose scores meet their conditions to within `miss`, or a surer estimate."""
    doubt = _doubt(gram, signs, c, last, miss) if miss <= last.tolerance else math.inf
    phi = None
    if doubt > NOTICED or miss > GAP:
        phi = yield from (_landmark_features if gram.landmarks else _bump_features)(gram, last)
    if phi is not None:
        for estimate in solve_features(Faces(phi, signs, c, harmless=NOTICED), last.shares):
            if estimate.optimal:
                last, doubt = replace(estimate, theta=gram.times(c * estimate.shares)[0]), 0
            yield last
    yield replace(last, optimal=doubt <= WRONG)


def _doubt(gram: Gram, signs: Floats, c: float, last: Estimate, miss: float) -> float:
    """About how far a score f would move, over 1 + |f|, if those on the margin moved by `miss`."""
    if miss * c * gram.height <= NOTICED**2:
        return 0.0
    scores = last.raw + hinge_losses(signs, last)[0]
    near = (np.abs(scores - signs) <= 10 * last.tolerance).nonzero()[0]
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
    return miss * float((np.linalg.norm(moves, axis=0) / (1 + np.abs(scores[others]))).max())


def _landmark_features(gram: Gram, shown: Estimate) -> Generator[Estimate, None, Floats | None]:
    """The features themselves, turned into as few dimensions as they fill."""
    if gram.centres is not gram.points:
        return upper_factor(gram.bump(gram.centres, gram.points))
    for rows, _, missed in gram.bump.factors(gram.points, MOST_FEATURES):
        if missed.max() <= 1e-14:
            return upper_factor(rows.T) @ rows
        yield shown
    return None


def _bump_features(gram: Gram, shown: Estimate) -> Generator[Estimate, None, Floats | None]:
    """A column for each point, with dot products that give the kernel to 24 digits."""
    if len(gram.points) > MOST_POINTS:
        return None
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
