"""Reducing any number of points to one row per term, with the same least-squares solution.

With X the design in a Newton basis, [X y] = QR. For any coefficients c, ‖Xc − y‖ = ‖R·(c, −1)‖.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.newton_basis import NewtonBasis
from explorer.maths.numerics.overflow import RangeError, squared_error
from explorer.maths.numerics.qr import blocked_qr_factor, cached_rows


@dataclass(frozen=True, eq=False)
class ReducedPoints:
    basis: NewtonBasis
    intercept: bool  # whether the model has one: the basis always includes the constant
    columns: Floats  # the inputs, with shape (width, n)
    factor: Floats  # R, with the targets in its last column

    @property
    def design(self) -> Floats:
        """The square matrix that stands in for X."""
        term_count = len(self.basis.terms)
        return self.factor[:term_count, :term_count]

    @property
    def targets(self) -> Floats:
        """The vector that stands in for y, with one entry per term."""
        return self.factor[: len(self.basis.terms), -1]

    @property
    def target_norm(self) -> float:
        """‖y‖."""
        return math.hypot(*self.factor[:, -1])

    def up_to(self, degree: int) -> ReducedPoints:
        """The same points for a lower degree, whose terms are the leading columns of R."""
        return replace(self, basis=self.basis.up_to(degree))

    def squared_error(self, coefficients: Floats) -> float:
        """‖Xc − y‖², without visiting the points."""
        return squared_error(self.factor[:, : len(coefficients)] @ coefficients, self.factor[:, -1])


def reduce_points(inputs: Floats, targets: Floats, features: Monomials) -> ReducedPoints:
    """Choose a basis for the (n, width) inputs, and factorise the design and (n,) targets."""
    columns = features.columns(inputs)
    if np.shape(targets) != columns.shape[1:]:
        raise ValueError("There must be one target for each point.")
    basis = NewtonBasis.on(columns, features.degree)
    # An offset that all targets share goes to the constant alone, and so costs the rest no digits.
    offset = np.clip(0.0, targets.min(), targets.max()) if len(targets) else 0.0

    def block_at(rows: slice) -> Floats:
        return np.vstack([basis.at(columns[:, rows]), targets[rows] - offset]).T

    factor = blocked_qr_factor(len(targets), block_at, cached_rows(len(basis.terms)))
    factor[0, -1] += offset * factor[0, 0]
    if not np.isfinite(factor).all():
        raise RangeError("The points and their targets must be finite numbers.")
    return ReducedPoints(basis, features.intercept, columns, factor)
