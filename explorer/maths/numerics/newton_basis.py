"""A basis of polynomials that stays well conditioned on the points that it was made for.

Raw powers of inputs such as years are so nearly parallel that floats cannot tell them apart. This
basis spans the same functions with Newton polynomials. Two inputs are first sheared to u and v.
There is then one chain of polynomials qⱼ(v), and each qⱼ has its own chain pⱼᵢ(u). The basis is
every qⱼ(v)·pⱼᵢ(u) with i + j up to the degree. With one input, u = x and there is only q₀ = 1.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from explorer.maths.features import Monomials, expand_products
from explorer.maths.numerics.arrays import EPSILON, Floats, Indices, ReadOnlyArrays, decimals
from explorer.maths.numerics.newton_chain import NewtonChain, expand_powers
from explorer.maths.numerics.overflow import finite
from explorer.maths.numerics.shear import Shear

_ROUNDINGS_PER_TERM = 8  # an allowance for building the design and factorising it
_MAX_INPUT_NOISE = 1e-6  # allowing for more would hide terms that the points really show


@dataclass(frozen=True, eq=False)
class NewtonBasis:
    """One polynomial for each of `terms`. Those up to any degree span the same as the monomials."""

    terms: Monomials
    shear: Shear
    v_chain: NewtonChain
    u_chains: list[NewtonChain]  # one for each polynomial of `v_chain`
    input_noise: float  # how far the inputs' own rounding could move the points off a shared curve

    @classmethod
    def on(cls, columns: Floats, degree: int) -> NewtonBasis:
        """The basis for points of shape (inputs, n)."""
        terms = Monomials(len(columns), degree)
        if not columns.size:
            columns = np.zeros((terms.width, 1))
        shear = Shear.of(columns)
        u, v = shear(*columns)
        v_degree = degree if terms.width == 2 else 0

        factor: Floats = np.ones(len(u))  # qⱼ at the points
        # Starting v's chain at the outermost point leaves that point to the first chain in u alone.
        outermost = int(np.abs(u - shear.u0).argmax())
        v_chain = NewtonChain.on(v, v_degree, factor, first_root=outermost)
        u_chains = [NewtonChain.on(u, degree, factor, first_root=int(np.abs(u).argmin()))]
        for j in range(v_degree):
            factor = factor * (v - v_chain.roots[j]) / v_chain.divisors[j]
            peak = int(np.abs(factor).argmax())
            u_chains.append(NewtonChain.on(u, degree - j - 1, factor, first_root=peak))

        input_noise = 0.0
        if v_degree and not shear.thickness:
            # How many spans the points are from the origin.
            u_offset = abs(u_chains[0].roots[0]) / u_chains[0].divisors[0]
            v_offset = (abs(v[0]) + shear.offset) / v_chain.divisors[0]
            input_noise = min(EPSILON * float(max(u_offset, v_offset)) * degree, _MAX_INPUT_NOISE)
        return cls(terms, shear, v_chain, u_chains, input_noise)

    @property
    def noise(self) -> float:
        """The share of a design's norm that rounding could account for."""
        return _ROUNDINGS_PER_TERM * len(self.terms) * EPSILON + self.input_noise

    @property
    def _degrees(self) -> tuple[Indices, Indices]:
        """Each term's degree in u, and its degree in v."""
        powers = self.terms.powers
        u_degrees = powers[:, self.shear.lead]
        return u_degrees, powers.sum(axis=1) - u_degrees

    def up_to(self, degree: int) -> NewtonBasis:
        """The leading polynomials, which are a basis for a lower degree."""
        u_chains = self.u_chains[: degree + 1]
        return replace(
            self,
            terms=Monomials(self.terms.width, degree),
            v_chain=self.v_chain.up_to(degree),
            u_chains=[chain.up_to(degree - j) for j, chain in enumerate(u_chains)],
        )

    def about(self, centre: Floats) -> NewtonBasis:
        """The same polynomials, as functions of the inputs less `centre`."""
        u_centre = float(centre[self.shear.lead])
        w_centre = float(centre[1 - self.shear.lead]) if self.terms.width == 2 else 0.0
        shear = replace(self.shear, u0=self.shear.u0 - u_centre)
        v_chain = self.v_chain
        if shear.slope:
            shear = replace(shear, w0=shear.w0 - w_centre)
        else:
            v_chain = v_chain.about(w_centre)
        u_chains = [chain.about(u_centre) for chain in self.u_chains]
        return replace(self, shear=shear, v_chain=v_chain, u_chains=u_chains)

    def at(self, columns: Floats) -> Floats:
        """Every polynomial at points of shape (inputs, n). The result has shape (terms, n)."""
        u, v = self.shear(*columns)
        _, v_degrees = self._degrees
        rows_by_chain = [np.flatnonzero(v_degrees == j) for j in range(len(self.u_chains))]
        table = np.ones((len(v_degrees), columns.shape[1]))
        self.v_chain.fill(table, np.array([rows[0] for rows in rows_by_chain]), v)
        for chain, rows in zip(self.u_chains, rows_by_chain, strict=True):
            chain.fill(table, rows, u)
        return table

    def evaluate(self, coefficients: Floats, *inputs: Floats) -> Floats:
        """Σ coefficient·polynomial, at inputs that broadcast together."""
        u, v = self.shear(*inputs)
        _, v_degrees = self._degrees
        v_coefficients = [
            chain.evaluate(coefficients[v_degrees == j], u) for j, chain in enumerate(self.u_chains)
        ]
        # Adding zeros gives a constant, too, the shape of the inputs.
        return self.v_chain.evaluate(v_coefficients, v) + np.zeros(np.broadcast(*inputs).shape)

    def to_monomials(self) -> Floats:
        """The matrix that turns coefficients in this basis into weights on the monomials."""
        size = self.terms.degree + 1
        chain_count = len(self.u_chains)
        # Entry [j, a, b, i] is the weight of uᵃwᵇ in qⱼ·pⱼᵢ. It starts as that in pⱼᵢ alone.
        table = np.zeros((chain_count, size, chain_count, size))
        for j, chain in enumerate(self.u_chains):
            table[j, : size - j, 0, : size - j] = expand_products(chain.roots, chain.divisors)

        # Each qⱼ gains its factors (v − root) / divisor, where v = w − slope·u + constant.
        constant = self.shear.slope * self.shear.u0 - self.shear.w0
        for j in range(1, chain_count):
            before = table[j:] / self.v_chain.divisors[j - 1]
            table[j:] = before * (constant - self.v_chain.roots[j - 1])
            table[j:, 1:] -= before[:, :-1] * self.shear.slope
            table[j:, :, 1:] += before[:, :, :-1]
        u_degrees, v_degrees = self._degrees
        return table[v_degrees, u_degrees[:, None], v_degrees[:, None], u_degrees]

    def from_monomials(self, *, exact: bool = False) -> Floats:
        """The inverse of `to_monomials`, in decimals if `exact`. Inverting would lose digits."""
        convert = decimals if exact else np.asarray
        u0, w0, slope = convert(np.array([self.shear.u0, self.shear.w0, self.shear.slope]))
        v_roots = convert(self.v_chain.roots)
        v_divisors = convert(self.v_chain.divisors)
        degree = self.terms.degree
        size = degree + 1
        chain_count = len(self.u_chains)

        # Entry [b, j, p, a] is the coefficient of (u − u₀)ᵖ·qⱼ in uᵃwᵇ.
        table = convert(np.zeros((chain_count, chain_count, size, size)))
        u0_repeated = convert(np.full(degree, self.shear.u0))
        table[0, 0] = expand_powers(u0_repeated, convert(np.ones(degree)))
        for lower, higher in pairwise(table):
            # Multiply by w = v + w₀ + slope·(u − u₀), where v·qⱼ = rootⱼ·qⱼ + divisorⱼ·qⱼ₊₁.
            higher[:-1] += lower[:-1] * (w0 + v_roots)[:, None, None]
            higher[:, 1:] += lower[:, :-1] * slope
            higher[1:] += lower[:-1] * v_divisors[:, None, None]

        # Now p comes to index the polynomials of each chain in u, in place of powers of u − u₀.
        for j, chain in enumerate(self.u_chains):
            block = table[j:, j, : size - j, : size - j]
            block[:] = expand_powers(convert(chain.roots) - u0, convert(chain.divisors)) @ block
        u_degrees, v_degrees = self._degrees
        return table[v_degrees, v_degrees[:, None], u_degrees[:, None], u_degrees]


@dataclass(frozen=True, eq=False)
class NewtonPolynomial(ReadOnlyArrays):
    """A polynomial in the inputs, stored as coefficients in a Newton basis."""

    basis: NewtonBasis
    coefficients: Floats

    @np.errstate(all="ignore")
    def __call__(self, inputs: Floats) -> Floats:
        """The (n,) values at inputs of shape (n, width)."""
        columns = self.basis.terms.columns(inputs)
        return finite(self.basis.evaluate(self.coefficients, *columns))

    @np.errstate(all="ignore")
    def grid(self, xs: Floats, ys: Floats) -> Floats:
        """The value at every (x, y), with shape (len(ys), len(xs))."""
        values = self.basis.evaluate(self.coefficients, np.asarray(xs), np.asarray(ys)[:, None])
        return finite(values)

    def predictions_and_residuals(self, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """The values at the inputs, and the targets less those.

        The constant term is taken from the targets first, so that a small residual keeps its
        digits beside a large offset.
        """
        constant = self.coefficients[0]
        without_constant = NewtonPolynomial(self.basis, np.append(0.0, self.coefficients[1:]))
        varying = without_constant(inputs)
        return finite(varying + constant), (targets - constant) - varying
