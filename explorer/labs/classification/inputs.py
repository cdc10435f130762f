"""From the canvas to a classifier's inputs, for points with two features or with one.

Models always take two inputs. With one feature the second is 0, so it adds nothing to any score,
distance or penalty, and its weights are left out of what is shown.
"""

import numpy as np

from explorer.core.points import Points
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import Floats, Mask

_BETWEEN_ROWS = 0.5  # the height at which a place on the one feature's axis is drawn


class OneFeatureScaling(Scaling):
    """It drops the height, which only shows the class."""

    def apply(self, inputs: Floats) -> Floats:
        scaled = super().apply(inputs)
        scaled[..., 1] = 0.0
        return scaled

    def apply_to_axes(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        scaled_xs, _ = super().apply_to_axes(xs, ys)
        return scaled_xs, np.zeros(len(ys))


def scaling_for(training: Points, *, scale: bool) -> Scaling:
    """From positions on the canvas to inputs in fitted units."""
    scaling = Scaling.of(training.xy) if scale else Scaling.none(2)
    if not training.one_feature:
        return scaling
    centre = np.array([scaling.centre[0], _BETWEEN_ROWS])
    return OneFeatureScaling(centre, np.array([scaling.spread[0], 1.0]))


def first_inputs(scaling: Scaling, width: int) -> Scaling:
    """The same scaling, of the first `width` inputs alone."""
    return Scaling(scaling.centre[:width], scaling.spread[:width])


def among_two_inputs(features: Monomials) -> Mask:
    """Which of the monomials of two inputs, up to the same degree, these features are."""
    powers = Monomials(2, features.degree).powers
    return np.asarray(powers[:, features.width :].sum(axis=1) == 0)


def powers_of_first_input(x: np.ndarray, factors: np.ndarray) -> np.ndarray:
    """A row per point: 1, x, x^2 and so on, each times its factor."""
    return x[:, :1] ** np.arange(len(factors)) * factors
