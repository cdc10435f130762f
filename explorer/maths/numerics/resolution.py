"""Telling points that share a curve from points that floating point cannot resolve.

Both give a design of low rank. Only in the first case does a shake of the points raise it.
"""

from dataclasses import replace

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.numerics.newton_basis import NewtonBasis

UNRESOLVED = (
    "Rounding would decide a polynomial of this degree on these points. "
    "Lower the degree, scale the inputs, or remove points that are far from the rest."
)
CLEAR_DROP = 1e3


def resolve(
    basis: NewtonBasis, design: Floats, columns: Floats, ridge: float
) -> tuple[NewtonBasis, bool]:
    """The basis to fit in, and whether it sees every term that matters at these points."""
    if len(columns) == 1 or basis.shear.thickness:
        return basis, True
    strengths = np.linalg.svd(design, compute_uv=False)
    for trial in (basis, replace(basis, blur=0.0)):
        rank = _rank(trial, strengths)
        if rank >= min(len(design), columns.shape[1]):
            return trial, True
        distinct = np.unique(np.array([1, 1j]) @ columns)
        if rank >= len(distinct):
            return trial, True
        clear = CLEAR_DROP * strengths[rank]
        if strengths[rank - 1] > clear:
            shaken = _shaken(np.array([distinct.real, distinct.imag]), basis.terms.degree)
            if _rank(trial, shaken) > rank and shaken[rank] > clear:
                return trial, True
    # Ridge silences a term that takes large weights to show.
    unseen = max(strengths[rank], EPSILON * strengths[0]) * np.linalg.norm(basis.from_monomials())
    return trial, bool(unseen <= 0.01 * np.sqrt(ridge))


def _rank(basis: NewtonBasis, strengths: Floats) -> int:
    return int((strengths > basis.noise * np.linalg.norm(strengths)).sum())


def _shaken(columns: Floats, degree: int) -> Floats:
    """The design's singular values once each point has moved a little within its own cluster."""
    kept = np.r_[
        columns.argmin(1), columns.argmax(1), 0 : columns.shape[1] : 1 + columns.size // 4000
    ]
    shaken, random = columns[:, np.unique(kept)], np.random.default_rng(0)
    for values in shaken:
        gaps = np.diff(np.unique(values))
        reach = 0.2 * np.median(gaps) * len(gaps) if len(gaps) else abs(values[0]) or 1.0
        values += random.uniform(-reach, reach, len(values))
    return np.linalg.svd(NewtonBasis.on(shaken, degree).at(shaken), compute_uv=False)
