"""Polynomials in plain NumPy, for exported scripts. See `script.py` for the rules they follow."""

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
