"""The steps that other batches would take from the weights at the playhead."""

import math

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.labs.common.names import Layers
from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.panels.weight_space import weight_space
from explorer.maths.numerics.arrays import Floats

_MAX_BATCHES = 12  # more arrows could not be told apart


def weight_space_with_fan(fit: DescentFit, context: DrawContext) -> Figure:
    if Layers.FAN not in context:
        return weight_space(fit, context)
    rate = fit.rate
    if fit.lab.decay:
        rate /= math.sqrt(fit.step_at(context) + 1)
    gradients = np.vstack([mean_batch_gradient(fit, context), batch_gradients(fit, context)])
    return weight_space(fit, context, fan_steps=-rate * gradients)


def batch_gradients(fit: DescentFit, context: DrawContext) -> Floats:
    """Shape (batches, d): for every point if there are few, or else for some random batches."""
    lab = fit.lab
    count = len(fit.problem.targets)
    if lab.batch == 1 and count <= _MAX_BATCHES:
        batches = np.arange(count)[:, None]
    else:
        batches = np.random.default_rng(lab.seed).integers(count, size=(_MAX_BATCHES, lab.batch))
    return fit.problem.bowl.batch_gradients(fit.weights_at(context), batches)


def mean_batch_gradient(fit: DescentFit, context: DrawContext) -> Floats:
    """The mean over all possible batches. Of a summed loss, a batch has only its share."""
    gradient = fit.problem.bowl.gradient(fit.weights_at(context))
    if fit.lab.loss in ("mean", "half-mean"):
        return gradient
    return gradient * fit.lab.batch / len(fit.problem.targets)
