"""A classifier's weights in the user's units, and as they are printed."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.common.formula import TOLERANCE, Formula, polynomial_formula, round_centre
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import Floats

_WIDEST_RANGE = 10.0  # of scores that sets the printed digits: those near 0 decide the class
_CANCELLED = 1e-9  # a sum that is this small a share of its terms may be only their rounding
_LEAST_INTERCEPT = 1e-14  # scores are compared with ±1, so a smaller one is rounding
_MOST_SHOWN = 4  # entries of θ


@dataclass(frozen=True, eq=False)
class PrintedPolynomial:
    """The score on show, without the terms that are only rounding."""

    weights: Floats  # on the monomials of x itself, intercept first
    texts: tuple[str, ...]  # the same, with the digits that it takes to reproduce the scores
    formula: Formula  # centred, where that is much shorter
    centre: Floats  # what the formula measures x from

    @property
    def theta_text(self) -> str:
        entries = [text.replace(",", "\u202f") for text in self.texts[1 : 1 + _MOST_SHOWN]]
        if len(self.texts) > 1 + _MOST_SHOWN:
            entries.append("…")
        return f"({', '.join(entries)})"

    @property
    def is_flat(self) -> bool:
        return not self.weights[1:].any()


def user_weights(fit: ClassifierFit, model: Any, features: Monomials) -> Floats:
    """The score's weights on the monomials of x, in the user's units."""
    return _unscaled(fit, features, model.weights_about(fit.scaling.apply(np.zeros(2))))


@np.errstate(all="ignore")
def _unscaled(fit: ClassifierFit, features: Monomials, weights: Floats) -> Floats:
    """A weight that floating point cannot hold in the user's units is NaN, and never 0."""
    unscaled = weights / np.prod(fit.scaling.spread**features.powers, axis=1)
    held = np.isfinite(unscaled) & (unscaled != 0)
    return np.where(weights == 0, 0.0, np.where(held, unscaled, np.nan))


def printed_polynomial(fit: ClassifierFit, features: Monomials, pull: float) -> PrintedPolynomial:
    """For the model on show. `pull` is as in `without_rounding`."""
    return fit.memoized("polynomial", None, lambda: _printed_polynomial(fit, features, pull))


@np.errstate(all="ignore")
def _printed_polynomial(fit: ClassifierFit, features: Monomials, pull: float) -> PrintedPolynomial:
    model = fit.model
    corners = _corners(fit.training.xy)
    centre = round_centre(corners)

    def weights_about(origin: Floats) -> Floats:
        weights = model.weights_about(fit.scaling.apply(origin))
        reach = features.reach((corners - origin) / fit.scaling.spread)
        return without_rounding(model, weights, reach, pull)

    centred = weights_about(centre)
    if centred[features.powers.sum(axis=1) > 1].any():
        plain = weights_about(np.zeros(2))
    else:
        # Far from the origin, a slope that is only rounding would still move the intercept.
        plain = centred.copy()
        intercept = centred[0] - centred[1:3] @ (centre / fit.scaling.spread)
        plain[0] = _intercept_without_rounding(model, intercept)
    weights = _unscaled(fit, features, plain)
    local = Scaling(centre, fit.scaling.spread)
    formula = polynomial_formula(features, centred, local, corners, _error(model), weights)
    texts = weight_texts(model, weights, features.reach(corners))
    return PrintedPolynomial(weights, texts, formula, centre if formula.centred else np.zeros(2))


def _corners(xy: Floats) -> Floats:
    """The lowest and highest corner of the points' box. NumPy is quickest a column at a time."""
    return np.array([[column.min(), column.max()] for column in xy.T]).T


def without_rounding(model: Any, weights: Floats, reach: Floats, pull: float) -> Floats:
    """`weights`, intercept first, of features whose largest sizes are `reach`.

    At the optimum θ = Σ βᵢ·φ(xᵢ), and `pull` bounds Σ|βᵢ|. A weight is rounding if it moves no
    score and its own sum has cancelled. So the small weight of a small feature is kept.
    """
    moves_no_score = np.abs(weights) * reach <= model.tolerance
    cancelled = ~(np.abs(weights) > _CANCELLED * pull * reach)
    cleaned = np.where(moves_no_score & cancelled, 0.0, weights)
    cleaned[0] = _intercept_without_rounding(model, weights[0])
    return cleaned


def _intercept_without_rounding(model: Any, intercept: float) -> float:
    size = min(np.abs(model.scores).max(initial=0.0), 1.0)
    return 0.0 if abs(intercept) <= max(model.tolerance * size, _LEAST_INTERCEPT) else intercept


@np.errstate(all="ignore")
def weight_texts(model: Any, weights: Floats, reach: Floats) -> tuple[str, ...]:
    """Each weight with the digits that it takes for their sum to reproduce the scores."""
    errors = _error(model) / len(weights) / reach
    return tuple(map(formatting.number_within, weights.tolist(), errors.tolist()))


def _error(model: Any) -> float:
    """How far a printed formula may be from the scores."""
    span = float(np.ptp(model.scores)) if len(model.scores) else 0.0
    return TOLERANCE * (min(span, _WIDEST_RANGE) if span > 2 * model.tolerance else 1.0)
