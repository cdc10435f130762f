"""A classifier's weights in the user's units, and as they are printed.

A printed weight has enough digits to reproduce the scores, and one that is only rounding is 0.
A feature's reach is its largest size over the training points.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.inputs import among_two_inputs
from explorer.labs.classification.model import BinaryModel, PolynomialModel
from explorer.labs.common.formula import TOLERANCE, Formula, polynomial_formula, round_centre
from explorer.labs.common.readouts import readout
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import Floats

_MAX_SCORE_RANGE = 10.0  # that sets the printed digits, since the scores near 0 decide the class
_CANCELLATION = 1e-9  # a sum that is this small a share of its terms may be only their rounding
_MIN_INTERCEPT = 1e-14  # scores are compared with ±1, so a smaller one is rounding
_MAX_THETA_ENTRIES = 4  # as many as a readout prints of any vector


@dataclass(frozen=True, eq=False)
class PrintedPolynomial:
    """A polynomial score, without the terms that are only rounding."""

    weights: Floats  # on the monomials of x itself, intercept first
    texts: tuple[str, ...]  # the same weights as printed
    formula: Formula  # centred, where that is much shorter
    centre: Floats  # what the formula measures x from

    @property
    def is_constant(self) -> bool:
        return not self.weights[1:].any()

    def weight_readouts(self, context: DrawContext, *, shown: bool) -> Iterator[Readout]:
        """θ and θ₀. Their digits reproduce the scores, unless short numbers are asked for."""
        is_short = context.digits < formatting.DIGITS
        texts = tuple(map(formatting.number, self.weights.tolist())) if is_short else self.texts
        # A comma between thousands would look like one between entries.
        entries = [text.replace(",", "\u202f") for text in texts[1:]]
        if len(entries) > _MAX_THETA_ENTRIES:
            entries = [*entries[:_MAX_THETA_ENTRIES], "…"]
        text = entries[0] if len(entries) == 1 else f"({', '.join(entries)})"
        yield readout("theta", "θ", self.weights[1:], shown=shown, text=text)
        yield readout("bias", "θ₀", self.weights[0], shown=shown, text=texts[0])

    def formula_readout(self, *, shown: bool) -> Readout:
        return self.formula.readout("score", "f(x)", "ink", shown=shown, view="Features")


def user_weights(fit: AnyClassifierFit, model: PolynomialModel, degree: int) -> Floats:
    """The score's weights on the monomials of x, in the user's units, intercept first."""
    features = Monomials(fit.width, degree)
    weights = _weights_about(fit, model, features, np.zeros(fit.width))
    return _unscaled(weights, features, fit.scaling)


def _weights_about(
    fit: AnyClassifierFit, model: PolynomialModel, features: Monomials, origin: Floats
) -> Floats:
    """In fitted units, about an origin in the user's units that has a number for each input."""
    on_canvas = np.resize(origin, 2)
    return model.weights_about(fit.scaling.apply(on_canvas))[among_two_inputs(features)]


@np.errstate(all="ignore")
def _unscaled(weights: Floats, features: Monomials, scaling: Scaling) -> Floats:
    """A weight that floating point cannot hold in the user's units is NaN, and never 0."""
    unscaled = weights / np.prod(scaling.spread[: features.width] ** features.powers, axis=1)
    representable = np.isfinite(unscaled) & (unscaled != 0)
    unscaled[~representable] = np.nan
    unscaled[weights == 0] = 0.0
    return unscaled


def printed_polynomial(
    fit: AnyClassifierFit,
    model: PolynomialModel,
    degree: int,
    dual_sum: float,
    digits: int | None = None,
) -> PrintedPolynomial:
    """For `model`, which is the one on show. `dual_sum` is as in `without_rounding`.

    Give `digits` if the fit determines only so many of each weight.
    """
    features = Monomials(fit.width, degree)
    return fit.memoized(
        "polynomial", None, lambda: _printed(fit, model, features, dual_sum, digits)
    )


@np.errstate(all="ignore")
def _printed(
    fit: AnyClassifierFit,
    model: PolynomialModel,
    features: Monomials,
    dual_sum: float,
    digits: int | None,
) -> PrintedPolynomial:
    spread = fit.scaling.spread[: fit.width]
    corners = _corners(fit.training.xy[:, : fit.width])
    centre = round_centre(corners)

    def clean_weights_about(origin: Floats) -> Floats:
        weights = _weights_about(fit, model, features, origin)
        reach = features.max_magnitudes((corners - origin) / spread)
        return without_rounding(model, weights, reach, dual_sum)

    about_centre = clean_weights_about(centre)
    is_curved = about_centre[features.powers.sum(axis=1) > 1].any()
    if is_curved:
        about_zero = clean_weights_about(np.zeros(fit.width))
    else:
        # Far from the origin, a slope that is only rounding would still move the intercept.
        about_zero = about_centre.copy()
        intercept = about_centre[0] - about_centre[1 : 1 + fit.width] @ (centre / spread)
        about_zero[0] = _intercept_without_rounding(model, intercept)

    weights = _unscaled(about_zero, features, fit.scaling)
    if digits:
        weights = np.array([formatting.rounded(weight, digits) for weight in weights])
    formula = polynomial_formula(
        features, about_centre, Scaling(centre, spread), corners, _allowed_error(model), weights
    )
    return PrintedPolynomial(
        weights=weights,
        texts=weight_texts(model, weights, features.max_magnitudes(corners)),
        formula=formula,
        centre=centre if formula.centred else np.zeros(fit.width),
    )


def _corners(xy: Floats) -> Floats:
    """The points' lowest and highest corner, as rows. NumPy is quickest one column at a time."""
    return np.array([[column.min(), column.max()] for column in xy.T]).T


def without_rounding(model: BinaryModel, weights: Floats, reach: Floats, dual_sum: float) -> Floats:
    """The weights, intercept first, with 0 for each that is only rounding.

    At the optimum θ = Σ βᵢ·φ(xᵢ), and `dual_sum` bounds Σ|βᵢ|. A weight is rounding if it moves no
    score and its own sum has cancelled. So the small weight of a small feature is kept.
    """
    moves_no_score = np.abs(weights) * reach <= model.tolerance
    # Written this way round so that a bound of NaN, from ∞ × 0, counts as cancelled.
    cancelled = ~(np.abs(weights) > _CANCELLATION * dual_sum * reach)
    cleaned = np.where(moves_no_score & cancelled, 0.0, weights)
    cleaned[0] = _intercept_without_rounding(model, weights[0])
    return cleaned


def _intercept_without_rounding(model: BinaryModel, intercept: float) -> float:
    score_size = min(np.abs(model.scores).max(initial=0.0), 1.0)
    rounding = max(model.tolerance * score_size, _MIN_INTERCEPT)
    return 0.0 if abs(intercept) <= rounding else intercept


@np.errstate(all="ignore")
def weight_texts(model: BinaryModel, weights: Floats, reach: Floats) -> tuple[str, ...]:
    """Each weight with the digits that it takes for their sum to reproduce the scores."""
    errors = _allowed_error(model) / len(weights) / reach
    return tuple(map(formatting.number_within, weights.tolist(), errors.tolist()))


def _allowed_error(model: BinaryModel) -> float:
    """How far a printed formula may be from the scores."""
    score_range = float(np.ptp(model.scores)) if len(model.scores) else 0.0
    if score_range > 2 * model.tolerance:
        return TOLERANCE * min(score_range, _MAX_SCORE_RANGE)
    return TOLERANCE
