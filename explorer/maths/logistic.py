"""Logistic regression on polynomial features."""

import contextlib
import math
import time
from dataclasses import dataclass

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.least_squares import reduce_points
from explorer.maths.log_loss import checked_signs, log_loss, sigmoid
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.fingerprint import fingerprint
from explorer.maths.numerics.logistic_newton import (
    ROUNDS,
    SEPARATED,
    TOLERANCE,
    Problem,
    Search,
    is_separable,
)
from explorer.maths.numerics.newton_basis import NewtonBasis, NewtonPolynomial
from explorer.maths.numerics.overflow import RangeError, finite
from explorer.maths.numerics.parameters import Parameters
from explorer.maths.numerics.qr import blocks
from explorer.maths.numerics.resolution import resolve

__all__ = ["LogisticFit", "fit_logistic", "log_loss", "sigmoid"]

LAYER = 1e-10
DEEPEST = 27  # an objective of 1e-280 is as near its optimum as floating point can tell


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
    depth: int
    search: Search
    # How far a score may be from the optimum's. The last Newton step leaves far less as a rule.
    tolerance = 1e-9

    @property
    def separated(self) -> bool:
        """Whether it is `separable` with no point left on the boundary."""
        return self.separable and self.loss <= SEPARATED

    def decision(self, inputs: Floats) -> Floats:
        return self.polynomial(inputs)

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.polynomial.grid(xs, ys)

    @np.errstate(all="ignore")
    def weights_about(self, centre: Floats) -> Floats:
        """The score's weights on the monomials of x − centre, for two inputs and an intercept."""
        if not centre.any():
            return self.weights
        return self.polynomial.basis.about(centre).to_monomials() @ self.polynomial.coefficients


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
    resumed = start if start and start.paused and start.problem == identity else None
    one_class = features.intercept and len(signs) > 0 and abs(signs.sum()) == len(signs)
    # Where there may be no optimum the answer is a snapshot, which must not depend on the start.
    unbounded = not ridge or one_class or not len(signs)
    guide = None if unbounded or resumed else start

    basis, upper = reduce_points(inputs, _earlier_scores(guide, inputs), features)
    basis, resolved = resolve(basis, upper[:-1, :-1], columns, ridge)
    points = _Points(basis, upper[:-1, :-1], columns, signs, features.intercept, ridge, unbounded)
    depth = resumed.depth if resumed else 0
    parameters, problem = points.posed(depth)
    search = resumed.search if resumed else Search(np.zeros(len(problem.signed)))
    if guide:
        earlier = guide.weights if guide.features == features else None
        warm = parameters.nearest(upper[:-1, -1], earlier)
        if problem.objective(warm) < len(signs) * math.log(2):
            search = Search(warm)

    search = problem.minimise(search, deadline)
    while search.sunk and not unbounded and depth < DEEPEST:
        depth += 1
        scores = parameters.design @ (parameters.on_points @ search.values)
        earlier = parameters.weights @ search.values
        del problem  # frees its design before the next is made
        parameters, problem = points.posed(depth)
        search = Search(parameters.nearest(scores, earlier), search.rounds)
        search = problem.minimise(search, deadline)

    if guide and search.over and not (search.converged or search.sunk):
        del problem
        return fit_logistic(inputs, signs, features, ridge, seconds=deadline - time.perf_counter())

    paused, signed = not search.over, problem.signed
    separable = one_class or (not ridge and not paused and is_separable(signed, search.values))
    weights, margins = finite(parameters.weights @ search.values), search.values @ signed
    loss = float(log_loss(margins).sum())
    penalty = float(finite((weights[features.penalised] ** 2).sum() / 2))
    size = math.sqrt(len(signs)) * (1 + np.abs(margins).max(initial=0))
    resolved &= parameters.sound(search.values, size)
    polynomial = parameters.polynomial(search.values)
    if len(signs):  # refuses a polynomial that overflows at its own outermost points
        polynomial(columns.T[np.append(columns.argmin(axis=1), columns.argmax(axis=1))])
    digits = math.log(min(max(search.gap, TOLERANCE), 1.0)) / math.log(TOLERANCE)
    return LogisticFit(
        weights=weights,
        scores=margins * signs,
        loss=loss,
        penalty=penalty,
        objective=loss + ridge * penalty,
        converged=(resolved and (search.converged or search.sunk)) or (separable and not paused),
        paused=paused,
        progress=min(max(digits, search.rounds / ROUNDS), 0.99) if paused else 1.0,
        separable=bool(separable),
        features=features,
        polynomial=polynomial,
        problem=identity,
        depth=depth,
        search=search,
    )


@dataclass(frozen=True, eq=False)
class _Points:
    basis: NewtonBasis
    design: Floats
    columns: Floats
    signs: Floats
    intercept: bool
    ridge: float
    unbounded: bool

    def posed(self, depth: int) -> tuple[Parameters, Problem]:
        """The problem in parameters that suit an objective of about LAYER ** depth.

        As the loss of separable points sinks, ever fainter parts of the penalty come to matter,
        and rounding would drown them in parameters that were balanced for a larger loss.
        """
        felt = min(self.ridge / LAYER**depth, 1e300) if depth else self.ridge
        parameters = Parameters.of(self.basis, self.design, self.intercept, felt)
        signed = np.empty((parameters.weights.shape[1], len(self.signs)))
        for rows in blocks(len(self.signs)):
            design = parameters.on_points.T @ self.basis.at(self.columns[:, rows])
            signed[:, rows] = finite(design) * self.signs[rows]
        penalty = parameters.penalty * (math.sqrt(self.ridge / felt) if depth else 1.0)
        enough = SEPARATED if self.unbounded else LAYER ** (depth + 1)
        return parameters, Problem(signed, penalty, enough)


def _earlier_scores(fit: LogisticFit | None, inputs: Floats) -> Floats:
    """What an earlier fit says of these points, or zeros if it cannot score them."""
    if fit is not None:
        with contextlib.suppress(RangeError):
            return fit.decision(inputs).clip(-1e100, 1e100)
    return np.zeros(len(inputs))
