"""Which recipes suit an SVM's exported script."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from explorer.labs.classification.script import (
    MAX_WORK,
    Recipe,
    call_source,
    definitions,
    numpy_recipe,
    scikit_learn_recipe,
    stored_polynomial_recipe,
    stored_recipe,
    write_script,
)
from explorer.labs.svm import standalone
from explorer.labs.svm.features import monomials_of
from explorer.labs.svm.libsvm_limits import suits_libsvm
from explorer.labs.svm.models import SvmLabFit, solved_models, theta_of
from explorer.labs.svm.one_vs_one.fit import OneVsOneFit
from explorer.labs.svm.one_vs_one.script import TRAIN_PAIRS, on_every_point, pair_scheme
from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import EPSILON, Floats

_TYPICAL_STEPS = 60  # of the interior-point method, each of which takes n·features² multiplications
_EIGH_WORK = 10  # times n³, for the eigenvectors of an n × n matrix
_SVC_TOLERANCE = 2e-5  # how far its scores may be from the optimum's
_SCIKIT_LEARN = """
from sklearn.svm import SVC

{helpers}
def train(x, signs):
    def features(z):
        return {features}

    estimator = SVC(C={c!r}, {options}, tol=1e-6).fit(features(x), signs)
    return lambda z: estimator.decision_function(features(z))
"""


def svm_script(fit: SvmLabFit) -> str:
    kernel = fit.model.kernel
    assert kernel is not None
    if isinstance(fit, OneVsOneFit):
        return write_script(fit, _pair_recipes(fit, kernel), pair_scheme(fit))
    return write_script(fit, _recipes(fit, kernel))


def _recipes(fit: SvmLabFit, kernel: Kernel) -> Iterator[Recipe]:
    if fit.lab.is_trained and fit.verdict.status == "ok":
        if suits_libsvm(solved_models(fit)):
            yield scikit_learn_recipe(fit, _svc_source(kernel, fit.lab.c), tolerance=_SVC_TOLERANCE)
        if _interior_point_is_quick(fit, kernel):
            train = partial(standalone.interior_point, C=fit.lab.c)
            yield numpy_recipe(fit, train, features=_features(kernel), tolerance=1e-6)
    yield _stored(fit, kernel)


def _pair_recipes(fit: OneVsOneFit, kernel: Kernel) -> Iterator[Recipe]:
    if fit.verdict.status == "ok" and suits_libsvm(solved_models(fit)):
        source = _svc_source(kernel, fit.lab.c)
        yield scikit_learn_recipe(fit, source, tolerance=_SVC_TOLERANCE, training=TRAIN_PAIRS)
    yield _stored(fit, kernel)


def _stored(fit: SvmLabFit, kernel: Kernel) -> Recipe:
    if isinstance(kernel, Linear | Polynomial):
        return stored_polynomial_recipe(fit, solved_models(fit), monomials_of(fit.lab).degree)
    return stored_recipe(fit, _stored_bumps(fit, kernel))


def _svc_source(kernel: Kernel, c: float) -> str:
    helpers = ""
    features = "z - x.mean(axis=0)  # this keeps more digits, and changes no score"
    options = 'kernel="linear"'
    if isinstance(kernel, Polynomial):
        features = "z"
        options = f'kernel="poly", degree={kernel.degree}, gamma=1, coef0=1'
    elif isinstance(kernel, Gaussian):
        options = f'kernel="rbf", gamma={kernel.gamma!r}'
    elif isinstance(kernel, Landmarks):
        bumps = _landmark_bumps(kernel)
        arguments = "z"
        if not kernel.centres:  # they are the points that each classifier is trained on
            bumps = partial(standalone.bumps, gamma=bumps.keywords["gamma"])
            arguments = "z, centres=x"
        helpers = f"\n{definitions(bumps)}\n\n"
        features = call_source(bumps, arguments)
    return _SCIKIT_LEARN.format(helpers=helpers, features=features, c=c, options=options)


def _interior_point_is_quick(fit: SvmLabFit, kernel: Kernel) -> bool:
    n = len(fit.inputs)
    budget = MAX_WORK / len(fit.models)
    if isinstance(kernel, Gaussian):
        budget = max(budget - _EIGH_WORK * n**3, 0)
    max_features = math.isqrt(int(budget / (n * _TYPICAL_STEPS)))
    if isinstance(kernel, Gaussian):
        # It has as many features as its matrix has rank.
        factors = kernel.factors(fit.inputs, min(max_features, n))
        return any(remainder.max() < n * EPSILON for _, _, remainder in factors)
    if isinstance(kernel, Landmarks):
        return len(kernel.centres or fit.inputs) <= max_features
    return len(monomials_of(fit.lab)) - 1 <= max_features


def _features(kernel: Kernel) -> partial[Floats] | None:
    """What gives features whose dot products are the kernel. The linear one needs none."""
    if isinstance(kernel, Polynomial):
        return partial(standalone.polynomial_features, degree=kernel.degree)
    if isinstance(kernel, Gaussian):
        basis = partial(standalone.kernel_basis, gamma=kernel.gamma)
        features = partial(standalone.gaussian_features, gamma=kernel.gamma)
        return _with_centres(partial(features, basis=basis), kernel)
    if isinstance(kernel, Landmarks):
        return _landmark_bumps(kernel)
    return None


def _landmark_bumps(kernel: Landmarks) -> partial[Floats]:
    bumps = partial(standalone.bumps, gamma=Gaussian(kernel.sigma2).gamma)
    return _with_centres(bumps, kernel)


def _stored_bumps(fit: SvmLabFit, kernel: Gaussian | Landmarks) -> partial[Floats]:
    weights: list[Floats]
    if isinstance(kernel, Gaussian):
        weights = [model.alpha * model.signs for model in solved_models(fit)]
    else:
        weights = [theta_of(model) for model in fit.models]
    if isinstance(fit, OneVsOneFit) and not fit.lab.has_placed_landmarks:
        weights = on_every_point(fit, weights)
    score = partial(
        standalone.bump_scores,
        gamma=Gaussian(kernel.sigma2).gamma,
        intercepts=np.array([model.bias for model in fit.models]),
        weights=np.array(weights),
    )
    return _with_centres(score, kernel)


def _with_centres(call: partial[Floats], kernel: Gaussian | Landmarks) -> partial[Floats]:
    if isinstance(kernel, Landmarks) and kernel.centres:
        return partial(call, centres=np.array(kernel.centres))
    return partial(call, centres=partial(standalone.every_point))
