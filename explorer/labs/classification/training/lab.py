"""The base of every classifier lab whose model can also be trained step by step."""

import time
from abc import abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Literal, TypeVar, cast

from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.core.report import Verdict
from explorer.core.settings import Choice, Toggle
from explorer.core.view import step_at
from explorer.labs.base import Layer, Panel
from explorer.labs.classification.fit import ClassifierFit, TrainingSet
from explorer.labs.classification.lab import ClassifierLab
from explorer.labs.classification.model import ModelT
from explorer.labs.classification.one_vs_all import signs_for
from explorer.labs.classification.training.automatic import STEP_COUNTS
from explorer.labs.classification.training.learner import Learner
from explorer.labs.classification.training.run import RunSettings, TrainingRun, train
from explorer.labs.classification.training.trials import Trials
from explorer.labs.common.methods import (
    METHOD_TITLES,
    Method,
    UpdateRule,
    batch_setting,
    decay_setting,
    momentum_setting,
    rate_setting,
    steps_setting,
    when_running,
)
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.settings import SEED
from explorer.labs.fit import FitContext
from explorer.maths.numerics.arrays import Floats

LabT = TypeVar("LabT", bound="TrainableLab[Any, Any]")

MAX_STEPS = 20_000
_METHOD_OPTIONS: dict[Any, str] = {"exact": "exact fit", **METHOD_TITLES}
# Those that change which steps a run takes, besides the settings of the model itself.
_RUN_SETTINGS = {"method", "step", "batch", "average", "decay", "momentum", "seed", "precondition"}

# For a lab to list among its own.
TRAINING_SETTINGS = ("method", "step", "batch")
TRAINING_LAYERS: dict[Layers, Layer] = {}
TRAINING_PANELS: dict[Panels, Panel] = {}


class TrainableLab(ClassifierLab[LabT, ModelT]):
    """A classifier with a `method`. On any but "exact" it has a playhead, and draws the fit there.

    A subclass writes `learners`, and lists the settings, layers and panels above among its own. Its
    `script`, `formula` and `summary` come from `exact_script`, `model_formula` and `model_summary`.
    """

    method: Choice[Literal["exact"] | Method] = Choice(
        "Method",
        "exact",
        "Solve for the fit at once, or watch it learn step by step.",
        options=_METHOD_OPTIONS,
    )
    step = rate_setting("Auto tries gentle rates first, and takes one that arrives.")
    steps = steps_setting(most=MAX_STEPS, most_on_auto=STEP_COUNTS[-1])
    batch = batch_setting()
    average = Toggle(
        "Average SGD's steps",
        True,
        "The model is then the mean of SGD's iterates, which settles while they jitter.",
        when=when_running("sgd"),
    )
    decay = decay_setting()
    momentum = momentum_setting()
    seed = SEED

    def __init_subclass__(cls) -> None:
        """Each lab has its own η and steps, since those suit only one objective."""
        super().__init_subclass__()
        for name in ("step", "steps"):
            setattr(cls, name, copy(getattr(cls, name)))

    # The hooks that a subclass writes.

    @abstractmethod
    def learners(
        self, training_set: TrainingSet, signs: Sequence[Floats], held: Learner[ModelT] | None
    ) -> Sequence[Learner[ModelT]]:
        """One for each array of signs. During a drag, keep the automatic choices of `held`."""

    @abstractmethod
    def exact_script(self, fit: ClassifierFit[LabT, ModelT]) -> str:
        """`script` for the exact fit."""

    @property
    @abstractmethod
    def model_formula(self) -> tuple[str, ...]:
        """`formula` without the update rule. The last line is the objective."""

    @property
    @abstractmethod
    def model_summary(self) -> str:
        """`summary` without the method."""

    # Settings.

    @property
    def methods(self) -> tuple[Method, ...]:
        """The method that runs, unless the fit is exact."""
        return () if self.method == "exact" or not self.is_trained else (self.method,)

    @property
    def plays(self) -> bool:
        return bool(self.methods)

    @property
    def rule(self) -> UpdateRule:
        """Only for a lab that plays."""
        return UpdateRule(self.methods[0], self.batch, self.decay, self.momentum, self.seed)

    # Fitting.

    def solve(
        self: LabT, points: Points, context: FitContext[ClassifierFit[LabT, ModelT]]
    ) -> ClassifierFit[LabT, ModelT]:
        deadline = time.perf_counter() + context.seconds
        earlier = context.previous.run if context.previous else None
        exact_context = replace(
            context,
            previous=cast(Any, earlier.exact) if earlier else context.previous,
            seconds=context.seconds / 2 if self.plays else context.seconds,
        )
        exact = ClassifierLab.solve(self, points, exact_context)
        if not self.plays:
            return exact
        run = self._train(exact, earlier, deadline, dragging=context.dragging)
        fit = _fit_at(replace(exact, run=run, progress=run.progress), run.last_step)
        _ = fit.test_predicted  # a test point too far away to score is refused here, not later
        return fit

    def _train(
        self,
        exact: ClassifierFit[Any, ModelT],
        earlier: TrainingRun | None,
        deadline: float,
        *,
        dragging: bool,
    ) -> TrainingRun:
        averages = self.average and self.method == "sgd"
        settings = RunSettings(self.rule, self.step, self.steps, averages)
        if earlier and self._goes_on_from(earlier, exact, dragging=dragging):
            if earlier.progress == 1 and earlier.settings == settings:
                return replace(earlier, exact=exact)
            held = earlier.plan if earlier.is_held else None
            trials = earlier.trials.continued(deadline)
            return train(settings, exact, trials, dict(earlier.gaps), held)

        before_drag = (
            earlier
            if dragging and earlier and earlier.settings.rule.method == self.method
            else None
        )
        labels = exact.training.classes
        signs = [signs_for(labels, positive) for positive in exact.positive_classes]
        learners = self.learners(
            exact.training_set, signs, before_drag.learners[0] if before_drag else None
        )
        trials = Trials(learners, self.rule, deadline)
        return train(settings, exact, trials, {}, before_drag.plan if before_drag else None)

    def _goes_on_from(
        self, earlier: TrainingRun, exact: ClassifierFit[Any, ModelT], *, dragging: bool
    ) -> bool:
        """Whether an earlier run's steps are this one's too, however many there are to be."""
        if earlier.is_held and not dragging:  # what a drag held still ends with it
            return False
        before = earlier.exact
        names = self.settings().keys() & _RUN_SETTINGS
        return (
            all(getattr(before.lab, name) == getattr(self, name) for name in names)
            and before.trainer == exact.trainer
            and before.training_set.has_same_inputs(exact.training_set)
        )

    # The playhead.

    def last_step(self, fit: ClassifierFit[LabT, ModelT]) -> int:
        return fit.run.last_step if fit.run else 0

    def at_playhead(
        self, fit: ClassifierFit[LabT, ModelT], context: DrawContext
    ) -> ClassifierFit[LabT, ModelT]:
        step = step_at(context.playhead, self.last_step(fit))
        if step == fit.step:
            return fit
        return fit.memoized("at playhead", step, lambda: _fit_at(fit, step))

    # Exports and labels.

    def json_result(self, fit: ClassifierFit[LabT, ModelT]) -> dict[str, Any]:
        result = super().json_result(fit)
        if fit.run:
            pairs = zip(fit.run.learners, fit.run.runs, strict=True)
            paths = [learner.reported(run.path) for learner, run in pairs]
            result |= {"step": fit.run.rate, "steps": fit.run.steps}
            result["path"] = fit.single_or_list(paths)
        return result

    def script(self, fit: ClassifierFit[LabT, ModelT]) -> str:
        return self.exact_script(fit)

    @property
    def formula(self) -> tuple[str, ...]:
        if not self.plays:
            return self.model_formula
        *model, objective = self.model_formula
        return (*model, objective.replace(r"\min \;", "J ="), self.rule.formula(r"\theta", "J"))

    @property
    def summary(self) -> str:
        if not self.plays:
            return self.model_summary
        return f"{self.model_summary}, {self.rule.summary(self.step)}"


def _fit_at(fit: ClassifierFit[LabT, ModelT], step: int) -> ClassifierFit[LabT, ModelT]:
    assert fit.run
    return replace(fit, models=fit.run.models_at(step), step=step, verdict=Verdict())
