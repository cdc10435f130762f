"""The numbers of the SVM on show."""

import math
from collections.abc import Iterator

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.svm import explicit
from explorer.labs.svm.margins import supports
from explorer.labs.svm.my_boundary import my_readouts

_FEW_TERMS = 3  # a longer formula is left to the Features view


def svm_readouts(fit: ClassifierFit, context: DrawContext, fitted: bool) -> Iterator[Readout]:
    lab, width = fit.lab, fit.lab.width(fit)
    bumps = lab.kernel in ("gaussian", "landmarks")
    yield readout("sigma2", "σ²" + fit.in_units, width, shown=False)
    yield readout("gamma", "γ = 1/2σ²" + fit.in_units, 0.5 / width, shown=bumps)
    at_one = zero_if_rounding(math.exp(-0.5 / width), 1.0)
    yield readout("bump_at_1", "Bump at distance 1", at_one, "mine", shown=Panels.BUMP in context)
    if lab.kernel == "landmarks":
        values = explicit.probe_features(fit, context)
        shown = Layers.PROBE in context and bool(lab.landmarks)
        yield readout("probe_features", "Features at the probe", values, "probe", shown=shown)
    if fit.focus is not None:
        yield from _one_model(fit, context, fitted)
        yield from my_readouts(fit, context) if Layers.MINE in context else ()


def _one_model(fit: ClassifierFit, context: DrawContext, fitted: bool) -> Iterator[Readout]:
    model, kernel, shown = fit.model, fit.lab.kernel, Layers.BEST in context and fitted
    penalty = model.penalty
    if kernel in ("linear", "polynomial"):
        polynomial = explicit.printed(fit)
        formula = polynomial.formula
        penalty = 0.0 if polynomial.is_flat else penalty
        if kernel == "linear":
            helpful = formula.centred
        else:
            helpful = sum(weight != "0" for weight in formula.weights) <= _FEW_TERMS
        yield formula.readout("score", "f(x)", "ink", shown=shown and helpful, view="Features")
        yield readout("features", "Features", len(formula.names), shown=kernel == "polynomial")
    if kernel == "linear":
        yield readout("theta", "θ", polynomial.weights[1:], shown=shown, text=polynomial.theta_text)
        yield readout("bias", "θ₀", polynomial.weights[0], shown=shown, text=polynomial.texts[0])
        margin = (2 * penalty) ** -0.5 if penalty else math.inf
        help_ = "The distance from the boundary to each dashed line."
        yield readout("margin", "Margin 1/‖θ‖" + fit.in_units, margin, shown=shown, help=help_)
    if fitted:
        ringed = np.logical_or(*supports(fit))
        yield readout(
            "supports", "Support vectors", ringed.sum(), shown=shown and Layers.SUPPORTS in context
        )
        yield readout("alphas", "α", model.alpha[ringed], shown=False)
        help_ = "How far the objective can still be above its least value, as a share of it."
        yield readout(
            "gap", "Duality gap", model.gap, "ink", shown=shown and not model.converged, help=help_
        )
    few = 0 < len(model.scores) <= 4 and kernel != "linear"
    yield readout("scores", "Scores", zero_if_rounding(model.scores, 1.0), shown=shown and few)
    terms = shown and (Panels.OBJECTIVE in context or Layers.SLACK in context)
    yield readout("a", "A = Σ hinge", zero_if_rounding(model.hinge, 1e3), "hinge", shown=terms)
    yield readout("b", "B = ½‖θ‖²" + fit.in_units, penalty, shown=terms)
    yield readout("objective", "C·A + B", model.objective, shown=shown)
