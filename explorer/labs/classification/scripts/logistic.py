"""Scripts for logistic regression."""

from collections.abc import Iterator

import numpy as np

from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.scripts.recipes import (
    MOST_WORK,
    Recipe,
    script,
    stored_polynomial,
)
from explorer.maths.log_loss import sigmoid

# scikit-learn gives up Newton's method near a condition number of 10¹⁶, and slows long before.
_MOST_CONDITION = 1e10
_LEAST_MEAN_LOSS = 1e-4  # it stops by the gradient's size, which is too soon for a tiny loss
_NEWTON_STEPS = 100


def logistic_script(fit: ClassifierFit) -> str:
    return script(fit, _training_recipes(fit), stored_polynomial(fit, fit.lab.degree))


def _training_recipes(fit: ClassifierFit) -> Iterator[Recipe]:
    work_a_step = fit.scores.size * len(fit.model.features) ** 2
    if fit.verdict.status != "ok" or work_a_step * _NEWTON_STEPS > MOST_WORK:
        return
    if fit.lab.ridge and _is_well_conditioned(fit):
        yield _with_scikit_learn(fit.lab.degree, fit.lab.ridge)
    yield _with_newtons_method(fit.lab.degree, fit.lab.ridge)


@np.errstate(all="ignore")
def _is_well_conditioned(fit: ClassifierFit) -> bool:
    """Whether the Hessian is, both where Newton's method starts and where it ends."""
    if min(model.objective for model in fit.models) < _LEAST_MEAN_LOSS * len(fit.inputs):
        return False
    features = fit.model.features
    design = np.prod(fit.inputs[:, None] ** features.powers, axis=2)
    for scores in [np.zeros(len(design)), *fit.scores]:
        curvature = sigmoid(scores) * sigmoid(-scores)
        hessian = (design.T * curvature) @ design + np.diag(fit.lab.ridge * features.penalised)
        if not np.isfinite(hessian).all() or np.linalg.cond(hessian) > _MOST_CONDITION:
            return False
    return True


def _with_scikit_learn(degree: int, ridge: float) -> Recipe:
    source = f"""
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures


def scores(x, signs, positive):
    ridge = {float(ridge)!r}
    X = PolynomialFeatures({degree}, include_bias=False).fit_transform(x)
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12, max_iter=1000)
    # Its own ridge is 1. Dividing the loss by ours makes the same trade-off.
    model.fit(X, signs, sample_weight=np.full(len(x), 1 / ridge))
    return model.decision_function(X)
"""
    return Recipe(source, tolerance=1e-6, numpy_only=False)


def _with_newtons_method(degree: int, ridge: float) -> Recipe:
    # Without a penalty, moving the origin changes the weights but not the scores.
    inputs = "x.T" if ridge else "(x - x.mean(axis=0)).T"
    source = f'''
def scores(x, signs, positive):
    """Minimise sum(log-loss) + ridge / 2 * |theta|^2 by Newton's method."""
    ridge = {float(ridge)!r}
    x1, x2 = {inputs}
    X = np.column_stack([x1 ** (d - j) * x2**j for d in range({degree + 1}) for j in range(d + 1)])
    X[:, 1:] -= X[:, 1:].mean(axis=0)  # the intercept, which is not penalised, makes up for this
    penalty = np.sqrt(ridge) * np.eye(X.shape[1])[1:]
    # Change to orthonormal columns, as unscaled ones would drown the steps in rounding.
    Q = np.linalg.qr(np.vstack([X, penalty]))[0]
    X, penalty = Q[: len(x)], Q[len(x) :]

    def objective(w):
        return np.logaddexp(0, -signs * (X @ w)).sum() + np.sum((penalty @ w) ** 2) / 2

    w = np.zeros(X.shape[1])
    for _ in range({_NEWTON_STEPS}):
        wrong = np.exp(-np.logaddexp(0, signs * (X @ w)))  # the probability of the other class
        gradient = penalty.T @ (penalty @ w) - X.T @ (signs * wrong)
        hessian = penalty.T @ penalty + (X.T * wrong * (1 - wrong)) @ X
        step = np.linalg.solve(hessian, -gradient)
        if -gradient @ step < 1e-12 * objective(w):
            return X @ (w + step)
        while objective(w + step) > objective(w):
            step /= 2
        w += step
    return X @ w
'''
    return Recipe(source, tolerance=1e-8)
