"""The numbers of a descent, at the playhead."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.descent import panels
from explorer.labs.descent.automatic import gap_share
from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.readouts import count_readout
from explorer.maths.bowl import loss_scale
from explorer.maths.numerics.arrays import EPSILON
from explorer.maths.sgd_error import rms_gaps

_MOST_JITTER_WEIGHTS = 4
_LEAST_GAP = 1e-4  # a smaller share of y's spread cannot be seen


def descent_readouts(fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
    problem, lab, step = fit.problem, fit.lab, fit.step_at(context)
    bowl, now, role = problem.bowl, fit.run.path[step], lab.method
    scaled = ", scaled" * problem.scaled
    yield readout("t", "Step", step, shown=False)
    yield count_readout(problem)
    yield readout("step", "η", fit.rates[role], shown=False)
    yield readout("steps", "Steps", fit.steps, shown=False)
    yield readout("ridge", "λ", problem.ridge, shown=False)
    yield readout("iterate", f"w at step {step:,}", problem.for_reading(now), role)
    if step < fit.last_step:
        yield readout(
            "next", "The next w", problem.for_reading(fit.run.path[step + 1]), role, shown=False
        )
    if "sgd" in fit.runs:
        average = fit.runs["sgd"].average
        average = problem.for_reading(average[min(step, len(average) - 1)])
        yield readout(
            "average",
            "SGD's average",
            average,
            "average",
            shown=role == "sgd" and Layers.AVERAGE in context,
        )
    count = len(problem.targets)
    least_real_loss = loss_scale(lab.loss, count) * count * np.square(problem.rounding)
    loss = fit.run.losses[step] if fit.run.losses[step] > least_real_loss else 0.0
    yield readout("loss", f"Loss ({lab.loss})", loss, role)
    yield _gap_to_best(fit, step)
    gradient = bowl.gradient(now)
    doubt = 8 * EPSILON * (np.abs(bowl.pull) + np.abs(bowl.hessian) @ np.abs(now))
    gradient = np.where(np.abs(gradient) <= doubt, 0.0, gradient)
    label = ("Slope" if len(now) == 1 else "Gradient") + scaled
    yield readout("gradient", label, gradient, shown=len(now) == 1 or Layers.FAN in context)
    yield readout("best", "Best w*", fit.best_weights, shown=Layers.BEST in context)
    apart = now - problem.best.weights
    gap = np.linalg.norm(apart) if problem.for_reading(apart).any() else 0.0
    yield readout("gap", "Distance to w*" + scaled, gap, shown=False)
    if fit.last_step:
        before, after = np.linalg.norm(fit.run.path[:2] - problem.best.weights, axis=1)
        left = (
            zero_if_rounding(after / before, 1.0)
            if zero_if_rounding(before, np.abs(fit.mine).max())
            else np.inf
        )
        help_ = "The distance to w* after the first step, as a share of the distance before it."
        yield readout("first_share", "Left after one step", left, role, shown=False, help=help_)
    help_ = "Plain GD converges exactly when its constant step η is below this."
    label = "GD's limit on η" + scaled
    yield readout("step_limit", label, bowl.step_limit, shown=Layers.ZONES in context, help=help_)
    automatic = problem.scaled and lab.scale is None
    units = "scaled (auto)" if automatic else "scaled" if problem.scaled else "not scaled"
    help_ = "η and weight space are in these units. The weights shown here are always in yours."
    yield readout("inputs", "Inputs", units, shown=automatic, help=help_)
    help_ = "The eigenvalues of the Hessian. A large ratio means a narrow valley."
    yield readout(
        "curvatures",
        "Curvatures" + scaled,
        bowl.curvatures,
        "ink",
        shown=Layers.AXES in context,
        help=help_,
    )
    if len(now) == 1:
        terms = bowl.hessian[0, 0] / 2, -bowl.pull[0], float(bowl.value(0 * now))
        yield readout(
            "parabola", "Loss in w", formatting.polynomial(terms, ["w²", "w", "1"]), shown=False
        )
    yield from _extras(fit, context)


def _gap_to_best(fit: DescentFit, step: int) -> Readout:
    """Of the run's answer so far, which for SGD is its average."""
    run = fit.run
    share = gap_share(fit.problem, run.average[step] if run.draws else run.path[step])
    if share < _LEAST_GAP:
        text = f"under {_LEAST_GAP:.2%}" if share else "0%"
    else:
        text = f"{formatting.number(formatting.rounded(100 * share, 2))}%"
    label = "Average's gap to best" if run.draws else "Gap to the best fit"
    help_ = "The root mean square gap to the best fit's predictions, as a share of y's spread."
    return readout("gap_share", label, share, fit.lab.method, help=help_, text=text)


def _extras(fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
    lab, bowl = fit.lab, fit.problem.bowl
    if Layers.FAN in context:
        batches = panels.batch_gradients(fit, context)
        if batches.shape[1] == 1:
            yield readout("batch_gradients", "Batch slopes", batches[:, 0], "batch")
        yield readout("batch_mean", "Mean over batches", panels.mean_batch_gradient(fit, context))
    if Layers.JITTER in context and len(fit.mine) <= _MOST_JITTER_WEIGHTS:
        asked = fit.rates["sgd"], fit.step_at(context), lab.batch, lab.decay
        last, average = fit.memoized("gaps", asked, lambda: rms_gaps(bowl, fit.mine, *asked))
        help_ = "The root mean square distance to w*, over all of SGD's possible draws."
        for key, gap, role in (("last", last, "sgd"), ("average", average, "average")):
            text = formatting.number(gap, 3)
            yield readout(f"rms_{key}", f"RMS gap, {key}", gap, role, help=help_, text=text)
    if Panels.VALLEYS in context:
        yield readout(
            "valley", "w in the two valleys", panels.valley_path(fit, context)[-1, 0], "gd"
        )
    for key, (name, count, role) in panels.operation_counts(fit).items():
        yield readout(key, name, count, role, shown=False, text=formatting.number(count, 3))
