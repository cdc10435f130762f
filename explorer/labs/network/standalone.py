"""The network in plain NumPy, for exported scripts. See `classification/script.py`."""

from collections.abc import Callable

import numpy as np


def standardised(x: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """A row per point: 1, and then its inputs in standard units."""
    return np.column_stack([np.ones(len(x)), (x - centre) / spread])


def forward(
    w: np.ndarray, X: np.ndarray, relu: bool, corner: float = 0.0
) -> tuple[np.ndarray, np.ndarray]:
    """The hidden units' outputs, and the scores.

    w holds each unit's bias and two weights, then the output's bias and weights.
    A `corner` above 0 rounds off a ReLU's corner.
    """
    hidden = len(w) // 4
    first_layer, output_layer = np.split(w, [3 * hidden])
    z = X @ first_layer.reshape(hidden, 3).T
    units = (z + np.sqrt(z * z + corner * corner)) / 2 if relu else np.tanh(z)
    return units, output_layer[0] + units @ output_layer[1:]


def slopes(units: np.ndarray, relu: bool, corner: float = 0.0) -> np.ndarray:
    """Each unit's slope, from its output."""
    if not relu:
        return 1 - units**2
    return units**2 / (units**2 + corner * corner / 4) if corner else np.sign(units)


def network_scores(
    x: np.ndarray, centre: np.ndarray, spread: np.ndarray, weights: np.ndarray, relu: bool
) -> np.ndarray:
    """The weights and the result both have a row per classifier."""
    X = standardised(x, centre, spread)
    return np.array([forward(w, X, relu)[1] for w in weights])


def penalties(count: int, ridge: float) -> np.ndarray:
    """The ridge for each of the `count` numbers in w. The biases are not penalised."""
    ridges = np.full(count, float(ridge))
    ridges[: 3 * (count // 4) + 1 : 3] = 0
    return ridges


def backpropagation(
    w: np.ndarray, X: np.ndarray, signs: np.ndarray, n: int, relu: bool, ridge: float
) -> np.ndarray:
    """The gradient of sum(log-loss) + ridge / 2 * |weights|^2, from some of the n points."""
    units, f = forward(w, X, relu)
    by_score = -signs * np.exp(-np.logaddexp(0, signs * f)) * n / len(X)
    by_unit = np.outer(by_score, w[-units.shape[1] :]) * slopes(units, relu)
    by_weight = np.concatenate([(by_unit.T @ X).ravel(), [by_score.sum()], by_score @ units])
    return by_weight + penalties(len(w), ridge) * w


def levenberg_marquardt(
    X: np.ndarray,
    signs: np.ndarray,
    relu: bool,
    ridge: float,
    start: np.ndarray,
    corners: np.ndarray,
    trials: int,
    damping: float,
    min_damping: float,
) -> "Callable[[np.ndarray], np.ndarray]":
    """Lower sum(log-loss) + ridge / 2 * |weights|^2, and return the network's score.

    The problem is not convex, so the answer depends on the random weights in `start`.
    `corners` has a width for each round, since a sharp ReLU would jam the first steps.
    """
    hidden = len(start) // 4
    ridges = penalties(len(start), ridge)

    def objective(w: np.ndarray, corner: float) -> float:
        return np.logaddexp(0, -signs * forward(w, X, relu, corner)[1]).sum() + ridges @ w**2 / 2

    w = start.copy()
    for corner in corners:
        units, f = forward(w, X, relu, corner)
        unit_slopes = slopes(units, relu, corner) * w[-hidden:]
        first_layer = (unit_slopes[:, :, None] * X[:, None]).reshape(len(X), -1)
        J = np.column_stack([first_layer, np.ones(len(X)), units])  # each score's gradient
        wrong = np.exp(-np.logaddexp(0, signs * f))  # the probability of the other class
        downhill = J.T @ (signs * wrong) - ridges * w
        curvature = (J.T * wrong * (1 - wrong)) @ J
        for tried in damping * 4.0 ** np.arange(trials):
            step = np.linalg.solve(curvature + np.diag(ridges + tried), downhill)
            if objective(w + step, corner) < objective(w, corner):
                w += step
                damping = max(tried / 2, min_damping)
                break
    return lambda rows: forward(w, rows, relu)[1]
