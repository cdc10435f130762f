"""Polynomial features for points that are far from 0.

There the monomials are too nearly parallel for floats, while those of x − centre are not. Simply
centring the points would change the kernel, and so the SVM. But by the binomial theorem

    φ(x) − φ(centre) = M·φ(x − centre)

for a matrix M. So the features R·φ(x − centre), for any R with RᵀR = MᵀM, keep every distance in
feature space, and give the same SVM. R is the *mixing* matrix.
"""

import decimal
import math
from functools import lru_cache

import numpy as np

from explorer.maths.kernels import Polynomial
from explorer.maths.numerics.arrays import Floats, decimals
from explorer.maths.numerics.cholesky import pivoted_cholesky

MAX_DEGREE = 10  # past this, finding the mixing matrix takes too long
SPARE_DIGITS = 40  # beyond those that cancel in factoring MᵀM
CENTRE_STEPS_PER_SPAN = 8  # finer steps centre better, but a drag then changes the centre oftener


def recentre(kernel: Polynomial, points: Floats) -> tuple[Floats, Floats | None]:
    """The centre (2,) and the mixing matrix, or zeros and None to use the plain monomials."""
    if kernel.degree <= MAX_DEGREE:
        centre, spans = zip(*map(_rounded_centre_and_span, points.T), strict=True)
        if any(centre):
            return np.array(centre), _mixing_matrix(kernel, centre, spans)
    return np.zeros(2), None


def _rounded_centre_and_span(values: Floats) -> tuple[float, float]:
    """Both are rounded so that most edits leave them, and the cached matrix, as they are."""
    low = float(values.min())
    high = float(values.max())
    span = 2.0 ** math.ceil(math.log2(max(high - low, math.ulp(high), 1e-300)))
    if low <= 0 <= high:
        return 0.0, span
    step = span / CENTRE_STEPS_PER_SPAN
    return round((low + high) / 2 / step) * step, span


@lru_cache(maxsize=8)
def _mixing_matrix(
    kernel: Polynomial, centre: tuple[float, ...], spans: tuple[float, ...]
) -> Floats:
    """R, as a Cholesky factor of MᵀM that is worked out in decimals."""
    *powers_by_axis, float_scales = kernel.monomials()
    cancelled_digits = 4 * (kernel.degree + 1) * math.log10(2 + max(map(abs, centre)))
    with decimal.localcontext(prec=SPARE_DIGITS + int(cancelled_digits)):
        scales = decimals(float_scales)
        m = np.outer(scales, 1 / scales)
        feature_sizes = scales
        for powers, shift, span in zip(powers_by_axis, centre, decimals(spans), strict=True):
            m = m * _binomial_table(shift, kernel.degree)[np.ix_(powers, powers)]
            feature_sizes = feature_sizes * span**powers
        m *= feature_sizes  # so that the pivots go by how much each term varies over the points
        gram = m.T @ m
        *_, factor = pivoted_cholesky(gram.__getitem__, gram.diagonal(), len(gram), negligible=0)
        return np.asarray(factor.rows / feature_sizes, float)


def _binomial_table(shift: float, degree: int) -> Floats:
    """Row k has the weights of 1, x, x², … in (x + shift)ᵏ, as decimals."""
    table = decimals(np.eye(degree + 1))
    for k in range(1, degree + 1):
        table[k] = np.roll(table[k - 1], 1) + decimals(shift) * table[k - 1]
    return table
