"""Choosing parameters when the raw weights matter: for ridge, or to find the shortest weights.

The matrix from raw weights to Newton coefficients can span hundreds of orders of magnitude.
Elimination with complete pivoting is indifferent to such scales. It works on a table that has one
column per parameter, at first the raw weights, and three blocks of rows:

    the `rank` coefficients that show at the points
    the coefficients of polynomials that vanish at every point
    the raw weights

Each pivot makes one visible coefficient a parameter in place of a weight.
"""

import decimal
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, decimals
from explorer.maths.numerics.elimination import eliminate, pivot
from explorer.maths.numerics.newton_basis import NewtonBasis
from explorer.maths.numerics.overflow import finite

_FLOAT_DIGITS = 16
_WANTED_DIGITS = 9  # how many must survive the cancellation
_MAX_DIGITS = 800  # more than the whole range of floats, which spans about 630
_MAX_QUICK_TERMS = 45  # past this decimals are slow, so they wait until no digit is sure to survive

Extra = TypeVar("Extra")


@dataclass(frozen=True, eq=False)
class WeightTable:
    basis: NewtonBasis
    intercept: bool
    free_terms: Indices  # the terms of the basis whose coefficients the model may choose
    echelon: Floats  # (rank, weights): those coefficients to the visible ones
    dependent: Indices  # the columns of `echelon` that have no pivot

    def for_shortest_weights(self) -> tuple[Floats, Floats]:
        """The table whose `rank` parameters give only the shortest weights, and the null space."""
        return self._accurately(partial(_shortest, rank=len(self.echelon)))

    def for_ridge(self, sqrt_ridge: float) -> tuple[Floats, Indices]:
        """The table in which each parameter suits the points or the penalty, whichever is stronger.

        Also returns the weights that, times √λ, are the leading parameters.
        """
        rank = len(self.echelon)
        return self._accurately(
            partial(_balanced, rank=rank, sqrt_ridge=sqrt_ridge, intercept=self.intercept)
        )

    def _accurately(self, solve: Callable[[Floats], tuple[Floats, Extra]]) -> tuple[Floats, Extra]:
        """Run an elimination, and again in decimals for as long as it cancels too many digits.

        One far outlier at degree 6 is enough to cancel all the digits of a float.
        """
        rank, weight_count = self.echelon.shape
        table = finite(self._first_table(exact=False))
        visible_sizes = np.abs(table[:rank])
        solved, extra = solve(table)
        digits = _FLOAT_DIGITS
        wanted = _WANTED_DIGITS if weight_count <= _MAX_QUICK_TERMS else 0
        while digits < _MAX_DIGITS:
            # These sums come to about 1, so the size of their terms tells how much cancelled.
            term_sizes = visible_sizes @ np.abs(solved[weight_count:])
            cancelled = np.log10(term_sizes.max(initial=1.0))
            if cancelled + wanted <= digits:
                break
            needed = max(cancelled + 2 * _WANTED_DIGITS, 2 * digits)
            digits = int(np.fmin(needed, _MAX_DIGITS))
            with decimal.localcontext(prec=digits):
                solved, extra = solve(self._first_table(exact=True))
        return solved, extra

    def _first_table(self, *, exact: bool) -> Floats:
        """The table with the raw weights as parameters: (2·weights, weights)."""
        convert = decimals if exact else np.asarray
        first_weight = 0 if self.intercept else 1
        coefficients = self.basis.from_monomials(exact=exact)[self.free_terms, first_weight:]
        visible = convert(self.echelon) @ coefficients if len(self.dependent) else coefficients
        weights = np.eye(len(coefficients))
        return convert(np.vstack([visible, coefficients[self.dependent], weights]))


def _shortest(table: Floats, rank: int) -> tuple[Floats, Floats]:
    weight_count = table.shape[1]
    visible_rows = np.arange(weight_count) < rank
    free = eliminate(table, visible_rows, np.ones(weight_count, dtype=bool), threshold=0.0)
    table = table.astype(float)
    if weight_count - free.sum() < rank:
        # Powers have underflowed. The weights that would make up for them overflow, and callers
        # refuse those.
        return np.full((len(table), rank), np.inf), np.eye(weight_count)[:, rank:]
    # The free columns change no prediction. The shortest weights have no part along them.
    null_space = table[weight_count:, free]
    solutions = table[weight_count:, ~free]
    along_null_space = np.linalg.solve(null_space.T @ null_space, null_space.T @ solutions)
    return table[:, ~free] - table[:, free] @ along_null_space, np.linalg.qr(null_space).Q


def _balanced(
    table: Floats, rank: int, sqrt_ridge: float, intercept: bool
) -> tuple[Floats, Indices]:
    weight_count = table.shape[1]
    rows = np.arange(weight_count) < rank
    columns = np.ones(weight_count, dtype=bool)
    if intercept and rank:
        # The intercept has no penalty, so the points always decide it.
        pivot(table, 0, 0)
        rows[0] = False
        columns[0] = False
    # A weight stays a parameter if it moves the predictions less than it moves the penalty.
    free = eliminate(table, rows, columns, threshold=sqrt_ridge)
    table = table.astype(float)
    return np.hstack([table[:, free] / sqrt_ridge, table[:, ~free]]), np.flatnonzero(free)
