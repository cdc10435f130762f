"""Turning inputs into features: scaling, and monomials up to a degree."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask, ReadOnlyArrays
from explorer.maths.numerics.interruption import checkpoint
from explorer.maths.numerics.overflow import finite

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Scaling(ReadOnlyArrays):
    """The map x → (x − centre) / spread, column by column."""

    centre: Floats
    spread: Floats

    @classmethod
    def of(cls, inputs: Floats, centred: bool = True) -> Scaling:
        """Mean and population standard deviation, or 0 and the root mean square if not centred."""
        columns = np.ascontiguousarray(np.transpose(inputs), dtype=float)
        if columns.shape[1] == 0:
            return cls.none(len(columns))
        centre = np.zeros(len(columns))
        if centred:
            # Measured from the first point, a constant column has exactly no spread.
            centre = columns[:, 0] + (columns - columns[:, :1]).mean(axis=1)
        offsets = columns - centre[:, None]
        # Dividing by the largest offset first keeps the squares from overflowing.
        largest = np.abs(offsets).max(axis=1)
        offsets /= np.where(largest > 0, largest, 1.0)[:, None]
        spread = largest * np.sqrt((offsets**2).mean(axis=1))
        return cls(centre, np.where(spread > 0, spread, 1.0))

    @classmethod
    def none(cls, width: int) -> Scaling:
        """The scaling that leaves `width` inputs as they are."""
        return cls(np.zeros(width), np.ones(width))

    def apply(self, inputs: Floats) -> Floats:
        # Column by column, since NumPy is slow along rows of just two numbers.
        return np.asarray(np.subtract(inputs, self.centre, order="F") / self.spread)

    def apply_to_axes(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        """Scale the two axes of a grid, which may differ in length."""
        scaled_xs = (xs - self.centre[0]) / self.spread[0]
        scaled_ys = (ys - self.centre[1]) / self.spread[1]
        return scaled_xs, scaled_ys

    def undo(self, inputs: Floats) -> Floats:
        return inputs * self.spread + self.centre


@dataclass(frozen=True)
class Monomials:
    """Every monomial of one or two inputs up to a degree: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

    width: int  # the number of inputs
    degree: int
    intercept: bool = True

    def __post_init__(self) -> None:
        if self.width not in (1, 2):
            raise ValueError("Monomials take one input or two.")
        if self.degree < (0 if self.intercept else 1):
            raise ValueError("The degree must be at least 1, or 0 with an intercept.")

    def __len__(self) -> int:
        return len(self.powers)

    @property
    def powers(self) -> Indices:
        """The power of each input in each feature: (features, width)."""
        powers = _powers(self.width, self.degree)
        return powers if self.intercept else powers[1:]

    @property
    def letters(self) -> tuple[str, ...]:
        """The usual names of the inputs."""
        return ("x",) if self.width == 1 else ("x₁", "x₂")

    @property
    def names(self) -> tuple[str, ...]:
        return self.named(*self.letters)

    def named(self, *letters: str) -> tuple[str, ...]:
        """Each feature's name, given a name for each input."""
        return tuple("".join(map(_power_name, letters, row)) or "1" for row in self.powers)

    @property
    def multinomials(self) -> list[int]:
        """How many times each feature occurs when (1 + x₁ + x₂)^degree is multiplied out."""
        orders = math.factorial(self.degree)
        rows = ([*row, self.degree - sum(row)] for row in self.powers.tolist())
        return [orders // math.prod(map(math.factorial, row)) for row in rows]

    @property
    def penalised(self) -> Mask:
        """Which weights a ridge acts on: all but the intercept."""
        return self.powers.sum(axis=1) > 0

    @np.errstate(all="ignore")
    def __call__(self, inputs: Floats) -> Floats:
        """The design X, of shape (n, features), for inputs of shape (n, width)."""
        tables = [self._power_table(column) for column in self.columns(inputs)]
        if self.width == 1:
            return finite(tables[0][self.powers[:, 0]].T)
        transposed = np.empty((len(self), len(inputs)))
        for feature, (i, j) in zip(transposed, self.powers.tolist(), strict=True):
            checkpoint()
            np.multiply(tables[0][i], tables[1][j], out=feature)
        return finite(transposed.T)

    @np.errstate(all="ignore")
    def max_magnitudes(self, inputs: Floats) -> Floats:
        """The largest size of each feature over the box that holds the (n, width) inputs."""
        largest = np.abs(self.columns(inputs)).max(axis=1)
        return np.asarray(np.prod(largest**self.powers, axis=1))

    @np.errstate(all="ignore")
    def grid(self, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The weighted sum of the features at every (x, y), with shape (len(ys), len(xs))."""
        by_powers = np.zeros((self.degree + 1, self.degree + 1))  # [i, j] is the weight of xⁱyʲ
        by_powers[tuple(self.powers.T)] = weights
        return finite(self._power_table(ys).T @ (by_powers.T @ self._power_table(xs)))

    @np.errstate(all="ignore")
    def unscaling(self, scaling: Scaling) -> Floats:
        """The matrix that turns weights on scaled inputs into weights on the inputs themselves."""
        if not self.intercept and scaling.centre.any():
            raise ValueError("A model without an intercept cannot be centred.")
        matrix = np.ones((len(self), len(self)))
        per_input = zip(scaling.centre, scaling.spread, self.powers.T, strict=True)
        for centre, spread, powers in per_input:
            expansion = expand_products(np.full(self.degree, centre), np.full(self.degree, spread))
            matrix *= expansion[powers[:, None], powers]
        return finite(matrix)

    def columns(self, inputs: Floats) -> Floats:
        """The (n, width) inputs, checked and transposed to (width, n)."""
        inputs = np.asarray(inputs, dtype=float)
        if inputs.ndim != 2 or inputs.shape[1] != self.width:
            raise ValueError(f"The inputs must have shape (n, {self.width}).")
        return np.ascontiguousarray(inputs.T)

    def _power_table(self, values: Floats) -> Floats:
        """Row k holds the values to the power k: (degree + 1, len(values))."""
        table = np.ones((self.degree + 1, len(values)))
        for power in range(self.degree):
            np.multiply(table[power], values, out=table[power + 1])
        return table


def expand_products(roots: Floats, divisors: Floats) -> Floats:
    """Multiply out the factors (x − root) / divisor.

    Column k holds the weights on 1, x, x², … of the product of the first k factors.
    """
    weights = np.zeros((len(roots) + 1, len(roots) + 1))
    weights[0, 0] = 1.0
    for k, (root, divisor) in enumerate(zip(roots, divisors, strict=True)):
        weights[1:, k + 1] = weights[:-1, k] / divisor
        weights[:, k + 1] -= weights[:, k] * (root / divisor)
    return weights


@cache
def _powers(width: int, degree: int) -> Indices:
    totals = range(degree + 1)
    if width == 1:
        powers = np.array(totals)[:, None]
    else:
        powers = np.array([(total - k, k) for total in totals for k in range(total + 1)])
    powers.flags.writeable = False
    return powers


def _power_name(letter: str, power: int) -> str:
    if power == 0:
        return ""
    return letter if power == 1 else letter + str(power).translate(_SUPERSCRIPTS)
