"""Landmarks on the canvas, the sliders for their weights, and one bump in 3-D."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Edit, Figure, Handle, Mark, join_lines
from explorer.core.points import Points
from explorer.core.report import ControlHint
from explorer.labs.classification.panels import axis_names
from explorer.labs.common.marks import shades
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.labs.svm.models import SvmLabFit, SvmModel, theta_of
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm

_ANGLES = np.linspace(0, 2 * np.pi, 49)
_UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_WEIGHT_SLIDER = (-2.0, 2.0)  # a bump is 1 high, so this reaches past both margins
_PALEST_HEIGHT = -0.15  # below 0, so that the flat ground round a bump keeps some colour


def landmark_marks(fit: SvmLabFit) -> Iterator[Mark]:
    """A handle on each landmark, and a ring round it at distance σ."""
    landmarks = fit.lab.landmarks
    weights = fit.lab.hand_weights
    sigma = np.sqrt(fit.lab.sigma2_for(fit.training_set))
    ring = _UNIT_CIRCLE * (sigma * fit.scaling.spread)
    rings = join_lines([ring + landmark for landmark in landmarks])
    yield Curve(rings, "mine", width=0.35, dashed=True, legend="distance σ")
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


def _move_landmark(index: int, lab: "Svm", points: Points, position: Floats) -> Edit:
    return {"landmarks": (*lab.landmarks[:index], tuple(position), *lab.landmarks[index + 1 :])}


def hand_weights_hint(model: SvmModel) -> ControlHint:
    """A slider for θ₀, and one for each landmark's weight."""
    weights = [model.bias, *theta_of(model)]
    names = [formatting.indexed("θ", index) for index in range(len(weights))]
    return ControlHint(weights, names, [_WEIGHT_SLIDER] * len(weights))


def bump_figure(fit: SvmLabFit, context: DrawContext) -> Figure:
    """The first landmark's bump. The height axis is fixed, so σ² is seen to change only width."""
    scaling = fit.scaling
    peak = np.array(fit.lab.landmarks[0]) if fit.lab.landmarks else context.bounds.centre
    side = (context.bounds.size / scaling.spread).min()  # of a square, in fitted units
    bounds = Bounds.centred(peak, side * scaling.spread)
    plot = SurfacePlot(bounds, 0.0, 1.0)
    kernel = Gaussian(fit.lab.sigma2_for(fit.training_set))
    centre = scaling.apply(peak)[None]

    def heights_at(xy: Floats) -> Floats:
        """For positions of shape (..., 2)."""
        inputs = scaling.apply(xy.reshape(-1, 2))
        return kernel(inputs, centre).reshape(xy.shape[:-1])

    heights = heights_at(np.stack(np.meshgrid(*plot.axes()), axis=-1))
    cell_shades = shades(cell_corners(heights).mean(axis=0), _PALEST_HEIGHT, 1)
    marks: list[Mark] = [plot.mesh(heights, "mine", cell_shades)]
    ring = scaling.undo(centre + _UNIT_CIRCLE)
    if bounds.contains(ring).all():
        positions = plot.to_3d(ring, heights_at(ring))
        marks.append(Curve(positions, "ink", width=0.6, legend="distance 1"))
    return plot.figure(marks, [*axis_names(fit), "K"])
