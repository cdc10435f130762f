"""An SVM's features and weights written out, where it has a finite list of them."""

import math
from typing import Any

import numpy as np

from explorer import wording
from explorer.figures import Figure
from explorer.labs.classify.fit import ClassFit
from explorer.labs.classify.panels import feature_list, one_model_note
from explorer.labs.lab import tidy
from explorer.maths.arrays import Floats
from explorer.maths.features import Monomials
from explorer.maths.kernels import Gaussian
from explorer.view import Look


def monomials(fit: ClassFit) -> Monomials:
    return Monomials(2, fit.lab.degree if fit.lab.kernel == "polynomial" else 1)


def user_weights(fit: ClassFit, model: Any) -> Floats:
    """The score as a polynomial in the user's units, for the linear and polynomial kernels."""
    features = monomials(fit)
    if fit.lab.kernel == "linear":
        weights = np.array([model.bias, *model.weights])
    else:
        degree, used = features.degree, model.alpha > 0
        counts = [
            math.comb(degree, i) * math.comb(degree - i, j) for i, j in features.powers.tolist()
        ]
        weights = (model.alpha * fit.signs)[used] @ features(fit.inputs[used]) * counts
        weights[0] = model.bias
    return features.unscaling(fit.scaling) @ weights


def for_reading(fit: ClassFit) -> Floats:
    """Without the terms that add only rounding to the scores."""
    weights = user_weights(fit, fit.model)
    sizes = np.prod(np.abs(fit.training.xy).max(axis=0) ** monomials(fit).powers, axis=1)
    return np.where(tidy(weights * sizes, 1e4) == 0, 0.0, weights)


def probe_features(fit: ClassFit, look: Look) -> Floats:
    places = np.array(fit.lab.landmarks) if fit.lab.landmarks else fit.training.xy
    here = fit.scaling.apply(np.array([look.probe]))
    return tidy(Gaussian(fit.lab.width(fit))(here, fit.scaling.apply(places))[0], 1.0)


def features_figure(fit: ClassFit, look: Look) -> Figure:
    if fit.lab.kernel == "gaussian":
        return Figure(note="The Gaussian kernel stands for infinitely many features.")
    if fit.lab.kernel == "landmarks":
        values = np.array([1.0, *probe_features(fit, look)])
        names = ["1"] + [wording.indexed("f", j) for j in range(1, len(values))]
        weights = tidy(np.array([fit.model.bias, *fit.model.weights]), 1.0)
    else:
        names, weights = list(monomials(fit).names), for_reading(fit)
        values = monomials(fit)(np.array([look.probe]))[0]
    columns = ({"weight": weights} if "best" in look else {}) | (
        {"at the probe": values} if "probe" in look else {}
    )
    return feature_list(names, columns, one_model_note(fit))
