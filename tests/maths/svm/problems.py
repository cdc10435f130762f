"""Random SVM problems, and a check of the optimality conditions."""

import numpy as np
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial

PLACED = Landmarks(0.5, ((0, 0), (1, 1), (-1, 0.5)))
MANY_PLACED = Landmarks(0.2, tuple((x / 3, y / 3) for x in range(-4, 5) for y in range(-4, 5)))
KERNELS = [Linear(), Polynomial(3), Gaussian(0.3), Landmarks(0.3), PLACED, MANY_PLACED]
kernels = st.sampled_from([*KERNELS, Gaussian(1e-4), Gaussian(1e3)])
costs = st.integers(-4, 6).map(lambda power: 10.0**power)
seeds = st.integers(0, 10**6)
shapes = st.sampled_from(["cloud", "grid", "line", "duplicates"])


def sample(n, seed=0, shape="cloud"):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(n, 2))
    if shape == "grid":
        points = points.round()
    elif shape == "line":
        points = np.outer(points[:, 0].round(1), [1, -0.5])
    elif shape == "duplicates":
        points = points[rng.integers(0, 1 + n // 3, n)]
    signs = np.where(np.sin(2 * points[:, 0]) + points[:, 1] > rng.normal(0, 0.6, n), 1, -1)
    signs[:2] = 1, -1
    return points, signs


def assert_optimal(fit, points, signs, kernel, c):
    """Check the KKT conditions and the duality gap from the plain kernel matrix."""
    gram, beta, margins = kernel(points, points), fit.alpha * signs, signs * fit.scores
    noise = 1e-7 + 1e-14 * np.abs(gram).max() * fit.alpha.sum()
    assert fit.converged and not fit.paused and fit.gap <= 1e-6
    assert fit.alpha.min() >= 0 and fit.alpha.max() <= c
    assert abs(beta.sum()) <= 1e-12 * fit.alpha.sum()
    assert np.ptp(gram @ beta - fit.scores) <= noise
    assert_allclose(fit.decision(points), fit.scores, atol=noise)
    assert (margins[fit.alpha < c] >= 1 - noise).all()
    assert (margins[fit.alpha > 0] <= 1 + noise).all()
    assert_allclose(fit.hinge, np.maximum(0, 1 - margins).sum(), atol=len(signs) * noise)
    assert_allclose(fit.objective, fit.alpha.sum() - beta @ gram @ beta / 2, rtol=10 * noise)
