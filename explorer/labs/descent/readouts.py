"""The numbers of a descent, at the playhead."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.core.roles import Role
from explorer.labs.common.methods import METHOD_TITLES, Method, schedule_readouts
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.descent.bowl_readouts import bowl_readouts
from explorer.labs.descent.convergence import relative_gap
from explorer.labs.descent.costs import operation_counts
from explorer.labs.descent.fit import DescentFit
from explorer.labs.descent.gradient_fan import batch_gradients, mean_batch_gradient
from explorer.labs.descent.two_valleys import valley_path
from explorer.labs.least_squares.canvas import probe_readout
from explorer.labs.least_squares.readouts import count_readout, scaled_label
from explorer.labs.least_squares.scores import brief_keys, score_readouts
from explorer.maths.bowl import loss_scale
from explorer.maths.numerics.arrays import EPSILON
from explorer.maths.sgd_error import rms_gaps

MAX_WEIGHTS_FOR_RMS_GAP = 4  # its memory grows as the fourth power of this
_MIN_VISIBLE_GAP = 1e-4  # a smaller share of y's spread cannot be seen
_GRADIENT_ROUNDING = 8 * EPSILON  # as a share of the terms that cancel in a gradient


def descent_readouts(fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
    step = fit.step_at(context)
    yield from schedule_readouts(step, fit.rate, fit.steps)
    yield count_readout(fit.problem)
    yield readout(
        "ridge",
        "Regularisation λ",
        fit.problem.ridge,
        shown=False,
        help="How much large weights are penalised.",
    )
    yield from _iterate_readouts(fit, context)
    yield _loss_readout(fit, step)
    yield from score_readouts(fit, fit.model_at(step), brief_keys(fit))
    yield probe_readout(fit, context, shown=True)
    yield from _relative_gap_readouts(fit, step)
    yield _gradient_readout(fit, context)
    yield readout(
        "best",
        "Best w*",
        fit.best_user_weights,
        shown=Layers.BEST in context,
        help="The weights with the least loss, where descent is heading.",
    )
    yield _distance_readout(fit, context)
    if fit.last_step > 0:
        yield _first_step_readout(fit)
    yield from bowl_readouts(fit, context)
    if Layers.FAN in context:
        yield from _fan_readouts(fit, context)
    if Layers.JITTER in context and len(fit.my_weights) <= MAX_WEIGHTS_FOR_RMS_GAP:
        yield from _rms_gap_readouts(fit, step)
    if Panels.VALLEYS in context:
        yield readout(
            "valley",
            "w in the two valleys",
            valley_path(fit, context)[-1, 0],
            "gd",
            help="Where GD has got to on the loss with two valleys.",
        )
    for cost in operation_counts(fit):
        yield readout(
            cost.key,
            cost.label,
            cost.operations,
            cost.role,
            shown=False,
            text=cost.text,
            help="Roughly how many multiplications this takes.",
        )


def _iterate_readouts(fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
    """The weights now and one step later, and SGD's average so far."""
    display = fit.problem.display_weights
    method = fit.lab.method
    step = fit.step_at(context)
    yield readout(
        "iterate",
        f"w at step {step:,}" if fit.last_step else "w",
        display(fit.run.path[step]),
        method,
        help="The weights at the playhead, in your own units.",
    )
    if step < fit.last_step:
        yield readout(
            "next",
            "The next w",
            display(fit.run.path[step + 1]),
            method,
            shown=False,
            help="The weights one step after the playhead.",
        )
    if "sgd" in fit.runs:
        averages = fit.runs["sgd"].average
        average = averages[min(step, len(averages) - 1)]  # as a rival, SGD may have ended sooner
        shown = method == "sgd" and Layers.AVERAGE in context
        yield readout(
            "average",
            "SGD's average",
            display(average),
            "average",
            shown=shown,
            help="The mean of SGD's weights so far, which is its answer.",
        )


def _loss_readout(fit: DescentFit, step: int) -> Readout:
    problem = fit.problem
    count = len(problem.targets)
    rounding_loss = loss_scale(problem.loss, count) * count * np.square(problem.rounding_error)
    loss = fit.run.losses[step]
    value = loss if loss > rounding_loss else 0.0
    return readout(
        "loss",
        f"Loss ({problem.loss})",
        value,
        fit.lab.method,
        help="The squared error that descent is lowering, with any penalty, at the playhead.",
    )


def _relative_gap_readouts(fit: DescentFit, step: int) -> Iterator[Readout]:
    """The leading run's gap, and in a race each method's by name."""
    label = "Average's gap to best" if fit.run.sampler else "Gap to the best fit"
    yield _relative_gap_readout(fit, fit.lab.method, step, "gap_share", label)
    if len(fit.runs) > 1:
        for method in fit.runs:
            label = f"Gap, {METHOD_TITLES[method]}"
            yield replace(
                _relative_gap_readout(fit, method, step, f"gap_{method}", label), shown=False
            )


def _relative_gap_readout(
    fit: DescentFit, method: Method, step: int, key: str, label: str
) -> Readout:
    """The gap of the run's answer so far, which for SGD is its average."""
    run = fit.runs[method]
    answers = run.average if run.sampler else run.path
    gap = relative_gap(fit.problem, answers[min(step, len(answers) - 1)])
    if gap == 0:
        text = "0%"
    elif gap < _MIN_VISIBLE_GAP:
        text = f"under {_MIN_VISIBLE_GAP:.2%}"
    else:
        text = f"{formatting.number(formatting.rounded(100 * gap, 2))}%"
    return readout(
        key,
        label,
        gap,
        method,
        help="The root mean square gap to the best fit's predictions, as a share of y's spread.",
        text=text,
    )


def _gradient_readout(fit: DescentFit, context: DrawContext) -> Readout:
    bowl = fit.problem.bowl
    weights = fit.weights_at(context)
    gradient = bowl.gradient(weights)
    term_sizes = np.abs(bowl.pull) + np.abs(bowl.hessian) @ np.abs(weights)
    gradient = np.where(np.abs(gradient) <= _GRADIENT_ROUNDING * term_sizes, 0.0, gradient)
    is_slope = len(weights) == 1
    label = scaled_label(fit.problem, "Slope" if is_slope else "Gradient")
    return readout(
        "gradient",
        label,
        gradient,
        shown=is_slope or Layers.FAN in context,
        help="How fast the loss rises with each weight. Descent steps the other way.",
    )


def _distance_readout(fit: DescentFit, context: DrawContext) -> Readout:
    problem = fit.problem
    offset = fit.weights_at(context) - problem.best.weights
    distance = np.linalg.norm(offset) if problem.display_weights(offset).any() else 0.0
    return readout(
        "gap",
        scaled_label(problem, "Distance to w*"),
        distance,
        shown=False,
        help="How far the weights at the playhead are from the best ones.",
    )


def _first_step_readout(fit: DescentFit) -> Readout:
    before, after = np.linalg.norm(fit.run.path[:2] - fit.problem.best.weights, axis=1)
    starts_at_best = zero_if_rounding(before, np.abs(fit.my_weights).max()) == 0
    return readout(
        "first_share",
        "Left after one step",
        math.inf if starts_at_best else zero_if_rounding(after / before, 1.0),
        fit.lab.method,
        shown=False,
        help="The distance to w* after the first step, as a share of the distance before it.",
    )


def _fan_readouts(fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
    if len(fit.problem.features) == 1:
        slopes = batch_gradients(fit, context)[:, 0]
        yield readout(
            "batch_gradients",
            "Batch slopes",
            slopes,
            "batch",
            help="The slope of the loss as each batch sees it.",
        )
    yield readout(
        "batch_mean",
        "Mean over batches",
        mean_batch_gradient(fit, context),
        help="The gradient of a batch, averaged over every batch that SGD could draw.",
    )


def _rms_gap_readouts(fit: DescentFit, step: int) -> Iterator[Readout]:
    def compute() -> tuple[float, float]:
        lab = fit.lab
        rate = fit.rates["sgd"]
        return rms_gaps(fit.problem.bowl, fit.my_weights, rate, step, lab.batch, decay=lab.decay)

    of_last, of_average = fit.memoized("rms gaps", step, compute)
    yield _rms_gap_readout(fit, "last", of_last, "sgd")
    yield _rms_gap_readout(fit, "average", of_average, "average")


def _rms_gap_readout(fit: DescentFit, name: str, gap: float, role: Role) -> Readout:
    return readout(
        f"rms_{name}",
        scaled_label(fit.problem, f"RMS gap, {name}"),
        gap,
        role,
        help="The root mean square distance to w*, over all of SGD's possible draws.",
        text=formatting.number(gap, 3),
    )
