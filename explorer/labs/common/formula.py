"""A fitted polynomial as a formula that gives the same curve when typed into a calculator."""

import math
import re
from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.report import Readout
from explorer.core.roles import Role
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError

TOLERANCE = 1e-4  # of a curve's range, which is well under a pixel
_PLAIN_DIGITS = 8  # a formula that needs more is centred, if that makes it shorter
_LONGEST = 72  # characters that fit on a row of the key numbers


@dataclass(frozen=True)
class Formula:
    """Each term's feature, such as "(x − 2010)²", and its weight as printed."""

    names: tuple[str, ...]
    weights: tuple[str, ...]
    centred: bool

    @property
    def text(self) -> str:
        return formatting.sum_of_terms(self.weights, self.names)

    def readout(self, key: str, label: str, role: Role, *, shown: bool, view: str) -> Readout:
        """The value is always the whole formula. If it is long, the text points to `view`."""
        text = self.text
        if len(text) > _LONGEST:
            terms = formatting.count(sum(weight != "0" for weight in self.weights), "term")
            text = f"{terms}: see “{view}”"
        return Readout(key, label, self.text, text, role, shown)


def round_centre(inputs: Floats) -> Floats:
    """For each column of the (n, width) inputs, a round number near the middle of its range."""
    centre = []
    for low, high in zip(inputs.min(axis=0).tolist(), inputs.max(axis=0).tolist(), strict=True):
        middle = (low + high) / 2
        if high > low:
            middle = round(middle, -math.floor(math.log10(high - low) - math.log10(2)))
        centre.append(middle)
    return np.array(centre)


@np.errstate(all="ignore")
def polynomial_formula(
    features: Monomials,
    weights: Floats,
    scaling: Scaling,
    inputs: Floats,
    tolerance: float,
    expanded: Floats | None = None,
) -> Formula:
    """The formula of features(scaling.apply(x)) @ weights, in the user's units.

    As printed, it stays within `tolerance` of that function over the range of the (n, width)
    `inputs`. Pass `expanded`, the weights on the powers of x itself, if they are already known.
    """
    if expanded is None:
        expanded = features.unscaling(scaling) @ weights
    reach = features.reach(inputs)
    plain = Formula(features.names, _printed(expanded, reach, tolerance), centred=False)
    if not features.intercept or _most_digits(plain.weights) <= _PLAIN_DIGITS:
        return plain
    centre = round_centre(inputs)
    try:
        shifted = features.unscaling(Scaling(scaling.centre - centre, scaling.spread)) @ weights
    except RangeError:
        return plain
    printed = _printed(shifted, features.reach(inputs - centre), tolerance)
    # The constant is left out, since an offset in y stays in it either way.
    if not np.isfinite(shifted).all() or _most_digits(printed[1:]) >= _most_digits(
        plain.weights[1:]
    ):
        return plain
    letters = map(_less, features.letters, centre.tolist())
    return Formula(features.named(*letters), printed, centred=True)


def _most_digits(weights: tuple[str, ...]) -> int:
    """Significant digits, in the longest of these printed numbers."""
    mantissas = (re.sub("[^0-9]", "", weight.partition("×")[0]) for weight in weights)
    return max((len(mantissa.strip("0")) for mantissa in mantissas), default=0)


def _printed(weights: Floats, reach: Floats, tolerance: float) -> tuple[str, ...]:
    """The terms share the tolerance equally."""
    errors = tolerance / len(weights) / reach
    return tuple(map(formatting.number_within, weights.tolist(), errors.tolist()))


def _less(letter: str, centre: float) -> str:
    if not centre:
        return letter
    sign = "−" if centre > 0 else "+"
    return f"({letter} {sign} {formatting.number_within(abs(centre), 0.0)})"
