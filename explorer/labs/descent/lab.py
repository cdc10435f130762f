"""The descent lab: its runs, and the line that they move on the canvas."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer import wording
from explorer.figures import Dots, Figure, Hint, Mark, Readout
from explorer.labs.descent import panels
from explorer.labs.descent.automatic import natural_rate, natural_steps
from explorer.labs.descent.race import NAMES, DescentFit
from explorer.labs.descent.readouts import descent_readouts
from explorer.labs.descent.script import descent_script
from explorer.labs.descent.settings import DescentSettings, runs_sgd
from explorer.labs.descent.verdict import verdict_at
from explorer.labs.lab import Context, Lab, Layer, Panel, Verdict
from explorer.labs.squares import data_space, views
from explorer.labs.squares.problem import Weighted, pressed_in
from explorer.maths.arrays import Floats
from explorer.maths.descent import Run, descend
from explorer.points import Points
from explorer.view import Look

_WEIGHT_AXES = ("degree", "intercept", "loss")
_VALLEYS = "L(w) = w^4 - 3w^2 + w", r"{\color{gd} w} \leftarrow {\color{gd} w} - \eta \, L'(w)"
_SCALES = {
    "sum": "",
    "mean": r"\frac{1}{n}",
    "half-sum": r"\frac{1}{2}",
    "half-mean": r"\frac{1}{2n}",
}


class Descent(DescentSettings):
    name = "descent"
    title = "Descent"
    help = "Walk downhill on the loss, step by step."
    front = (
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
        "best": Layer("Best fit", "Where descent is heading.", on=True),
        "mine": Layer("Start", "The first weights. Drag them in any view.", on=True),
        "zones": Layer(
            "Zones of η", "Marks GD's smooth, alternating and diverging steps.", on=True
        ),
        "residuals": Layer("Residuals", "The gap from each point to the current line."),
        "average": Layer("Average", "The mean of SGD's iterates: its answer.", True, runs_sgd),
        "batch": Layer("Batch", "Rings the points that SGD's next step uses.", True, runs_sgd),
        "fan": Layer("Gradient fan", "The steps that other batches would take.", when=runs_sgd),
        "jitter": Layer("RMS gap", "SGD's typical distance from the optimum.", when=runs_sgd),
        "axes": Layer("Valley axes", "The Hessian's eigenvectors and eigenvalues."),
    }
    panels: ClassVar = {
        "weights": Panel("Weight space", panels.contours, 0.52),
        "bowl": Panel("Loss in 3-D", panels.bowl, 0.52),
        "loss": Panel("Loss by step", panels.loss_curves),
        "work": Panel("Loss by points touched", partial(panels.loss_curves, by_work=True)),
        "trace": Panel("Weight by step", panels.trace),
        "iterates": Panel("Iterates", panels.iterates),
        "rn": views.RN,
        "valleys": Panel("Two valleys", panels.valleys, formula=_VALLEYS),
        "costs": Panel("Costs", panels.costs),
    }
    first_panels = ("weights",)

    def solve(self, points: Points, context: Context[DescentFit]) -> DescentFit:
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
            status=verdict.status,
            message=verdict.message,
            offer=verdict.offer,
        )

    def verdict_so_far(self, fit: DescentFit, look: Look) -> Verdict:
        step = fit.step_at(look)
        if step < fit.last_step:
            return verdict_at(self, fit.problem, fit.runs, step)
        # A drag holds the automatic values, so until it ends a run may fall short.
        if fit.dragged and fit.status == "unconverged":
            return Verdict()
        return fit.verdict

    def canvas(self, fit: DescentFit, look: Look) -> Figure:
        problem, trails, step = fit.problem, fit.trails(look), fit.step_at(look)
        drawn: list[Mark] = []
        if "best" in look and problem.on_height:
            drawn += data_space.guide(problem, problem.best, look, "muted", "best")
        if "mine" in look and problem.on_height:
            if step:
                start = Weighted(problem.features, fit.mine)
                drawn += data_space.guide(problem, start, look, "mine", "start")
            drawn += data_space.my_handles(fit, look)
        for trail in reversed(trails if problem.on_height else trails[:1]):
            line, name = Weighted(problem.features, trail.now), NAMES.get(trail.role, "average")
            drawn += data_space.model_marks(problem, line, look, trail.role, name)
        drawn += data_space.residual_marks(fit, Weighted(problem.features, trails[0].now), look)
        if "batch" in look and (step < fit.last_step or self.method == "sgd"):
            rows = np.unique(fit.runs["sgd"].batch_at(step))[:2000]
            drawn.append(Dots(problem.training.xy[rows], "sgd", shape="ring", legend="next batch"))
        return Figure(marks=drawn)

    def readouts(self, fit: DescentFit, look: Look) -> Iterator[Readout]:
        return descent_readouts(fit, look)

    def hints(self, fit: DescentFit, look: Look) -> dict[str, Hint]:
        limit, problem = fit.problem.bowl.step_limit, fit.problem
        decade = 10.0 ** math.ceil(math.log10(1.5 * limit)) if 0 < limit < math.inf else 10.0
        zones = [
            (limit / 2, "smooth", "GD is smooth"),
            (limit, "alternating", "GD alternates"),
            (math.inf, "diverging", "GD diverges"),
        ]
        step = Hint(
            [fit.rates[self.method]],
            spans=[(decade / 1e3, decade)],
            zones=zones if "zones" in look else (),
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
        hints = {name: Hint([value]) for name, value in automatic.items()}
        return super().hints(fit, look) | hints | {"step": step}

    def last_step(self, fit: DescentFit) -> int:
        return fit.last_step

    def alone(self) -> "Descent":
        return self.changed(rivals="none")

    def shares_axes(self, other: Lab[Any], panel: str) -> bool:
        if not isinstance(other, Descent):
            return False
        if panel == "weights":
            few = self.degree == 1 and not (self.intercept and self.target == "value")
            same_units = (self.may_scale, bool(self.scale)) == (other.may_scale, bool(other.scale))
            return (
                few and same_units and all(self.values[k] == other.values[k] for k in _WEIGHT_AXES)
            )
        return panel in ("loss", "work") and self.loss == other.loss

    def answer(self, fit: DescentFit) -> dict[str, Any]:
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
        return self.predictions_by(fit, Weighted(fit.problem.features, fit.run.weights))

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
        rate = wording.number(self.step, 3) if self.step else "auto"
        batch = f", k = {self.batch}" * (self.method == "sgd")
        return f"{NAMES[self.method]}, η = {rate}{batch}"
