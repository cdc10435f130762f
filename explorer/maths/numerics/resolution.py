"""Telling points that share a curve from points that floating point cannot resolve.

Both give a design of low rank. Points on a circle or a grid really do make some polynomials
dependent, and moving them a little raises the rank. Points with several far outliers only seem to,
and moving them changes nothing. The first kind can be fitted, and the second must be refused.
"""

from dataclasses import replace

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.numerics.newton_basis import NewtonBasis

UNRESOLVED = (
    "Rounding would decide a polynomial of this degree on these points. "
    "Lower the degree, scale the inputs, or remove points that are far from the rest."
)

_CLEAR_DROP = 1e3  # a real loss of rank shows as a fall by this factor between singular values
_NEGLIGIBLE_BESIDE_RIDGE = 0.01  # a term this much weaker than √λ gets almost no weight
_JITTER = 0.2  # of a cluster's width: enough to leave a curve, but not to leave the cluster
_JITTERED_POINTS = 2000  # about this many stand for them all, to keep the test quick


def check_resolution(
    basis: NewtonBasis, design: Floats, columns: Floats, ridge: float
) -> tuple[NewtonBasis, bool]:
    """The basis to fit in, and whether it resolves every term that matters at these points.

    `design` is the R factor of the basis at the points, and `columns` is (inputs, n).
    """
    if len(columns) == 1 or basis.shear.thickness:
        return basis, True  # along a line, the Newton basis resolves every term
    singular_values = np.linalg.svd(design, compute_uv=False)
    if _rank_is_real(basis, singular_values, columns):
        return basis, True
    # The allowance for rounded inputs may be hiding real terms, so take the inputs as exact.
    basis = replace(basis, input_noise=0.0)
    if _rank_is_real(basis, singular_values, columns):
        return basis, True

    # Ridge silences a term that would take large weights to show.
    rank = _rank(basis, singular_values)
    strongest_lost = max(singular_values[rank], EPSILON * singular_values[0])
    per_unit_weight = strongest_lost * np.linalg.norm(basis.from_monomials())
    return basis, bool(per_unit_weight <= _NEGLIGIBLE_BESIDE_RIDGE * np.sqrt(ridge))


def _rank(basis: NewtonBasis, singular_values: Floats) -> int:
    return int((singular_values > basis.noise * np.linalg.norm(singular_values)).sum())


def _rank_is_real(basis: NewtonBasis, singular_values: Floats, columns: Floats) -> bool:
    """Whether the rank is as high as these points allow, or is low because they share a curve."""
    rank = _rank(basis, singular_values)
    if rank >= min(len(singular_values), columns.shape[1]):
        return True
    distinct = np.unique(columns[0] + 1j * columns[1])  # as complex numbers, pairs sort quickly
    if rank >= len(distinct):
        return True
    clearly_nonzero = _CLEAR_DROP * singular_values[rank]
    if not singular_values[rank - 1] > clearly_nonzero:
        return False
    jittered = _jittered(np.array([distinct.real, distinct.imag]))
    jittered_design = NewtonBasis.on(jittered, basis.terms.degree).at(jittered)
    jittered_values = np.linalg.svd(jittered_design, compute_uv=False)
    return bool(_rank(basis, jittered_values) > rank and jittered_values[rank] > clearly_nonzero)


def _jittered(columns: Floats) -> Floats:
    """A sample of the (2, n) points, extremes included, each moved a little within its cluster."""
    point_count = columns.shape[1]
    evenly_spaced = np.arange(0, point_count, 1 + point_count // _JITTERED_POINTS)
    chosen = np.concatenate([columns.argmin(axis=1), columns.argmax(axis=1), evenly_spaced])
    sample = columns[:, np.unique(chosen)]
    random = np.random.default_rng(0)
    for values in sample:
        distance = _jitter_distance(values)
        values += random.uniform(-distance, distance, len(values))
    return sample


def _jitter_distance(values: Floats) -> float:
    gaps = np.diff(np.unique(values))
    if not len(gaps):
        return float(abs(values[0])) or 1.0
    return float(_JITTER * np.median(gaps) * len(gaps))  # the median ignores far outliers
