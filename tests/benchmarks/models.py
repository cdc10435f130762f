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
from tests.benchmarks.rows import Row
from tests.benchmarks.timing import side_by_side


def least_squares(lab, points):
    x, y = points.xy.T
    if lab.target == "value":
        design, y = np.column_stack([np.ones(len(x)), points.xy]), points.values
    else:
        design = np.vander(x, lab.degree + 1)
    return design @ np.linalg.lstsq(design, y)[0]


def gradient_descent(lab, points):
    design, y, weights = np.vander(points.xy[:, 0], 2, True), points.xy[:, 1], np.zeros(2)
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


_KERNEL_RIDGE = cases.KERNEL_RIDGE.but(sigma2=1, intercept=False)
# The case, its most points, the peer, the answer to compare, and how near it must be.
MODELS = [
    (cases.LINE, limits.POINTS, least_squares, "predicted", 1e-8),
    (cases.CURVE, limits.POINTS, least_squares, "predicted", 1e-7),
    (cases.PLANE, limits.POINTS, least_squares, "predicted", 1e-8),
    (cases.PROJECTION, limits.POINTS, least_squares, "projection", 1e-8),
    (cases.LONG_DESCENT.but(step=0.001), limits.POINTS, gradient_descent, "weights", 1e-8),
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
    for case, most, peer, key, within in MODELS:
        for count in (1000,) if quick else sorted({100, 1000, min(10_000, most), most}):
            scene = case.scene(count, seed)
            (ours, fit), (theirs, right) = side_by_side(
                partial(_fit, scene), partial(peer, scene.lab, scene.points), 5 - 4 * (count > 1000)
            )
            agrees = np.allclose(scene.lab.json_result(fit)[key], right, rtol=0, atol=within)
            name = "NumPy" if peer in (least_squares, gradient_descent) else "scikit-learn"
            yield Row(case.name(count), ours, theirs, "ms", name, None, agrees=agrees)
