"""The sigmoid and its loss, safe for any score."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.maths.numerics.arrays import Floats

# exp(−700) is as good as zero, and still clear of the slow subnormal numbers.
FAR = 700.0


def sigmoid(z: ArrayLike) -> Floats:
    """1 / (1 + exp(−z)): the probability of the positive class at a score."""
    return 1 / (1 + np.exp(np.minimum(np.negative(z), FAR).clip(min=-FAR)))


def log_loss(margin: ArrayLike) -> Floats:
    """log(1 + exp(−margin)), where the margin is the score times the class's sign."""
    return np.log1p(np.exp(-np.minimum(np.abs(margin), FAR))) - np.minimum(margin, 0.0)


def checked_signs(signs: Floats, count: int) -> Floats:
    signs = np.asarray(signs, dtype=float)
    if signs.shape != (count,) or not (np.abs(signs) == 1).all():
        raise ValueError("Each point needs a sign, +1 or −1.")
    return signs
