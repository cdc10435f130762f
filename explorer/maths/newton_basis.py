"""A basis of polynomials that stays well conditioned on the points it was made for.

Along each input, polynomial k + 1 is polynomial k times (x − root) / divisor. Each root is the
point at which the previous polynomial is largest (Leja's order), and the divisor keeps the values
within ±1. Only differences of inputs occur, so offsets, units and outliers cost no accuracy.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from explorer.maths.arrays import Floats
from explorer.maths.features import Monomials, expand_products
from explorer.maths.overflow import finite

EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class NewtonBasis:
    """One polynomial for each of `terms`, with that monomial as its leading term."""

    roots: Floats  # width × degree, like the divisors
    divisors: Floats

    @classmethod
    def on(cls, columns: Floats, degree: int) -> NewtonBasis:
        """The basis for points that are given with a row an input."""
        roots, divisors = np.zeros((len(columns), degree)), np.ones((len(columns), degree))
        for axis, values in enumerate(columns if columns.size else ()):
            peak = np.abs(values).argmin()
            size = np.ones(len(values))
            for k in range(degree):
                roots[axis, k] = values[peak]
                size *= values - values[peak]
                peak = np.abs(size, out=size).argmax()
                # Once every distinct value is a root the rest vanish, and any divisor will do.
                divisors[axis, k] = size[peak] or np.abs(values).max() or 1.0
                size /= divisors[axis, k]
        return cls(roots, divisors)

    @property
    def terms(self) -> Monomials:
        return Monomials(*self.roots.shape)

    @property
    def blur(self) -> float:
        """How far the rounding of the inputs could move the points off a curve that they share."""
        if len(self.roots) == 1 or not self.roots.size:
            return 0.0
        offset = np.abs(self.roots[:, 0] / self.divisors[:, 0]).max()
        return min(EPSILON * float(offset) * self.roots.shape[1], 1e-6)

    def up_to(self, degree: int) -> NewtonBasis:
        return NewtonBasis(self.roots[:, :degree], self.divisors[:, :degree])

    def at(self, columns: Floats) -> Floats:
        """A row a polynomial and a column a point."""
        return self.terms.products([self.table(*pair) for pair in enumerate(columns)])

    def table(self, axis: int, values: Floats) -> Floats:
        """One input's polynomials, a row each."""
        table = np.empty((self.roots.shape[1] + 1, len(values)))
        table[0] = 1.0
        for k, row in enumerate(table[1:]):
            np.subtract(values, self.roots[axis, k], out=row)
            row *= table[k]
            row /= self.divisors[axis, k]
        return table

    def to_monomials(self) -> Floats:
        """The matrix that turns coefficients in this basis into weights on the monomials."""
        return self.terms.combine(list(map(expand_products, self.roots, self.divisors)))

    def from_monomials(self) -> Floats:
        """The inverse of `to_monomials`, by its own recurrence: inverting would lose digits."""
        return self.terms.combine(list(map(_expand_powers, self.roots, self.divisors)))


@dataclass(frozen=True, eq=False)
class NewtonPolynomial:
    """A function of the inputs, held as coefficients in a Newton basis."""

    basis: NewtonBasis
    coefficients: Floats

    @np.errstate(all="ignore")
    def __call__(self, inputs: Floats) -> Floats:
        terms = self.basis.terms
        first, *others = terms.columns(inputs)
        values = terms.arrange(self.coefficients).T @ self.basis.table(0, first)
        if others:
            values = np.einsum("kn,kn->n", values, self.basis.table(1, others[0]))
        return finite(values)

    @np.errstate(all="ignore")
    def grid(self, xs: Floats, ys: Floats) -> Floats:
        along_x = self.basis.terms.arrange(self.coefficients).T @ self.basis.table(0, xs)
        return finite(self.basis.table(1, ys).T @ along_x)


def _expand_powers(roots: Floats, divisors: Floats) -> Floats:
    """Column k holds the coefficients of xᵏ."""
    coefficients = np.zeros((len(roots) + 1, len(roots) + 1), dtype=roots.dtype)
    coefficients[0, 0] = 1
    for k in range(len(roots)):
        coefficients[1:, k + 1] = coefficients[:-1, k] * divisors
        coefficients[:-1, k + 1] += coefficients[:-1, k] * roots
    return coefficients
