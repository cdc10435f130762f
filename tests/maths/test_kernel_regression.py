import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import rbf_kernel

from explorer.maths.kernel_regression import fit_kernel_regression
from explorer.maths.kernels import Gaussian


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("n", "width", "sigma2"), [(1, 1, 1), (8, 2, 1), (300, 1, 0.3), (300, 2, 4), (300, 2, 0.01)]
)
def test_matches_the_bordered_system(n, width, sigma2, intercept):
    random = np.random.default_rng(0)
    inputs, targets = random.normal(size=(n, width)).round(1), random.normal(5, 1, n)
    probes, gamma = random.normal(size=(20, width)), 0.5 / sigma2
    system = np.full((n + 1, n + 1), float(intercept))
    system[:n, :n], system[n, n] = rbf_kernel(inputs, gamma=gamma) + 0.1 * np.eye(n), not intercept
    *alpha, bias = np.linalg.solve(system, np.append(targets, 0))
    fit = fit_kernel_regression(inputs, targets, Gaussian(sigma2), 0.1, intercept)
    assert_allclose(fit.predicted, targets - 0.1 * np.array(alpha), atol=1e-7)
    assert_allclose(fit.sse, 0.01 * np.dot(alpha, alpha), atol=1e-7)
    assert_allclose(
        fit.predict(probes), rbf_kernel(probes, inputs, gamma) @ alpha + bias, atol=1e-5
    )


@pytest.mark.parametrize("n", [6, 200])
def test_without_ridge_it_passes_through_the_means_of_duplicates(n):
    x, means = np.arange(float(n)), np.random.default_rng(1).normal(size=n)
    targets = np.concatenate([means - 1, means + 1])
    fit = fit_kernel_regression(np.tile(x, 2)[:, None], targets, Gaussian(0.5), 0)
    assert_allclose(fit.predicted, np.tile(means, 2), atol=1e-6)


@pytest.mark.parametrize("sigma2", [1e-40, 0.01, 1, 1e40])
def test_without_ridge_it_is_no_worse_than_the_mean(sigma2):
    x, targets = np.random.default_rng(2).normal(size=(2, 400))
    fit = fit_kernel_regression(x[:, None], targets, Gaussian(sigma2), 0)
    assert fit.sse <= 400 * targets.var() * (1 + 1e-9)


def test_grid_matches_points():
    random = np.random.default_rng(3)
    fit = fit_kernel_regression(random.normal(size=(9, 2)), random.random(9), Gaussian(1), 0.1)
    xs, ys = np.linspace(-1, 1, 4), np.linspace(0, 2, 3)
    expected = [fit.predict(np.array([[x, y] for x in xs])) for y in ys]
    assert_allclose(fit.predict_grid(xs, ys), expected)
