"""The base of every classifying lab. A subclass gives the trainer of one two-class model."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Mark
from explorer.core.points import Points, Target
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.settings import ClassChoice, Number
from explorer.labs.base import Lab, Layer, Panel
from explorer.labs.classification import advice, panels, rules
from explorer.labs.classification.fit import ClassifierFit, positives_of, signs_for
from explorer.labs.classification.regions import regions
from explorer.labs.common.kernel_width import natural_sigma2
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.common.settings import EXAMPLE_OFFER, SCALE, SCALING_OFFER
from explorer.labs.fit import CannotFit, FitContext
from explorer.maths.features import Scaling
from explorer.maths.logistic import log_loss, sigmoid
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError
from explorer.samples import generate

LOG_LOSS_FORMULA = r"{\color{logloss} A = \sum_i \log(1 + e^{-y_i f(x_i)})}"
LAYERS = {
    Layers.BEST: Layer("Boundary", "Where the prediction changes class.", on=True),
    Layers.SHADING: Layer("Shading", "Deeper where the model is surer.", on=True),
    Layers.ERRORS: Layer("Errors", "Boxes the points that get the wrong class."),
    Layers.PROBE: Layer("Probe", "Drag it anywhere to read the score there."),
    Layers.READING: Layer("Curve reader", "Reads the sigmoid and both losses at any score."),
    Layers.ADVICE: Layer(
        "Advice", "With test points, says if the model under- or overfits.", on=True
    ),
}
PANELS = {
    Panels.SURFACE: Panel("Score in 3-D", panels.surface),
    Panels.CONFUSION: Panel("Confusion matrix", panels.confusion_matrix),
    Panels.WHICH: Panel("Which model?", rules.which_model),
}


def _size(label: str, help: str) -> Number[int | None]:
    sizes: dict[str, Any] = {"low": 1, "high": 1e12, "slider": (1, 1e6)}
    return Number(label, None, help, log=True, whole=True, needs=(Panels.WHICH,), **sizes)


class ClassifierLab(Lab[ClassifierFit]):
    loss_role: ClassVar[str] = "logloss"
    example_shape: ClassVar[str] = "blobs"
    layers = LAYERS
    panels = PANELS

    scale = SCALE
    focus = ClassChoice("Boundary of", 0, "With three classes or more, one class against the rest.")
    reading = Number(
        "Read at score",
        0.0,
        "The score at which the curves are read.",
        low=-4,
        high=4,
        needs=(Layers.READING,),
    )
    advise_n = _size("Points n", "The number of points to give advice for.")
    advise_d = _size("Features d", "The number of features to give advice for.")

    def trainer(self, training: Points, scaling: Scaling, sigma2: float) -> partial[Any]:
        """Called with inputs, signs, `start` and `seconds`. `sigma2` is the automatic width."""
        raise NotImplementedError

    def simpler(self, fit: ClassifierFit) -> dict[str, bool]:
        """Each remedy for overfitting, and whether the controls allow it now."""
        raise NotImplementedError

    def richer(self, fit: ClassifierFit) -> dict[str, bool]:
        """Each remedy for underfitting, and whether the controls allow it now."""
        raise NotImplementedError

    @property
    def is_fitted(self) -> bool:
        """False if the user sets the weights."""
        return True

    def classes_of(self, points: Points) -> tuple[int, ...]:
        classes = tuple(np.flatnonzero(np.bincount(points.training.classes)).tolist())
        if len(classes) < 2:
            message = (
                "A boundary needs two classes. Click to add one, and right-click for the other."
            )
            raise CannotFit("needs-two-classes", message, EXAMPLE_OFFER)
        return classes

    def solve(self, points: Points, context: FitContext[ClassifierFit]) -> ClassifierFit:
        deadline, last = time.perf_counter() + context.seconds, context.previous
        training, classes = points.training, self.classes_of(points)
        if context.steady:
            scaling, sigma2 = context.steady.scaling, context.steady.natural_sigma2
        else:
            scaling = Scaling.of(training.xy) if self.scale else Scaling.none(2)
            sigma2 = natural_sigma2(scaling.apply(training.xy))
        inputs, trainer = scaling.apply(training.xy), self.trainer(training, scaling, sigma2)
        alike = last is not None and last.trainer.func is trainer.func
        starts = dict(zip(last.positives, last.models, strict=True)) if last and alike else {}
        same, input_cache = False, {}
        if last and last.training == training and np.array_equal(last.inputs, inputs):
            same = alike and last.trainer.keywords == trainer.keywords
            input_cache = last.input_cache if last.natural_sigma2 == sigma2 else {}
        models = []
        for positive in positives_of(classes):
            model = starts.get(positive)
            if not same or model is None or model.paused:
                seconds = max(deadline - time.perf_counter(), 0.0)
                signs = signs_for(training.classes, positive)
                model = trainer(inputs, signs, start=model, seconds=seconds)
            models.append(model)
        done = [min(model.progress, 0.99) if model.paused else 1.0 for model in models]
        fit = ClassifierFit(
            lab=self,
            points=points,
            scaling=scaling,
            classes=classes,
            models=models,
            trainer=trainer,
            natural_sigma2=sigma2,
            input_cache=input_cache,
            progress=float(np.mean(done)),
            verdict=self.verdict(models, [points.class_names[k] for k in positives_of(classes)]),
        )
        _ = fit.test_predicted  # a test point too far away to score is refused here, not later
        return fit

    def verdict(self, models: Sequence[Any], names: Sequence[str]) -> Verdict:
        """The fit's status, message and offer. `names` are the models' positive classes."""
        if all(model.converged or model.paused for model in models):
            return Verdict()
        message = "Unconverged: the solver stopped short of the optimum, so this fit is rough."
        offer = None if self.scale else SCALING_OFFER
        return Verdict("unconverged", message, offer)

    def boundary(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
        """By default the shade is the probability."""
        return regions(fit, context, lambda size: np.tanh(size / 2))

    def extras(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
        return iter(())

    def canvas(self, fit: ClassifierFit, context: DrawContext) -> Figure:
        drawn: list[Mark] = []
        if Layers.BEST in context:
            key = context.bounds, context.pixels, context.layers
            drawn += fit.memoized("boundary", key, lambda: list(self.boundary(fit, context)))
            drawn += panels.error_marks(fit) if Layers.ERRORS in context else ()
        drawn += panels.probe_marks(fit, context) if Layers.PROBE in context else ()
        return Figure(marks=[*drawn, *self.extras(fit, context)])

    def aspect(self, fit: ClassifierFit | None) -> float | None:
        return float(fit.scaling.spread[1] / fit.scaling.spread[0]) if fit else 1.0

    def probed(self, fit: ClassifierFit, context: DrawContext) -> tuple[str, float]:
        """The class predicted at the probe, and the score of the model on show."""
        try:
            scores = fit.decision(np.array([context.probe]))
        except RangeError:  # the probe is too far away, but the fit is still good
            return formatting.NO_NUMBER, np.nan
        place = fit.voting.places(scores)[0]
        score = scores[place if fit.focus is None else fit.focus, 0]
        return fit.points.class_names[fit.classes[place]], float(zero_if_rounding(score, 1.0))

    def readouts(self, fit: ClassifierFit, context: DrawContext) -> Iterator[Readout]:
        shown, many = Layers.BEST in context, len(fit.models) > 1
        problem = f"{len(fit.classes)}-class classification" if many else "binary classification"
        yield readout("problem", "Problem", problem, shown=Layers.PROBE in context)
        yield readout("classifiers", "Classifiers", len(fit.models), shown=many and shown)
        flat = ", ".join(fit.named(fit.without_boundary))
        help_ = "The classes whose classifier gives every point the same score."
        yield readout(
            "no_boundary", "No boundary for", flat, "ink", shown=shown and bool(flat), help=help_
        )
        yield readout("points", "Training points", len(fit.training), shown=False)
        yield readout("test_points", "Test points", len(fit.points.testing), shown=False)
        if len(fit.training):
            errors = int(np.sum(fit.predicted != fit.training.classes))
            yield readout(
                "errors", "Errors", errors, "hinge", shown=shown and Layers.ERRORS in context
            )
            text = formatting.percent(fit.accuracy)
            yield readout("accuracy", "Training accuracy", fit.accuracy, shown=shown, text=text)
        if (accuracy := fit.test_accuracy) is not None:
            text = formatting.percent(accuracy)
            yield readout("test_accuracy", "Test accuracy", accuracy, shown=shown, text=text)
        name, score = self.probed(fit, context)
        probing = shown and Layers.PROBE in context
        yield readout("probe_class", "Probe's class", name, "probe", shown=False)
        yield readout("probe", "Probe's score", score, "probe", shown=probing)
        if self.loss_role == "logloss":
            chance = sigmoid(np.array([score]))[0]
            whose = name if fit.focus is None else fit.points.class_names[fit.sides[1]]
            yield readout("probability", f"Probability of {whose}", chance, "probe", shown=probing)
        if Layers.READING in context:
            at, where = np.array([self.reading]), f" at {formatting.number(self.reading)}"
            yield readout(
                "sigmoid",
                "Sigmoid" + where,
                sigmoid(at)[0],
                "logloss",
                shown=Panels.SIGMOID in context,
            )
            yield readout(
                "log_loss",
                "Log-loss" + where,
                log_loss(at)[0],
                "logloss",
                shown=Panels.LOSSES in context,
            )
            yield readout(
                "hinge_loss",
                "Hinge" + where,
                panels.hinge(at)[0],
                "hinge",
                shown=Panels.LOSSES in context,
            )
        yield readout("rule", "Try", rules.advice_for(fit), shown=False)

    def advice(self, fit: ClassifierFit, context: DrawContext) -> str:
        if Layers.BEST not in context or not self.is_fitted or fit.progress < 1:
            return ""
        if Layers.ADVICE in context and len(fit.points.testing):
            if advice.overfits(fit):
                verdict = "Clearly better on training points than on test points: it overfits."
                return advice.with_remedies(verdict, self.simpler(fit))
            if advice.underfits(fit):
                verdict = "Poor even on the training points: it underfits."
                return advice.with_remedies(verdict, self.richer(fit))
        return advice.no_boundary(fit)

    def hints(self, fit: ClassifierFit, context: DrawContext) -> dict[str, ControlHint]:
        hints = {"advise_n": ControlHint([len(fit.training)]), "advise_d": ControlHint([2])}
        if len(fit.classes) > 2:
            hints["focus"] = ControlHint(
                [index + 1 for index in fit.classes], fit.named(fit.classes)
            )
        return hints

    def each(self, fit: ClassifierFit, values: Sequence[Any]) -> Any:
        """One model's value alone, or a list with one a class."""
        return values[0] if len(fit.models) == 1 else list(values)

    def json_result(self, fit: ClassifierFit) -> dict[str, Any]:
        return {
            "classes": fit.named(fit.classes),
            "accuracy": fit.accuracy if len(fit.training) else None,
            "objective": self.each(fit, [model.objective for model in fit.models]),
            "decision": fit.scores[0] if len(fit.models) == 1 else fit.scores.T,
            "predicted": fit.named(fit.predicted),
            "no_boundary": fit.named(fit.without_boundary),
        }

    def predictions(self, fit: ClassifierFit) -> dict[str, Sequence[Any] | Floats]:
        scores = fit.decision(fit.points.xy)
        names = [f"score for {name}" for name in fit.named(fit.positives)]
        predicted = fit.named(fit.voting.winners(scores))
        return {"predicted": predicted, **dict(zip(names, scores, strict=True))}

    def example(self) -> Points:
        return generate(self.example_shape, size=40, noise=0.3)

    @property
    def predicts(self) -> Target:
        return "class"
