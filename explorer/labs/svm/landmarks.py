"""Landmarks on the canvas, and the sliders for their weights."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from explorer.core import formatting
from explorer.core.figures import Edit, Handle, Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint
from explorer.labs.svm.kernel_view import kernel_view
from explorer.labs.svm.models import SvmLabFit, SvmModel, theta_of
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm

_MAX_RINGED_POINTS = 8  # more rings would be a tangle
_WEIGHT_SLIDER = (-2.0, 2.0)  # a bump is 1 high, so this reaches past both margins


def landmark_marks(fit: SvmLabFit) -> Iterator[Mark]:
    """A handle on each landmark, and a ring round it at distance σ."""
    landmarks = fit.lab.landmarks
    weights = fit.lab.hand_weights
    yield kernel_view(fit).rings(np.array(landmarks))
    for index, landmark in enumerate(landmarks):
        weight_index = index + 1  # θ₀ comes first
        without_this_one = {
            "landmarks": landmarks[:index] + landmarks[index + 1 :],
            "hand_weights": weights[:weight_index] + weights[weight_index + 1 :],
        }
        yield Handle(
            np.array(landmark),
            "mine",
            move=partial(_move_landmark, index),
            erase=without_this_one,
            text=formatting.indexed("l", index + 1),
            help="Drag this landmark, or erase it.",
        )


def rings_round_points(fit: SvmLabFit) -> Iterator[Mark]:
    """With none placed, every training point is a landmark."""
    if 0 < len(fit.training) <= _MAX_RINGED_POINTS:
        yield kernel_view(fit).rings(fit.training.xy)


def _move_landmark(index: int, lab: "Svm", points: Points, position: Floats) -> Edit:
    return {"landmarks": (*lab.landmarks[:index], tuple(position), *lab.landmarks[index + 1 :])}


def hand_weights_hint(model: SvmModel) -> ControlHint:
    """A slider for θ₀, and one for each landmark's weight."""
    weights = [model.bias, *theta_of(model)]
    names = [formatting.indexed("θ", index) for index in range(len(weights))]
    return ControlHint(weights, names, [_WEIGHT_SLIDER] * len(weights))
