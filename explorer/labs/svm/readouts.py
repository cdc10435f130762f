"""The numbers of the SVM on show."""

import math
from collections.abc import Iterator

import numpy as np

from explorer import wording
from explorer.figures import Readout
from explorer.labs.classify.fit import ClassFit
from explorer.labs.lab import readout, tidy
from explorer.labs.svm import explicit
from explorer.labs.svm.margins import supports
from explorer.labs.svm.my_boundary import my_readouts
from explorer.view import Look


def svm_readouts(fit: ClassFit, look: Look, fitted: bool) -> Iterator[Readout]:
    lab, width = fit.lab, fit.lab.width(fit)
    bumps = lab.kernel in ("gaussian", "landmarks")
    yield readout("sigma2", "σ²" + fit.in_units, width, shown=False)
    yield readout("gamma", "γ = 1/2σ²" + fit.in_units, 0.5 / width, shown=bumps)
    at_one = tidy(math.exp(-0.5 / width), 1.0)
    yield readout("bump_at_1", "Bump at distance 1", at_one, "mine", "bump" in look)
    if lab.kernel == "landmarks":
        values = explicit.probe_features(fit, look)
        shown = "probe" in look and bool(lab.landmarks)
        yield readout("probe_features", "Features at the probe", values, "probe", shown)
    if fit.focus is not None:
        yield from _one_model(fit, look, fitted)
        yield from my_readouts(fit, look) if "mine" in look else ()


def _one_model(fit: ClassFit, look: Look, fitted: bool) -> Iterator[Readout]:
    model, kernel, shown = fit.model, fit.lab.kernel, "best" in look and fitted
    if kernel in ("linear", "polynomial"):
        weights, names = explicit.for_reading(fit), explicit.monomials(fit).names
        few = int(np.count_nonzero(weights)) <= 3 and kernel == "polynomial"
        yield readout("score", "f(x)", wording.polynomial(weights, names), shown=shown and few)
        yield readout("features", "Features", len(names), shown=kernel == "polynomial")
    if kernel == "linear":
        yield readout("theta", "θ", weights[1:], shown=shown)
        yield readout("bias", "θ₀", weights[0], shown=shown)
        margin = (2 * model.penalty) ** -0.5 if weights[1:].any() and model.penalty else math.inf
        help_ = "The distance from the boundary to each dashed line."
        yield readout("margin", "Margin 1/‖θ‖" + fit.in_units, margin, shown=shown, help=help_)
    if fitted:
        ringed = np.logical_or(*supports(fit))
        yield readout(
            "supports", "Support vectors", ringed.sum(), shown=shown and "supports" in look
        )
        yield readout("alphas", "α", model.alpha[ringed], shown=False)
        help_ = "How far the objective can still be above its least value, as a share of it."
        yield readout("gap", "Duality gap", model.gap, "ink", shown and not model.converged, help_)
    few = 0 < len(model.scores) <= 4 and kernel != "linear"
    yield readout("scores", "Scores", tidy(model.scores, 1.0), shown=shown and few)
    terms = shown and ("objective" in look or "slack" in look)
    yield readout("a", "A = Σ hinge", tidy(model.hinge, 1e3), "hinge", terms)
    yield readout("b", "B = ½‖θ‖²" + fit.in_units, model.penalty, shown=terms)
    yield readout("objective", "C·A + B", model.objective, shown=shown)
