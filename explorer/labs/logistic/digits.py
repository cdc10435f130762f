"""How many digits of θ a logistic fit determines."""

import math

import numpy as np

from explorer.core import formatting
from explorer.maths.features import Scaling
from explorer.maths.log_loss import log_loss
from explorer.maths.logistic import LogisticFit
from explorer.maths.numerics.arrays import EPSILON, Floats

_ROUNDING = 4 * EPSILON  # of the objective, as a share of it
_UNSEEN_LOSS = 1e-8  # as a share of the objective. Points with less hardly hold θ in place.


def determined_digits(
    model: LogisticFit, ridge: float, inputs: Floats, signs: Floats
) -> int | None:
    """None, unless they are fewer than are usually printed.

    If the points that still have a loss are too few to hold θ in place, the penalty must. That may
    be so small a part of the objective that rounding hides most of its digits.
    """
    roundings = ridge * model.penalty / (_ROUNDING * model.objective or math.inf)
    if not 0 < roundings < 10**formatting.DIGITS:
        return None
    has_loss = log_loss(signs * model.scores) > _UNSEEN_LOSS * model.objective
    design = model.features(Scaling.of(inputs).apply(inputs))
    if np.linalg.matrix_rank(design[has_loss]) == np.linalg.matrix_rank(design):
        return None
    return max(math.floor(math.log10(roundings)), 1)
