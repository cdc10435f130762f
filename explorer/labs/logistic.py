"""Logistic regression: a probability for each class, from a polynomial score."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.points import Points
from explorer.core.report import Offer, Readout, Verdict
from explorer.core.settings import Number
from explorer.labs.base import Panel
from explorer.labs.classification import panels
from explorer.labs.classification.advice import can_lower, can_raise, listed
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.lab import LOG_LOSS_FORMULA, PANELS, ClassifierLab
from explorer.labs.classification.scripts.logistic import logistic_script
from explorer.labs.classification.weights import PrintedPolynomial, printed_polynomial, user_weights
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.maths.features import Monomials, Scaling
from explorer.maths.logistic import fit_logistic


def _printed(fit: ClassifierFit) -> PrintedPolynomial:
    # At the optimum λθ = Σ (label − probability)·φ(x).
    pull = len(fit.training) / fit.lab.ridge if fit.lab.ridge else math.inf
    return printed_polynomial(fit, fit.model.features, pull)


def _features(fit: ClassifierFit, context: DrawContext) -> Figure:
    formula = _printed(fit).formula
    columns = {"weight": formula.weights} if Layers.BEST in context else {}
    return panels.feature_list(formula.names, columns, panels.one_model_note(fit))


def _separation(models: Sequence[Any], names: Sequence[str]) -> str:
    """How the points are separable, for models of which at least one is."""
    apart = [name for name, model in zip(names, models, strict=True) if model.separated]
    if apart and len(models) == 1:
        return "The classes can be separated"
    if apart:
        return f"{listed(apart, 'and')} can be separated from the rest"
    touching = [name for name, model in zip(names, models, strict=True) if model.separable]
    whose = "The classes" if len(models) == 1 else f"{listed(touching, 'and')} and the rest"
    return f"{whose} touch on a boundary that no point crosses (quasi-separation)"


class Logistic(ClassifierLab):
    name = "logistic"
    title = "Logistic"
    help = "Turn a score into the probability of a class."
    ridge = Number(
        "Ridge λ",
        1.0,
        "The price of large weights. It is the same trade-off as an SVM's C, with λ = 1/C.",
        low=0,
        high=1e12,
        slider=(1e-4, 1e4),
        log=True,
        reciprocal="C = 1/λ",
    )
    degree = Number(
        "Degree",
        1,
        "Use every product of the inputs up to this degree as a feature.",
        low=1,
        high=limits.DEGREE,
        slider=(1, 10),
        whole=True,
    )
    main_settings = ("ridge", "degree", "scale", "focus", "reading", "advise_n", "advise_d")
    panels: ClassVar = {
        Panels.SIGMOID: Panel("Sigmoid", panels.probabilities, width_share=0.37),
        Panels.LOSSES: Panel("Losses", partial(panels.losses, own="logloss"), width_share=0.37),
        Panels.OBJECTIVE: Panel("Objective", panels.objective),
        Panels.FEATURES: Panel("Features", _features),
    } | PANELS
    default_panels = (Panels.SIGMOID,)

    def trainer(self, training: Points, scaling: Scaling, sigma2: float) -> partial[Any]:
        return partial(fit_logistic, features=Monomials(2, self.degree), ridge=self.ridge)

    def simpler(self, fit: ClassifierFit) -> dict[str, bool]:
        return {"a larger λ": can_raise(self, "ridge"), "a lower degree": can_lower(self, "degree")}

    def richer(self, fit: ClassifierFit) -> dict[str, bool]:
        return {
            "a higher degree": can_raise(self, "degree"),
            "a smaller λ": can_lower(self, "ridge"),
        }

    def verdict(self, models: Sequence[Any], names: Sequence[str]) -> Verdict:
        if not any(model.separable for model in models):
            return super().verdict(models, names)
        message = (
            f"{_separation(models, names)}, so without λ larger weights always lower the loss "
            "and there is no best fit. This is one moment on the way to infinity."
        )
        return Verdict("separable", message, Offer("Set λ = 1", {"ridge": 1}))

    def terms(self, fit: ClassifierFit) -> list[tuple[str, float]]:
        loss, penalty = fit.model.loss, fit.model.penalty
        return [("A = Σ log-loss", loss), ("λB = λ·½‖θ‖²", self.ridge * penalty)]

    def readouts(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Readout]:
        if fit.focus is not None:
            model, shown = fit.model, Layers.BEST in context
            printed = _printed(fit)
            straight = shown and self.degree == 1
            yield printed.formula.readout(
                "score", "f(x)", "ink", shown=straight and printed.formula.centred, view="Features"
            )
            yield readout(
                "theta", "θ", printed.weights[1:], shown=straight, text=printed.theta_text
            )
            yield readout("bias", "θ₀", printed.weights[0], shown=straight, text=printed.texts[0])
            penalty = 0.0 if printed.is_flat else model.penalty
            yield readout("a", "A = Σ log-loss", model.loss, "logloss", shown=shown)
            yield readout("b", "B = ½‖θ‖²" + fit.in_units, penalty, shown=shown)
            yield readout(
                "objective", "A + λB", model.objective, shown=shown and Panels.OBJECTIVE in context
            )
        yield readout("features", "Features", len(fit.model.features), shown=self.degree > 1)
        yield from super().readouts(fit, context)

    def json_result(self, fit: ClassifierFit) -> dict[str, Any]:
        weights = [user_weights(fit, model, model.features) for model in fit.models]
        return {"weights": self.each(fit, weights)} | super().json_result(fit)

    def script(self, fit: ClassifierFit) -> str:
        return logistic_script(fit)

    @property
    def formula(self) -> tuple[str, ...]:
        return (
            r"p = 1 / (1 + e^{-f(x)})",
            LOG_LOSS_FORMULA,
            r"\min \; {\color{logloss} A} + \frac{\lambda}{2} \|\theta\|^2",
        )

    @property
    def summary(self) -> str:
        return f"logistic, degree {self.degree}, λ = {formatting.number(self.ridge, 3)}"
