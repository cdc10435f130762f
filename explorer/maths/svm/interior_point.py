"""A near-optimal start on explicit features, by Mehrotra's predictor–corrector method.

Write y·f(x) = 1 + surplus − loss, with both at least 0. At the optimum, every point has

    α·surplus = 0    and    (C − α)·loss = 0

An interior-point method asks instead that all those products equal one μ > 0, takes a Newton step
on that, and lowers μ. It needs a few dozen steps, whatever C is and however the features are
scaled. But it cannot start from an earlier fit, and no α ever lands exactly on a bound.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.svm.dual import Iterate, best_intercept

MAX_STEPS = 200  # several times what it usually takes
FRACTION_TO_BOUNDARY = 0.99  # a step stops short, so that every variable stays positive
MIN_STEP_LENGTH = 1e-8  # a shorter step means that it is stuck
MAX_WEIGHT_CHANGE = 1e100  # a larger one is about to overflow
HESSIAN_JITTER = 1e-14  # added to a diagonal of ones, so that rounding cannot make it singular

# Single precision builds the Hessian twice as fast, and is enough for a loose gap and a mild C.
SINGLE_PRECISION_MIN_GAP = 1e-7
SINGLE_PRECISION_MAX_C = 100

# For the preconditioner. More samples condition it better, and take longer to factor.
SAMPLES_PER_FEATURE = 4
MIN_RELATIVE_SCALE = 1e-13  # of a feature's largest value; below this is rounding
MIN_INTERCEPT_SCALE = 1e-6  # the intercept has no penalty to keep the factor invertible


def interior_point(
    phi: Floats, signs: Floats, c: float, *, gap: float, counts: Indices | None = None
) -> Iterator[Iterate]:
    """Yield each iterate for φ (features, n), until the relative duality gap is about `gap`.

    With `counts`, each point stands for that many points at the same position.
    """
    single_precision = gap > SINGLE_PRECISION_MIN_GAP and c <= SINGLE_PRECISION_MAX_C
    primal = _Primal(phi, signs, c, counts, single_precision=single_precision)
    current = primal.initial_variables()
    for _ in range(MAX_STEPS):
        theta = primal.theta(current.weights)
        dual_coef = signs * current.multipliers[0].clip(0, 1)
        yield Iterate(dual_coef, theta, theta @ phi, penalty=float(theta @ theta) / 2)

        complementarity = current.complementarity()
        total_loss = current.slacks[1].sum()
        if complementarity < gap * (total_loss + theta @ theta / c):
            return
        newton = _NewtonSystem(primal, current)
        if not np.isfinite(newton.hessian).all():
            return
        direction = _predict_and_correct(newton, current, complementarity)
        length = _step_length(current, direction)
        if not (length > MIN_STEP_LENGTH and np.abs(direction.weights).max() < MAX_WEIGHT_CHANGE):
            return
        current = current.moved(direction, length)


def round_to_bounds(dual_coef: Floats, raw_scores: Floats, signs: Floats) -> Floats:
    """Put each coefficient on a bound if it is nearer to that than its point is to the margin."""
    sizes = np.abs(dual_coef)
    surplus = signs * (raw_scores + best_intercept(signs, raw_scores)) - 1
    rounded = np.where(1 - sizes < -surplus, 1, sizes)
    rounded[sizes < surplus * sizes.max()] = 0
    return signs * rounded


class _Variables(NamedTuple):
    """The method's unknowns, or a change in them."""

    weights: Floats  # (features + 1,): θ and the intercept, in the preconditioner's basis
    multipliers: Floats  # (2, n): α/C and 1 − α/C
    slacks: Floats  # (2, n): surplus and loss

    def complementarity(self) -> np.floating:
        """The sum of all the products that are 0 at the optimum."""
        return np.vdot(self.multipliers, self.slacks)

    def moved(self, direction: "_Variables", length: float) -> "_Variables":
        return _Variables(
            self.weights + length * direction.weights,
            self.multipliers + length * direction.multipliers,
            self.slacks + length * direction.slacks,
        )


class _Primal:
    """Minimise ½w·penalty_hessian·w + Σ loss, subject to w·design = counts + surplus − loss.

    That is the SVM's objective over C. A point's count scales its constraint, and so its loss.
    """

    def __init__(
        self,
        phi: Floats,
        signs: Floats,
        c: float,
        counts: Indices | None,
        *,
        single_precision: bool,
    ) -> None:
        ones = np.ones(len(signs))
        self.signs = signs
        self.counts = ones if counts is None else counts.astype(float)
        design = np.vstack([phi, ones]) * (signs * self.counts)
        basis = _preconditioner(design, c)
        self._to_theta = basis[:-1]
        self.design = basis.T @ design  # (features + 1, n)
        self.hessian_design = self.design.astype(np.float32) if single_precision else self.design
        self.penalty_hessian = self._to_theta.T @ self._to_theta / c

    def theta(self, weights: Floats) -> Floats:
        return self._to_theta @ weights

    def initial_variables(self) -> _Variables:
        """θ = 0, with α in proportion to the other class's size, so that Σ yα = 0."""
        other_class_fraction = (1 - self.signs * np.average(self.signs, weights=self.counts)) / 2
        multipliers = other_class_fraction / 2
        return _Variables(
            weights=np.zeros(len(self.design)),
            multipliers=np.array([multipliers, 1 - multipliers]),
            slacks=np.array([self.counts, 2 * self.counts]),
        )


def _preconditioner(design: Floats, c: float) -> Floats:
    """A basis in which Newton's equations are well conditioned: R⁻¹ from a sample's QR."""
    size, n = design.shape
    magnitudes = np.abs(design)
    min_scales = np.maximum(MIN_RELATIVE_SCALE * magnitudes.max(axis=1), c**-0.5)
    min_scales[-1] = MIN_INTERCEPT_SCALE
    evenly_spaced = design[:, :: 1 + n // (SAMPLES_PER_FEATURE * size)]
    extremes = design[:, magnitudes.argmax(axis=1)]
    sample = np.hstack([evenly_spaced, extremes, np.diag(min_scales)])
    return np.linalg.inv(np.linalg.qr(sample.T, mode="r"))


class _NewtonSystem:
    """Newton's equations with each point's unknowns eliminated, leaving one per weight."""

    def __init__(self, primal: _Primal, current: _Variables) -> None:
        self._primal = primal
        self._current = current
        self._shortfalls = primal.counts - current.weights @ primal.design
        self._ratios = current.slacks / current.multipliers
        self._curvatures = 1 / (self._ratios[0] + self._ratios[1])  # large near the margin
        design = primal.hessian_design
        weighted = design * np.sqrt(self._curvatures).astype(design.dtype)
        hessian = weighted @ weighted.T + primal.penalty_hessian
        self._scales = hessian.diagonal() ** -0.5
        self.hessian = hessian * self._scales * self._scales[:, None]
        self.hessian += HESSIAN_JITTER * np.eye(len(hessian))

    def direction(self, target_slacks: Floats) -> _Variables:
        """The Newton step towards multipliers × slacks = current multipliers × `target_slacks`."""
        design = self._primal.design
        current = self._current
        shortfalls = self._shortfalls + target_slacks[0] - target_slacks[1]
        downhill = design @ (current.multipliers[0] + self._curvatures * shortfalls)
        downhill -= self._primal.penalty_hessian @ current.weights
        weight_change = self._scales * np.linalg.solve(self.hessian, self._scales * downhill)
        alpha_change = self._curvatures * (shortfalls - weight_change @ design)
        multiplier_change = np.array([alpha_change, -alpha_change])
        slack_change = target_slacks - current.slacks - self._ratios * multiplier_change
        return _Variables(weight_change, multiplier_change, slack_change)


def _predict_and_correct(
    newton: _NewtonSystem, current: _Variables, complementarity: np.floating
) -> _Variables:
    """Try a step towards μ = 0. Choose μ by how well it does, and correct for its curvature."""
    predictor = newton.direction(np.zeros(current.slacks.shape))
    length = _step_length(current, predictor)
    predicted = current.moved(predictor, length).complementarity()
    mu = (
        (predicted / complementarity) ** 3 * complementarity / current.slacks.size
    )  # Mehrotra's rule
    second_order = length * predictor.multipliers * predictor.slacks
    return newton.direction((mu - second_order) / current.multipliers)


def _step_length(current: _Variables, direction: _Variables) -> float:
    """The longest step, up to 1, that keeps the multipliers and slacks safely positive."""
    multiplier_fall = -(direction.multipliers / current.multipliers).min()
    slack_fall = -(direction.slacks / current.slacks).min()
    return FRACTION_TO_BOUNDARY / max(FRACTION_TO_BOUNDARY, multiplier_fall, slack_fall)
