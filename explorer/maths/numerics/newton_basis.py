"""A basis of polynomials that stays well conditioned on the points it was made for.

Each polynomial is an earlier one times (x − root) / divisor. The root is the point at which that
one is largest (Leja's order), and the divisor keeps the values within ±1. Only differences of
inputs occur, so offsets and units cost no accuracy. With two inputs there is one such chain in v,
and each of its members starts its own chain in u.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.maths.features import Monomials, expand_products
from explorer.maths.numerics.arrays import EPSILON, Floats, Indices, decimals
from explorer.maths.numerics.overflow import finite
from explorer.maths.numerics.shear import Shear


@dataclass(frozen=True, eq=False)
class NewtonBasis:
    """One polynomial for each of `terms`. Those up to any degree span the same as the monomials."""

    terms: Monomials
    shear: Shear
    across: Floats  # the chain in v: a row of roots and a row of divisors
    along: list[Floats]  # the chain in u that starts from each member of that one
    blur: float  # how far the rounding of the inputs could move the points off a shared curve

    @classmethod
    def on(cls, columns: Floats, degree: int) -> NewtonBasis:
        """The basis for points that are given with a row an input."""
        terms = Monomials(len(columns), degree)
        columns = columns if columns.size else np.zeros((len(columns), 1))
        shear, ones, blur = Shear.of(columns), np.ones(columns.shape[1]), 0.0
        u, v = shear(*columns)
        # Starting v's chain at the outermost point leaves that point to the first chain in u alone.
        across = _chain(v, ones, degree * (terms.width - 1), int(np.abs(u - shear.u0).argmax()))
        along, start = [_chain(u, ones, degree, int(np.abs(u).argmin()))], ones
        for j, (root, divisor) in enumerate(across.T, 1):
            start = start * (v - root) / divisor
            along.append(_chain(u, start, degree - j, int(np.abs(start).argmax())))
        if across.size and not shear.thickness:
            offsets = along[0][0, 0] / along[0][1, 0], (abs(v[0]) + shear.offset) / across[1, 0]
            blur = min(EPSILON * float(np.abs(offsets).max()) * degree, 1e-6)
        return cls(terms, shear, across, along, blur)

    @property
    def noise(self) -> float:
        """The part of a design's norm that rounding could account for."""
        return 8 * len(self.terms) * EPSILON + self.blur

    @property
    def _powers(self) -> tuple[Indices, Indices]:
        """The degree of each term in u and in v."""
        i = self.terms.powers[:, self.shear.lead]
        return i, self.terms.powers.sum(axis=1) - i

    def up_to(self, degree: int) -> NewtonBasis:
        along = [chain[:, : degree - j] for j, chain in enumerate(self.along[: degree + 1])]
        terms = Monomials(self.terms.width, degree)
        return replace(self, terms=terms, across=self.across[:, :degree], along=along)

    def about(self, centre: Floats) -> NewtonBasis:
        """The same polynomials, as functions of the inputs less `centre`."""
        shear = self.shear
        lead = float(centre[shear.lead])
        other = float(centre[1 - shear.lead]) if self.terms.width == 2 else 0.0
        return replace(
            self,
            shear=replace(shear, u0=shear.u0 - lead, w0=shear.w0 - other if shear.slope else 0.0),
            across=self.across if shear.slope else self.across - [[other], [0.0]],
            along=[chain - [[lead], [0.0]] for chain in self.along],
        )

    def at(self, columns: Floats) -> Floats:
        """A row a polynomial and a column a point."""
        (u, v), rows = self.shear(*columns), np.ones((len(self.terms), columns.shape[1]))
        places = [np.flatnonzero(self._powers[1] == j) for j in range(len(self.along))]
        chains = [(v, self.across, np.array([order[0] for order in places]))]
        chains += [(u, chain, order) for chain, order in zip(self.along, places, strict=True)]
        for values, chain, order in chains:
            for (root, divisor), (old, new) in zip(chain.T, pairwise(order), strict=True):
                np.subtract(values, root, out=rows[new])
                rows[new] *= rows[old]
                rows[new] /= divisor
        return rows

    def sum(self, coefficients: Floats, *inputs: Floats) -> Floats:
        """Σ coefficient·polynomial, at inputs that broadcast together."""
        (u, v), powers = self.shear(*inputs), self._powers[1]
        parts = [_horner(u, chain, coefficients[powers == j]) for j, chain in enumerate(self.along)]
        return _horner(v, self.across, parts) + np.zeros(np.broadcast(*inputs).shape)

    def to_monomials(self) -> Floats:
        """The matrix that turns coefficients in this basis into weights on the monomials."""
        size, shear, (i, j) = self.terms.degree + 1, self.shear, self._powers
        weights = np.zeros((len(self.along), size, len(self.along), size))  # [j, of u, of w, i]
        for k, chain in enumerate(self.along):
            weights[k, : size - k, 0, : size - k] = expand_products(*chain)
        for k, (root, divisor) in enumerate(self.across.T, 1):
            old = weights[k:] / divisor
            weights[k:] = old * (shear.slope * shear.u0 - shear.w0 - root)
            weights[k:, 1:] -= old[:, :-1] * shear.slope
            weights[k:, :, 1:] += old[:, :, :-1]
        return weights[j, i[:, None], j[:, None], i]

    def from_monomials(self, exact: bool = False) -> Floats:
        """The inverse of `to_monomials`, by its own recurrence: inverting would lose digits."""
        numbers = decimals if exact else np.asarray
        u0, w0, slope = numbers(np.array([self.shear.u0, self.shear.w0, self.shear.slope]))
        size, count, (i, j) = self.terms.degree + 1, len(self.along), self._powers
        roots, divisors = numbers(self.across)
        # Entry [b, j, p, a] is the weight in uᵃwᵇ of (u − u₀)ᵖ times v's polynomial j.
        table = numbers(np.zeros((count, count, size, size)))
        table[0, 0] = _expand_powers(*numbers(np.outer([self.shear.u0, 1], np.ones(size - 1))))
        for old, new in pairwise(table):
            new[:-1] += old[:-1] * (w0 + roots)[:, None, None]
            new[:, 1:] += old[:, :-1] * slope
            new[1:] += old[:-1] * divisors[:, None, None]
        for k, chain in enumerate(self.along):
            roots, divisors = numbers(chain)
            part = table[k:, k, : size - k, : size - k]
            part[:] = _expand_powers(roots - u0, divisors) @ part
        return table[j, j[:, None], i[:, None], i]


@dataclass(frozen=True, eq=False)
class NewtonPolynomial:
    """A function of the inputs, held as coefficients in a Newton basis."""

    basis: NewtonBasis
    coefficients: Floats

    @np.errstate(all="ignore")
    def __call__(self, inputs: Floats) -> Floats:
        return finite(self.basis.sum(self.coefficients, *self.basis.terms.columns(inputs)))

    @np.errstate(all="ignore")
    def grid(self, xs: Floats, ys: Floats) -> Floats:
        return finite(self.basis.sum(self.coefficients, np.asarray(xs), np.asarray(ys)[:, None]))


def _chain(values: Floats, start: Floats, length: int, peak: int) -> Floats:
    """Roots and divisors that go on from a polynomial with the values `start`."""
    chain, size = np.empty((2, length)), start.copy()
    for k in range(length):
        root = values[peak]
        size *= values - root
        peak = int(np.abs(size, out=size).argmax())
        # Once every distinct value is a root the rest vanish, and any divisor will do.
        chain[:, k] = root, size[peak] or np.abs(values).max() or 1.0
        size /= chain[1, k]
    return chain


def _horner(values: Floats, chain: Floats, coefficients: Floats | list[Floats]) -> Floats:
    total: Floats = coefficients[-1]
    for k in reversed(range(chain.shape[1])):
        total = total * ((values - chain[0, k]) / chain[1, k]) + coefficients[k]
    return total


def _expand_powers(roots: Floats, divisors: Floats) -> Floats:
    """Column k holds the coefficients of xᵏ."""
    coefficients = np.zeros((len(roots) + 1, len(roots) + 1), dtype=roots.dtype)
    coefficients[0, 0] = 1
    for k in range(len(roots)):
        coefficients[1:, k + 1] = coefficients[:-1, k] * divisors
        coefficients[:-1, k + 1] += coefficients[:-1, k] * roots
    return coefficients
