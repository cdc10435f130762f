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
_MAX_PLAIN_DIGITS = 8  # a formula that needs more is centred, if that makes it shorter
_MAX_CHARACTERS = 72  # what fits on a row of the key numbers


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
        if len(text) > _MAX_CHARACTERS:
            term_count = sum(weight != "0" for weight in self.weights)
            text = f"{formatting.count(term_count, 'term')}: see “{view}”"
        return Readout(key, label, self.text, text, role, shown)


def round_centre(inputs: Floats) -> Floats:
    """For each column of the (n, width) inputs, a round number near the middle of its range."""
    lows = inputs.min(axis=0).tolist()
    highs = inputs.max(axis=0).tolist()
    return np.array([_round_middle(low, high) for low, high in zip(lows, highs, strict=True)])


def _round_middle(low: float, high: float) -> float:
    """The middle, rounded to the largest power of ten that fits in half the range."""
    middle = (low + high) / 2
    if high == low:
        return middle
    power = math.floor(math.log10(high - low) - math.log10(2))
    return round(middle, -power)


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
    texts = _format_weights(expanded, features.max_magnitudes(inputs), tolerance)
    plain = Formula(features.names, texts, centred=False)
    if not features.intercept or _max_digits(plain.weights) <= _MAX_PLAIN_DIGITS:
        return plain
    centred = _centred_formula(features, weights, scaling, inputs, tolerance)
    # The constant is left out, since an offset in y stays in it either way.
    if centred and _max_digits(centred.weights[1:]) < _max_digits(plain.weights[1:]):
        return centred
    return plain


def _centred_formula(
    features: Monomials, weights: Floats, scaling: Scaling, inputs: Floats, tolerance: float
) -> Formula | None:
    """The same function in powers of (x − a round centre), or None if its weights overflow."""
    centre = round_centre(inputs)
    try:
        shifted = features.unscaling(Scaling(scaling.centre - centre, scaling.spread)) @ weights
    except RangeError:
        return None
    if not np.isfinite(shifted).all():
        return None
    texts = _format_weights(shifted, features.max_magnitudes(inputs - centre), tolerance)
    variables = map(_shifted_variable, features.letters, centre.tolist())
    return Formula(features.named(*variables), texts, centred=True)


def _max_digits(texts: tuple[str, ...]) -> int:
    """The number of significant digits in the longest of these printed numbers."""
    mantissas = (re.sub("[^0-9]", "", text.partition("×")[0]) for text in texts)
    return max((len(mantissa.strip("0")) for mantissa in mantissas), default=0)


def _format_weights(weights: Floats, feature_sizes: Floats, tolerance: float) -> tuple[str, ...]:
    """Each weight, with enough digits to keep its term within an equal share of the tolerance."""
    errors = tolerance / len(weights) / feature_sizes
    return tuple(map(formatting.number_within, weights.tolist(), errors.tolist()))


def _shifted_variable(letter: str, centre: float) -> str:
    """Such as "(x − 2010)"."""
    if not centre:
        return letter
    sign = "−" if centre > 0 else "+"
    return f"({letter} {sign} {formatting.number_within(abs(centre), 0.0)})"
