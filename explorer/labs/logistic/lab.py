"""The logistic lab: its settings, its readouts, and what it says of separable points."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, TypeAlias

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.report import Offer, Readout, Verdict
from explorer.core.settings import Number
from explorer.labs.base import Panel
from explorer.labs.classification.advice import can_lower, can_raise
from explorer.labs.classification.fit import ClassifierFit, TrainingSet
from explorer.labs.classification.glossary import READOUT_HELP
from explorer.labs.classification.lab import LAYERS, PANELS
from explorer.labs.classification.lift import LIFT_PANELS, LiftSettings
from explorer.labs.classification.losses import LOG_LOSS, objective_formula
from explorer.labs.classification.panels import (
    ObjectiveTerm,
    feature_table,
    objective_bars,
    with_input_names,
)
from explorer.labs.classification.score_curves import losses_panel, sigmoid_panel
from explorer.labs.classification.threshold import probability_threshold
from explorer.labs.classification.training.features import Features, PolynomialFeatures
from explorer.labs.classification.training.lab import (
    RUN_PANELS,
    TRAINING_LAYERS,
    TRAINING_PANELS,
    TRAINING_SETTINGS,
)
from explorer.labs.classification.training.linear import (
    LinearIterate,
    LinearProblem,
)
from explorer.labs.classification.training.linear_lab import LinearLab
from explorer.labs.classification.training.separation import describe_separation
from explorer.labs.classification.weights import PrintedPolynomial, printed_polynomial, user_weights
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.logistic.digits import determined_digits
from explorer.labs.logistic.script import logistic_script
from explorer.maths.features import Monomials
from explorer.maths.logistic import LogisticFit, fit_logistic
from explorer.maths.margin_loss import LOGISTIC
from explorer.maths.numerics.arrays import Floats

LogisticModel: TypeAlias = LogisticFit | LinearIterate
LogisticLabFit: TypeAlias = ClassifierFit["Logistic", LogisticModel]


@dataclass(frozen=True)
class LogisticTrainer:
    features: Monomials
    ridge: float

    def train(
        self, inputs: Floats, signs: Floats, start: LogisticModel | None, seconds: float
    ) -> LogisticModel:
        warm_start = start if isinstance(start, LogisticFit) else None
        return fit_logistic(inputs, signs, self.features, self.ridge, warm_start, seconds=seconds)


def _printed_score(fit: LogisticLabFit) -> PrintedPolynomial:
    # At the optimum λθ = Σ (label − probability)·φ(x), and each difference is at most 1.
    ridge = fit.lab.ridge
    dual_sum = len(fit.training) / ridge if ridge else math.inf
    return printed_polynomial(fit, fit.model, fit.lab.degree, dual_sum, _digits(fit))


def _digits(fit: LogisticLabFit) -> int | None:
    if not isinstance(fit.model, LogisticFit):
        return None
    return determined_digits(fit.model, fit.lab.ridge, fit.inputs, fit.signs)


def _features_figure(fit: LogisticLabFit, context: DrawContext) -> Figure:
    formula = _printed_score(fit).formula
    columns = {"weight": formula.weights} if Layers.BEST in context else {}
    return with_input_names(fit, feature_table(fit, formula.names, columns))


class Logistic(LinearLab["Logistic", LogisticModel], LiftSettings):
    name = "logistic"
    title = "Logistic"
    help = "Turn a score into the probability of a class."
    gives_probability = True

    ridge = Number(
        "Regularisation λ",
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
        changes_axes=True,
    )
    threshold = probability_threshold()
    main_settings = (
        "ridge",
        "degree",
        "scale",
        *TRAINING_SETTINGS,
        "focus",
        "reading",
        "advise_n",
        "advise_d",
    )
    layers: ClassVar = {**LAYERS, **TRAINING_LAYERS}
    panels: ClassVar = {
        Panels.SIGMOID: sigmoid_panel(),
        Panels.LOSSES: losses_panel(LOG_LOSS),
        Panels.OBJECTIVE: Panel("Objective", objective_bars),
        Panels.FEATURES: Panel("Features", _features_figure),
        **TRAINING_PANELS,
        **LIFT_PANELS,
        **PANELS,
    }
    readout_help: ClassVar = {
        **READOUT_HELP,
        "a": "Summed over the training points: −log of the probability given to the true class.",
        "norm": "The length of θ. The longer it is, the steeper the sigmoid across the boundary.",
        "objective": "What training makes as small as it can. λ sets the price of large weights.",
    }

    @property
    def default_panels(self) -> tuple[str, ...]:
        return RUN_PANELS if self.plays else (Panels.SIGMOID,)

    @property
    def features(self) -> Monomials:
        return Monomials(2, self.degree)

    def trainer(self, training_set: TrainingSet) -> LogisticTrainer:
        return LogisticTrainer(self.features, self.ridge)

    def linear_problem(self, training_set: TrainingSet, held: Features | None) -> LinearProblem:
        features = PolynomialFeatures.plain(training_set, self.degree)
        return LinearProblem(
            features, LOGISTIC, cost=1.0, ridge=self.ridge, theta_of=features.theta_of
        )

    def verdict(self, models: Sequence[LogisticModel], names: Sequence[str]) -> Verdict:
        solved = [model for model in models if isinstance(model, LogisticFit)]
        if not any(model.separable for model in solved):
            return super().verdict(models, names)
        message = (
            f"{describe_separation(solved, names)}, so without λ larger weights always lower the "
            "loss and there is no best fit. This is one moment on the way to infinity."
        )
        return Verdict("separable", message, Offer("Set λ = 1", {"ridge": 1}))

    def overfitting_remedies(self, fit: LogisticLabFit) -> dict[str, bool]:
        return {
            "a larger λ": can_raise(self, "ridge"),
            "a lower degree": can_lower(self, "degree"),
        }

    def underfitting_remedies(self, fit: LogisticLabFit) -> dict[str, bool]:
        return {
            "a higher degree": can_raise(self, "degree"),
            "a smaller λ": can_lower(self, "ridge"),
        }

    def objective_terms(self, fit: LogisticLabFit) -> list[ObjectiveTerm]:
        return [
            ObjectiveTerm("loss", fit.model.loss, "logloss"),
            ObjectiveTerm("λ·penalty", self.ridge * fit.model.penalty),
        ]

    def extra_readouts(self, fit: LogisticLabFit, context: DrawContext) -> Iterator[Readout]:
        model = fit.model
        if fit.shows_one_model:
            shown = Layers.BEST in context
            score = _printed_score(fit)
            weights_shown = shown and self.degree == 1
            yield score.formula_readout(shown=weights_shown and score.formula.centred)
            yield from score.weight_readouts(context, shown=weights_shown)
            terms_shown = shown and (not self.plays or Panels.OBJECTIVE in context)
            yield readout("a", "Log-loss", model.loss, "logloss", shown=terms_shown)
            penalty = 0.0 if score.is_constant else model.penalty
            if digits := _digits(fit):
                penalty = formatting.rounded(penalty, digits)
            yield readout("b", "Penalty ½‖θ‖²" + fit.units_suffix, penalty, shown=terms_shown)
            norm_shown = shown and self.plays and not self.ridge
            yield readout(
                "norm", "‖θ‖" + fit.units_suffix, math.sqrt(2 * penalty), shown=norm_shown
            )
            objective_shown = shown and Panels.OBJECTIVE in context
            yield readout("objective", "Loss + λ·penalty", model.objective, shown=objective_shown)
        count = len(Monomials(fit.width, self.degree))
        yield readout("features", "Features", count, shown=self.degree > 1)

    def json_result(self, fit: LogisticLabFit) -> dict[str, Any]:
        weights = [user_weights(fit, model, self.degree) for model in fit.models]
        return {"weights": fit.single_or_list(weights)} | super().json_result(fit)

    def exact_script(self, fit: LogisticLabFit) -> str:
        return logistic_script(fit)

    @property
    def model_formula(self) -> tuple[str, ...]:
        return (
            r"p = 1 / (1 + e^{-f(x)})",
            LOG_LOSS.formula,
            *objective_formula(
                r"{\color{logloss} \text{loss}} + \lambda \cdot", one_line=self.plays
            ),
        )

    @property
    def model_summary(self) -> str:
        return f"logistic, degree {self.degree}, λ = {formatting.number(self.ridge, 3)}"
