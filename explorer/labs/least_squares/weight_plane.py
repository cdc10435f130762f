"""The line or plane of weight space that the views draw."""

from dataclasses import dataclass

import numpy as np

from explorer.labs.common import marks
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import finite


def circle(sides: int) -> Floats:
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    return np.column_stack([np.cos(turn), np.sin(turn)])


@dataclass(frozen=True, eq=False)
class Plane:
    """The part of weight space that is drawn: all of it for one or two weights."""

    origin: Floats
    axes: Floats  # orthonormal rows
    names: tuple[str, str]
    note: str

    def flatten(self, weights: Floats) -> Floats:
        return (weights - self.origin) @ self.axes.T

    def lift(self, at: Floats) -> Floats:
        return self.origin + at @ self.axes

    def valley(self, bowl: Bowl) -> tuple[Floats, Floats, Floats]:
        """The two curvatures, their axes as columns, and a level line's length along each."""
        curvatures, axes = np.linalg.eigh(self.axes @ bowl.hessian @ self.axes.T)
        steepest = curvatures[1] if curvatures[1] > 0 else 1.0
        return curvatures, axes, np.sqrt(steepest / np.maximum(curvatures, 1e-12 * steepest))


def plane_through(problem: LeastSquaresProblem, route: Floats) -> Plane:
    """`route` is the whole leading path, so that the plane does not turn during playback."""
    count, best = len(problem.features), problem.best.weights
    note = "Weights are in scaled units. " * problem.scaled
    if count <= 2:
        first, second, *_ = [*problem.weight_names, f"loss ({problem.loss})"]
        return Plane(np.zeros(count), np.eye(count), (first, second), note)
    offsets = finite(route[marks.evenly_spaced_rows(len(route), 200)] - best)
    offsets = offsets[np.abs(offsets).max(axis=1) <= 10 * np.abs(offsets[0]).max()]
    offsets = offsets / (np.abs(offsets).max() or 1.0)
    first = offsets[0] / np.linalg.norm(offsets[0]) if offsets[0].any() else np.eye(count)[0]
    # The flattest directions settle the second axis when the path itself is straight.
    others = np.vstack([offsets, 1e-6 * problem.bowl.axes.T[:2] * [[2], [1]]])
    second = np.linalg.svd(others - np.outer(others @ first, first), full_matrices=False)[2][0]
    axes = np.array([-first, second * np.sign(second[np.abs(second).argmax()])])
    note += f"A plane through the start and the best of {count} weights. Paths show as shadows."
    return Plane(best, axes, ("towards the best weights", "across"), note)
