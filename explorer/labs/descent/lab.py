"""The descent lab: its runs, and the line that they move on the canvas."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from explorer import wording
from explorer.figures import Dots, Figure, Hint, Mark, Offer, Readout
from explorer.labs.descent import panels
from explorer.labs.descent.race import NAMES, DescentFit, natural_rate
from explorer.labs.descent.readouts import descent_readouts
from explorer.labs.descent.script import descent_script
from explorer.labs.descent.settings import DescentSettings, runs_sgd
from explorer.labs.lab import SCALING, Context, Lab, Layer, Panel
from explorer.labs.squares import data_space, views
from explorer.labs.squares.problem import Problem, Weighted, pressed_in
from explorer.maths.arrays import Floats
from explorer.maths.descent import Run, descend
from explorer.points import Points
from explorer.view import Look

_WEIGHT_AXES = ("degree", "intercept", "scale", "loss")
_VALLEYS = "L(w) = w^4 - 3w^2 + w", r"{\color{gd} w} \leftarrow {\color{gd} w} - \eta \, L'(w)"
_NARROW = 200  # a ratio of curvatures at which GD visibly crawls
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
    front = ("method", "rivals", "step", "steps", "batch", "loss", "cost_n", "cost_d", "cost_k")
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
        deadline, last = time.perf_counter() + context.seconds, context.previous
        resumed = last if last and last.lab == self and last.points == points else None
        resumed = resumed if resumed and resumed.progress < 1 else None
        problem = resumed.problem if resumed else self.pose(points, context, self.ridge, self.loss)
        start, held = problem.from_user(self.start), (context.steady or resumed)
        runs, rates = {}, {}
        for method in self.methods:
            kept = held.rates[method] if held else None
            rates[method] = self.step or natural_rate(problem, method, start, self.batch, kept)
            run = resumed.runs[method] if resumed else None
            if run is None or run.paused:
                run = descend(
                    problem.bowl,
                    start,
                    rates[method],
                    self.steps,
                    method="plain" if method in ("gd", "sgd") else method,
                    batch=self.batch if method == "sgd" else None,
                    decay=self.decay,
                    momentum=self.momentum,
                    seed=self.seed,
                    resume=run,
                    seconds=deadline - time.perf_counter(),
                )
            runs[method] = run
        return DescentFit(
            lab=self,
            points=points,
            problem=problem,
            runs=runs,
            rates=rates,
            pressed=pressed_in(context),
            progress=min(run.progress for run in runs.values()),
            **self._verdict(problem, runs),
        )

    def _verdict(self, problem: Problem, runs: dict[str, Run]) -> dict[str, Any]:
        lost = [NAMES[method] for method, run in runs.items() if run.diverged]
        if lost:
            cause = "η is so large that steps overshoot and land ever higher."
            message = f"{' and '.join(lost)} diverged: {cause}"
            status = "diverged" if runs[self.method].diverged else "ok"
            offer = Offer("Use a safe step", {"step": None}) if self.step else None
            return {"status": status, "message": message[0].upper() + message[1:], "offer": offer}
        low, high = problem.bowl.curvatures[[0, -1]]
        independent = problem.best.rank == len(problem.features) > 1
        if independent and high > _NARROW * low and not self.scale:
            message = "The valley is narrow, so a step that is safe across it crawls along it."
            return {"message": message, "offer": SCALING}
        return {}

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
            [fit.rates[self.method]], (), [(decade / 1e3, decade)], zones * ("zones" in look)
        )
        sizes = {
            "cost_n": len(problem.targets),
            "cost_d": len(problem.features),
            "cost_k": self.batch,
        }
        return super().hints(fit, look) | {"step": step} | {k: Hint([v]) for k, v in sizes.items()}

    def last_step(self, fit: DescentFit) -> int:
        return fit.last_step

    def alone(self) -> "Descent":
        return self.changed(rivals="none")

    def shares_axes(self, other: Lab[Any], panel: str) -> bool:
        if not isinstance(other, Descent):
            return False
        if panel == "weights":
            few = self.degree == 1 and not (self.intercept and self.target == "value")
            return few and all(self.values[k] == other.values[k] for k in _WEIGHT_AXES)
        return panel in ("loss", "work") and self.loss == other.loss

    def answer(self, fit: DescentFit) -> dict[str, Any]:
        to_user = fit.problem.to_user
        return {
            "weights": to_user @ fit.run.weights,
            "step": fit.rates[self.method],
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
