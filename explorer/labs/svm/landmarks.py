"""Landmarks: their handles, their bump, and the model whose weights are set by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Edit, Figure, Handle, Mark, join_lines
from explorer.core.points import Points
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.panels import axis_names, hinge
from explorer.labs.common import marks
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.maths.kernels import Gaussian, Landmarks
from explorer.maths.numerics.arrays import Floats

_TURN = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


@dataclass(frozen=True, eq=False)
class HandSet:
    """It answers as a fitted landmark SVM does."""

    kernel: Landmarks
    bias: float
    weights: Floats
    scores: Floats
    hinge: float
    penalty: float
    objective: float
    converged = True
    paused = False
    tolerance = 1e-12  # nothing is solved, so only rounding blurs a score

    def decision(self, inputs: Floats) -> Floats:
        return features(self.kernel, inputs) @ self.weights + self.bias

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        centres = np.array(self.kernel.centres)
        return Gaussian(self.kernel.sigma2).grid(centres, self.weights, xs, ys) + self.bias


def features(kernel: Landmarks, inputs: Floats) -> Floats:
    return Gaussian(kernel.sigma2)(inputs, np.array(kernel.centres))


def set_by_hand(
    inputs: Floats,
    signs: Floats,
    kernel: Landmarks,
    c: float,
    given: tuple[float, ...],
    **unused: Any,
) -> HandSet:
    """A new landmark starts with the weight 1, under an intercept of −0.5."""
    bias, *rest = [*(given or [-0.5]), *[1.0] * len(kernel.centres)][: len(kernel.centres) + 1]
    weights = np.array(rest)
    scores = features(kernel, inputs) @ weights + bias
    loss, penalty = float(hinge(signs * scores).sum()), float(weights @ weights / 2)
    return HandSet(kernel, bias, weights, scores, loss, penalty, c * loss + penalty)


def landmark_marks(fit: ClassifierFit) -> Iterator[Mark]:
    lab = fit.lab
    radius = np.sqrt(lab.width(fit)) * fit.scaling.spread
    circle = _CIRCLE * radius
    rings = join_lines([circle + place for place in lab.landmarks])
    yield Curve(rings, "mine", width=0.35, dashed=True, legend="distance σ")
    for index, place in enumerate(lab.landmarks):
        others = lab.landmarks[:index] + lab.landmarks[index + 1 :]
        weights = lab.hand_weights[: index + 1] + lab.hand_weights[index + 2 :]
        yield Handle(
            np.array(place),
            "mine",
            move=partial(_place, index),
            erase={"landmarks": others, "hand_weights": weights},
            text=formatting.indexed("l", index + 1),
            help="Drag this landmark, or erase it.",
        )


def _place(index: int, lab: Any, points: Points, to: Floats) -> Edit:
    return {"landmarks": (*lab.landmarks[:index], tuple(to), *lab.landmarks[index + 1 :])}


def bump(fit: ClassifierFit, context: DrawContext) -> Figure:
    """The height axis is fixed, so that σ² is seen to change only the width."""
    middle = np.array(fit.lab.landmarks[0]) if fit.lab.landmarks else context.bounds.centre
    bounds = Bounds.centred(
        middle, (context.bounds.size / fit.scaling.spread).min() * fit.scaling.spread
    )
    relief, kernel = SurfacePlot(bounds, 0.0, 1.0), Gaussian(fit.lab.width(fit))
    centre = fit.scaling.apply(middle)[None]

    def heights(xy: Floats) -> Floats:
        return kernel(fit.scaling.apply(xy.reshape(-1, 2)), centre).reshape(xy.shape[:-1])

    mesh = heights(np.stack(np.meshgrid(*relief.axes()), axis=-1))
    shades = marks.shades(cell_corners(mesh).mean(axis=0), -0.15, 1)
    ring = fit.scaling.undo(centre + _CIRCLE)
    drawn: list[Mark] = [relief.mesh(mesh, "mine", shades)]
    if bounds.contains(ring.astype(float)).all():
        drawn.append(
            Curve(relief.place(ring, heights(ring)), "ink", width=0.6, legend="distance 1")
        )
    return relief.figure(drawn, [*axis_names(fit), "K"])
