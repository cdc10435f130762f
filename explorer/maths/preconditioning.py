"""Other coordinates for a linear model's weights, in which descent has a rounder valley.

With θ = basis·u, descent steps in u. The objective and its minimum stay as they are: only the way
there changes. It is the same as giving the model new features, which mix the old ones.

    standardised  each feature less its mean, over its spread
    whitened      each feature less all that the earlier ones explain, over the spread that is left

A design has shape (n, d), and its first column is 1. `ridge` is the penalty's curvature over that
of one point's loss. It counts towards each spread, so that no direction is stretched until the
penalty makes it steep.
"""

import math

import numpy as np

from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.interruption import checkpoint
from explorer.maths.numerics.overflow import finite
from explorer.maths.numerics.qr import blocks, qr_factor

# Of a standardised feature. What is left below this is rounding, and is not stretched further.
_MIN_SPREAD = 1e-11
_POWER_ITERATIONS = 12
_BLOCK_ENTRIES = 1_000_000  # of the design, between two checkpoints


def standardising_basis(design: Floats, ridge: float) -> Floats:
    """The (d, d) basis of the standardised features."""
    checkpoint()
    features = design[:, 1:]
    scaling = Scaling.of(features)
    spread = np.hypot(scaling.spread, math.sqrt(ridge / len(design)))
    basis = np.diag([1.0, *(1 / spread)])
    basis[0, 1:] = -scaling.centre / spread
    return finite(basis)


def whitening_basis(design: Floats, ridge: float) -> Floats:
    """The (d, d) basis of the whitened features, by Gram–Schmidt in the form of a QR factor."""
    n, d = design.shape
    basis = standardising_basis(design, ridge)
    penalty_roots = math.sqrt(ridge / n) * np.diag(basis)[1:]
    penalty_rows = np.diag([0.0, *np.maximum(penalty_roots, _MIN_SPREAD)])
    factor = penalty_rows
    for rows in blocks(n, _BLOCK_ENTRIES // d):
        factor = qr_factor(np.vstack([design[rows] @ basis / math.sqrt(n), factor]))
    checkpoint()
    factor *= np.sign(np.diag(factor))[:, None]
    return finite(basis @ np.linalg.solve(factor, np.eye(d)))


def curvature_ratio(design: Floats, ridge: float, basis: Floats) -> float:
    """How narrow the valley is in this basis: the largest curvature over the smallest."""
    hessian = ridge * basis[1:].T @ basis[1:]
    for rows in blocks(len(design), _BLOCK_ENTRIES // len(basis)):
        features = design[rows] @ basis
        hessian += features.T @ features
    checkpoint()
    if not np.isfinite(hessian).all():
        return math.inf
    curvatures = np.linalg.eigvalsh(hessian)
    return float(curvatures[-1] / curvatures[0]) if curvatures[0] > 0 else math.inf


def largest_curvature(columns: Floats, ridge: Floats) -> float:
    """About the largest eigenvalue of columns·columnsᵀ + ridge, by power iteration."""
    direction = np.random.default_rng(0).normal(size=len(columns))
    length = 1.0
    for _ in range(_POWER_ITERATIONS):
        checkpoint()
        direction = columns @ (direction @ columns) + ridge @ direction
        length = float(np.abs(direction).max())
        direction /= length
    return length
