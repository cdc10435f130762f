"""Logistic regression in well-conditioned parameters, and where Newton's method starts in them.

The parameters balance the loss against the penalty. With large features, such as exam marks to the
sixth power, the ridge is very faint and the loss of separable points sinks by many powers of ten.
Rounding would then drown the penalty, so the parameters are balanced again at each new level.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.least_squares import solve_by_qr
from explorer.maths.log_loss import checked_signs
from explorer.maths.numerics.allocator import empty_in_steps
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.fingerprint import fingerprint
from explorer.maths.numerics.logistic_newton import LogisticObjective, NewtonState, NewtonStatus
from explorer.maths.numerics.newton_basis import NewtonPolynomial
from explorer.maths.numerics.overflow import check_ridge, finite
from explorer.maths.numerics.parameters import Parametrisation
from explorer.maths.numerics.qr import blocks, cached_rows
from explorer.maths.numerics.reduction import reduce_points
from explorer.maths.numerics.resolution import check_resolution
from explorer.maths.numerics.separability import SEPARATED_LOSS

_LEVEL_RATIO = 1e-10  # how far the objective falls at each level: a float has digits to spare
_MAX_LEVEL = 27  # an objective of 1e-280 is as near its optimum as floating point can tell
_MAX_RIDGE = 1e300  # short of overflow


@dataclass(frozen=True, eq=False)
class LogisticProblem:
    """The arguments of a fit, checked."""

    columns: Floats  # the inputs, with shape (width, n)
    signs: Floats
    features: Monomials
    ridge: float
    intercept_separates: bool  # there is only one class, so a larger intercept is always better

    @classmethod
    def of(
        cls, inputs: Floats, signs: Floats, features: Monomials, ridge: float
    ) -> LogisticProblem:
        columns = features.columns(inputs)
        signs = checked_signs(signs, columns.shape[1])
        check_ridge(ridge)
        one_class = len(signs) > 0 and bool(abs(signs.sum()) == len(signs))
        intercept_separates = features.intercept and one_class
        return cls(columns, signs, features, ridge, intercept_separates)

    @cached_property
    def fingerprint(self) -> bytes:
        return fingerprint(self.columns, self.signs, self.features, float(self.ridge))

    @property
    def has_optimum(self) -> bool:
        """Whether there is sure to be one, wherever the points are."""
        return self.ridge > 0 and len(self.signs) > 0 and not self.intercept_separates


class ConditionedProblem:
    """A problem's `objective`, in parameters that suit its value at the present `level`."""

    model: Parametrisation
    objective: LogisticObjective

    def __init__(
        self, problem: LogisticProblem, *, level: int = 0, earlier_scores: Floats | None = None
    ) -> None:
        """`earlier_scores` are those of another fit at these points, for `warm_start`."""
        self.problem = problem
        self.level = level
        if earlier_scores is None:
            earlier_scores = np.zeros(len(problem.signs))
        self._points = reduce_points(problem.columns.T, earlier_scores, problem.features)
        self._basis, self._resolved = check_resolution(
            self._points.basis, self._points.design, problem.columns, problem.ridge
        )
        self._balance()

    def cold_start(self) -> NewtonState:
        return NewtonState(np.zeros(self.model.count))

    def warm_start(self, earlier_weights: Floats | None) -> NewtonState:
        """The least-squares fit to the earlier scores and weights, unless θ = 0 is better."""
        design, targets = self.model.with_ridge_rows(self._points.targets, earlier_weights)
        return self.start_at(solve_by_qr(design, targets))

    def start_at(self, parameters: Floats) -> NewtonState:
        """These parameters, unless θ = 0 is better."""
        value_at_zero = len(self.problem.signs) * math.log(2)
        if self.objective.at(parameters).value < value_at_zero:
            return NewtonState(parameters)
        return self.cold_start()

    def needs_next_level(self, state: NewtonState) -> bool:
        """Whether the objective has sunk too far for these parameters, short of its optimum."""
        has_sunk = state.status is NewtonStatus.LOW_ENOUGH
        return has_sunk and self.problem.has_optimum and self.level < _MAX_LEVEL

    def next_level(self, state: NewtonState) -> NewtonState:
        """Go down a level, and return the same weights in its parameters."""
        scores = self.model.design @ (self.model.to_visible @ state.parameters)
        weights = self.model.to_weights @ state.parameters
        self.level += 1
        del self.objective  # frees its design before the next is made
        self._balance()
        parameters = solve_by_qr(*self.model.with_ridge_rows(scores, weights))
        return NewtonState(parameters, state.iterations)

    def is_accurate(self, parameters: Floats, margins: Floats) -> bool:
        """Whether the points, and not rounding, decide the scores."""
        norm = math.sqrt(len(margins)) * (1 + np.abs(margins).max(initial=0))
        return self._resolved and self.model.is_accurate(parameters, norm)

    def polynomial(self, parameters: Floats) -> NewtonPolynomial:
        """The score as a function, or a RangeError if it overflows at the outermost points."""
        polynomial = self.model.polynomial(parameters)
        columns = self.problem.columns
        if columns.size:
            outermost = np.append(columns.argmin(axis=1), columns.argmax(axis=1))
            polynomial(columns.T[outermost])
        return polynomial

    def _balance(self) -> None:
        """Set `model` and `objective` for the present level."""
        problem = self.problem
        # Beside a loss that has shrunk, the same ridge counts for that much more.
        relative_ridge = problem.ridge
        penalty_scale = 1.0
        if self.level:
            relative_ridge = min(problem.ridge / _LEVEL_RATIO**self.level, _MAX_RIDGE)
            penalty_scale = math.sqrt(problem.ridge / relative_ridge)
        self.model = Parametrisation.of(
            self._basis, self._points.design, relative_ridge, intercept=problem.features.intercept
        )

        signed_design = empty_in_steps(self.model.count, len(problem.signs))
        for rows in blocks(len(problem.signs), cached_rows(self.model.count)):
            design = self.model.to_visible.T @ self._basis.at(problem.columns[:, rows])
            np.multiply(finite(design), problem.signs[rows], out=signed_design[:, rows])
        stop_value = _LEVEL_RATIO ** (self.level + 1) if problem.has_optimum else SEPARATED_LOSS
        to_penalty = self.model.to_penalty * penalty_scale
        self.objective = LogisticObjective(signed_design, to_penalty, stop_value)
