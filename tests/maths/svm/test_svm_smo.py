"""The solvers against the textbook's own: sequential minimal optimisation (SMO)."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from explorer.maths.svm import fit_svm
from tests.maths.svm.problems import KERNELS, sample


def smo(gram, signs, c):
    """y·α and the bias, by optimising the most violating pair until none is left."""
    lower = np.minimum(0, c * signs)
    upper = np.maximum(0, c * signs)
    signed_alpha = np.zeros(len(signs))
    while True:
        residuals = signs - gram @ signed_alpha
        i = np.where(signed_alpha < upper, residuals, -np.inf).argmax()
        j = np.where(signed_alpha > lower, residuals, np.inf).argmin()
        if residuals[i] - residuals[j] < 1e-9:
            return signed_alpha, (residuals[i] + residuals[j]) / 2
        curvature = gram[i, i] + gram[j, j] - 2 * gram[i, j]
        step = (residuals[i] - residuals[j]) / curvature
        step = min(step, upper[i] - signed_alpha[i], signed_alpha[j] - lower[j])
        signed_alpha[i] += step
        signed_alpha[j] -= step


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("c", [0.05, 1])
def test_alpha_and_the_bias_match_smo(kernel, c):
    points, signs = sample(30)
    signed_alpha, bias = smo(kernel(points, points), signs, c)
    fit = fit_svm(points, signs, kernel, c)
    assert_allclose(fit.alpha * signs, signed_alpha, atol=1e-5)
    assert fit.bias == pytest.approx(bias, abs=1e-6)
