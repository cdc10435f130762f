"""Features in plain NumPy, for exported scripts. See `script.py` for the rules they follow."""

import numpy as np


def monomials(x: np.ndarray, degree: int, centre: np.ndarray) -> np.ndarray:
    """A row per point: 1, x1, x2, x1^2, x1 x2 and so on, with x measured from the centre."""
    x1, x2 = (x - centre).T
    return np.column_stack([x1 ** (d - j) * x2**j for d in range(degree + 1) for j in range(d + 1)])


def polynomial_scores(
    x: np.ndarray, degree: int, centre: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The weights and the result both have a row per classifier."""
    X = monomials(x, degree, centre)
    return np.array([X @ row for row in weights])


def polynomial_features(x: np.ndarray, degree: int, factors: np.ndarray) -> np.ndarray:
    """A row per point: each monomial times its factor."""
    return monomials(x, degree, np.zeros(2)) * factors


def landmark_features(x: np.ndarray, centres: np.ndarray, sigma2: float) -> np.ndarray:
    """A row per point: 1, and then a Gaussian bump for each centre."""
    squared_distances = ((x[:, None] - centres) ** 2).sum(axis=2)
    return np.column_stack([np.ones(len(x)), np.exp(-squared_distances / (2 * sigma2))])


def kernel_features(x: np.ndarray, centres: np.ndarray, sigma2: float) -> np.ndarray:
    """A row per point: 1, and then features whose dot product is the Gaussian kernel."""
    X = landmark_features(x, centres, sigma2)
    factor = np.linalg.cholesky(landmark_features(centres, centres, sigma2)[:, 1:])
    X[:, 1:] = np.linalg.solve(factor, X[:, 1:].T).T
    return X
