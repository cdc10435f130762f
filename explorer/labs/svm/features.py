"""An SVM's features and weights written out, where it has a finite list of them."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.labs.classification.panels import feature_table, with_input_names
from explorer.labs.classification.weights import (
    PrintedPolynomial,
    printed_polynomial,
    weight_texts,
    without_rounding,
)
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.labs.svm.models import HandSetModel, SvmLabFit, theta_of
from explorer.maths.features import Monomials
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm import SvmFit

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm

_MAX_LISTED_LANDMARKS = 60  # each one listed is compared with every point, for every frame


def monomials_of(lab: "Svm") -> Monomials:
    """The features of the linear or polynomial kernel."""
    return Monomials(2, lab.degree if lab.kernel == "polynomial" else 1)


def printed_score(fit: SvmLabFit) -> PrintedPolynomial | None:
    """The score on show as a polynomial, or None if it is a sum of bumps."""
    model = fit.model
    if fit.lab.uses_bumps or isinstance(model, HandSetModel):
        return None
    # No α is above C, and a run's steps add up no larger terms.
    dual_sum = model.alpha.sum() if isinstance(model, SvmFit) else fit.lab.c * len(fit.training)
    return printed_polynomial(fit, model, monomials_of(fit.lab).degree, dual_sum)


def landmark_features_at_probe(fit: SvmLabFit, context: DrawContext) -> Floats:
    """One value per landmark."""
    probe = fit.scaling.apply(np.array([context.probe]))
    values = _bump(fit)(probe, _landmark_centres(fit))[0]
    return zero_if_rounding(values, 1.0)


def features_figure(fit: SvmLabFit, context: DrawContext) -> Figure:
    if fit.lab.kernel == "gaussian":
        return Figure(note="The Gaussian (RBF) kernel stands for infinitely many features.")
    polynomial = printed_score(fit)
    limit = None
    if polynomial is None:
        limit = 1 + _MAX_LISTED_LANDMARKS
        probe_values = np.array([1.0, *landmark_features_at_probe(fit, context)])
        names = ("1", *(formatting.indexed("f", j) for j in range(1, len(probe_values))))
        weights = _landmark_weight_texts(fit)
    else:
        offset = context.probe[: fit.width] - polynomial.centre
        powers = Monomials(fit.width, monomials_of(fit.lab).degree).powers
        probe_values = np.prod(offset**powers, axis=1)
        names = polynomial.formula.names
        weights = polynomial.formula.weights
    columns = {}
    if Layers.BEST in context:
        columns["weight"] = weights
    if Layers.PROBE in context:
        columns["at the input"] = tuple(map(formatting.number, probe_values[:limit]))
    figure = feature_table(fit, names, columns, limit=limit)
    if polynomial is not None:
        figure = with_input_names(fit, figure)
    if fit.lab.kernel != "polynomial" or fit.lab.degree == 1:
        return figure
    note = f"Listed without the kernel's factors, as in √{fit.lab.degree} x₁."
    return replace(figure, note=f"{figure.note} {note}".strip())


def _bump(fit: SvmLabFit) -> Gaussian:
    return Gaussian(fit.lab.sigma2_for(fit.training_set))


def _landmark_centres(fit: SvmLabFit) -> Floats:
    """In fitted units. With none placed, every training point is a landmark."""
    if not fit.lab.landmarks:
        return fit.inputs
    return fit.scaling.apply(np.array(fit.lab.landmarks))


def _landmark_weight_texts(fit: SvmLabFit) -> tuple[str, ...]:
    """The intercept and the listed landmarks' weights, as printed."""
    model = fit.model
    weights = np.array([model.bias, *theta_of(model)[:_MAX_LISTED_LANDMARKS]])
    reach = np.ones(len(weights))
    if isinstance(model, SvmFit):
        centres = _landmark_centres(fit)[:_MAX_LISTED_LANDMARKS]
        reach[1:] = _bump(fit)(centres, fit.inputs).max(axis=1)
        weights = without_rounding(model, weights, reach, model.alpha.sum())
    return weight_texts(model, weights, reach)
