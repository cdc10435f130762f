"""An SVM's features and weights written out, where it has a finite list of them."""

import numpy as np

from explorer import wording
from explorer.figures import Figure
from explorer.labs.classify.fit import ClassFit
from explorer.labs.classify.panels import LISTED_FEATURES, feature_list, one_model_note
from explorer.labs.classify.weights import (
    PrintedPolynomial,
    printed_polynomial,
    weight_texts,
    without_rounding,
)
from explorer.labs.lab import tidy
from explorer.maths.arrays import Floats
from explorer.maths.features import Monomials
from explorer.maths.kernels import Gaussian
from explorer.view import Look


def monomials(fit: ClassFit) -> Monomials:
    return Monomials(2, fit.lab.degree if fit.lab.kernel == "polynomial" else 1)


def printed(fit: ClassFit) -> PrintedPolynomial:
    """The score on show, for the linear and polynomial kernels."""
    return printed_polynomial(fit, monomials(fit), fit.model.alpha.sum())


def _landmarks(fit: ClassFit) -> Floats:
    """In fitted units."""
    return fit.scaling.apply(np.array(fit.lab.landmarks)) if fit.lab.landmarks else fit.inputs


def probe_features(fit: ClassFit, look: Look) -> Floats:
    here = fit.scaling.apply(np.array([look.probe]))
    return tidy(Gaussian(fit.lab.width(fit))(here, _landmarks(fit))[0], 1.0)


def _landmark_weights(fit: ClassFit) -> tuple[str, ...]:
    """The intercept and the first landmarks' weights, as printed."""
    model = fit.model
    weights = np.array([model.bias, *model.weights[:LISTED_FEATURES]])
    reach = np.ones(len(weights))
    if fit.lab.is_fitted:
        features = Gaussian(fit.lab.width(fit))(_landmarks(fit)[:LISTED_FEATURES], fit.inputs)
        reach[1:] = features.max(axis=1)
        weights = without_rounding(model, weights, reach, model.alpha.sum())
    return weight_texts(model, weights, reach)


def features_figure(fit: ClassFit, look: Look) -> Figure:
    if fit.lab.kernel == "gaussian":
        return Figure(note="The Gaussian kernel stands for infinitely many features.")
    if fit.lab.kernel == "landmarks":
        values = np.array([1.0, *probe_features(fit, look)])
        names = ("1", *(wording.indexed("f", j) for j in range(1, len(values))))
        weights = _landmark_weights(fit)
    else:
        polynomial = printed(fit)
        names = polynomial.formula.names
        weights = polynomial.formula.weights
        values = np.prod((look.probe - polynomial.centre) ** monomials(fit).powers, axis=1)
    columns = {}
    if "best" in look:
        columns["weight"] = weights
    if "probe" in look:
        columns["at the probe"] = tuple(map(wording.number, values[:LISTED_FEATURES]))
    return feature_list(names, columns, one_model_note(fit))
