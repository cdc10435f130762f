"""Well-conditioned parameters for a polynomial model whose weights are in the user's units.

The fit to the points is well conditioned in a Newton basis, but the ridge penalty and "shortest"
speak of raw weights, and the matrix between the two can span hundreds of orders of magnitude.
Elimination with complete pivoting is indifferent to such scales. It picks a mixture of Newton
coefficients and raw weights as parameters, from which all the others follow by modest factors.
"""

from __future__ import annotations

import decimal
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import EPSILON, Floats, Indices, decimals
from explorer.maths.numerics.elimination import eliminate, pivot
from explorer.maths.numerics.newton_basis import NewtonBasis, NewtonPolynomial
from explorer.maths.numerics.overflow import finite
from explorer.maths.numerics.qr import upper_factor

SOUND_DIGITS = 9
MOST_DIGITS = 800
MANY_TERMS = 45  # past this decimals are slow, so they wait until no digit is surely sound

Extra = TypeVar("Extra")


@dataclass(frozen=True, eq=False)
class Parameters:
    """Each map has a column a parameter. Without ridge, they give only shortest weights."""

    basis: NewtonBasis
    design: Floats  # the basis at the points, or any matrix with the same lengths and angles
    on_points: Floats  # the Newton coefficients that the points see
    vanishing: Floats  # the rest: those of polynomials that are 0 at every point
    weights: Floats
    penalty: Floats  # √λ times the penalised weights
    root: float  # √λ
    held: Indices  # rows of `penalty` that are, in turn, the leading parameters themselves
    rank: int
    null_space: Floats

    @classmethod
    def of(cls, basis: NewtonBasis, design: Floats, intercept: bool, ridge: float) -> Parameters:
        if not 0 <= ridge < math.inf:
            raise ValueError("The ridge λ must be zero or a positive number.")
        terms = basis.terms
        features = Monomials(terms.width, terms.degree, intercept)
        count, first = len(features), len(terms) - len(features)
        kept, lift = _model_space(basis, design, intercept)
        noise = basis.noise * float(np.linalg.norm(design))
        leading, echelon = _echelon(finite(design @ lift), terms.powers.sum(axis=1)[kept], noise)
        rank, root = len(leading), math.sqrt(ridge)
        penalty: Floats = np.zeros((0, rank))
        held: Indices = np.zeros(0, dtype=int)
        null_space: Floats = np.zeros((count, 0))
        if rank == count and not ridge:
            weights: Floats = (basis.to_monomials() @ lift)[first:]
            return cls(
                basis, design, lift, 0 * lift, weights, penalty, root, held, rank, null_space
            )

        idle = np.delete(np.arange(count), leading)
        links = _Links(basis, kept, first, echelon, idle)
        if rank < count:
            table, null_space = links.solved(partial(_shortest, rank=rank))
        if ridge:
            balance = partial(_balanced, rank=rank, root=root, intercept=intercept)
            table, held = links.solved(balance)
            penalty = finite(root * table[count:] * features.penalised[:, None])
        on_points = lift[:, leading] @ table[:rank]
        vanishing = (lift[:, idle] - lift[:, leading] @ echelon[:, idle]) @ table[rank:count]
        weights = table[count:]
        return cls(
            basis, design, on_points, vanishing, weights, penalty, root, held, rank, null_space
        )

    def polynomial(self, values: Floats) -> NewtonPolynomial:
        """The model's function for these values of the parameters."""
        seen, unseen = self.on_points @ values, self.vanishing @ values
        return NewtonPolynomial(self.basis, seen + unseen if self._vanishes(values) else seen)

    def sound(self, values: Floats, size: float) -> bool:
        """Whether that function is safe from rounding, if its values should have this length."""
        terms = np.abs(self.design) @ np.abs(self.polynomial(values).coefficients)
        return self._vanishes(values) and bool(EPSILON * terms.max() <= 1e-5 * size)

    def _vanishes(self, values: Floats) -> bool:
        """Points that are on a curve only up to rounding feel a huge multiple of its equation."""
        seen, unseen = (self.design @ (part @ values) for part in (self.on_points, self.vanishing))
        return bool(np.abs(unseen).max() <= 1e-6 * np.abs(seen).max())

    def nearest(self, targets: Floats, weights: Floats | None = None) -> Floats:
        """The parameters of least squared error, where ridge draws towards `weights`, or 0."""
        count = self.weights.shape[1]
        if not self.rank:
            return np.zeros(count)
        fit = np.column_stack([self.design @ self.on_points, targets])
        if len(self.penalty):
            pull = np.zeros(len(self.penalty)) if weights is None else self.root * weights
            penalty = np.column_stack([self.penalty, pull])
            # A weight that ridge holds near zero keeps its digits if its own row is the pivot.
            fit = np.vstack([penalty[self.held], fit, np.delete(penalty, self.held, axis=0)])
        upper = upper_factor(fit)
        return finite(np.linalg.solve(upper[:count, :count], upper[:count, count]))


@dataclass(frozen=True, eq=False)
class _Links:
    """How raw weights set the coefficients that the points see, and those that they do not."""

    basis: NewtonBasis
    kept: Indices
    first: int
    echelon: Floats
    idle: Indices

    def solved(self, solve: Callable[[Floats], tuple[Floats, Extra]]) -> tuple[Floats, Extra]:
        """Run an elimination, and again in decimals for as long as it cancels too many digits."""
        rank, count = self.echelon.shape
        table = finite(self._table(exact=False))
        sizes = np.abs(table[:rank])
        solution, extra = solve(table)
        digits, sound = 16, SOUND_DIGITS if count <= MANY_TERMS else 0
        while digits < MOST_DIGITS:
            cancelled = np.log10((sizes @ np.abs(solution[count:])).max(initial=1.0))
            if cancelled + sound <= digits:
                break
            digits = int(np.fmin(max(cancelled + 2 * SOUND_DIGITS, 2 * digits), MOST_DIGITS))
            with decimal.localcontext(prec=digits):
                solution, extra = solve(self._table(exact=True))
        return solution, extra

    def _table(self, exact: bool) -> Floats:
        """A column a weight. The rows are the seen coefficients, the unseen, then the weights."""
        numbers = decimals if exact else np.asarray
        change = self.basis.from_monomials(exact)[self.kept, self.first :]
        seen = numbers(self.echelon) @ change if len(self.idle) else change
        return numbers(np.vstack([seen, change[self.idle], np.eye(len(change))]))


def _model_space(basis: NewtonBasis, design: Floats, intercept: bool) -> tuple[Indices, Floats]:
    """The coefficients that are free to vary, and the matrix that gives all of them from those."""
    lift, kept = np.eye(design.shape[1]), np.arange(design.shape[1])
    if intercept:
        return kept, lift
    # The value at the origin must be 0. Best of all, a term that the points cannot see sets it.
    origin = finite(basis.at(np.zeros((basis.terms.width, 1)))[:, 0])
    unseen = np.abs(origin) * ~design.any(axis=0)
    spent = (unseen if unseen.any() else np.abs(origin)).argmax()
    lift[spent] = -origin / origin[spent]
    kept = kept[kept != spent]
    return kept, lift[:, kept]


def _echelon(design: Floats, degrees: Indices, noise: float) -> tuple[Indices, Floats]:
    """Independent columns of the lowest degrees, and E with design = design[:, those] @ E."""
    count = design.shape[1]
    seen = design.any(axis=0)
    strengths = np.linalg.svd(design[:, seen], compute_uv=False)
    rank = int((strengths > noise).sum())
    if rank == seen.sum():
        return np.flatnonzero(seen), np.eye(count)[seen]
    rows = np.zeros((rank, count))
    rows[:, seen] = np.linalg.svd(design[:, seen])[2][:rank]
    doubt = min(noise / strengths[rank - 1], 1e-7) if rank else 0.0
    leading: list[int] = []
    for degree in np.unique(degrees):
        block = np.flatnonzero(degrees == degree)
        while (done := len(leading)) < rank:
            sizes = np.abs(rows[done:, block])
            row, place = divmod(int(sizes.argmax()), len(block))
            if sizes[row, place] <= doubt:
                rows[done:, block] = 0.0
                break
            rows[[done, done + row]] = rows[[done + row, done]]
            pivot(rows.T, int(block[place]), done)
            leading.append(int(block[place]))
    # Rounding dust would pass for a real relation once the user's units have magnified it.
    rows[np.abs(rows) < min(doubt, 1e-12)] = 0.0
    return np.array(leading, dtype=int), rows[: len(leading)]


def _shortest(table: Floats, rank: int) -> tuple[Floats, Floats]:
    """The table's columns for the shortest weights, and an orthonormal null space."""
    count = table.shape[1]
    free = eliminate(table, np.arange(count) < rank, np.ones(count, dtype=bool), 0.0)
    table = table.astype(float)
    # If powers underflow, the weights that would make up for them overflow: callers refuse those.
    if count - free.sum() < rank:
        return np.full((len(table), rank), np.inf), np.eye(count)[:, rank:]
    null, particular = table[count:, free], table[count:, ~free]
    excess = np.linalg.solve(null.T @ null, null.T @ particular)
    return table[:, ~free] - table[:, free] @ excess, np.linalg.qr(null)[0]


def _balanced(table: Floats, rank: int, root: float, intercept: bool) -> tuple[Floats, Indices]:
    """The table's columns when each is led by the points or by the penalty, whichever is firmer."""
    count = table.shape[1]
    rows, free = np.arange(count) < rank, np.ones(count, dtype=bool)
    if intercept and rank:
        pivot(table, 0, 0)
        rows[0] = free[0] = False
    free = eliminate(table, rows, free, root)
    table = table.astype(float)
    return np.hstack([table[:, free] / root, table[:, ~free]]), np.flatnonzero(free)
