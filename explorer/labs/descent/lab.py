"""The descent lab: its runs, and the line that they move on the canvas."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Figure, Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.labs.base import Layer, Panel
from explorer.labs.common.names import Layers, Panels
from explorer.labs.descent import panels
from explorer.labs.descent.automatic import natural_rate, natural_steps
from explorer.labs.descent.fit import NAMES, DescentFit
from explorer.labs.descent.readouts import descent_readouts
from explorer.labs.descent.script import descent_script
from explorer.labs.descent.settings import DescentSettings, runs_sgd
from explorer.labs.descent.verdict import verdict_at
from explorer.labs.fit import Fit, FitContext
from explorer.labs.least_squares import data_space, views
from explorer.labs.least_squares.problem import WeightedFeatures, pressed_in
from explorer.maths.descent import Run, descend
from explorer.maths.numerics.arrays import Floats

_VALLEYS = "L(w) = w^4 - 3w^2 + w", r"{\color{gd} w} \leftarrow {\color{gd} w} - \eta \, L'(w)"
_SCALES = {
    "sum": "",
    "mean": r"\frac{1}{n}",
    "half-sum": r"\frac{1}{2}",
    "half-mean": r"\frac{1}{2n}",
}


class Descent(DescentSettings):
    name = "descent"
    plays = True
    title = "Descent"
    help = "Walk downhill on the loss, step by step."
    main_settings = (
        "method",
        "rivals",
        "step",
        "steps",
        "scale",
        "batch",
        "loss",
        "cost_n",
        "cost_d",
        "cost_k",
    )
    layers: ClassVar = {
        Layers.BEST: Layer("Best fit", "Where descent is heading.", on=True),
        Layers.MINE: Layer("Start", "The first weights. Drag them in any view.", on=True),
        Layers.ZONES: Layer(
            "Zones of η", "Marks GD's smooth, alternating and diverging steps.", on=True
        ),
        Layers.RESIDUALS: Layer("Residuals", "The gap from each point to the current line."),
        Layers.AVERAGE: Layer(
            "Average", "The mean of SGD's iterates: its answer.", on=True, when=runs_sgd
        ),
        Layers.BATCH: Layer(
            "Batch", "Rings the points that SGD's next step uses.", on=True, when=runs_sgd
        ),
        Layers.FAN: Layer(
            "Gradient fan", "The steps that other batches would take.", when=runs_sgd
        ),
        Layers.JITTER: Layer("RMS gap", "SGD's typical distance from the optimum.", when=runs_sgd),
        Layers.AXES: Layer("Valley axes", "The Hessian's eigenvectors and eigenvalues."),
    }
    panels: ClassVar = {
        Panels.WEIGHTS: Panel("Weight space", panels.contours, width_share=0.52),
        Panels.BOWL: Panel("Loss in 3-D", panels.bowl, width_share=0.52),
        Panels.LOSS: Panel("Loss by step", panels.loss_curves),
        Panels.WORK: Panel("Loss by points touched", partial(panels.loss_curves, by_work=True)),
        Panels.TRACE: Panel("Weight by step", panels.trace),
        Panels.ITERATES: Panel("Iterates", panels.iterates),
        Panels.RN: views.RN,
        Panels.VALLEYS: Panel("Two valleys", panels.valleys, formula=_VALLEYS),
        Panels.COSTS: Panel("Costs", panels.costs),
    }
    default_panels = (Panels.WEIGHTS,)

    def solve(self, points: Points, context: FitContext[DescentFit]) -> DescentFit:
        deadline = time.perf_counter() + context.seconds
        last = context.previous
        unfinished = last and last.progress < 1 and last.lab == self and last.points == points
        # What a drag held still is not carried past its end.
        resumed = last if last and unfinished and (context.dragging or not last.dragged) else None
        if resumed:
            problem = resumed.problem
        else:
            problem = self.pose(points, context, self.ridge or 0.0, self.loss)
        start = problem.from_user(self.start)
        held = context.steady or resumed
        rates = {}
        for method in self.methods:
            kept = held.rates[method] if held else None
            rates[method] = self.step or natural_rate(problem, method, start, self.batch, kept)

        def run(
            method: str, steps: int, resume: Run | None = None, seconds: float = math.inf
        ) -> Run:
            return descend(
                problem.bowl,
                start,
                rates[method],
                steps,
                method="plain" if method in ("gd", "sgd") else method,
                batch=self.batch if method == "sgd" else None,
                decay=self.decay,
                momentum=self.momentum,
                seed=self.seed,
                resume=resume,
                seconds=seconds,
            )

        if self.steps is not None:
            steps = self.steps
        elif last and last.lab.steps is None and (context.dragging or resumed):
            steps = last.steps
        else:
            steps = natural_steps(self, problem, partial(run, self.method))
        runs = dict(resumed.runs) if resumed else {}
        for method in self.methods:
            if method not in runs or runs[method].paused:
                runs[method] = run(method, steps, runs.get(method), deadline - time.perf_counter())
        verdict = verdict_at(self, problem, runs, steps)
        return DescentFit(
            lab=self,
            points=points,
            problem=problem,
            runs=runs,
            rates=rates,
            steps=steps,
            dragged=context.dragging,
            pressed=pressed_in(context),
            progress=min(each.progress for each in runs.values()),
            verdict=verdict,
        )

    def verdict_so_far(self, fit: DescentFit, context: DrawContext) -> Verdict:
        step = fit.step_at(context)
        if step < fit.last_step:
            return verdict_at(self, fit.problem, fit.runs, step)
        # A drag holds the automatic values, so until it ends a run may fall short.
        if fit.dragged and fit.verdict.status == "unconverged":
            return Verdict()
        return fit.verdict

    def canvas(self, fit: DescentFit, context: DrawContext) -> Figure:
        problem, trails, step = fit.problem, fit.trails(context), fit.step_at(context)
        drawn: list[Mark] = []
        if Layers.BEST in context and problem.on_height:
            drawn += data_space.guide(problem, problem.best, context, "muted", "best")
        if Layers.MINE in context and problem.on_height:
            if step:
                start = WeightedFeatures(problem.features, fit.mine)
                drawn += data_space.guide(problem, start, context, "mine", "start")
            drawn += data_space.my_handles(fit, context)
        for trail in reversed(trails if problem.on_height else trails[:1]):
            line, name = (
                WeightedFeatures(problem.features, trail.now),
                NAMES.get(trail.role, "average"),
            )
            drawn += data_space.model_marks(problem, line, context, trail.role, name)
        drawn += data_space.residual_marks(
            fit, WeightedFeatures(problem.features, trails[0].now), context
        )
        if Layers.BATCH in context and (step < fit.last_step or self.method == "sgd"):
            rows = np.unique(fit.runs["sgd"].batch_at(step))[:2000]
            drawn.append(Dots(problem.training.xy[rows], "sgd", shape="ring", legend="next batch"))
        return Figure(marks=drawn)

    def readouts(self, fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
        return descent_readouts(fit, context)

    def hints(self, fit: DescentFit, context: DrawContext) -> dict[str, ControlHint]:
        limit, problem = fit.problem.bowl.step_limit, fit.problem
        decade = 10.0 ** math.ceil(math.log10(1.5 * limit)) if 0 < limit < math.inf else 10.0
        zones = [
            (limit / 2, "smooth", "GD is smooth"),
            (limit, "alternating", "GD alternates"),
            (math.inf, "diverging", "GD diverges"),
        ]
        step = ControlHint(
            [fit.rates[self.method]],
            spans=[(decade / 1e3, decade)],
            zones=zones if Layers.ZONES in context else (),
            keeps={"scale": True} if self.may_scale and problem.scaled else {},
        )
        automatic = {
            "steps": fit.steps,
            "scale": problem.scaled,
            "ridge": problem.ridge,
            "cost_n": len(problem.targets),
            "cost_d": len(problem.features),
            "cost_k": self.batch,
        }
        hints = {name: ControlHint([value]) for name, value in automatic.items()}
        return super().hints(fit, context) | hints | {"step": step}

    def last_step(self, fit: DescentFit) -> int:
        return fit.last_step

    def for_ghost(self) -> "Descent":
        return self.changed(rivals="none")

    def shares_axes(self, fit: DescentFit, ghost: Fit, panel: str) -> bool:
        if not isinstance(ghost, DescentFit) or ghost.lab.loss != self.loss:
            return False
        if panel != Panels.WEIGHTS:
            return panel in (Panels.LOSS, Panels.WORK)
        ours = fit.problem
        theirs = ghost.problem
        # With more than two weights, each run is drawn in a plane of its own.
        same_weights = ours.features == theirs.features and len(ours.features) <= 2
        return same_weights and np.array_equal(ours.to_user, theirs.to_user)

    def json_result(self, fit: DescentFit) -> dict[str, Any]:
        to_user = fit.problem.to_user
        return {
            "weights": to_user @ fit.run.weights,
            "step": fit.rates[self.method],
            "steps": fit.steps,
            "scaled": fit.problem.scaled,
            "step_limit": fit.problem.bowl.step_limit,
            "path": fit.run.path @ to_user.T,
        }

    def predictions(self, fit: DescentFit) -> dict[str, Sequence[Any] | Floats]:
        return self.predictions_by(fit, WeightedFeatures(fit.problem.features, fit.run.weights))

    def iterates(self, fit: DescentFit) -> dict[str, Sequence[Any] | Floats]:
        problem, run = fit.problem, fit.run
        paths = {"w": run.path} | ({"average w": run.average} if run.draws else {})
        columns: dict[str, Sequence[Any] | Floats] = {"step": range(len(run.path))}
        for name, path in paths.items():
            for index, column in enumerate(problem.to_user @ path.T, start=not self.intercept):
                columns[f"{name}{index:d}"] = column
        return columns | {"loss": run.losses}

    def script(self, fit: DescentFit) -> str:
        return descent_script(fit)

    @property
    def formula(self) -> tuple[str, ...]:
        inside = r"\|X^T w - y\|^2"
        inside = rf"({inside} + \lambda \|w\|^2)" if self.ridge else inside
        rate = r"\frac{\eta}{\sqrt{t}}" if self.decay else r"\eta"
        move = {
            "gd": rf"- {rate} \, \nabla L(w)",
            "sgd": rf"- {rate} \, \nabla L_{{\text{{batch}}}}(w)",
            "momentum": rf"- {rate} v, \;\; v \leftarrow \beta v + \nabla L",
            "adam": rf"- {rate} \, \hat{{m}} / (\sqrt{{\hat{{v}}}} + \epsilon)",
        }[self.method]
        w = rf"{{\color{{{self.method}}} w}}"
        return f"L(w) = {_SCALES[self.loss]} {inside}", rf"{w} \leftarrow {w} {move}"

    @property
    def summary(self) -> str:
        rate = formatting.number(self.step, 3) if self.step else "auto"
        batch = f", k = {self.batch}" * (self.method == "sgd")
        return f"{NAMES[self.method]}, η = {rate}{batch}"
