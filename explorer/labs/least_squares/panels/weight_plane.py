"""The line or plane of weight space that the views draw."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.labs.common.marks import evenly_spaced_rows
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import finite

_MIN_CURVATURE_RATIO = 1e-12  # keeps the contours of a level valley finite
_MAX_SAMPLED_STEPS = 200  # enough to find the direction in which a path bends
_MAX_RELATIVE_DISTANCE = 10  # steps this many times farther out than the start have diverged
_TIE_BREAK = 1e-6  # small enough that any real bend in the path outweighs it


class Ellipse(NamedTuple):
    """The shape that all the loss's contours have in a plane. The flatter axis comes first."""

    curvatures: Floats  # (2,)
    axes: Floats  # (2, 2), as columns
    radii: Floats  # (2,), the shorter of which is 1


@dataclass(frozen=True, eq=False)
class WeightPlane:
    """The part of weight space that is drawn: all of it for one or two weights."""

    origin: Floats  # (d,)
    axes: Floats  # orthonormal rows: (2, d), or (1, 1) for a single weight
    labels: tuple[str, str]
    note: str

    @property
    def is_line(self) -> bool:
        return len(self.axes) == 1

    def project(self, weights: Floats) -> Floats:
        """Weights of shape (..., d) as positions in the plane."""
        return (weights - self.origin) @ self.axes.T

    def weights_at(self, positions: Floats) -> Floats:
        return self.origin + positions @ self.axes

    def contour_shape(self, bowl: Bowl) -> Ellipse:
        curvatures, axes = np.linalg.eigh(self.axes @ bowl.hessian @ self.axes.T)
        steepest = curvatures[1] if curvatures[1] > 0 else 1.0
        radii = np.sqrt(steepest / np.maximum(curvatures, _MIN_CURVATURE_RATIO * steepest))
        return Ellipse(curvatures, axes, radii)


def unit_circle(sides: int) -> Floats:
    """A closed polygon, with shape (sides + 1, 2)."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def weight_plane(fit: LinearModelFit) -> WeightPlane:
    """The plane to draw. It depends on the whole path, so it does not turn during playback."""
    problem = fit.problem
    count = len(problem.features)
    note = "Weights are in scaled units. " if problem.scaled else ""
    if count <= 2:
        names = problem.weight_names
        vertical_label = names[1] if count == 2 else f"loss ({problem.loss})"
        return WeightPlane(np.zeros(count), np.eye(count), (names[0], vertical_label), note)
    best = problem.best.weights
    axes = _axes_along(fit.whole_path, best, problem.bowl)
    note += f"A plane through the start and the best of {count} weights. Paths show as shadows."
    return WeightPlane(best, axes, ("towards the best weights", "across"), note)


def _axes_along(path: Floats, best: Floats, bowl: Bowl) -> Floats:
    """The direction from the start to the best weights, and that in which the path strays most."""
    offsets = finite(path[evenly_spaced_rows(len(path), _MAX_SAMPLED_STEPS)] - best)
    distances = np.abs(offsets).max(axis=1)
    offsets = offsets[distances <= _MAX_RELATIVE_DISTANCE * distances[0]]
    offsets = offsets / (np.abs(offsets).max() or 1.0)
    start = offsets[0]
    to_start = start / np.linalg.norm(start) if start.any() else np.eye(len(best))[0]

    # The two flattest directions settle the second axis when the path itself is straight.
    flattest = _TIE_BREAK * bowl.axes.T[:2] * [[2], [1]]
    directions = np.vstack([offsets, flattest])
    sideways = directions - np.outer(directions @ to_start, to_start)
    across = np.linalg.svd(sideways, full_matrices=False).Vh[0]
    across = across * np.sign(across[np.abs(across).argmax()])  # or it could flip between frames
    return np.array([-to_start, across])
