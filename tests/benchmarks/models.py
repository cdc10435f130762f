"""A first fit in each lab, from Python. The SVMs have `solver.py`."""

import warnings
from functools import partial

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import PolynomialFeatures, scale

from explorer.core import limits
from explorer.labs import LABS
from tests.benchmarks import cases
from tests.benchmarks.row import SpeedupRow
from tests.benchmarks.timing import side_by_side, timed


def least_squares(lab, points):
    x, y = points.xy.T
    if lab.target == "value":
        design = np.column_stack([np.ones(len(x)), points.xy])
        y = points.values
    else:
        design = np.vander(x, lab.degree + 1)
    return design @ np.linalg.lstsq(design, y)[0]


def gradient_descent(lab, points):
    x, y = points.xy.T
    design = np.vander(x, 2, increasing=True)
    weights = np.zeros(2)
    for _ in range(lab.steps):
        weights -= lab.step * 2 * (design @ weights - y) @ design / len(y)
    return weights


def kernel_ridge(lab, points):
    model = KernelRidge(alpha=lab.ridge, kernel="rbf", gamma=0.5 / lab.sigma2)
    return model.fit(points.xy[:, :1], points.xy[:, 1]).predict(points.xy[:, :1])


def nearest_neighbour(lab, points):
    return KNeighborsRegressor(1).fit(points.xy[:, :1], points.xy[:, 1]).predict(points.xy[:, :1])


def logistic(lab, points):
    design = PolynomialFeatures(lab.degree, include_bias=False).fit_transform(points.xy)
    model = LogisticRegression(C=1 / lab.ridge, solver="newton-cholesky", tol=1e-10)
    return model.fit(design, points.classes).decision_function(design)


def network(lab, points):
    model = MLPClassifier((lab.hidden,), "tanh", solver="lbfgs", alpha=lab.ridge, random_state=0)
    with warnings.catch_warnings(action="ignore"):
        return model.fit(scale(points.xy), points.classes).score(scale(points.xy), points.classes)


_KERNEL_RIDGE = cases.KERNEL_RIDGE.variant(sigma2=1, intercept=False)
# With η chosen, the lab does not scale the inputs, so its GD takes the same steps as the peer.
_DESCENT = cases.LONG_DESCENT.variant(step=0.001)
_LOGISTIC_GOAL = 2
# The case, its largest number of points, the peer, the JSON key to compare, and its tolerance.
MODELS = [
    (cases.LINE, limits.POINTS, least_squares, "predicted", 1e-8),
    (cases.CURVE, limits.POINTS, least_squares, "predicted", 1e-7),
    (cases.PLANE, limits.POINTS, least_squares, "predicted", 1e-8),
    (cases.PROJECTION, limits.POINTS, least_squares, "projection", 1e-8),
    (_DESCENT, limits.POINTS, gradient_descent, "weights", 1e-8),
    (_KERNEL_RIDGE, limits.DENSE_KERNEL_POINTS, kernel_ridge, "predicted", 1e-6),
    (cases.MEMORISER, limits.POINTS, nearest_neighbour, "predicted", 1e-8),
    (cases.LOGISTIC, limits.POINTS, logistic, "decision", 1e-4),
    (cases.CURVED_LOGISTIC, limits.POINTS, logistic, "decision", 1e-4),
    (cases.NETWORK, 10_000, network, "accuracy", 0.05),  # the two may end in different valleys
]


def _fit(scene):
    fit = LABS[scene.lab_name](**scene.lab.chosen).fit(scene.points)
    list(fit.lab.readouts(fit, scene.draw_context()))  # some fits wait until they are read
    return fit


def rows(seed, quick):
    for case, max_points, fit_peer, key, tolerance in MODELS:
        counts = {1000} if quick else {100, 1000, min(10_000, max_points), max_points}
        for count in sorted(counts):
            scene = case.scene(count, seed)
            ours, peer = side_by_side(
                partial(_fit, scene),
                partial(fit_peer, scene.lab, scene.points),
                repeats=5 if count <= 1000 else 1,
            )
            answer = scene.lab.json_result(ours.result)[key]
            agrees = np.allclose(answer, peer.result, rtol=0, atol=tolerance)
            peer_name = "NumPy" if fit_peer in (least_squares, gradient_descent) else "scikit-learn"
            yield SpeedupRow(case.name(count), ours.ms, peer.ms, peer_name, agrees=agrees)


def logistic_rows(seed, quick):
    """The fit alone. The peer's solvers keep their own tolerances, so they stop well before us."""
    for case in (cases.LOGISTIC, cases.CURVED_LOGISTIC):
        for count in [1000] if quick else [1000, 10_000, limits.POINTS]:
            scene = case.scene(count, seed)
            lab = scene.lab
            points = scene.points
            repeats = 3 if count == limits.POINTS else 15
            ours = timed(partial(lab.fit, points), repeats)
            design = PolynomialFeatures(lab.degree, include_bias=False).fit_transform(points.xy)
            peer_times = {}
            for solver in ("lbfgs", "newton-cholesky"):
                model = LogisticRegression(C=1 / lab.ridge, solver=solver)
                peer_times[solver] = timed(partial(model.fit, design, points.classes), repeats).ms
            fastest = min(peer_times, key=peer_times.get)
            agrees = np.allclose(ours.result.model.scores, logistic(lab, points), atol=1e-4)
            yield SpeedupRow(
                case.name(count),
                ours.ms,
                peer_times[fastest],
                fastest,
                goal=_LOGISTIC_GOAL,
                agrees=agrees,
            )
