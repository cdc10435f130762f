"""The descent lab's own views: loss curves, iterates, two valleys and costs."""

import math
import sys

import numpy as np

from explorer import wording
from explorer.figures import Curve, Dots, Figure, Grid, Handle, Mark
from explorer.labs import marks
from explorer.labs.descent.race import DescentFit
from explorer.labs.squares.bowl_space import bowl_in_3d
from explorer.labs.squares.trails import Trail, early_steps, trail_marks
from explorer.labs.squares.weight_space import weight_space
from explorer.maths.arrays import Floats
from explorer.maths.valleys import ValleyRun, descend_valleys, two_valleys
from explorer.view import Box, Look

_VALLEY_RATE = 0.01
_TABLE_ROWS = 7
_FAN = 12


def batch_gradients(fit: DescentFit, look: Look) -> Floats:
    """At the current weights: one for each point if there are few, else for some random batches."""
    count, size = len(fit.problem.targets), fit.lab.batch
    batches = np.random.default_rng(fit.lab.seed).integers(count, size=(_FAN, size))
    if size == 1 and count <= _FAN:
        batches = np.arange(count)[:, None]
    return fit.problem.bowl.batch_gradients(fit.run.path[fit.step_at(look)], batches)


def mean_batch_gradient(fit: DescentFit, look: Look) -> Floats:
    """Over all possible batches."""
    full = fit.problem.bowl.gradient(fit.run.path[fit.step_at(look)])
    return (
        full if fit.lab.loss.endswith("mean") else full * fit.lab.batch / len(fit.problem.targets)
    )


def contours(fit: DescentFit, look: Look) -> Figure:
    pulls = None
    if "fan" in look:
        rate = fit.rates[fit.lab.method] / (
            math.sqrt(fit.step_at(look) + 1) if fit.lab.decay else 1
        )
        pulls = -rate * np.vstack([mean_batch_gradient(fit, look), batch_gradients(fit, look)])
    return weight_space(fit, look, fit.run.path, pulls)


def bowl(fit: DescentFit, look: Look) -> Figure:
    return bowl_in_3d(fit, look, fit.run.path)


def loss_curves(fit: DescentFit, look: Look, by_work: bool = False) -> Figure:
    """The whole of each run is drawn, with a dot at the playhead."""
    problem, now = fit.problem, fit.step_at(look)
    first = max(float(fit.run.losses[0]), problem.bowl.floor) or 1.0
    least = max(problem.bowl.floor, 1e-8 * first, sys.float_info.min)
    drawn: list[Mark] = []
    for trail in fit.trails(Look(layers=look.layers)):
        touched = fit.lab.batch if trail.role in ("sgd", "average") else len(problem.targets)
        steps = np.arange(int(by_work), len(trail.path))
        steps = np.append(early_steps(steps), min(max(now, by_work), len(trail.path) - 1))
        losses = problem.bowl.value(trail.path[steps]).clip(least, max(1e4 * first, least))
        across = np.log10(np.maximum(steps * touched, 1)) if by_work else steps
        at = np.column_stack([across, np.log10(losses)])
        drawn += [Curve(at[:-1], trail.role, width=0.66, legend=trail.name, outline=True)]
        drawn += [Dots(at[-1:], trail.role)]
    box = Box.around(np.vstack([mark.at for mark in drawn]), 0.06)
    if "best" in look and problem.bowl.floor >= least:
        level = math.log10(least)
        box = box._replace(bottom=min(box.bottom, level - 0.06 * (box.top - box.bottom)))
        floor = np.array([[box.left, level], [box.right, level]])
        drawn.insert(0, Curve(floor, "muted", width=0.5, dashed=True, legend="least"))
    labels = "points touched" if by_work else "step", f"loss ({problem.loss})"
    return Figure(marks=drawn[::-1], box=box, labels=labels, logs=(by_work, True))


def trace(fit: DescentFit, look: Look) -> Figure:
    """The last weight against time, in the user's units. The axes suit the whole run."""
    problem = fit.problem
    to_user, last = problem.to_user[-1], max(fit.last_step, 1)
    start, best = to_user @ fit.mine, to_user @ problem.best.weights
    reach = 3 * max(abs(start - best), abs(best)) or 1.0
    # On a long run of SGD, the jitter matters more than the first plunge.
    path = fit.run.path[last // 60 if fit.run.draws and last > 200 else 0 :]
    heights = np.append(path @ to_user, [best, best + (start - best) / 5])
    heights = heights.clip(best - reach, best + reach)
    box = Box.around([(0, heights.min()), (last, heights.max())], 0.08)
    drawn: list[Mark] = []
    if "best" in look:
        level = np.array([[box.left, best], [box.right, best]])
        drawn.append(Curve(level, "muted", width=0.5, dashed=True, legend="best"))
    for trail in fit.trails(look):
        steps = early_steps(np.arange(len(trail.path)))
        drawn += trail_marks(trail, np.column_stack([steps, trail.path[steps] @ to_user]))
    return Figure(marks=drawn, box=box, labels=("step", problem.weight_names[-1]))


def iterates(fit: DescentFit, look: Look) -> Figure:
    """It stops at the playhead, so the next row can be predicted."""
    now, to_user = fit.step_at(look), fit.problem.for_reading
    steps = range(max(0, now - _TABLE_ROWS + 1), now + 1)
    cells = [["t", "w", "loss"]]
    for step in steps:
        weights = wording.vector(to_user(fit.run.path[step]), 4, most=2)
        cells.append([f"{step:,}", weights, wording.number(fit.run.losses[step], 4)])
    cells += [["", "", ""]] * (_TABLE_ROWS - len(steps))
    return Figure(sheet=[[Grid(cells, header=True, lit=[(len(steps), c) for c in range(3)])]])


def valley_run(fit: DescentFit) -> ValleyRun:
    lab = fit.lab
    asked = lab.valley_start, lab.step or _VALLEY_RATE, fit.steps, lab.decay
    return fit.kept("valleys", None, lambda: descend_valleys(*asked))


def valley_path(fit: DescentFit, look: Look) -> Floats:
    return valley_run(fit).path[: None if look.playhead is None else look.playhead + 1]


def valleys(fit: DescentFit, look: Look) -> Figure:
    ws, path = np.linspace(-2.4, 2.4, 160), valley_path(fit, look)
    at = early_steps(np.column_stack([path, two_valleys(path)]))
    name = f"GD, η = {wording.number(fit.lab.step or _VALLEY_RATE, 3)}"
    drawn = [
        Curve(np.column_stack([ws, two_valleys(ws)]), "loss", legend="w⁴ − 3w² + w"),
        *trail_marks(Trail("gd", name, path), at),
        Handle(at[0], "mine", move=marks.sets("valley_start"), help="Drag to choose the start."),
    ]
    note = "This step size diverges here." * valley_run(fit).diverged
    return Figure(marks=drawn, box=Box(-2.4, 2.4, -4.5, 9), labels=("w", "loss"), note=note)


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


def costs(fit: DescentFit, look: Look) -> Figure:
    names, counts, roles = zip(*operation_counts(fit).values(), strict=True)
    texts = [f"{name}: {wording.number(n, 3)}" for name, n in zip(names, counts, strict=True)]
    lengths = np.log10(counts).tolist()
    return Figure(
        marks=list(marks.bars(texts, lengths, roles, start=-0.2)),
        box=Box(-0.2, max(6.0, 1.08 * max(lengths)), -4.05, 0),
        labels=("operations", ""),
        logs=(True, False),
        ticks=(True, False),
    )
