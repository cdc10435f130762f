"""Logistic regression in plain NumPy, for exported scripts. See `classification/script.py`."""

import numpy as np


def newton_method(X: np.ndarray, signs: np.ndarray, ridge: float, max_steps: int) -> np.ndarray:
    """The scores that minimise sum(log-loss) + ridge / 2 * |theta|^2. X's first column is 1."""
    X = X.copy()
    X[:, 1:] -= X[:, 1:].mean(axis=0)  # the intercept, which is not penalised, makes up for this
    penalty = np.sqrt(ridge) * np.eye(X.shape[1])[1:]
    # Change to orthonormal columns, as unscaled ones would drown the steps in rounding.
    Q, _ = np.linalg.qr(np.vstack([X, penalty]))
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
            return X @ (w + step)
        while objective(w + step) > objective(w):
            step /= 2
        w += step
    return X @ w
