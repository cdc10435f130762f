"""Well-conditioned parameters for a polynomial model whose weights are in the user's units.

The fit to the points is well conditioned in a Newton basis, but the ridge penalty and "shortest"
speak of raw weights, and the matrix between the two can span hundreds of orders of magnitude.
Elimination with complete pivoting is indifferent to such scales. It picks a mixture of Newton
coefficients and raw weights as parameters, from which all the others follow by modest factors.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.arrays import Floats, Indices, Mask
from explorer.maths.features import Monomials
from explorer.maths.newton_basis import EPSILON, NewtonBasis
from explorer.maths.overflow import TOO_LARGE, finite
from explorer.maths.triangle import upper_factor


@dataclass(frozen=True, eq=False)
class Parameters:
    """Matrices with a column a parameter. Without ridge, they give only shortest weights."""

    on_points: Floats  # Newton coefficients, less the polynomials that vanish on the points
    everywhere: Floats  # Newton coefficients
    weights: Floats
    penalty: Floats  # √λ times the penalised weights
    held: Indices  # rows of `penalty` that are, in turn, the leading parameters themselves
    rank: int
    null_space: Floats

    @classmethod
    def of(cls, basis: NewtonBasis, design: Floats, intercept: bool, ridge: float) -> Parameters:
        """`design` is the basis at the points, or any matrix with the same lengths and angles."""
        if not 0 <= ridge < math.inf:
            raise ValueError("The ridge λ must be zero or a positive number.")
        terms = basis.terms
        features = Monomials(terms.width, terms.degree, intercept)
        count, first = len(features), len(terms) - len(features)
        kept, lift = _model_space(basis, design, intercept)
        noise = (8 * len(terms) * EPSILON + basis.blur) * float(np.linalg.norm(design))
        leading, echelon = _echelon(design @ lift, terms.powers.sum(axis=1)[kept], noise)
        rank = len(leading)
        no_penalty, none_held = np.zeros((0, rank)), np.zeros(0, dtype=int)
        if rank == count and not ridge:
            weights = (basis.to_monomials() @ lift)[first:]
            return cls(lift, lift, weights, no_penalty, none_held, rank, np.zeros((count, 0)))

        change = finite(basis.from_monomials())[kept, first:]
        idle = np.setdiff1d(np.arange(count), leading)
        table = np.vstack([echelon @ change, change[idle], np.eye(count)])
        null_space: Floats = np.zeros((count, 0))
        if rank < count:
            shortest, null_space = _shortest(table.copy(), rank)
        if ridge:
            table, held = _balanced(table, rank, math.sqrt(ridge), intercept and rank > 0)
            penalty = math.sqrt(ridge) * table[count:] * features.penalised[:, None]
        else:
            table, held, penalty = shortest, none_held, no_penalty
        on_points = lift[:, leading] @ table[:rank]
        vanishing = lift[:, idle] - lift[:, leading] @ echelon[:, idle]
        everywhere = on_points + vanishing @ table[rank:count]
        return cls(on_points, everywhere, table[count:], finite(penalty), held, rank, null_space)

    def nearest(self, design: Floats, targets: Floats, weights: Floats | None = None) -> Floats:
        """The parameters of least squared error, where ridge pulls towards `weights` or zero."""
        count = self.weights.shape[1]
        fit = np.column_stack([design @ self.on_points, targets])
        if len(self.penalty):
            pull = np.zeros(len(self.penalty)) if weights is None else weights
            penalty = np.column_stack([self.penalty, pull])
            # A weight that ridge holds near zero keeps its digits if its own row is the pivot.
            fit = np.vstack([penalty[self.held], fit, np.delete(penalty, self.held, axis=0)])
        upper = upper_factor(fit)
        return finite(np.linalg.solve(upper[:count, :count], upper[:count, count]))


def _model_space(basis: NewtonBasis, design: Floats, intercept: bool) -> tuple[Indices, Floats]:
    """The coefficients that are free to vary, and the matrix that gives all of them from those."""
    lift, kept = np.eye(design.shape[1]), np.arange(design.shape[1])
    if intercept:
        return kept, lift
    # The value at the origin must be 0. Best of all, a term that the points cannot see sets it.
    origin = finite(basis.at(np.zeros((len(basis.roots), 1)))[:, 0])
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
            _pivot(rows.T, int(block[place]), done)
            leading.append(int(block[place]))
    # Rounding dust would pass for a real relation once the user's units have magnified it.
    rows[np.abs(rows) < min(doubt, 1e-12)] = 0.0
    return np.array(leading, dtype=int), rows[: len(leading)]


def _shortest(table: Floats, rank: int) -> tuple[Floats, Floats]:
    """The table's columns for the shortest weights, and an orthonormal null space."""
    count = table.shape[1]
    free = _eliminate(table, np.arange(count) < rank, np.ones(count, dtype=bool), 0.0)
    if count - free.sum() < rank:
        raise ValueError(TOO_LARGE)
    null, particular = finite(table[count:, free]), table[count:, ~free]
    excess = np.linalg.solve(null.T @ null, null.T @ particular)
    return table[:, ~free] - table[:, free] @ excess, np.linalg.qr(null)[0]


def _balanced(table: Floats, rank: int, root: float, intercept: bool) -> tuple[Floats, Indices]:
    """The table's columns when each is led by the points or by the penalty, whichever is firmer."""
    count = table.shape[1]
    rows, free = np.arange(count) < rank, np.ones(count, dtype=bool)
    if intercept:
        _pivot(table, 0, 0)
        rows[0] = free[0] = False
    free = _eliminate(table, rows, free, root)
    return np.hstack([table[:, free] / root, table[:, ~free]]), np.flatnonzero(free)


def _eliminate(table: Floats, rows: Mask, columns: Mask, least: float) -> Mask:
    """Pivot on the largest entry left while it exceeds `least`. Returns the columns left over."""
    while True:
        sizes = np.abs(table[: len(rows)]) * (rows[:, None] & columns)
        row, column = divmod(int(sizes.argmax()), len(columns))
        if not sizes[row, column] > least:
            return columns
        _pivot(table, row, column)
        rows[row] = columns[column] = False


def _pivot(table: Floats, row: int, column: int) -> None:
    """Combine columns, in place, until `row` is 1 in `column` and 0 elsewhere."""
    unit = table[:, column] / table[row, column]
    table -= unit[:, None] * table[row]
    table[:, column] = unit
