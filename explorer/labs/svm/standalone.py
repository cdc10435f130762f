"""The SVM in plain NumPy, for exported scripts. See `classification/script.py`."""

from collections.abc import Callable

import numpy as np


def every_point(x: np.ndarray) -> np.ndarray:
    """Each training point is the centre of a bump."""
    return x


def bumps(x: np.ndarray, gamma: float, centres: np.ndarray) -> np.ndarray:
    """A row per point: the height there of each centre's bump."""
    return np.exp(-gamma * ((x[:, None] - centres) ** 2).sum(axis=2))


def kernel_basis(x: np.ndarray, gamma: float) -> np.ndarray:
    """A column for each sum of the training points' bumps that serves as a feature."""
    eigenvalues, eigenvectors = np.linalg.eigh(bumps(x, gamma, x))
    above_rounding = eigenvalues > 1e-15 * eigenvalues.max()
    return eigenvectors[:, above_rounding] / np.sqrt(eigenvalues[above_rounding])


def gaussian_features(
    x: np.ndarray, gamma: float, centres: np.ndarray, basis: np.ndarray
) -> np.ndarray:
    """A row per point. The dot product of two rows is the Gaussian kernel."""
    return bumps(x, gamma, centres) @ basis


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    """A row per point. The dot product of two rows is (x . z + 1)^degree, less 1."""
    from math import comb

    columns = []
    for i in range(degree + 1):
        for j in range(degree + 1 - i):
            count = comb(degree, i) * comb(degree - i, j)
            columns.append(count**0.5 * x[:, 0] ** i * x[:, 1] ** j)
    return np.column_stack(columns[1:])  # the intercept stands in for the constant


def bump_scores(
    x: np.ndarray,
    gamma: float,
    intercepts: np.ndarray,
    weights: np.ndarray,
    centres: np.ndarray,
) -> np.ndarray:
    """The weights and the result have a row per classifier."""
    blocks = np.array_split(x, 1 + len(x) // 200)  # to save memory
    rows = []
    for k, theta in enumerate(weights):
        used = theta != 0
        sums = [bumps(block, gamma, centres[used]) @ theta[used] for block in blocks]
        rows.append(intercepts[k] + np.concatenate(sums))
    return np.array(rows)


def interior_point(
    X: np.ndarray, signs: np.ndarray, C: float, max_steps: int = 150
) -> "Callable[[np.ndarray], np.ndarray]":
    """The score that minimises C * sum(hinge) + |theta|^2 / 2, for features X.

    scikit-learn's SVC would be slow or inexact on these points.
    """
    n = len(X)
    mean = X.mean(axis=0)
    X = np.column_stack([np.ones(n), X - mean])
    penalty = np.eye(X.shape[1])[1:] / np.sqrt(C)  # the intercept is not penalised
    # Change to orthonormal columns, as unscaled ones would drown the steps in rounding.
    Q, R = np.linalg.qr(np.vstack([X, penalty]))
    X, penalty = np.split(Q, [n])
    Z = signs[:, None] * X

    # Each margin Z @ w is 1 + surplus - hinge. The multipliers, in units of C, are alpha and
    # beta = 1 - alpha. At the optimum alpha * surplus = 0 and beta * hinge = 0. Each Newton step
    # aims both products at mu, which falls, and keeps all four variables positive.
    w = np.zeros(Z.shape[1])
    variables = np.outer([0.5, 0.5, 1, 2], np.ones(n))
    for _ in range(max_steps):
        alpha, beta, surplus, hinge = variables
        gap = alpha @ surplus + beta @ hinge
        if gap < 1e-13 * (hinge.sum() + np.sum((penalty @ w) ** 2)):
            break
        mu = 0.1 * gap / n
        curvature = 1 / (surplus / alpha + hinge / beta)
        residual = 1 - Z @ w + mu / alpha - mu / beta
        hessian = penalty.T @ penalty + (Z.T * curvature) @ Z
        hessian += 1e-15 * np.diag(hessian.diagonal())  # keeps it solvable
        downhill = Z.T @ (alpha + curvature * residual) - penalty.T @ (penalty @ w)
        w_step = np.linalg.solve(hessian, downhill)
        alpha_step = curvature * (residual - Z @ w_step)
        surplus_step = (mu - surplus * (alpha + alpha_step)) / alpha
        hinge_step = (mu - hinge * (beta - alpha_step)) / beta
        steps = np.array([alpha_step, -alpha_step, surplus_step, hinge_step])
        length = 0.95 / max(0.95, np.max(-steps / variables))
        w += length * w_step
        variables += length * steps

    f = signs * (Z @ w)
    # Where the intercept is not unique, take the middle of its interval.
    count = np.sum(signs > 0)
    shift = np.sort(signs - f)[count - 1 : count + 1].mean()
    theta = np.linalg.solve(R, w)
    return lambda rows: (rows - mean) @ theta[1:] + theta[0] + shift
