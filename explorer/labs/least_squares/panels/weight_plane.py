"""The line or plane of weight space that the views draw."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats

_MIN_CURVATURE_RATIO = 1e-12  # keeps the contours of a level valley finite
_ROUND_TOLERANCE = 1e-9  # curvatures that differ by a smaller share are equal
_VALLEY_LABELS = ("along the valley", "across the valley")


class Ellipse(NamedTuple):
    """The shape that all the loss's contours have in a plane. The flatter axis comes first."""

    curvatures: Floats  # (2,)
    axes: Floats  # (2, 2), as columns
    radii: Floats  # (2,), the shorter of which is 1


@dataclass(frozen=True, eq=False)
class WeightPlane:
    """The part of weight space that is drawn: all of it for one or two weights."""

    origin: Floats  # (d,)
    axes: Floats  # the move for one unit along each: (2, d), or (1, 1) for a single weight
    coordinates: Floats  # what reads a position off a move; the same as `axes` if orthonormal
    labels: tuple[str, str]
    note: str

    @property
    def is_line(self) -> bool:
        return len(self.axes) == 1

    def project(self, weights: Floats) -> Floats:
        """Weights of shape (..., d) as positions in the plane."""
        return (weights - self.origin) @ self.coordinates.T

    def weights_at(self, positions: Floats) -> Floats:
        return self.origin + positions @ self.axes

    def contour_shape(self, bowl: Bowl) -> Ellipse:
        curvatures, axes = np.linalg.eigh(self.axes @ bowl.hessian @ self.axes.T)
        if np.isclose(curvatures[0], curvatures[1], rtol=_ROUND_TOLERANCE, atol=0):
            axes = np.eye(2)  # any pair would do, and rounding would choose one at random
        steepest = curvatures[1] if curvatures[1] > 0 else 1.0
        radii = np.sqrt(steepest / np.maximum(curvatures, _MIN_CURVATURE_RATIO * steepest))
        return Ellipse(curvatures, axes, radii)


def unit_circle(sides: int) -> Floats:
    """A closed polygon, with shape (sides + 1, 2)."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def weight_plane(fit: LinearModelFit) -> WeightPlane:
    """The plane to draw. It does not turn in playback or in a gesture."""
    problem = fit.problem
    count = len(problem.features)
    note = "Weights are in scaled units. " if problem.scaled else ""
    if count <= 2:
        names = problem.weight_names
        vertical_label = names[1] if count == 2 else f"loss ({problem.loss})"
        identity = np.eye(count)
        return WeightPlane(np.zeros(count), identity, identity, (names[0], vertical_label), note)
    framed = fit.framed_fit
    if count == 3 and problem.features.intercept and _has_plain_axes(framed):
        return _slopes_plane(problem, note)
    axes = _main_eigenvectors(framed)
    note += f"A slice through w* along 2 of the Hessian's {count} eigenvectors. "
    return WeightPlane(problem.best.weights, axes, axes, _VALLEY_LABELS, note)


def _has_plain_axes(fit: LinearModelFit) -> bool:
    """A run needs the eigenvectors, and so does a valley with a level floor."""
    return not fit.routes and fit.problem.has_unique_solution


def _slopes_plane(problem: LeastSquaresProblem, note: str) -> WeightPlane:
    """Two weights beside an intercept, which takes its best value for each pair."""
    hessian = problem.bowl.hessian
    axes = np.column_stack([-hessian[0, 1:] / hessian[0, 0], np.eye(2)])
    best = problem.best.weights
    _, first, second = problem.weight_names
    note += "w₀ is at its best everywhere. "
    return WeightPlane(best - best[1:] @ axes, axes, np.eye(3)[1:], (first, second), note)


def _main_eigenvectors(fit: LinearModelFit) -> Floats:
    """The one with the most loss to shed, and the other with the farthest to go, flatter first.

    GD moves along each eigenvector on its own, so its shadow here is a true descent of the slice.
    """
    bowl = fit.problem.bowl
    offsets = (fit.problem.best.weights - fit.my_weights) @ bowl.axes
    # Steepest first, so that ties and level directions go to the steeper one.
    order = np.arange(len(offsets))[::-1]
    distances = np.where(bowl.curvatures > 0, np.abs(offsets), 0.0)
    costliest = order[(distances * np.sqrt(bowl.curvatures.clip(min=0)))[order].argmax()]
    others = order[order != costliest]
    farthest = others[distances[others].argmax()]
    chosen = sorted([costliest, farthest])
    signs = np.where(offsets[chosen] < 0, -1.0, 1.0)  # so that the start is at the bottom left
    return signs[:, None] * bowl.axes.T[chosen]
