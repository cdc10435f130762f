"""Whether scikit-learn's SVC, which is LIBSVM, would reproduce a fit in a few seconds.

The app has no scikit-learn to try, so it judges from the fit that it already has.
"""

from collections.abc import Sequence

import numpy as np

from explorer.labs.svm.support_vectors import MARGIN_TOLERANCE
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.svm import SvmFit

# LIBSVM keeps kernel values in single precision, so its error grows with ‖α‖·K(x, x).
_MAX_ERROR_GROWTH = 1000
_SINGLE_EPSILON = float(np.finfo(np.float32).eps)
# Its steps grow with Σα·K(x, x), and each visits every point.
_MAX_VISITS = 1e9
_COLUMNS_PER_VISIT = 100  # a point with more features than this counts as several visits
# It crawls where the points on the margin are nearly dependent, as they are for a flat score.
_MAX_CONDITION = 1e5
_MAX_MARGIN_POINTS = 400  # whose dependence is measured, at a cost of their number cubed


def suits_libsvm(models: Sequence[SvmFit]) -> bool:
    """For the models of one fit, which share their points and their kernel."""
    inputs = models[0].points
    kernel = models[0].kernel
    scale = _kernel_scale(kernel, inputs)
    error_growth = scale * max(np.linalg.norm(model.alpha) for model in models)
    steps = sum(scale * model.alpha.sum() + np.count_nonzero(model.alpha) for model in models)
    visits = steps * len(inputs)
    if isinstance(kernel, Landmarks):
        visits *= max(1, len(kernel.centres or inputs) / _COLUMNS_PER_VISIT)
    return bool(
        error_growth <= _MAX_ERROR_GROWTH
        and visits <= _MAX_VISITS
        and all(_least_eigenvalue(model, scale) * _MAX_CONDITION >= scale for model in models)
    )


def _kernel_scale(kernel: Kernel, inputs: Floats) -> float:
    """The largest K(x, x), for the features that the script gives to SVC."""
    if isinstance(kernel, Polynomial):
        return float((_largest_squared_norm(inputs) + 1) ** kernel.degree)
    if isinstance(kernel, Landmarks):
        return float(_largest_squared_norm(_landmark_features(kernel, inputs, inputs)))
    squared_radius = float(_largest_squared_norm(inputs - inputs.mean(axis=0)))
    if isinstance(kernel, Linear):
        return squared_radius
    # The Gaussian's is 1. But LIBSVM finds a squared distance as x·x + z·z − 2x·z, which rounds
    # badly on far points, and that is as harmful as a larger value in single precision.
    return max(1.0, kernel.gamma * squared_radius * EPSILON / _SINGLE_EPSILON)


def _largest_squared_norm(rows: Floats) -> np.floating:
    return np.square(rows).sum(axis=1).max()


def _landmark_features(kernel: Landmarks, inputs: Floats, training_inputs: Floats) -> Floats:
    return Gaussian(kernel.sigma2)(inputs, np.array(kernel.centres or training_inputs))


def _least_eigenvalue(model: SvmFit, scale: float) -> float:
    """Of the kernel among the points on the margin, with `scale` added for the intercept."""
    on_margin = np.abs(model.signs * model.scores - 1) <= MARGIN_TOLERANCE
    rows = np.unique(model.points[on_margin], axis=0)[:_MAX_MARGIN_POINTS]
    kernel = model.kernel
    if isinstance(kernel, Linear):
        rows -= model.points.mean(axis=0)
    if isinstance(kernel, Landmarks):
        rows = _landmark_features(kernel, rows, model.points)
        kernel = Linear()
    return float(np.linalg.eigvalsh(kernel(rows, rows) + scale).min(initial=scale))
