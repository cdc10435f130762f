"""Turning inputs into features: scaling, and monomials up to a degree."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.maths.numerics.overflow import finite

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False)
class Scaling:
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
        reach = np.abs(offsets).max(axis=1)
        offsets /= np.where(reach > 0, reach, 1.0)[:, None]
        spread = reach * np.sqrt((offsets**2).mean(axis=1))
        return cls(centre, np.where(spread > 0, spread, 1.0))

    @classmethod
    def none(cls, width: int) -> Scaling:
        return cls(np.zeros(width), np.ones(width))

    def apply(self, inputs: Floats) -> Floats:
        return (inputs - self.centre) / self.spread

    def apply_to_axes(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        return (xs - self.centre[0]) / self.spread[0], (ys - self.centre[1]) / self.spread[1]

    def undo(self, inputs: Floats) -> Floats:
        return inputs * self.spread + self.centre


@dataclass(frozen=True)
class Monomials:
    """Every monomial of one or two inputs up to a degree: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

    width: int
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
        """A row a feature: the power of each input in it."""
        return _powers(self.width, self.degree)[0 if self.intercept else 1 :]

    @property
    def letters(self) -> tuple[str, ...]:
        return ("x",) if self.width == 1 else ("x₁", "x₂")

    @property
    def names(self) -> tuple[str, ...]:
        return self.named(*self.letters)

    def named(self, *letters: str) -> tuple[str, ...]:
        """Each feature's name, given a name for each input."""
        return tuple("".join(map(_power_name, letters, row)) or "1" for row in self.powers)

    @property
    def penalised(self) -> Mask:
        return self.powers.sum(axis=1) > 0

    @np.errstate(all="ignore")
    def __call__(self, inputs: Floats) -> Floats:
        """The design: a row a point and a column a feature."""
        return finite(self.products([self._table(x) for x in self.columns(inputs)]).T)

    @np.errstate(all="ignore")
    def reach(self, inputs: Floats) -> Floats:
        """The largest size of each feature over the box that holds the (n, width) inputs."""
        largest = np.abs(self.columns(inputs)).max(axis=1)
        return np.asarray(np.prod(largest**self.powers, axis=1))

    @np.errstate(all="ignore")
    def grid(self, weights: Floats, xs: Floats, ys: Floats) -> Floats:
        """The weighted sum of the features at every (x, y), with shape (len(ys), len(xs))."""
        return finite(self._table(ys).T @ (self.arrange(weights).T @ self._table(xs)))

    @np.errstate(all="ignore")
    def unscaling(self, scaling: Scaling) -> Floats:
        """The matrix that turns weights on scaled inputs into weights on the inputs themselves."""
        if not self.intercept and scaling.centre.any():
            raise ValueError("A model without an intercept cannot be centred.")
        expansions = [
            expand_products(np.full(self.degree, centre), np.full(self.degree, spread))
            for centre, spread in zip(scaling.centre, scaling.spread, strict=True)
        ]
        return finite(self.combine(expansions))

    def columns(self, inputs: Floats) -> Floats:
        """The inputs, checked, with a row for each of their columns."""
        inputs = np.asarray(inputs, dtype=float)
        if inputs.ndim != 2 or inputs.shape[1] != self.width:
            raise ValueError(f"The inputs must have shape (n, {self.width}).")
        return np.ascontiguousarray(inputs.T)

    def products(self, tables: list[Floats]) -> Floats:
        """A row a feature, from one table for each input that has a row a power."""
        if self.width == 1:
            return tables[0][self.powers[:, 0]]
        rows = np.empty((len(self), tables[0].shape[1]))
        for row, (first, second) in zip(rows, self.powers.tolist(), strict=True):
            np.multiply(tables[0][first], tables[1][second], out=row)
        return rows

    def combine(self, changes: list[Floats]) -> Floats:
        """The change of basis among the features that follows from one for each input's powers."""
        combined = np.ones((len(self), len(self)), dtype=changes[0].dtype)
        for change, powers in zip(changes, self.powers.T, strict=True):
            combined *= change[powers[:, None], powers]
        return combined

    def arrange(self, weights: Floats) -> Floats:
        """The weights in an array that is indexed by each input's power."""
        arranged = np.zeros((self.degree + 1,) * self.width)
        arranged[tuple(self.powers.T)] = weights
        return arranged

    def _table(self, values: Floats) -> Floats:
        table = np.ones((self.degree + 1, len(values)))
        for power in range(self.degree):
            np.multiply(table[power], values, out=table[power + 1])
        return table


def expand_products(roots: Floats, divisors: Floats) -> Floats:
    """Column k holds the weights on 1, x, x², … of the product of (x − root) / divisor below k."""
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
