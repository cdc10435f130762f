"""An SVM's features and weights written out, where it has a finite list of them."""

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.panels import LISTED_FEATURES, feature_list, one_model_note
from explorer.labs.classification.weights import (
    PrintedPolynomial,
    printed_polynomial,
    weight_texts,
    without_rounding,
)
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.maths.features import Monomials
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats


def monomials(fit: ClassifierFit) -> Monomials:
    return Monomials(2, fit.lab.degree if fit.lab.kernel == "polynomial" else 1)


def printed(fit: ClassifierFit) -> PrintedPolynomial:
    """The score on show, for the linear and polynomial kernels."""
    return printed_polynomial(fit, monomials(fit), fit.model.alpha.sum())


def _landmarks(fit: ClassifierFit) -> Floats:
    """In fitted units."""
    return fit.scaling.apply(np.array(fit.lab.landmarks)) if fit.lab.landmarks else fit.inputs


def probe_features(fit: ClassifierFit, context: DrawContext) -> Floats:
    here = fit.scaling.apply(np.array([context.probe]))
    return zero_if_rounding(Gaussian(fit.lab.width(fit))(here, _landmarks(fit))[0], 1.0)


def _landmark_weights(fit: ClassifierFit) -> tuple[str, ...]:
    """The intercept and the first landmarks' weights, as printed."""
    model = fit.model
    weights = np.array([model.bias, *model.weights[:LISTED_FEATURES]])
    reach = np.ones(len(weights))
    if fit.lab.is_fitted:
        features = Gaussian(fit.lab.width(fit))(_landmarks(fit)[:LISTED_FEATURES], fit.inputs)
        reach[1:] = features.max(axis=1)
        weights = without_rounding(model, weights, reach, model.alpha.sum())
    return weight_texts(model, weights, reach)


def features_figure(fit: ClassifierFit, context: DrawContext) -> Figure:
    if fit.lab.kernel == "gaussian":
        return Figure(note="The Gaussian kernel stands for infinitely many features.")
    if fit.lab.kernel == "landmarks":
        values = np.array([1.0, *probe_features(fit, context)])
        names = ("1", *(formatting.indexed("f", j) for j in range(1, len(values))))
        weights = _landmark_weights(fit)
    else:
        polynomial = printed(fit)
        names = polynomial.formula.names
        weights = polynomial.formula.weights
        values = np.prod((context.probe - polynomial.centre) ** monomials(fit).powers, axis=1)
    columns = {}
    if Layers.BEST in context:
        columns["weight"] = weights
    if Layers.PROBE in context:
        columns["at the probe"] = tuple(map(formatting.number, values[:LISTED_FEATURES]))
    return feature_list(names, columns, one_model_note(fit))
