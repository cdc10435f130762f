"""The descent lab: its layers and views, and the hooks that lead to the rest of this folder."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar, Self

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.roles import Role
from explorer.labs.base import Columns, Layer, Panel
from explorer.labs.common.marks import PROBE_LAYER
from explorer.labs.common.methods import when_running
from explorer.labs.common.names import Layers, Panels
from explorer.labs.descent import progress_panels
from explorer.labs.descent.canvas import canvas_marks, layer_notes
from explorer.labs.descent.costs import costs_panel
from explorer.labs.descent.fit import DescentFit
from explorer.labs.descent.gradient_fan import weight_space_with_fan
from explorer.labs.descent.readouts import descent_readouts
from explorer.labs.descent.script import descent_script
from explorer.labs.descent.settings import DescentSettings
from explorer.labs.descent.solve import solve_descent
from explorer.labs.descent.two_valleys import VALLEYS_FORMULA, valleys_panel
from explorer.labs.descent.verdict import classes_verdict, verdict_at
from explorer.labs.fit import Fit, FitContext
from explorer.labs.least_squares.canvas import canvas_figure
from explorer.labs.least_squares.lab import when_one_input
from explorer.labs.least_squares.panels import RN_SPACE
from explorer.labs.least_squares.panels.loss_surface import loss_surface
from explorer.labs.least_squares.problem import Loss

_LOSS_FACTORS: dict[Loss, str] = {
    "sum": "",
    "mean": r"\frac{1}{n}",
    "half-sum": r"\frac{1}{2}",
    "half-mean": r"\frac{1}{2n}",
}

# The slider for η ends at a power of ten, far enough past GD's limit to show divergence.
_SLIDER_HEADROOM = 1.5
_SLIDER_RATIO = 1e3  # of its upper end to its lower
_DEFAULT_SLIDER_END = 10.0  # for a level loss, which has no limit


class Descent(DescentSettings):
    name = "descent"
    plays = True
    title = "Descent"
    help = "Walk downhill on the loss, step by step."
    main_settings = ("method", "step", "steps", "scale", "batch", "rivals")
    layers: ClassVar = {
        Layers.BEST: Layer("Best fit", "Where descent is heading.", on=True),
        Layers.MINE: Layer("Start", "The first weights. Drag them in any view.", on=True),
        Layers.ZONES: Layer(
            "Safe range of η",
            "Marks the learning rates at which GD is smooth, alternates and diverges.",
            on=True,
        ),
        Layers.RESIDUALS: Layer(
            "Residuals", "The gap from each point to the current line.", when=when_one_input
        ),
        Layers.AVERAGE: Layer(
            "SGD's average",
            "The mean of SGD's iterates: its answer.",
            on=True,
            when=when_running("sgd"),
        ),
        Layers.BATCH: Layer(
            "Next batch",
            "Rings the points that SGD's next step uses.",
            on=True,
            when=when_running("sgd"),
        ),
        Layers.FAN: Layer(
            "Batch gradients", "The steps that other batches would take.", when=when_running("sgd")
        ),
        Layers.JITTER: Layer(
            "SGD's jitter",
            "Its root mean square distance from the optimum.",
            when=when_running("sgd"),
        ),
        Layers.AXES: Layer("Curvatures", "The Hessian's eigenvectors and eigenvalues."),
        Layers.GRADIENT: Layer(
            "Gradient", "The direction in which the loss rises fastest.", main=False
        ),
        Layers.PROBE: PROBE_LAYER,
    }
    panels: ClassVar = {
        Panels.WEIGHTS: Panel("Weight space", weight_space_with_fan, width_share=0.52),
        Panels.BOWL: Panel("Loss in 3-D", loss_surface, width_share=0.52),
        Panels.LOSS: Panel("Loss by step", progress_panels.loss_by_step),
        Panels.WORK: Panel("Loss by points touched", progress_panels.loss_by_work),
        Panels.TRACE: Panel("Weight by step", progress_panels.weight_by_step),
        Panels.ITERATES: Panel("Iterates", progress_panels.iterates_table),
        Panels.RN: RN_SPACE,
        Panels.VALLEYS: Panel("Two valleys", valleys_panel, formula=VALLEYS_FORMULA),
        Panels.COSTS: Panel("Costs", costs_panel),
    }
    default_panels = (Panels.WEIGHTS,)

    def solve(self, points: Points, context: FitContext[DescentFit]) -> DescentFit:
        return solve_descent(self, points, context)

    def last_step(self, fit: DescentFit) -> int:
        return fit.last_step

    def verdict_so_far(self, fit: DescentFit, context: DrawContext) -> Verdict:
        verdict = verdict_at(self, fit.problem, fit.runs, fit.step_at(context))
        # A drag holds the automatic values, so until it ends a run may fall short.
        if fit.during_drag and verdict.status == "unconverged":
            verdict = Verdict()
        return verdict if verdict.message else classes_verdict(fit.problem, self.method)

    def canvas(self, fit: DescentFit, context: DrawContext) -> Figure:
        note = " ".join(layer_notes(fit, context))
        return canvas_figure(fit.problem, list(canvas_marks(fit, context)), note)

    def readouts(self, fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
        return descent_readouts(fit, context)

    def hints(self, fit: DescentFit, context: DrawContext) -> dict[str, ControlHint]:
        problem = fit.problem
        return super().hints(fit, context) | {
            "steps": self._steps_hint(fit),
            "scale": ControlHint([problem.scaled]),
            "ridge": ControlHint([problem.ridge]),
            "cost_n": ControlHint([len(problem.targets)]),
            "cost_d": ControlHint([len(problem.features)]),
            "cost_k": ControlHint([self.batch]),
            "step": self._step_hint(fit, context),
        }

    def _step_hint(self, fit: DescentFit, context: DrawContext) -> ControlHint:
        limit = fit.problem.bowl.step_limit
        slider_end = _DEFAULT_SLIDER_END
        if 0 < limit < math.inf:
            slider_end = 10.0 ** math.ceil(math.log10(_SLIDER_HEADROOM * limit))
        zones: list[tuple[float, Role, str]] = [
            (limit / 2, "smooth", "GD is smooth"),
            (limit, "alternating", "GD alternates"),
            (math.inf, "diverging", "GD diverges"),
        ]
        return ControlHint(
            [fit.rate],
            spans=[(slider_end / _SLIDER_RATIO, slider_end)],
            zones=zones if Layers.ZONES in context else (),
            keeps=self._automatic_scaling(fit),
        )

    def _steps_hint(self, fit: DescentFit) -> ControlHint:
        """With a chosen number of steps, the automatic η is the quickest safe one, and may jump."""
        is_gentle = self.step is None and self.steps is None and self.methods == ("gd",)
        keeps = {"step": fit.rate, **self._automatic_scaling(fit)} if is_gentle else {}
        return ControlHint([fit.steps], keeps=keeps)

    def _automatic_scaling(self, fit: DescentFit) -> dict[str, Any]:
        return {"scale": True} if self.scales_automatically and fit.problem.scaled else {}

    def for_ghost(self) -> Self:
        return self.changed(rivals="none")

    def shares_axes(self, fit: DescentFit, ghost: Fit, panel: str) -> bool:
        if not isinstance(ghost, DescentFit):
            return False
        return panel in (Panels.LOSS, Panels.WORK) and ghost.lab.loss == self.loss

    def json_result(self, fit: DescentFit) -> dict[str, Any]:
        to_user = fit.problem.to_user
        return {
            "weights": to_user @ fit.run.weights,
            "step": fit.rate,
            "steps": fit.steps,
            "scaled": fit.problem.scaled,
            "step_limit": fit.problem.bowl.step_limit,
            "path": fit.run.path @ to_user.T,
            **super().json_result(fit),
        }

    def iterates(self, fit: DescentFit) -> Columns:
        problem = fit.problem
        run = fit.run
        paths = {"w": run.path}
        if run.sampler:
            paths["average w"] = run.average
        columns: Columns = {"step": range(len(run.path))}
        for name, path in paths.items():
            user_weights = problem.to_user @ path.T
            for number, column in zip(problem.weight_numbers, user_weights, strict=True):
                columns[f"{name}{number}"] = column
        columns["loss"] = run.losses
        return columns

    def script(self, fit: DescentFit) -> str:
        return descent_script(fit)

    @property
    def formula(self) -> tuple[str, ...]:
        error = r"\|X^T w - y\|^2"
        if self.ridge:
            error = rf"({error} + \lambda \|w\|^2)"
        loss = f"L(w) = {_LOSS_FACTORS[self.loss]} {error}"
        return loss, self.rule_for(self.method).formula("w", "L")

    @property
    def summary(self) -> str:
        return self.rule_for(self.method).summary(self.step)
