"""Which recipes suit a logistic fit's exported script."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from explorer.labs.classification.inputs import powers_of_first_input
from explorer.labs.classification.script import (
    MAX_WORK,
    Recipe,
    numpy_recipe,
    scikit_learn_recipe,
    stored_polynomial_recipe,
    write_script,
)
from explorer.labs.classification.standalone import monomials
from explorer.labs.logistic.standalone import newton_method
from explorer.maths.log_loss import sigmoid

if TYPE_CHECKING:
    from explorer.labs.logistic.lab import LogisticLabFit

# scikit-learn gives up Newton's method near a condition number of 10¹⁶, and slows long before.
_MAX_CONDITION = 1e10
_MIN_MEAN_LOSS = 1e-4  # it stops by the gradient's size, which is too soon for a tiny loss
_MAX_NEWTON_STEPS = 100
_SCIKIT_LEARN = """
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures


def train(x, signs):
    ridge = {ridge!r}
    features = PolynomialFeatures({degree}, include_bias=False).fit(x)
    estimator = LogisticRegression(solver="newton-cholesky", tol=1e-12, max_iter=1000)
    # Its own ridge is 1. Dividing the loss by ours makes the same trade-off.
    estimator.fit(features.transform(x), signs, sample_weight=np.full(len(x), 1 / ridge))
    return lambda z: estimator.decision_function(features.transform(z))
"""


def logistic_script(fit: "LogisticLabFit") -> str:
    return write_script(fit, _recipes(fit))


def _recipes(fit: "LogisticLabFit") -> Iterator[Recipe]:
    degree = fit.lab.degree
    ridge = fit.lab.ridge
    work = fit.scores.size * len(fit.lab.features) ** 2 * _MAX_NEWTON_STEPS
    if fit.verdict.status == "ok" and work <= MAX_WORK:
        if _suits_scikit_learn(fit):
            source = _SCIKIT_LEARN.format(degree=degree, ridge=ridge)
            yield scikit_learn_recipe(fit, source, tolerance=1e-6)
        # Without a penalty, moving the origin saves digits and changes no score.
        centre = np.zeros(2) if ridge else fit.inputs.mean(axis=0)
        features = partial(monomials, degree=degree, centre=centre)
        if fit.points.one_feature:  # columns of zeros would leave Newton's method singular
            features = partial(powers_of_first_input, factors=np.ones(degree + 1))
        train = partial(newton_method, ridge=ridge, max_steps=_MAX_NEWTON_STEPS)
        yield numpy_recipe(fit, train, features=features, tolerance=1e-8)
    yield stored_polynomial_recipe(fit, fit.models, degree)


@np.errstate(all="ignore")
def _suits_scikit_learn(fit: "LogisticLabFit") -> bool:
    """Whether the Hessian is well conditioned, both where Newton's method starts and ends."""
    least_objective = min(model.objective for model in fit.models)
    if not fit.lab.ridge or least_objective < _MIN_MEAN_LOSS * len(fit.inputs):
        return False
    design = monomials(fit.inputs, fit.lab.degree, centre=np.zeros(2))
    penalty = np.diag(fit.lab.ridge * fit.lab.features.penalised)
    for scores in [np.zeros(len(design)), *fit.scores]:
        curvature = sigmoid(scores) * sigmoid(-scores)
        hessian = (design.T * curvature) @ design + penalty
        if not np.isfinite(hessian).all() or np.linalg.cond(hessian) > _MAX_CONDITION:
            return False
    return True
