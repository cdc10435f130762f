"""The sigmoid and its loss, safe for any score."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.maths.numerics.arrays import Floats

# exp(−700) is as good as zero, and still clear of the slow subnormal numbers.
_MAX_EXPONENT = 700.0


def sigmoid(z: ArrayLike) -> Floats:
    """σ(z) = 1 / (1 + exp(−z)): the probability of the positive class at the score z."""
    exponent = np.minimum(np.negative(z), _MAX_EXPONENT).clip(min=-_MAX_EXPONENT)
    return 1 / (1 + np.exp(exponent))


def log_loss(margin: ArrayLike) -> Floats:
    """log(1 + exp(−margin)), where the margin is the score times the class's sign."""
    # The same as log(1 + exp(−|m|)) − min(m, 0), in which nothing overflows.
    size = np.minimum(np.abs(margin), _MAX_EXPONENT)
    return np.log1p(np.exp(-size)) - np.minimum(margin, 0.0)


def log_loss_slopes(margins: Floats) -> tuple[Floats, Floats]:
    """Minus the loss's slope, σ(−margin), and its curvature, σ(margin)·σ(−margin)."""
    odds = np.exp(margins.clip(-_MAX_EXPONENT, _MAX_EXPONENT))
    errors = 1 / (1 + odds)  # the probability that each point gives the wrong class
    return errors, errors * odds * errors


def checked_signs(signs: Floats, count: int) -> Floats:
    """The signs as floats, or a ValueError unless there are `count` of them and each is ±1."""
    signs = np.asarray(signs, dtype=float)
    if signs.shape != (count,) or not (np.abs(signs) == 1).all():
        raise ValueError("Each point needs a sign, +1 or −1.")
    return signs
