"""The base of every classifier lab whose model can also be trained step by step."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Heatmap
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.view import step_at
from explorer.labs.base import Columns, Layer, Panel
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.model import ModelT
from explorer.labs.classification.threshold import threshold_score
from explorer.labs.classification.training.canvas import (
    is_undecided,
    shows_iterates_margins,
    step_marks,
    target_marks,
    without_colour,
)
from explorer.labs.classification.training.exports import iterate_columns, run_script
from explorer.labs.classification.training.progress_panels import (
    iterates_table,
    loss_by_step,
    loss_by_work,
)
from explorer.labs.classification.training.readouts import direction_readouts, run_readouts
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.classification.training.settings import TrainingSettings
from explorer.labs.classification.training.solve import fit_at_step, solve_by_steps, solve_exactly
from explorer.labs.classification.training.weight_guests import guest_weights
from explorer.labs.classification.training.weight_slice import weight_slice
from explorer.labs.classification.training.weight_space import weight_space
from explorer.labs.common.methods import (
    when_it_plays,
    when_running,
)
from explorer.labs.common.names import Layers, Panels
from explorer.labs.fit import Fit, FitContext

LabT = TypeVar("LabT", bound="TrainableLab[Any, Any]")

_SLIDER_HEADROOM = 300  # η's slider reaches at least this many times the gentle rate
_SLIDER_RATIO = 1e5  # of its upper end to its lower

# For a lab to list among its own.
TRAINING_SETTINGS = ("method", "step", "batch")
TRAINING_LAYERS = {
    Layers.TARGET: Layer(
        "Exact fit", "The boundary that the run is heading for.", on=True, when=when_it_plays
    ),
    Layers.BATCH: Layer(
        "Next batch",
        "Rings the points of SGD's next step, and draws the iterate that they move.",
        on=True,
        when=when_running("sgd"),
    ),
}
TRAINING_PANELS = {
    Panels.LOSS: Panel("Loss by step", loss_by_step),
    Panels.WORK: Panel("Loss by points touched", loss_by_work),
    Panels.WEIGHTS: Panel("Weight space", weight_space),
    Panels.ITERATES: Panel("Iterates", iterates_table),
}
RUN_PANELS = (Panels.WEIGHTS, Panels.LOSS)  # for `default_panels`, while the lab plays


class TrainableLab(TrainingSettings[LabT, ModelT]):
    """A classifier with a `method`. On any but "exact" it has a playhead, and draws the fit there.

    A subclass writes `learners`, and lists the settings, layers and panels above among its own. Its
    `script`, `formula` and `summary` come from `exact_script`, `model_formula` and `model_summary`.
    """

    # The hooks that a subclass writes.

    @abstractmethod
    def exact_script(self, fit: ClassifierFit[LabT, ModelT]) -> str:
        """`script` for the exact fit."""

    @property
    @abstractmethod
    def model_formula(self) -> tuple[str, ...]:
        """`formula` without the update rule. Its last lines are the loss and the objective."""

    @property
    @abstractmethod
    def model_summary(self) -> str:
        """`summary` without the method."""

    def solve(
        self, points: Points, context: FitContext[ClassifierFit[LabT, ModelT]]
    ) -> ClassifierFit[LabT, ModelT]:
        solver = solve_by_steps if self.plays else solve_exactly
        return solver(self, points, context)

    # The playhead.

    def last_step(self, fit: ClassifierFit[LabT, ModelT]) -> int:
        return fit.run.last_step if fit.run else 0

    def at_playhead(
        self, fit: ClassifierFit[LabT, ModelT], context: DrawContext
    ) -> ClassifierFit[LabT, ModelT]:
        step = step_at(context.playhead, self.last_step(fit))
        if step == fit.step:
            return fit
        return fit.memoized("at playhead", step, lambda: fit_at_step(fit, step))

    def verdict_so_far(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Verdict:
        return fit.verdict if fit.step == self.last_step(fit) else Verdict()

    # Drawing.

    def canvas(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Figure:
        layers = context.layers
        # The iterate's margins take the place of the average's, unless slack has to end on those.
        if shows_iterates_margins(fit, context) and Layers.SLACK not in context:
            layers = layers - {Layers.MARGINS}
        figure = super().canvas(fit, replace(context, layers=layers))
        if not fit.run or Layers.BEST not in context:
            return figure
        shading = [mark for mark in figure.marks if isinstance(mark, Heatmap)]
        if is_undecided(fit) and not fit.shows_one_model:  # the first class wins only by a tie
            shading = [without_colour(mark) for mark in shading]
        others = [mark for mark in figure.marks if not isinstance(mark, Heatmap)]
        beneath = [*target_marks(fit, fit.run, context), *step_marks(fit, fit.run, context)]
        return replace(figure, marks=[*shading, *beneath, *others])

    def layers_of_the_fit(self, context: DrawContext) -> Sequence[Layers]:
        return (*super().layers_of_the_fit(context), Layers.TARGET, Layers.BATCH, Layers.PULL)

    def layer_notes(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Iterable[str]:
        if fit.run and Layers.TARGET in context and not fit.run.has_target(fit):
            yield "There is no exact fit to draw."

    def readouts(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> Iterator[Readout]:
        of_run = list(run_readouts(fit, fit.run, context)) if fit.run else []
        keys = {readout.key for readout in of_run}
        yield from of_run
        for each in super().readouts(fit, context):
            if each.key not in keys:
                yield each
            if fit.run and each.key == "theta":
                yield from direction_readouts(each.value)

    def advice(self, fit: ClassifierFit[LabT, ModelT], context: DrawContext) -> str:
        if Layers.BEST in context and is_undecided(fit):
            return "At step 0 every weight is 0, so there is no boundary yet."
        return super().advice(fit, context) if fit.step == self.last_step(fit) else ""

    def hints(
        self, fit: ClassifierFit[LabT, ModelT], context: DrawContext
    ) -> dict[str, ControlHint]:
        hints = super().hints(fit, context)
        if fit.run:
            keeps = fit.run.learners[0].choices
            hints["step"] = ControlHint([fit.run.rate], spans=[_rate_span(fit.run)], keeps=keeps)
            hints["steps"] = ControlHint([fit.run.steps])
            hints["batch"] = ControlHint([self.rule.batch])
        return hints

    def shares_axes(self, fit: ClassifierFit[LabT, ModelT], ghost: Fit, panel: str) -> bool:
        if not (isinstance(ghost, ClassifierFit) and ghost.run and fit.run):
            return False
        if panel == Panels.WEIGHTS:
            planes = weight_slice(fit.run, fit), weight_slice(ghost.run, ghost)
            is_same_model = ghost.positive_class == fit.positive_class
            return is_same_model and planes[0].meaning == planes[1].meaning
        is_same_sum = ghost.lab.name == self.name and ghost.shown_indices == fit.shown_indices
        return panel in (Panels.LOSS, Panels.WORK) and is_same_sum

    def guest_figure(
        self, fit: ClassifierFit[LabT, ModelT], guest: Fit, panel: str, context: DrawContext
    ) -> Figure | None:
        """A fit with another slice of the weights, or with none, is projected onto this one."""
        if panel != Panels.WEIGHTS or self.shares_axes(fit, guest, panel):
            return None
        with np.errstate(all="ignore"):  # as in `draw`: a path may stand still, or overflow
            return guest_weights(fit, guest, context)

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
        return run_script(fit, fit.run) if fit.run else self.exact_script(fit)

    def iterates(self, fit: ClassifierFit[LabT, ModelT]) -> Columns:
        return iterate_columns(fit, fit.run) if fit.run else {}

    @property
    def formula(self) -> tuple[str, ...]:
        if not self.plays:
            return self.model_formula
        *model, loss, objective = self.model_formula
        if self.method != "sgd":  # whose batch size takes this line's room in the sidebar
            model.append(loss)
        return (*model, objective.replace(r"\min \;", "J ="), self.rule.formula(r"\theta", "J"))

    @property
    def summary(self) -> str:
        parts = [self.model_summary]
        if self.plays:
            parts.append(self.rule.summary(self.step))
        if threshold_score(self):
            parts.append(f"threshold {formatting.number(self.threshold)}")
        return ", ".join(parts)


def _rate_span(run: TrainingRun) -> tuple[float, float]:
    """The ends of η's slider: powers of ten, from a crawl to far past what is safe."""
    upper = 10.0 ** math.ceil(math.log10(run.trials.gentle_rate * _SLIDER_HEADROOM))
    return upper / _SLIDER_RATIO, upper
