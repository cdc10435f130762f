"""The end of a fit for sums of bumps, when C is so large that rounding could show.

Kernel values hold the squares of distances in feature space, so they lose half the digits. Where
that could move a score, pivots on explicit features finish the fit.
"""

import decimal
import math
from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats, decimals
from explorer.maths.numerics.cholesky import pivoted_cholesky
from explorer.maths.numerics.qr import qr_factor
from explorer.maths.svm.dual import GAP, Estimate, hinge_losses
from explorer.maths.svm.faces import Faces
from explorer.maths.svm.models import Gram
from explorer.maths.svm.pivots import solve_features

NOTICED = 1e-4  # a doubt that calls for a polish, and that fails a fit without one
MOST_DECIMAL_POINTS = 300  # of a Gaussian whose features take decimals
MOST_FEATURES = 1000
MOST_ENTRIES = 10_000_000  # of a matrix of features. The pivots hold several copies of it.
# In units of σ. Nodes this close, that reach this far past the points, give a bump to 24 digits.
NODE_STEP = 0.29
NODE_PADDING = 5.3


def polish(gram: Gram, signs: Floats, c: float, last: Estimate, miss: float) -> Iterator[Estimate]:
    """Yield `last`, whose scores meet their conditions to within `miss`, or a surer estimate."""
    doubt = _doubt(gram, signs, c, last, miss) if miss <= last.tolerance else math.inf
    phi = None
    if doubt > NOTICED or miss > GAP:
        if gram.landmarks:
            phi = yield from _landmark_features(gram, last)
        elif len(signs) <= MOST_DECIMAL_POINTS:
            phi = yield from _decimal_features(gram, last)
        else:
            phi = yield from _product_features(gram, c, last)
    if phi is not None:
        for estimate in solve_features(Faces(phi, signs, c, harmless=NOTICED), last.shares):
            if estimate.optimal:
                last, doubt = replace(estimate, theta=gram.times(c * estimate.shares)[0]), 0
            yield last
    yield replace(last, optimal=doubt <= NOTICED)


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
        return qr_factor(gram.bump(gram.centres, gram.points))
    for rows, _, missed in gram.bump.factors(gram.points, MOST_FEATURES):
        if missed.max() <= 1e-14:
            return qr_factor(rows.T) @ rows
        yield shown
    return None


def _decimal_features(gram: Gram, shown: Estimate) -> Generator[Estimate, None, Floats]:
    """A column for each point, with dot products that give the kernel to 24 digits."""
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


def _product_features(
    gram: Gram, c: float, shown: Estimate
) -> Generator[Estimate, None, Floats | None]:
    """The same in floats, or None if it takes too many: a bump is a product of one an axis."""
    axes = []
    for values in gram.points.T:
        if (features := _axis_features(values, gram.bump.sigma2)) is None:
            return None
        axes.append(features)
        yield shown
    across, up = axes
    sizes = np.outer(np.abs(across).max(axis=1), np.abs(up).max(axis=1))
    # A feature adds about C·size² to a score, and a weak mode can magnify that to its square root.
    i, j = np.nonzero(c * sizes**2 > NOTICED**4)
    if len(i) > min(MOST_FEATURES, MOST_ENTRIES / len(gram.points)):
        return None
    return across[i] * up[j]


def _axis_features(values: Floats, sigma2: float) -> Floats | None:
    """A column for each value, as `Lattice` gives it but finer, turned to its principal axes."""
    places = (values - values.min()) / math.sqrt(sigma2)
    node_count = (places.max() + 2 * NODE_PADDING) / NODE_STEP
    if node_count > min(MOST_FEATURES, MOST_ENTRIES / len(values)):
        return None
    nodes = np.arange(math.ceil(node_count) + 1) * NODE_STEP - NODE_PADDING
    features = Gaussian(0.5)(places[:, None], nodes[:, None])
    features *= math.sqrt(NODE_STEP * math.sqrt(2 / math.pi))
    principal_axes = np.linalg.svd(qr_factor(features), full_matrices=False).Vh
    return principal_axes @ features.T
