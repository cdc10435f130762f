"""One pivot's problem: the best θ and free coefficients, ignoring the bounds.

It is a quadratic program (QP) whose only constraints are equalities: the free points lie on the
margin, and Σd = 0. Call the first free point the *anchor*. Subtracting its equation from the
others' removes the intercept, and leaves

    θ·edgeⱼ = sign_gapⱼ               where edgeⱼ = φ(xⱼ) − φ(anchor), sign_gapⱼ = yⱼ − y(anchor)
    θ = base_theta + C·Σ offsetⱼ·edgeⱼ

`base_theta` is the θ of the base coefficients, with the anchor taking up what they lack of Σd = 0.
So θ is the projection of `base_theta` onto the solutions of the first line.
"""

from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats, Indices
from explorer.maths.svm.explicit.feature_matrix import FeatureMatrix

# Only an edge with no new direction at all counts as dependent, since features can differ in scale
# by any factor. A nearly dependent one gives huge offsets, and the ratio test deals with those.
MIN_DIAGONAL = 1e-100


@dataclass(frozen=True, eq=False)
class Sensitivity:
    """How an error in `base_theta` would spread to a solution."""

    pseudo_inverse: Floats  # (edges, features): along the edges, it goes into C·offsets
    null_space: Floats  # (features, features − edges): across them, it goes into θ


@dataclass(frozen=True, eq=False)
class QpSolution:
    theta: Floats  # (features,)
    offsets: Floats  # (free points,): what to add to their base coefficients
    sensitivity: Sensitivity | None  # None if it was found in decimals


@dataclass(frozen=True, eq=False)
class Ray:
    """The answer when the edges are linearly dependent, as when too many points are free.

    Moving the free coefficients along `direction` leaves θ as it is and never lowers the dual
    objective, so they should move until one meets a bound.
    """

    direction: Floats  # (free points,)


class EqualityQp:
    """Solves pivots' problems in floats, and judges whether the answers can be trusted."""

    def __init__(
        self, features: FeatureMatrix, signs: Floats, c: float, max_score_error: float
    ) -> None:
        self._features = features
        self._signs = signs
        self._c = c
        self._max_score_error = max_score_error

    def solve(self, base: Floats, free: Indices) -> QpSolution | Ray | None:
        """Solve for base coefficients (n,) and the free points. Returns None on overflow."""
        phi = self._features.phi
        anchor = phi[:, free[0]]
        edges = phi[:, free[1:]] - anchor[:, None]
        sign_gaps = self._signs[free[1:]] - self._signs[free[0]]
        q, r = _row_sorted_qr(edges)
        rank = _leading_rank(r)
        r_inverse = np.linalg.inv(r[:rank, :rank])
        if rank < len(sign_gaps):
            return _ray(-r_inverse @ r[:rank, rank], sign_gaps)

        # θ is put together from its parts along and across the edges. The terms of
        # base_theta + C·Σ offset·edge can be 10⁴⁰ times as large as their sum.
        base_sum = base.sum()
        base_theta = self._c * (phi @ base - anchor * base_sum)
        edge_space = q[:, :rank]
        null_space = q[:, rank:]
        along_edges = sign_gaps @ r_inverse
        theta = edge_space @ along_edges + null_space @ (base_theta @ null_space)
        pseudo_inverse = r_inverse @ edge_space.T
        theta += (sign_gaps - theta @ edges) @ pseudo_inverse  # one step of iterative refinement

        offsets = r_inverse @ (along_edges - base_theta @ edge_space) / self._c
        offsets = np.append(-offsets.sum() - base_sum, offsets)
        if not np.isfinite(offsets).all():
            return None
        return QpSolution(theta, offsets, Sensitivity(pseudo_inverse, null_space))

    def is_reliable(self, solution: QpSolution, dual_coef: Floats, room: Floats) -> bool:
        """Whether rounding could neither move a score too far nor put a coefficient out of bounds.

        `room` is the distance from each free coefficient to its nearer bound.
        """
        if solution.sensitivity is None:
            return True
        theta_error = self._theta_error(solution.theta, dual_coef)
        if np.linalg.norm(theta_error) * self._features.max_norm <= self._max_score_error:
            return True
        null_space = solution.sensitivity.null_space
        null_features = null_space.T @ self._features.phi
        score_errors = (theta_error @ np.abs(null_space)) @ np.abs(null_features)
        offset_errors = np.abs(solution.sensitivity.pseudo_inverse) @ theta_error / self._c
        offset_errors = np.append(offset_errors.sum(), offset_errors)  # the anchor takes them all
        return bool(score_errors.max() <= self._max_score_error and (offset_errors <= room).all())

    def _theta_error(self, theta: Floats, dual_coef: Floats) -> Floats:
        """How far each entry of θ may be from Σ yαφ(x): the difference seen, plus rounding."""
        features = self._features
        alpha = self._c * np.abs(dual_coef)
        term_sizes = features.magnitudes @ alpha + np.abs(features.origin) * alpha.sum()
        return 4 * EPSILON * term_sizes + np.abs(theta - self._c * (features.phi @ dual_coef))


def _row_sorted_qr(matrix: Floats) -> tuple[Floats, Floats]:
    """The complete QR factors. Taking the largest rows first keeps the small ones accurate."""
    order = np.argsort(-np.abs(matrix).max(axis=1, initial=0))
    q, r = np.linalg.qr(matrix[order], mode="complete")
    return q[np.argsort(order)], r


def _leading_rank(r: Floats) -> int:
    """The number of columns before the first that depends on those to its left."""
    independent = np.abs(r.diagonal()) > MIN_DIAGONAL
    return len(independent) if independent.all() else int(independent.argmin())


def _ray(cancelling_weights: Floats, sign_gaps: Floats) -> Ray | None:
    """The ray, given the weights of the first edges that cancel the next one."""
    weights = np.zeros(len(sign_gaps))
    weights[: len(cancelling_weights)] = cancelling_weights
    weights[len(cancelling_weights)] = 1
    direction = np.append(-weights.sum(), weights)
    if not np.isfinite(direction).all():
        return None
    return Ray(direction if weights @ sign_gaps >= 0 else -direction)
