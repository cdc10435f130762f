"""Scripts for the SVM."""

import math
from collections.abc import Iterator

import numpy as np

from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.scripts.recipes import (
    MOST_WORK,
    Recipe,
    by_class,
    literal,
    script,
    stored_polynomial,
    why_stored,
)
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import EPSILON
from explorer.maths.svm import SvmFit

# LIBSVM keeps kernel values in single precision, so its error grows with ‖α‖·K(x, x). Its steps
# grow with Σα·K(x, x), and each visits every point. It crawls where the points on the margin are
# nearly dependent, as they are for a flat score.
_MOST_LIBSVM_SIZE = 1000
_MOST_LIBSVM_WORK = 1e9
_MOST_LIBSVM_CONDITION = 1e5
_NEAR_MARGIN = 1e-5
_MOST_NEAR = 400  # points on the margin whose dependence is measured
_MOST_STEPS = 150  # of the interior-point method
_TYPICAL_STEPS = 60
_EIGH_WORK = 10  # times n³
_BUMPS = """
def bumps(x, centres):
    return np.exp(-{gamma!r} * ((x[:, None] - centres) ** 2).sum(axis=2))
"""


def svm_script(fit: ClassifierFit) -> str:
    kernel = fit.trainer.keywords["kernel"]
    training = _training_recipes(fit, kernel) if fit.lab.is_fitted else ()
    return script(fit, training, _stored(fit, kernel))


def _training_recipes(fit: ClassifierFit, kernel: Kernel) -> Iterator[Recipe]:
    if fit.verdict.status != "ok":
        return
    if _suits_libsvm(fit, kernel):
        yield _with_scikit_learn(fit, kernel)
    if _suits_interior_point(fit, kernel):
        yield _with_interior_point(fit, kernel)


def _suits_interior_point(fit: ClassifierFit, kernel: Kernel) -> bool:
    n = len(fit.inputs)
    budget = MOST_WORK / len(fit.models)
    if isinstance(kernel, Gaussian):
        budget -= _EIGH_WORK * n**3
    most_features = math.isqrt(int(max(budget, 0) / (n * _TYPICAL_STEPS)))
    if isinstance(kernel, Gaussian):
        factors = kernel.factors(fit.inputs, min(most_features, n))
        return any(missed.max() < n * EPSILON for _, _, missed in factors)
    return _feature_count(fit, kernel) <= most_features


def _feature_count(fit: ClassifierFit, kernel: Linear | Polynomial | Landmarks) -> int:
    if isinstance(kernel, Landmarks):
        return len(kernel.centres) or len(fit.inputs)
    return len(kernel.monomials()[0]) if isinstance(kernel, Polynomial) else 2


def _placed(kernel: Gaussian | Landmarks) -> tuple[tuple[float, float], ...]:
    return kernel.centres if isinstance(kernel, Landmarks) else ()


def _largest_kernel_value(fit: ClassifierFit, kernel: Kernel) -> float:
    if isinstance(kernel, Gaussian):
        return 1.0
    if isinstance(kernel, Linear):
        return float(np.square(fit.inputs - fit.inputs.mean(axis=0)).sum(axis=1).max())
    if isinstance(kernel, Polynomial):
        return float((np.square(fit.inputs).sum(axis=1).max() + 1) ** kernel.degree)
    features = Gaussian(kernel.sigma2)(fit.inputs, np.array(_placed(kernel) or fit.inputs))
    return float(np.square(features).sum(axis=1).max())


def _suits_libsvm(fit: ClassifierFit, kernel: Kernel) -> bool:
    largest = _largest_kernel_value(fit, kernel)
    if isinstance(kernel, Gaussian):
        # It finds a squared distance as x·x + z·z − 2x·z, which rounds badly on far points.
        exponent = kernel.gamma * _largest_kernel_value(fit, Linear())
        largest = max(largest, exponent * EPSILON / float(np.finfo(np.float32).eps))
    size = largest * max(np.linalg.norm(model.alpha) for model in fit.models)
    steps = sum(largest * model.alpha.sum() + np.count_nonzero(model.alpha) for model in fit.models)
    columns = _feature_count(fit, kernel) if isinstance(kernel, Landmarks) else 2
    work = steps * len(fit.inputs) * max(1, columns / 100)
    if not (size <= _MOST_LIBSVM_SIZE and work <= _MOST_LIBSVM_WORK):
        return False
    return all(
        _weakest_mode(model, largest) * _MOST_LIBSVM_CONDITION >= largest for model in fit.models
    )


def _weakest_mode(model: SvmFit, largest: float) -> float:
    """The least eigenvalue of the kernel on the margin, with `largest` added for the intercept."""
    on_margin = np.abs(model.signs * model.scores - 1) <= _NEAR_MARGIN
    near = np.unique(model.points[on_margin], axis=0)[:_MOST_NEAR]
    kernel = model.kernel
    if isinstance(kernel, Linear):
        near -= model.points.mean(axis=0)
    if isinstance(kernel, Landmarks):
        near = Gaussian(kernel.sigma2)(near, np.array(kernel.centres or model.points))
        kernel = Linear()
    return float(np.linalg.eigvalsh(kernel(near, near) + largest).min(initial=largest))


def _helpers(kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian | Landmarks):
        return _BUMPS.format(gamma=Gaussian(kernel.sigma2).gamma) + "\n"
    return ""


def _centres(kernel: Gaussian | Landmarks) -> str:
    return literal(_placed(kernel)) if _placed(kernel) else "x"


def _with_scikit_learn(fit: ClassifierFit, kernel: Kernel) -> Recipe:
    features = "x - x.mean(axis=0)  # this keeps more digits, and changes no score"
    options = 'kernel="linear"'
    helpers = ""
    if isinstance(kernel, Polynomial):
        features = "x"
        options = f'kernel="poly", degree={kernel.degree}, gamma=1, coef0=1'
    elif isinstance(kernel, Gaussian):
        options = f'kernel="rbf", gamma={kernel.gamma!r}'
    elif isinstance(kernel, Landmarks):
        features = f"bumps(x, {_centres(kernel)})"
        helpers = _helpers(kernel)
    source = f"""
from sklearn.svm import SVC

{helpers}
def scores(x, signs, positive):
    X = {features}
    model = SVC(C={float(fit.lab.c)!r}, {options}, tol=1e-6)
    return model.fit(X, signs).decision_function(X)
"""
    return Recipe(source, tolerance=2e-5, numpy_only=False)


def _features(kernel: Kernel) -> str:
    """The inside of a function from `x` to features whose dot products are the kernel."""
    if isinstance(kernel, Linear):
        return "return x"
    if isinstance(kernel, Landmarks):
        return f"return bumps(x, {_centres(kernel)})"
    if isinstance(kernel, Gaussian):
        return """strengths, modes = np.linalg.eigh(bumps(x, x))
    kept = strengths > 1e-15 * strengths.max()
    return modes[:, kept] * np.sqrt(strengths[kept])"""
    return f"""from math import comb

    d = {kernel.degree}  # the kernel is (x . z + 1)^d
    return np.column_stack([
        (comb(d, i) * comb(d - i, j)) ** 0.5 * x[:, 0] ** i * x[:, 1] ** j
        for i in range(d + 1) for j in range(d + 1 - i) if i + j > 0
    ])"""


def _with_interior_point(fit: ClassifierFit, kernel: Kernel) -> Recipe:
    source = f'''{_helpers(kernel)}
def features(x):
    """A row a point. The kernel is the dot product of two rows, up to a constant."""
    {_features(kernel)}


def scores(x, signs, positive):
    """Minimise C * sum(hinge) + |theta|^2 / 2 by an interior-point method.

    scikit-learn's SVC would be slow or inexact on these points.
    """
    C = {float(fit.lab.c)!r}
    X = features(x)
    X = np.column_stack([np.ones(len(x)), X - X.mean(axis=0)])
    penalty = np.eye(X.shape[1])[1:] / np.sqrt(C)  # the intercept is not penalised
    # Change to orthonormal columns, as unscaled ones would drown the steps in rounding.
    Q = np.linalg.qr(np.vstack([X, penalty]))[0]
    Z, penalty = signs[:, None] * Q[: len(x)], Q[len(x) :]

    # Each margin Z @ w is 1 + surplus - hinge. At the optimum share * surplus = 0 and
    # rest * hinge = 0, where share = alpha / C = 1 - rest. Aim both at mu, and let mu fall.
    w = np.zeros(Z.shape[1])
    bounded = np.ones((4, len(x))) * [[0.5], [0.5], [1], [2]]
    for _ in range({_MOST_STEPS}):
        share, rest, surplus, hinge = bounded
        gap = share @ surplus + rest @ hinge
        if gap < 1e-13 * (hinge.sum() + np.sum((penalty @ w) ** 2)):
            break
        mu = 0.1 * gap / len(x)
        ease = 1 / (surplus / share + hinge / rest)
        pull = 1 - Z @ w + mu / share - mu / rest
        hessian = penalty.T @ penalty + (Z.T * ease) @ Z
        hessian += 1e-15 * np.diag(hessian.diagonal())
        step = np.linalg.solve(hessian, Z.T @ (share + ease * pull) - penalty.T @ (penalty @ w))
        more = ease * (pull - Z @ step)
        moves = np.array([
            more,
            -more,
            (mu - surplus * (share + more)) / share,
            (mu - hinge * (rest - more)) / rest,
        ])
        length = 0.95 / max(0.95, np.max(-moves / bounded))
        w += length * step
        bounded += length * moves

    f = signs * (Z @ w)
    # Where the intercept is not unique, take the middle of its interval.
    count = np.sum(signs > 0)
    return f + np.sort(signs - f)[count - 1 : count + 1].mean()
'''
    return Recipe(source, tolerance=1e-6)


def _stored(fit: ClassifierFit, kernel: Kernel) -> Recipe:
    if isinstance(kernel, Linear | Polynomial):
        return stored_polynomial(fit, getattr(kernel, "degree", 1))
    weights = [
        model.alpha * model.signs if model.weights is None else model.weights
        for model in fit.models
    ]
    source = f"""
# {why_stored(fit)}
# So here are the intercept and the weight of each bump.
{by_class("intercepts", fit, [model.bias for model in fit.models])}
{by_class("weights", fit, weights)}

{_helpers(kernel)}
def scores(x, signs, positive):
    theta = np.array(weights[positive])
    centres = np.array({_centres(kernel)})[theta != 0]
    blocks = np.array_split(x, 1 + len(x) // 200)  # to save memory
    sums = [bumps(block, centres) @ theta[theta != 0] for block in blocks]
    return intercepts[positive] + np.concatenate(sums)
"""
    return Recipe(source, tolerance=0.0)
