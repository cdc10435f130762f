"""The base of every classifier lab."""

import time
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Mark
from explorer.core.points import Points, Target
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.settings import ClassChoice, Number
from explorer.labs.base import Columns, Layer, Panel
from explorer.labs.classification import advice, canvas, panels, roc, which_model
from explorer.labs.classification.fit import AnyClassifierFit, ClassifierFit, TrainingSet
from explorer.labs.classification.glossary import READOUT_HELP
from explorer.labs.classification.inputs import scaling_for
from explorer.labs.classification.model import BinaryModel, ModelT, Trainer
from explorer.labs.classification.one_vs_all import classes_in, positive_classes, signs_for
from explorer.labs.classification.panels import ObjectiveTerm
from explorer.labs.classification.readouts import classifier_readouts
from explorer.labs.classification.regions import region_marks
from explorer.labs.classification.score_surface import score_surface
from explorer.labs.classification.shading import shading_bar
from explorer.labs.classification.threshold import score_threshold
from explorer.labs.common.inputs import input_count
from explorer.labs.common.kernel_width import natural_sigma2
from explorer.labs.common.marks import PROBE_LAYER
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import defined_or_none
from explorer.labs.common.settings import EXAMPLE_OFFER, SCALE, SCALING_OFFER
from explorer.labs.fit import CannotFit, FitContext
from explorer.labs.validation.curves import CURVE_PANELS
from explorer.labs.validation.lab import ValidatedLab
from explorer.maths.log_loss import sigmoid
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.samples import generate

LabT = TypeVar("LabT", bound="ClassifierLab[Any, Any]")

_MAX_PAUSED_PROGRESS = 0.99  # a progress of 1 would say that the fit is finished


def _has_curve_to_read(lab: "ClassifierLab[Any, Any]") -> bool:
    return Panels.SIGMOID in lab.panels or Panels.LOSSES in lab.panels


def _has_losses_view(lab: "ClassifierLab[Any, Any]") -> bool:
    return Panels.LOSSES in lab.panels


LAYERS = {
    Layers.BEST: Layer("Decision boundary", "Where the prediction changes class.", on=True),
    Layers.SHADING: Layer("Shading", "The predicted class, deeper where it is surer.", on=True),
    Layers.ERRORS: Layer("Misclassified", "Boxes the points that get the wrong class."),
    Layers.PROBE: PROBE_LAYER,
    Layers.READING: Layer(
        "Curve reader",
        "Reads the sigmoid and both losses at any score.",
        main=False,
        when=_has_curve_to_read,
    ),
    Layers.ONE_LOSS: Layer(
        "One loss only",
        "Leaves out of the Losses view the loss that this lab does not use.",
        main=False,
        when=_has_losses_view,
    ),
    Layers.ADVICE: Layer(
        "Fit warnings",
        "With test points, warns if the model under- or overfits.",
        on=True,
        main=False,
    ),
}
PANELS = {
    Panels.SURFACE: Panel("Score in 3-D", score_surface),
    Panels.CONFUSION: Panel("Confusion matrix", panels.confusion_matrix),
    Panels.ROC: Panel("ROC curve", roc.roc_figure),
    **CURVE_PANELS,
    Panels.WHICH: Panel("Which model?", which_model.rules_of_thumb),
}


class ClassifierLab(ValidatedLab[ClassifierFit[LabT, ModelT]], Generic[LabT, ModelT]):
    """It turns a two-class model into a lab for any number of classes, by one-vs-all.

    A subclass names itself and its model, as in `class Svm(ClassifierLab["Svm", SvmModel])`. It
    sets `name`, `title` and `help`, and writes `trainer`, `formula`, `summary` and `script`.
    """

    gives_probability: ClassVar[bool] = False  # whether the sigmoid of a score is a probability
    example_shape: ClassVar[str] = "blobs"  # for "Load an example"
    layers: ClassVar[Mapping[Layers, Layer]] = LAYERS
    panels: ClassVar[Mapping[Panels, Panel]] = PANELS
    readout_help: ClassVar[Mapping[str, str]] = READOUT_HELP  # what each number means, by key

    scale = SCALE
    focus = ClassChoice(
        "Boundary of",
        0,
        "With three classes or more, one class against the rest.",
        changes_axes=True,
    )
    threshold = score_threshold()
    reading = Number(
        "Read at score",
        0.0,
        "The score at which the curves are read.",
        low=-4,
        high=4,
        needs=(Layers.READING,),
    )
    advise_n = which_model.size_setting("Points n", "The number of points to give advice for.")
    advise_d = which_model.size_setting("Features d", "The number of features to give advice for.")

    # The hook that every classifier writes.

    @abstractmethod
    def trainer(self, training_set: TrainingSet) -> Trainer[ModelT]:
        """What fits each two-class model under these settings. It may raise CannotFit."""

    # The optional hooks.

    @property
    def is_trained(self) -> bool:
        """False if the user sets the weights."""
        return True

    def classes_to_fit(self, training: Points) -> tuple[int, ...]:
        """At least two classes, in rising order. Otherwise it raises CannotFit."""
        classes = classes_in(training.classes)
        if len(classes) < 2:
            message = (
                "A boundary needs two classes. Click to add one, and right-click for the other."
            )
            raise CannotFit("needs-two-classes", message, EXAMPLE_OFFER)
        return classes

    def verdict(self, models: Sequence[ModelT], names: Sequence[str]) -> Verdict:
        """How training went. `names` are those of the models' positive classes."""
        if all(model.converged or model.paused for model in models):
            return Verdict()
        message = "Unconverged: the solver stopped short of the optimum, so this fit is rough."
        offer = None if self.scale else SCALING_OFFER
        return Verdict("unconverged", message, offer)

    def boundary_marks(
        self, fit: ClassifierFit[LabT, ModelT], context: DrawContext
    ) -> Iterable[Mark]:
        """The shading and the decision boundary. They are reused until the view changes."""
        return region_marks(fit, context)

    def extra_marks(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Iterable[Mark]:
        """The marks of the lab's own layers."""
        return ()

    def layers_of_the_fit(self, context: DrawContext) -> Sequence[Layers]:
        """Those that would give the fit away, and so are hidden with the decision boundary."""
        return (Layers.SHADING, Layers.ERRORS)

    def layer_notes(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Iterable[str]:
        """Sentences on what the lab's own ticked layers cannot draw, and why."""
        return ()

    def shows_angles(self, context: DrawContext) -> bool:
        """Whether an angle or a distance on the canvas is the subject."""
        return False

    def extra_readouts(
        self, fit: ClassifierFit[LabT, ModelT], context: DrawContext
    ) -> Iterable[Readout]:
        """The lab's own numbers, which come before those that every classifier has."""
        return ()

    def objective_terms(self, fit: ClassifierFit[LabT, ModelT]) -> Sequence[ObjectiveTerm]:
        """The bars of `panels.objective_bars`, for the model on show."""
        return ()

    def overfitting_remedies(self, fit: ClassifierFit[LabT, ModelT]) -> dict[str, bool]:
        """Each remedy, such as "a lower degree", and whether the controls allow it now."""
        return {}

    def underfitting_remedies(self, fit: ClassifierFit[LabT, ModelT]) -> dict[str, bool]:
        """Each remedy, such as "a higher degree", and whether the controls allow it now."""
        return {}

    # The hooks of Lab, written once for every classifier.

    @property
    def predicts(self) -> Target:
        return "class"

    @property
    def focused_class(self) -> int | None:
        """The class that is chosen under "Boundary of", if any."""
        return self.focus - 1 if self.focus else None

    def solve(
        self: LabT, points: Points, context: FitContext[ClassifierFit[LabT, ModelT]]
    ) -> ClassifierFit[LabT, ModelT]:
        deadline = time.perf_counter() + context.seconds
        classes = self.classes_to_fit(points.training)
        training_set = self._training_set(points.training, context.steady)
        fit = self.train(points, training_set, classes, context.previous, deadline)
        _ = fit.test_predicted  # a test point too far away to score is refused here, not later
        return fit

    def train(
        self: LabT,
        points: Points,
        training_set: TrainingSet,
        classes: tuple[int, ...],
        previous: ClassifierFit[LabT, ModelT] | None,
        deadline: float,
    ) -> ClassifierFit[LabT, ModelT]:
        """One model for two classes, or else one for each class against the rest."""
        positives = positive_classes(classes)
        trainer = self.trainer(training_set)
        models = _train_one_vs_all(trainer, training_set, positives, previous, deadline)
        return ClassifierFit(
            lab=self,
            points=points,
            training_set=training_set,
            classes=classes,
            models=models,
            trainer=trainer,
            input_cache=input_cache_for(training_set, previous),
            progress=float(np.mean([_progress(model) for model in models])),
            verdict=self.verdict(models, [points.class_names[index] for index in positives]),
        )

    def _training_set(
        self, training: Points, steady: ClassifierFit[LabT, ModelT] | None
    ) -> TrainingSet:
        """While a point is dragged, the scaling and the automatic σ² hold still."""
        if steady:
            return TrainingSet(training, steady.scaling, steady.training_set.natural_sigma2)
        scaling = scaling_for(training, scale=self.scale)
        inputs = scaling.apply(training.xy)[:, : input_count(training, "class")]
        return TrainingSet(training, scaling, natural_sigma2(inputs))

    def canvas(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Figure:
        marks: list[Mark] = []
        if Layers.BEST in context:
            view = (context.bounds, context.pixels, context.layers)
            marks += fit.memoized("boundary", view, lambda: list(self.boundary_marks(fit, context)))
            if Layers.ERRORS in context:
                marks.append(canvas.error_boxes(fit, context))
        if Layers.PROBE in context:
            marks.append(canvas.probe_handle(fit, context))
        marks += self.extra_marks(fit, context)
        has_bar = fit.shows_one_model and Layers.BEST in context and Layers.SHADING in context
        return Figure(
            marks=marks,
            shows_angles=self.shows_angles(context),
            colour_bar=shading_bar(fit) if has_bar else None,
            note=" ".join([*self._shared_layer_notes(context), *self.layer_notes(fit, context)]),
        )

    def _shared_layer_notes(self, context: DrawContext) -> Iterator[str]:
        ticked = [name for name in self.layers_of_the_fit(context) if name in context]
        if ticked and Layers.BEST not in context:
            titles = advice.join_phrases([f"“{self.layers[name].title}”" for name in ticked], "and")
            yield f"Tick “Decision boundary” to see {titles}."
        has_curves = Panels.SIGMOID in context or Panels.LOSSES in context
        if Layers.READING in context and not has_curves:
            yield "The curve reader needs a view of the sigmoid or the losses."
        if Layers.ONE_LOSS in context and Panels.LOSSES not in context:
            yield "“One loss only” needs the Losses view."

    def aspect(self, fit: ClassifierFit[LabT, ModelT] | None) -> float | None:
        """The axes are equal in fitted units, so that margins meet the boundary squarely."""
        if fit is None:
            return 1.0
        if fit.points.one_feature:
            return None
        x_spread, y_spread = fit.scaling.spread
        return float(y_spread / x_spread)

    def readouts(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Iterator[Readout]:
        own = list(self.extra_readouts(fit, context))
        if fit.shows_one_model and roc.is_on_show(context):  # its numbers take their place
            own = [replace(each, shown=each.shown and each.role == "mine") for each in own]
        for readout in (*own, *classifier_readouts(fit, context)):
            yield replace(readout, help=self.readout_help.get(readout.key, readout.help))

    def advice(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> str:
        if Layers.BEST not in context or not self.is_trained or fit.progress < 1:
            return ""
        # Errors that come from a moved threshold say nothing about the model's fit.
        if Layers.ADVICE in context and len(fit.points.testing) and not fit.voting.threshold:
            if advice.overfits(fit):
                warning = "Clearly better on training points than on test points: it overfits."
                return advice.with_remedies(warning, self.overfitting_remedies(fit))
            if advice.underfits(fit):
                warning = "Poor even on the training points: it underfits."
                return advice.with_remedies(warning, self.underfitting_remedies(fit))
        return advice.no_boundary_message(fit)

    def hints(
        self, fit: ClassifierFit[LabT, ModelT], context: DrawContext
    ) -> dict[str, ControlHint]:
        hints = {
            "advise_n": ControlHint([len(fit.training)]),
            "advise_d": ControlHint([fit.width]),
        }
        if fit.is_binary:
            hints["threshold"] = ControlHint()
        else:
            counted_from_one = [index + 1 for index in fit.classes]
            hints["focus"] = ControlHint(counted_from_one, fit.names_of(fit.classes))
        return hints

    def json_result(self, fit: ClassifierFit[LabT, ModelT]) -> dict[str, Any]:
        return {
            "classes": fit.names_of(fit.classes),
            "accuracy": fit.accuracy if len(fit.training) else None,
            "objective": fit.single_or_list([model.objective for model in fit.models]),
            "decision": fit.scores[0] if fit.is_binary else fit.scores.T,
            "predicted": fit.names_of(fit.predicted),
            "no_boundary": fit.names_of(fit.classes_without_boundary),
            **({} if fit.test_accuracy is None else {"test_accuracy": fit.test_accuracy}),
            **defined_or_none(roc.measures(fit) if fit.is_binary else {}),
        }

    def json_at(self, fit: ClassifierFit[LabT, ModelT], xy: Floats) -> dict[str, Any]:
        scores = fit.decision(xy)
        decision = scores[0] if fit.is_binary else scores.T
        result = {"at": fit.names_of(fit.voting.winners(scores)), "at_decision": decision}
        if self.gives_probability:
            result["at_probability"] = sigmoid(decision)
        return result

    def predictions(self, fit: ClassifierFit[LabT, ModelT]) -> Columns:
        scores = fit.decision(fit.points.xy)
        columns: Columns = {"predicted": fit.names_of(fit.voting.winners(scores))}
        for name, column in zip(fit.model_names, scores, strict=True):
            columns[f"score for {name}"] = column
        return columns

    def predicted(self, fit: ClassifierFit[LabT, ModelT]) -> Indices:
        """The solver already has the training points' scores."""
        classes = np.empty(len(fit.points), dtype=int)
        classes[fit.points.training_rows] = fit.predicted
        classes[fit.points.test] = fit.test_predicted
        return classes

    def example(self) -> Points:
        return generate(self.example_shape, size=40, noise=0.3)


def _train_one_vs_all(
    trainer: Trainer[ModelT],
    training_set: TrainingSet,
    positives: Sequence[int],
    previous: ClassifierFit[LabT, ModelT] | None,
    deadline: float,
) -> list[ModelT]:
    """A model for each positive class. One that `previous` has already finished is reused.

    So is one that it has begun, once another has run out of time: even one step can be slow.
    """
    starts: dict[int, ModelT] = {}
    same_problem = False
    if previous:
        starts = dict(zip(previous.positive_classes, previous.models, strict=True))
        same_inputs = previous.training_set.has_same_inputs(training_set)
        same_problem = same_inputs and previous.trainer == trainer
    models: list[ModelT] = []
    for positive in positives:
        start = starts.get(positive)
        is_out_of_time = any(model.paused for model in models)
        if same_problem and start is not None and (is_out_of_time or not start.paused):
            models.append(start)
        else:
            signs = signs_for(training_set.points.classes, positive)
            seconds = max(deadline - time.perf_counter(), 0.0)
            models.append(trainer.train(training_set.inputs, signs, start, seconds))
    return models


def input_cache_for(
    training_set: TrainingSet, previous: AnyClassifierFit | None
) -> dict[str, object]:
    """The previous fit's cache while it is still valid, and otherwise an empty one."""
    if previous is None or previous.training_set.natural_sigma2 != training_set.natural_sigma2:
        return {}
    return previous.input_cache if previous.training_set.has_same_inputs(training_set) else {}


def _progress(model: BinaryModel) -> float:
    return min(model.progress, _MAX_PAUSED_PROGRESS) if model.paused else 1.0
