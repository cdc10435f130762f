"""The network in plain NumPy, for exported scripts. See `classification/script.py`."""

import numpy as np


def standardised(x: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """A row per point: 1, and then its inputs in standard units."""
    return np.column_stack([np.ones(len(x)), (x - centre) / spread])


def forward(w: np.ndarray, X: np.ndarray, relu: bool) -> tuple[np.ndarray, np.ndarray]:
    """The hidden units' outputs, and the scores.

    w holds each unit's bias and two weights, then the output's bias and weights.
    """
    hidden = len(w) // 4
    first_layer, output_layer = np.split(w, [3 * hidden])
    z = X @ first_layer.reshape(hidden, 3).T
    units = np.maximum(z, 0) if relu else np.tanh(z)
    return units, output_layer[0] + units @ output_layer[1:]


def network_scores(
    x: np.ndarray, centre: np.ndarray, spread: np.ndarray, weights: np.ndarray, relu: bool
) -> np.ndarray:
    """The weights and the result both have a row per classifier."""
    X = standardised(x, centre, spread)
    return np.array([forward(w, X, relu)[1] for w in weights])


def levenberg_marquardt(
    X: np.ndarray,
    signs: np.ndarray,
    relu: bool,
    ridge: float,
    start: np.ndarray,
    rounds: int,
    trials: int,
    damping: float,
    min_damping: float,
) -> np.ndarray:
    """Lower sum(log-loss) + ridge / 2 * |weights|^2, and return the scores.

    The problem is not convex, so the answer depends on the random weights in `start`.
    """
    hidden = len(start) // 4
    ridges = np.full(len(start), float(ridge))
    ridges[: 3 * hidden + 1 : 3] = 0  # the biases are not penalised

    def objective(w: np.ndarray) -> float:
        return np.logaddexp(0, -signs * forward(w, X, relu)[1]).sum() + ridges @ w**2 / 2

    w = start.copy()
    for _ in range(rounds):
        units, f = forward(w, X, relu)
        unit_slopes = (units > 0 if relu else 1 - units**2) * w[-hidden:]
        first_layer = (unit_slopes[:, :, None] * X[:, None]).reshape(len(X), -1)
        J = np.column_stack([first_layer, np.ones(len(X)), units])  # each score's gradient
        wrong = np.exp(-np.logaddexp(0, signs * f))  # the probability of the other class
        downhill = J.T @ (signs * wrong) - ridges * w
        curvature = (J.T * wrong * (1 - wrong)) @ J
        for _ in range(trials):
            step = np.linalg.solve(curvature + np.diag(ridges + damping), downhill)
            if objective(w + step) < objective(w):
                w += step
                damping = max(damping / 2, min_damping)
                break
            damping *= 4
        else:
            break  # no step helps
    return forward(w, X, relu)[1]
