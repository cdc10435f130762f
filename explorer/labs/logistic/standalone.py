"""Logistic regression in plain NumPy, for exported scripts. See `classification/script.py`."""

from collections.abc import Callable

import numpy as np


def newton_method(
    X: np.ndarray, signs: np.ndarray, ridge: float, max_steps: int
) -> "Callable[[np.ndarray], np.ndarray]":
    """The score that minimises sum(log-loss) + ridge / 2 * |theta|^2. X's first column is 1."""
    mean = X.mean(axis=0)
    mean[0] = 0
    X = X - mean  # the intercept, which is not penalised, makes up for this
    penalty = np.sqrt(ridge) * np.eye(X.shape[1])[1:]
    # Change to orthonormal columns, as unscaled ones would drown the steps in rounding.
    Q, R = np.linalg.qr(np.vstack([X, penalty]))
    X, penalty = np.split(Q, [len(signs)])

    def objective(w: np.ndarray) -> float:
        return np.logaddexp(0, -signs * (X @ w)).sum() + np.sum((penalty @ w) ** 2) / 2

    w = np.zeros(X.shape[1])
    for _ in range(max_steps):
        wrong = np.exp(-np.logaddexp(0, signs * (X @ w)))  # the probability of the other class
        gradient = penalty.T @ (penalty @ w) - X.T @ (signs * wrong)
        hessian = penalty.T @ penalty + (X.T * wrong * (1 - wrong)) @ X
        step = np.linalg.solve(hessian, -gradient)
        if -gradient @ step < 1e-12 * objective(w):  # the gain would be lost in rounding
            w += step
            break
        while objective(w + step) > objective(w):
            step /= 2
        w += step
    theta = np.linalg.solve(R, w)
    return lambda rows: (rows - mean) @ theta
