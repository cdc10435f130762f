"""Well-conditioned parameters for a polynomial model whose weights are in the user's units.

The fit to the points is well conditioned in a Newton basis, but the ridge penalty and "shortest"
concern the raw weights. So a solver works on parameters from which both follow by linear maps.
In the common case, with independent features and no ridge, they are just the Newton coefficients.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import EPSILON, Floats, Indices
from explorer.maths.numerics.elimination import echelon_form
from explorer.maths.numerics.newton_basis import NewtonBasis, NewtonPolynomial
from explorer.maths.numerics.overflow import RangeError, finite
from explorer.maths.numerics.reduction import ReducedPoints
from explorer.maths.numerics.resolution import UNRESOLVED, check_resolution
from explorer.maths.numerics.weight_table import WeightTable

# As shares of the predictions, the errors beyond which a fit is refused.
_MAX_ROUNDING = 1e-5
_MAX_VANISHING_PART = 1e-6


@dataclass(frozen=True, eq=False)
class Parametrisation:
    """Linear maps from the parameters. Each matrix `to_…` has one column per parameter."""

    basis: NewtonBasis
    design: Floats  # the R factor of the basis at the points
    rank: int
    null_space: Floats  # orthonormal columns: changes of the weights that change no prediction
    to_visible: Floats  # the Newton coefficients that show at the points
    to_vanishing: Floats  # the rest: those of polynomials that are 0 at every point
    to_weights: Floats  # without ridge, only ever the shortest weights for their predictions
    to_penalty: Floats  # √λ times the penalised weights. It has no rows without ridge.
    sqrt_ridge: float
    pivot_rows: Indices  # the rows of `to_penalty` that are the leading parameters themselves

    @classmethod
    def of(
        cls, basis: NewtonBasis, design: Floats, ridge: float, *, intercept: bool
    ) -> Parametrisation:
        features = Monomials(basis.terms.width, basis.terms.degree, intercept)
        weight_count = len(features)
        sqrt_ridge = math.sqrt(ridge)
        free_terms, to_all_terms = _free_terms(basis, design, intercept=intercept)
        independent, echelon = echelon_form(
            finite(design @ to_all_terms),
            degrees=basis.terms.powers.sum(axis=1)[free_terms],
            noise=basis.noise * float(np.linalg.norm(design)),
        )
        rank = len(independent)

        null_space: Floats = np.zeros((weight_count, 0))
        to_penalty: Floats = np.zeros((0, rank))
        pivot_rows: Indices = np.zeros(0, dtype=int)
        if rank == weight_count and not ridge:
            to_visible = to_all_terms
            to_vanishing = np.zeros_like(to_all_terms)
            to_weights: Floats = (basis.to_monomials() @ to_all_terms)[-weight_count:]
        else:
            dependent = np.delete(np.arange(weight_count), independent)
            weight_table = WeightTable(basis, intercept, free_terms, echelon, dependent)
            if rank < weight_count:
                table, null_space = weight_table.for_shortest_weights()
            if ridge:
                table, pivot_rows = weight_table.for_ridge(sqrt_ridge)
                to_penalty = finite(sqrt_ridge * table[weight_count:])
                to_penalty[~features.penalised] = 0.0
            visible_terms = to_all_terms[:, independent]
            vanishing_terms = to_all_terms[:, dependent] - visible_terms @ echelon[:, dependent]
            to_visible = visible_terms @ table[:rank]
            to_vanishing = vanishing_terms @ table[rank:weight_count]
            to_weights = table[weight_count:]
        return cls(
            basis=basis,
            design=design,
            rank=rank,
            null_space=null_space,
            to_visible=to_visible,
            to_vanishing=to_vanishing,
            to_weights=to_weights,
            to_penalty=to_penalty,
            sqrt_ridge=sqrt_ridge,
            pivot_rows=pivot_rows,
        )

    @property
    def count(self) -> int:
        """The number of parameters."""
        return int(self.to_weights.shape[1])

    def with_ridge_rows(
        self, targets: Floats, prior_weights: Floats | None = None
    ) -> tuple[Floats, Floats]:
        """The rows of [X; √λ·I] and [y; 0] in these parameters, from the reduced `targets`.

        With `prior_weights`, the ridge draws the weights towards those in place of 0.
        """
        if not self.rank:
            return np.eye(self.count), np.zeros(self.count)  # no points: the solution is 0
        design = self.design @ self.to_visible
        if not self.sqrt_ridge:
            return design, targets
        prior: Floats = np.zeros(len(self.to_penalty))
        if prior_weights is not None:
            prior = self.sqrt_ridge * prior_weights
        # A weight that ridge holds near zero keeps its digits in QR if its own row comes first.
        first = self.pivot_rows
        last = np.delete(np.arange(len(prior)), first)
        return (
            np.vstack([self.to_penalty[first], design, self.to_penalty[last]]),
            np.concatenate([prior[first], targets, prior[last]]),
        )

    def weights(self, parameters: Floats) -> Floats:
        """The weights on the monomials, in the units of the inputs."""
        return finite(self.to_weights @ parameters)

    def polynomial(self, parameters: Floats) -> NewtonPolynomial:
        """The model's function."""
        coefficients = self.to_visible @ parameters
        if self._really_vanishes(parameters):
            coefficients = coefficients + self.to_vanishing @ parameters
        return NewtonPolynomial(self.basis, coefficients)

    def is_accurate(self, parameters: Floats, norm: float) -> bool:
        """Whether that function is safe from rounding, if its values should have this `norm`."""
        if not self._really_vanishes(parameters):
            return False
        coefficients = self.to_visible @ parameters + self.to_vanishing @ parameters
        term_sizes = np.abs(self.design) @ np.abs(coefficients)
        return bool(EPSILON * term_sizes.max() <= _MAX_ROUNDING * norm)

    def require_accurate(self, parameters: Floats, norm: float) -> None:
        if not self.is_accurate(parameters, norm):
            raise RangeError(UNRESOLVED)

    def _really_vanishes(self, parameters: Floats) -> bool:
        """Whether the vanishing part is negligible at the points.

        It is not if they lie on a curve only up to rounding, and the weights hold a huge multiple
        of that curve's equation.
        """
        visible = self.design @ (self.to_visible @ parameters)
        vanishing = self.design @ (self.to_vanishing @ parameters)
        return bool(np.abs(vanishing).max() <= _MAX_VANISHING_PART * np.abs(visible).max())


def well_conditioned_parameters(points: ReducedPoints, ridge: float) -> Parametrisation:
    """The parameters for a fit to these points, or a RangeError if rounding would decide it."""
    basis, resolved = check_resolution(points.basis, points.design, points.columns, ridge)
    if not resolved:
        raise RangeError(UNRESOLVED)
    return Parametrisation.of(basis, points.design, ridge, intercept=points.intercept)


def _free_terms(basis: NewtonBasis, design: Floats, *, intercept: bool) -> tuple[Indices, Floats]:
    """The terms whose coefficients are free, and the matrix from those to all the coefficients."""
    terms = np.arange(design.shape[1])
    to_all_terms = np.eye(len(terms))
    if intercept:
        return terms, to_all_terms
    # The value at the origin must be 0, which fixes one coefficient. Best of all is that of a
    # term which vanishes at the points.
    at_origin = finite(basis.at(np.zeros((basis.terms.width, 1)))[:, 0])
    vanishing_sizes = np.where(design.any(axis=0), 0.0, np.abs(at_origin))
    fixed = vanishing_sizes.argmax() if vanishing_sizes.any() else np.abs(at_origin).argmax()
    to_all_terms[fixed] = -at_origin / at_origin[fixed]
    free_terms = terms[terms != fixed]
    return free_terms, to_all_terms[:, free_terms]
