"""The descent lab's own views: loss curves, iterates, two valleys and costs."""

import math
import sys

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Handle, Mark, TextTable
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.bowl_space import bowl_in_3d
from explorer.labs.least_squares.trails import Trail, early_steps, trail_marks
from explorer.labs.least_squares.weight_space import weight_space
from explorer.maths.double_well import ValleyRun, descend_valleys, two_valleys
from explorer.maths.numerics.arrays import Floats

_VALLEY_RATE = 0.01
_TABLE_ROWS = 7
_FAN = 12


def batch_gradients(fit: DescentFit, context: DrawContext) -> Floats:
    """At the current weights: one for each point if there are few, else for some random batches."""
    count, size = len(fit.problem.targets), fit.lab.batch
    batches = np.random.default_rng(fit.lab.seed).integers(count, size=(_FAN, size))
    if size == 1 and count <= _FAN:
        batches = np.arange(count)[:, None]
    return fit.problem.bowl.batch_gradients(fit.run.path[fit.step_at(context)], batches)


def mean_batch_gradient(fit: DescentFit, context: DrawContext) -> Floats:
    """Over all possible batches."""
    full = fit.problem.bowl.gradient(fit.run.path[fit.step_at(context)])
    return (
        full if fit.lab.loss.endswith("mean") else full * fit.lab.batch / len(fit.problem.targets)
    )


def contours(fit: DescentFit, context: DrawContext) -> Figure:
    pulls = None
    if Layers.FAN in context:
        rate = fit.rates[fit.lab.method] / (
            math.sqrt(fit.step_at(context) + 1) if fit.lab.decay else 1
        )
        pulls = -rate * np.vstack(
            [mean_batch_gradient(fit, context), batch_gradients(fit, context)]
        )
    return weight_space(fit, context, fit.run.path, pulls)


def bowl(fit: DescentFit, context: DrawContext) -> Figure:
    return bowl_in_3d(fit, context, fit.run.path)


def loss_curves(fit: DescentFit, context: DrawContext, by_work: bool = False) -> Figure:
    """The whole of each run is drawn, with a dot at the playhead."""
    problem, now = fit.problem, fit.step_at(context)
    first = max(float(fit.run.losses[0]), problem.bowl.floor) or 1.0
    least = max(problem.bowl.floor, 1e-8 * first, sys.float_info.min)
    drawn: list[Mark] = []
    for trail in fit.trails(DrawContext(layers=context.layers)):
        touched = fit.lab.batch if trail.role in ("sgd", "average") else len(problem.targets)
        steps = np.arange(int(by_work), len(trail.path))
        steps = np.append(early_steps(steps), min(max(now, by_work), len(trail.path) - 1))
        losses = problem.bowl.value(trail.path[steps]).clip(least, max(1e4 * first, least))
        across = np.log10(np.maximum(steps * touched, 1)) if by_work else steps
        at = np.column_stack([across, np.log10(losses)])
        drawn += [Curve(at[:-1], trail.role, width=0.66, legend=trail.name, is_fit=True)]
        drawn += [Dots(at[-1:], trail.role)]
    bounds = Bounds.around(np.vstack([mark.positions for mark in drawn]), 0.06)
    if Layers.BEST in context and problem.bowl.floor >= least:
        level = math.log10(least)
        bounds = bounds._replace(
            bottom=min(bounds.bottom, level - 0.06 * (bounds.top - bounds.bottom))
        )
        floor = np.array([[bounds.left, level], [bounds.right, level]])
        drawn.insert(0, Curve(floor, "muted", width=0.5, dashed=True, legend="least"))
    labels = "points touched" if by_work else "step", f"loss ({problem.loss})"
    return Figure(marks=drawn[::-1], bounds=bounds, labels=labels, logs=(by_work, True))


def trace(fit: DescentFit, context: DrawContext) -> Figure:
    """The last weight against time, in the user's units. The axes suit the whole run."""
    problem = fit.problem
    to_user, last = problem.to_user[-1], max(fit.last_step, 1)
    start, best = to_user @ fit.mine, to_user @ problem.best.weights
    reach = 3 * max(abs(start - best), abs(best)) or 1.0
    # On a long run of SGD, the jitter matters more than the first plunge.
    path = fit.run.path[last // 60 if fit.run.draws and last > 200 else 0 :]
    heights = np.append(path @ to_user, [best, best + (start - best) / 5])
    heights = heights.clip(best - reach, best + reach)
    bounds = Bounds.around([(0, heights.min()), (last, heights.max())], 0.08)
    drawn: list[Mark] = []
    if Layers.BEST in context:
        level = np.array([[bounds.left, best], [bounds.right, best]])
        drawn.append(Curve(level, "muted", width=0.5, dashed=True, legend="best"))
    for trail in fit.trails(context):
        steps = early_steps(np.arange(len(trail.path)))
        drawn += trail_marks(trail, np.column_stack([steps, trail.path[steps] @ to_user]))
    return Figure(marks=drawn, bounds=bounds, labels=("step", problem.weight_names[-1]))


def iterates(fit: DescentFit, context: DrawContext) -> Figure:
    """It stops at the playhead, so the next row can be predicted."""
    now, to_user = fit.step_at(context), fit.problem.for_reading
    steps = range(max(0, now - _TABLE_ROWS + 1), now + 1)
    cells = [["t", "w", "loss"]]
    for step in steps:
        weights = formatting.vector(to_user(fit.run.path[step]), 4, most=2)
        cells.append([f"{step:,}", weights, formatting.number(fit.run.losses[step], 4)])
    cells += [["", "", ""]] * (_TABLE_ROWS - len(steps))
    return Figure(
        tables=[[TextTable(cells, header=True, highlighted=[(len(steps), c) for c in range(3)])]]
    )


def valley_run(fit: DescentFit) -> ValleyRun:
    lab = fit.lab
    asked = lab.valley_start, lab.step or _VALLEY_RATE, fit.steps, lab.decay
    return fit.memoized("valleys", None, lambda: descend_valleys(*asked))


def valley_path(fit: DescentFit, context: DrawContext) -> Floats:
    return valley_run(fit).path[: None if context.playhead is None else context.playhead + 1]


def valleys(fit: DescentFit, context: DrawContext) -> Figure:
    ws, path = np.linspace(-2.4, 2.4, 160), valley_path(fit, context)
    at = early_steps(np.column_stack([path, two_valleys(path)]))
    name = f"GD, η = {formatting.number(fit.lab.step or _VALLEY_RATE, 3)}"
    drawn = [
        Curve(np.column_stack([ws, two_valleys(ws)]), "loss", legend="w⁴ − 3w² + w"),
        *trail_marks(Trail("gd", name, path), at),
        Handle(at[0], "mine", move=marks.sets("valley_start"), help="Drag to choose the start."),
    ]
    note = "This step size diverges here." * valley_run(fit).diverged
    return Figure(marks=drawn, bounds=Bounds(-2.4, 2.4, -4.5, 9), labels=("w", "loss"), note=note)


def operation_counts(fit: DescentFit) -> dict[str, tuple[str, float, str]]:
    """By readout key: the name, the number of operations and the role."""
    lab = fit.lab
    n, d = lab.cost_n or len(fit.problem.targets), lab.cost_d or len(fit.problem.features)
    return {
        "cost_gram": ("Forming XXᵀ, nd²", float(n) * d * d, "feature"),
        "cost_inverse": ("Inverting it, d³", float(d) ** 3, "feature"),
        "cost_gd": ("A GD step, nd", float(n) * d, "gd"),
        "cost_sgd": ("An SGD step, kd", float(lab.cost_k or lab.batch) * d, "sgd"),
    }


def costs(fit: DescentFit, context: DrawContext) -> Figure:
    names, counts, roles = zip(*operation_counts(fit).values(), strict=True)
    texts = [f"{name}: {formatting.number(n, 3)}" for name, n in zip(names, counts, strict=True)]
    lengths = np.log10(counts).tolist()
    return Figure(
        marks=list(marks.bars(texts, lengths, roles, start=-0.2)),
        bounds=Bounds(-0.2, max(6.0, 1.08 * max(lengths)), -4.05, 0),
        labels=("operations", ""),
        logs=(True, False),
        ticks=(True, False),
    )
