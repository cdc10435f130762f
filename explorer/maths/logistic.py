"""Logistic regression on polynomial features."""

import contextlib
import math
import time
from dataclasses import dataclass

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.features import Monomials
from explorer.maths.fingerprint import fingerprint
from explorer.maths.least_squares import reduce_points
from explorer.maths.log_loss import checked_signs, log_loss, sigmoid
from explorer.maths.logistic_newton import (
    ROUNDS,
    SEPARATED,
    TOLERANCE,
    Problem,
    Search,
    is_separable,
)
from explorer.maths.newton_basis import NewtonPolynomial
from explorer.maths.overflow import finite
from explorer.maths.parameters import Parameters
from explorer.maths.triangle import blocks

__all__ = ["LogisticFit", "fit_logistic", "log_loss", "sigmoid"]


@dataclass(frozen=True, eq=False)
class LogisticFit:
    """The objective is loss + ridge·penalty. If `separable`, it has no least value."""

    weights: Floats
    scores: Floats
    loss: float
    penalty: float
    objective: float
    converged: bool
    paused: bool
    progress: float
    separable: bool
    features: Monomials
    polynomial: NewtonPolynomial
    problem: bytes
    search: Search

    def decision(self, inputs: Floats) -> Floats:
        return self.polynomial(inputs)

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.polynomial.grid(xs, ys)


@np.errstate(all="ignore")
def fit_logistic(
    inputs: Floats,
    signs: Floats,
    features: Monomials,
    ridge: float = 1.0,
    start: LogisticFit | None = None,
    *,
    seconds: float = math.inf,
) -> LogisticFit:
    """Minimise Σ log-loss + (ridge/2)·‖θ‖², sparing the intercept.

    `start` may be any earlier fit. After `seconds` the fit comes back paused, to be the next start.
    """
    deadline = time.perf_counter() + seconds
    columns = features.columns(inputs)
    signs = checked_signs(signs, columns.shape[1])
    identity = fingerprint(columns, signs, features, float(ridge))
    resumed = start.search if start and start.paused and start.problem == identity else None
    one_class = features.intercept and len(signs) > 0 and abs(signs.sum()) == len(signs)
    # Where there may be no optimum the answer is a snapshot, which must not depend on the start.
    unbounded = not ridge or one_class
    guide = None if unbounded or resumed else start

    basis, upper = reduce_points(inputs, _earlier_scores(guide, inputs), features)
    design = upper[:-1, :-1]
    parameters = Parameters.of(basis, design, features.intercept, ridge)
    signed = np.empty((parameters.weights.shape[1], len(signs)))
    for rows in blocks(len(signs)):
        signed[:, rows] = parameters.on_points.T @ basis.at(columns[:, rows]) * signs[rows]
    problem = Problem(signed, parameters.penalty, SEPARATED if unbounded or not len(signs) else 0.0)

    search = resumed or Search(np.zeros(len(signed)))
    if guide and len(signs):
        pull = guide.weights * features.penalised if guide.features == features else None
        warm = parameters.nearest(
            design, upper[:-1, -1], None if pull is None else ridge**0.5 * pull
        )
        if problem.objective(warm) < len(signs) * math.log(2):
            search = Search(warm)
    search = problem.minimise(search, deadline)

    paused = not search.converged and search.rounds < ROUNDS
    separable = one_class or (not ridge and not paused and is_separable(signed, search.values))
    weights, margins = finite(parameters.weights @ search.values), search.values @ signed
    loss = float(log_loss(margins).sum())
    penalty = float(finite((weights[features.penalised] ** 2).sum() / 2))
    digits = math.log(min(max(search.gap, TOLERANCE), 1.0)) / math.log(TOLERANCE)
    return LogisticFit(
        weights=weights,
        scores=margins * signs,
        loss=loss,
        penalty=penalty,
        objective=loss + ridge * penalty,
        converged=search.converged or (separable and not paused),
        paused=paused,
        progress=min(max(digits, search.rounds / ROUNDS), 0.99) if paused else 1.0,
        separable=bool(separable),
        features=features,
        polynomial=NewtonPolynomial(basis, parameters.everywhere @ search.values),
        problem=identity,
        search=search,
    )


def _earlier_scores(fit: LogisticFit | None, inputs: Floats) -> Floats:
    """What an earlier fit says of these points, or zeros if it cannot score them."""
    if fit is not None:
        with contextlib.suppress(ValueError):
            return fit.decision(inputs).clip(-1e100, 1e100)
    return np.zeros(len(inputs))
