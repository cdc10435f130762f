"""The functions that a hidden unit applies to its input z = b + w·x."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.maths.numerics.arrays import Floats


@dataclass(frozen=True)
class Activation:
    output: Callable[[Floats], Floats]  # h, from z
    slope: Callable[[Floats], Floats]  # dh/dz, from h, which the forward pass has already found


def tanh(z: Floats) -> Floats:
    return np.tanh(z)


def tanh_slope(h: Floats) -> Floats:
    return 1 - h * h


def relu(z: Floats) -> Floats:
    return np.maximum(z, 0)


def relu_slope(h: Floats) -> Floats:
    """1 where the unit is on. At the kink it is taken as 0."""
    return np.sign(h)


def rounded_relu(width: float) -> Activation:
    """ReLU with its corner rounded off over about this width, which must be above 0."""
    return Activation(partial(_rounded_relu, width), partial(_rounded_relu_slope, width))


def _rounded_relu(width: float, z: Floats) -> Floats:
    return (z + np.sqrt(z * z + width * width)) / 2


def _rounded_relu_slope(width: float, h: Floats) -> Floats:
    return h * h / (h * h + width * width / 4)


ACTIVATIONS = {"tanh": Activation(tanh, tanh_slope), "relu": Activation(relu, relu_slope)}


def activation_named(name: str) -> Activation:
    if name not in ACTIVATIONS:
        raise ValueError(f"The activation must be one of {', '.join(ACTIVATIONS)}.")
    return ACTIVATIONS[name]
