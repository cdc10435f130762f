"""The SVM's own numbers."""

import math
from collections.abc import Iterator

from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.classification import glossary
from explorer.labs.classification.weights import PrintedPolynomial
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.svm import features, my_boundary
from explorer.labs.svm.models import SvmLabFit, penalty_of
from explorer.labs.svm.one_vs_one.views import one_model_fit
from explorer.labs.svm.support_vectors import alphas_of, is_support_vector
from explorer.maths.svm import SvmFit

_MAX_FORMULA_TERMS = 3  # a longer formula is left to the Features panel
_MAX_SHOWN_SCORES = 4  # as many as a readout prints of any vector
_HINGE_SUM_SIZE = 1e3  # a sum over the points gathers more rounding than one score does

READOUT_HELP = {
    **glossary.READOUT_HELP,
    "sigma2": "The Gaussian kernel's width, squared. At distance σ, similarity has fallen to 0.61.",
    "gamma": "The kernel's width as most libraries ask for it. A large γ means narrow bumps.",
    "bump_at_1": "The Gaussian kernel's value for two points that are 1 apart.",
    "probe_features": "The test input's similarity to each landmark: 1 on it, and 0 far away.",
    "scores": "The score f(x) of each training point.",
    "a": "Summed over the training points: how far each score falls short of its margin.",
    "b": "Half the weights' squared length in feature space. Keeping it small is regularisation.",
    "objective": "What training makes as small as it can. C sets the price of the hinge loss.",
    "margin": "The distance from the decision boundary to each dashed line.",
    "supports": "How many points are on or inside the margin. They alone decide the boundary.",
    "alphas": "Each support vector's weight in the fit, from 0 to C.",
    "gap": "How far the objective can still be above its least value, as a share of it.",
    "my_angle": "The direction of your θ, which is at right angles to your boundary.",
    "my_norm": "The length of your θ. A longer θ gives a narrower band.",
    "my_margin": "The distance to the nearest point, negative if a point is on the wrong side.",
    "my_best_margin": "The widest margin that your boundary can have without turning.",
    "my_score": "The smallest y·θᵀx over the points: that point's projection times θ's length.",
    "my_needed_norm": "The shortest θ at this angle that gives every point a score of at least 1.",
    "my_errors": "How many training points are on the wrong side of your boundary.",
    "my_a": "Summed over the training points: how far each falls short of your band's edge.",
}


def svm_readouts(fit: SvmLabFit, context: DrawContext) -> Iterator[Readout]:
    yield from _bump_readouts(fit, context)
    if fit.shows_one_model:
        yield from _model_readouts(fit, context)
    if Layers.MINE in context:
        yield from my_boundary.readouts(one_model_fit(fit))


def _bump_readouts(fit: SvmLabFit, context: DrawContext) -> Iterator[Readout]:
    lab = fit.lab
    sigma2 = lab.sigma2_for(fit.training_set)
    gamma = 0.5 / sigma2
    yield readout("sigma2", "σ²" + fit.units_suffix, sigma2, shown=False)
    yield readout("gamma", "γ = 1/2σ²" + fit.units_suffix, gamma, shown=lab.uses_bumps)
    height = zero_if_rounding(math.exp(-gamma), 1.0)
    yield readout("bump_at_1", "Bump at distance 1", height, "mine", shown=Panels.BUMP in context)
    if lab.kernel == "landmarks":
        values = features.landmark_features_at_probe(fit, context)
        shown = Layers.PROBE in context and bool(lab.landmarks)
        yield readout("probe_features", "Features of the input", values, "probe", shown=shown)


def _model_readouts(fit: SvmLabFit, context: DrawContext) -> Iterator[Readout]:
    model = fit.model
    shown = Layers.BEST in context and fit.lab.is_trained
    penalty = penalty_of(fit)
    polynomial = features.printed_score(fit)
    if polynomial is not None:
        if polynomial.is_constant:
            penalty = 0.0
        if fit.lab.kernel == "linear":
            yield from _linear_readouts(fit, context, polynomial, penalty, shown=shown)
        else:
            yield from _polynomial_readouts(polynomial, shown=shown)
    if isinstance(model, SvmFit):
        yield from _dual_readouts(fit, model, context)

    scores = zero_if_rounding(model.scores, 1.0)
    scores_shown = shown and fit.lab.kernel != "linear" and 0 < len(scores) <= _MAX_SHOWN_SCORES
    yield readout("scores", "Scores", scores, shown=scores_shown)
    terms_shown = shown and (Panels.OBJECTIVE in context or Layers.SLACK in context)
    hinge = zero_if_rounding(model.hinge, _HINGE_SUM_SIZE)
    yield readout("a", "Hinge loss", hinge, "hinge", shown=terms_shown)
    penalty = zero_if_rounding(penalty, model.objective or 0.0)
    label = "Penalty ½θᵀKθ" if fit.lab.has_kernel_penalty else "Penalty ½‖θ‖²"
    yield readout("b", label + fit.units_suffix, penalty, shown=terms_shown)
    yield readout("objective", "C·loss + penalty", model.objective, shown=terms_shown)


def _linear_readouts(
    fit: SvmLabFit,
    context: DrawContext,
    polynomial: PrintedPolynomial,
    penalty: float,
    *,
    shown: bool,
) -> Iterator[Readout]:
    # Unless it is centred, the formula says no more than θ and θ₀ do.
    yield polynomial.formula_readout(shown=shown and polynomial.formula.centred)
    yield readout("features", "Features", len(polynomial.weights), shown=False)
    yield from polynomial.weight_readouts(context, shown=shown)
    yield readout(
        "margin",
        "Margin 1/‖θ‖" + fit.units_suffix,
        (2 * penalty) ** -0.5 if penalty else math.inf,
        shown=shown,
    )


def _polynomial_readouts(polynomial: PrintedPolynomial, *, shown: bool) -> Iterator[Readout]:
    term_count = sum(weight != "0" for weight in polynomial.formula.weights)
    yield polynomial.formula_readout(shown=shown and term_count <= _MAX_FORMULA_TERMS)
    yield readout("features", "Features", len(polynomial.weights))


def _dual_readouts(fit: SvmLabFit, model: SvmFit, context: DrawContext) -> Iterator[Readout]:
    shown = Layers.BEST in context
    alphas = alphas_of(fit)[is_support_vector(fit)]
    count_shown = shown and Layers.SUPPORTS in context
    yield readout("supports", "Support vectors", len(alphas), shown=count_shown)
    yield readout("alphas", "α", alphas, shown=False)
    yield readout(
        "gap",
        "Duality gap",
        model.gap,
        shown=shown and not model.converged,
    )
