"""Newton polynomials in one variable: p₀ = 1, and pₖ₊₁ = pₖ·(x − rootₖ) / divisorₖ.

Each root is the point at which the polynomial before it is largest (Leja's order), and the divisor
keeps the values at the points within ±1. Only differences of x occur, so offsets and units cost no
accuracy.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.interruption import checkpoint


@dataclass(frozen=True, eq=False)
class NewtonChain:
    """The polynomials p₀ … p_degree. `roots` and `divisors` have shape (degree,)."""

    roots: Floats
    divisors: Floats

    @classmethod
    def on(cls, x: Floats, degree: int, factor: Floats, first_root: int) -> NewtonChain:
        """The chain that keeps factor·pₖ within ±1 at the points x. It starts at x[first_root]."""
        roots = np.empty(degree)
        divisors = np.empty(degree)
        sizes = factor.copy()
        peak = first_root
        for k in range(degree):
            roots[k] = x[peak]
            sizes *= x - roots[k]
            np.abs(sizes, out=sizes)
            peak = int(sizes.argmax())
            # Once every distinct x is a root the rest vanish, and any divisor will do.
            divisors[k] = sizes[peak] or np.abs(x).max() or 1.0
            sizes /= divisors[k]
        return cls(roots, divisors)

    def up_to(self, degree: int) -> NewtonChain:
        return NewtonChain(self.roots[:degree], self.divisors[:degree])

    def about(self, centre: float) -> NewtonChain:
        """The same polynomials, as functions of x − centre."""
        return NewtonChain(self.roots - centre, self.divisors)

    def fill(self, table: Floats, rows: Indices, x: Floats) -> None:
        """Set table[rows[k]] to table[rows[0]]·pₖ(x), for every k."""
        for k, (root, divisor) in enumerate(zip(self.roots, self.divisors, strict=True)):
            row = table[rows[k + 1]]
            np.subtract(x, root, out=row)
            row *= table[rows[k]]
            row /= divisor

    def evaluate(self, coefficients: Floats | Sequence[Floats], x: Floats) -> Floats:
        """Σ coefficients[k]·pₖ(x), by Horner's rule."""
        checkpoint()
        total: Floats = coefficients[-1]
        for k in reversed(range(len(self.roots))):
            total = total * ((x - self.roots[k]) / self.divisors[k]) + coefficients[k]
        return total


def expand_powers(roots: Floats, divisors: Floats) -> Floats:
    """Column k holds the coefficients of xᵏ on a chain's polynomials, in floats or decimals."""
    coefficients = np.zeros((len(roots) + 1, len(roots) + 1), dtype=roots.dtype)
    coefficients[0, 0] = 1
    for k in range(len(roots)):
        # x·pⱼ = divisorⱼ·pⱼ₊₁ + rootⱼ·pⱼ
        coefficients[1:, k + 1] = coefficients[:-1, k] * divisors
        coefficients[:-1, k + 1] += coefficients[:-1, k] * roots
    return coefficients
