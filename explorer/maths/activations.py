"""The functions that a hidden unit applies to its input z = b + w·x."""

from collections.abc import Callable
from dataclasses import dataclass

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


ACTIVATIONS = {"tanh": Activation(tanh, tanh_slope), "relu": Activation(relu, relu_slope)}


def activation_named(name: str) -> Activation:
    if name not in ACTIVATIONS:
        raise ValueError(f"The activation must be one of {', '.join(ACTIVATIONS)}.")
    return ACTIVATIONS[name]
