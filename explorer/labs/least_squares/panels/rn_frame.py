"""The coordinates of the Rⁿ view: its origin, its axes, and how much it is magnified."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import ProjectionPicture

MAX_FEATURE_ARROWS = 4  # more could not be told apart
# As a share of the arrow to y.
NEGLIGIBLE_LENGTH = 1e-9  # a shorter vector is rounding error, and has no direction


@dataclass(frozen=True, eq=False, kw_only=True)
class Frame:
    """A picture, and the way that it is drawn. Its properties are in drawn coordinates."""

    problem: LeastSquaresProblem
    picture: ProjectionPicture
    centred: bool  # the origin is ȳ·1. The features are then centred too.
    # Each later feature has lost its part along the first. With an intercept that part is its mean,
    # and the powers are those of x − x̄.
    orthogonalised: bool
    widening: float  # of the floor, across its first feature
    turn: float  # radians about the vertical, which bring ŷ onto the first axis
    mirrored: bool  # front to back, after the turn
    magnification: float  # of heights above the floor
    size: float  # the length by which ornaments are scaled
    multiples: Floats  # (d,): how many times its length each feature is drawn
    # These fall below 1 only while points are dragged.
    zoom: float = 1.0  # of the whole picture, to keep y in sight
    compass_height: float = 1.0  # the points' axes turn over smoothly as y rebounds from the floor

    @cached_property
    def rotation(self) -> Floats:
        """The turn and the mirroring of a level picture, as a matrix for rows."""
        cos = math.cos(self.turn)
        sin = math.sin(self.turn)
        rotation = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        return rotation * [1, -1 if self.mirrored else 1, 1]

    @cached_property
    def transform(self) -> Floats:
        """The matrix that turns a row of the picture's coordinates into drawn ones."""
        if self.picture.literal:
            return np.eye(len(self.picture.target))
        return self.zoom * np.diag([1, self.widening, self.magnification]) @ self.rotation

    @cached_property
    def target(self) -> Floats:
        return self.picture.target @ self.transform

    @cached_property
    def span(self) -> Floats:
        """Orthonormal rows that span the floor."""
        span = self.picture.span
        return span @ self.transform / self.zoom if len(span) == 1 else span

    @cached_property
    def foot(self) -> Floats:
        return self.onto_floor(self.picture.foot @ self.transform)

    @cached_property
    def features(self) -> Floats:
        """Shape (d, axes). A feature that leaves the picture gives its shadow."""
        return self.onto_floor(self.picture.features @ self.transform)

    @cached_property
    def normal(self) -> Floats | None:
        """The floor's unit normal, if it is a plane in 3-D."""
        return np.cross(*self.span) if self.span.shape == (2, 3) else None

    @cached_property
    def _to_orthogonalised(self) -> Floats:
        """The (d, d) matrix that turns weights into those of the orthogonalised features."""
        problem = self.problem
        matrix: Floats = np.eye(len(problem.features))
        if problem.features.intercept:
            means = problem.inputs.mean(axis=0)
            matrix = problem.features.unscaling(Scaling(-means, np.ones_like(means)))
        return np.vstack([shares_of(problem.design[:, 0], problem.design), matrix[1:]])

    @property
    def arrow_features(self) -> list[int]:
        """The features that get an arrow."""
        return list(self.picture.shown[:MAX_FEATURE_ARROWS])

    @property
    def feature_tips(self) -> Floats:
        return (self.multiples[:, None] * self.features)[self.arrow_features]

    @property
    def shows_every_feature(self) -> bool:
        """If not, most predictions leave the picture, and only their shadows can be drawn."""
        return len(self.picture.shown) == len(self.features)

    def onto_floor(self, positions: Floats) -> Floats:
        return positions @ self.span.T @ self.span

    def coefficients(self, weights: Floats) -> Floats:
        """For (..., d) weights, the multiples of the drawn features that reach their prediction."""
        if not self.orthogonalised:
            return weights
        coefficients = weights @ self._to_orthogonalised.T
        if self.centred:
            coefficients[..., 0] -= self.problem.targets.mean()
        return coefficients

    def prediction(self, weights: Floats) -> Floats:
        """Where the predictions of (..., d) weights are drawn."""
        return self.coefficients(weights) @ self.features

    def vector(self, shift: Floats) -> Floats:
        """The vector of Rⁿ that is drawn as this shift."""
        return self.picture.basis @ np.linalg.solve(self.transform.T, shift)


def shares_of(vector: Floats, columns: Floats) -> Floats:
    """For each column, the multiple of the vector that is nearest to it."""
    direction = vector / (np.abs(vector).max() or 1.0)  # so that no square overflows
    return direction @ columns / (direction @ vector or 1.0)
