"""Least squares as a projection in Rⁿ.

With n points, the targets y and each feature are vectors of Rⁿ. The prediction ŷ = Xw is the point
of the features' span that is nearest to y, so the residual y − ŷ is at right angles to that span.
This file finds at most three orthonormal axes in which to draw that, with true lengths and angles.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays

_MAX_AXES = 3
# As shares of a vector, the parts that are taken for rounding.
_NEW_AXIS_TOLERANCE = 1e-13
_IN_PICTURE_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class ProjectionPicture(ReadOnlyArrays):
    """Vectors of Rⁿ, as coordinates along two or three axes."""

    basis: Floats  # the axes, as orthonormal columns: (n, axes)
    literal: bool  # each point has an axis of its own
    features: Floats  # (d, axes)
    shown: tuple[int, ...]  # the features that lie wholly in the picture
    target: Floats  # y
    foot: Floats  # ŷ, the foot of the perpendicular from y
    span: Floats  # orthonormal rows that span the features' line, plane or space
    whole: bool  # False if the plane is only that of the prediction and the chosen feature


def rn_picture(
    design: Floats, targets: Floats, predicted: Floats, chosen: int = 0
) -> ProjectionPicture:
    """The picture of an (n, d) design, with its (n,) targets and predictions.

    Past three points, the first two axes span the features' plane and the third rises towards y.
    If there are also more than two features, the plane is that of ŷ and the `chosen` feature.
    """
    design = np.asarray(design, dtype=float)
    targets = np.asarray(targets, dtype=float)
    n, d = design.shape
    literal = n <= _MAX_AXES
    whole = literal or d < _MAX_AXES
    if not whole and not 0 <= chosen < d:
        raise ValueError(f"The chosen feature must be one of the {d} that there are.")

    spanning = design.T if whole else [design[:, chosen], predicted]
    plane = _gram_schmidt([], spanning, max_axes=min(n, _MAX_AXES))
    if literal:
        basis: Floats = np.eye(n, max(n, 2))
        span = np.reshape(plane, (len(plane), n)) @ basis
    else:
        basis = _plane_and_upward_axes(plane, targets)
        span = np.eye(_MAX_AXES)[: len(plane)]

    features = design.T @ basis
    shown = [j for j in range(d) if whole or _lies_in(design[:, j], features[j], basis)]
    return ProjectionPicture(
        basis=basis,
        literal=literal,
        features=features,
        shown=tuple(shown),
        target=targets @ basis,
        foot=predicted @ basis,
        span=span,
        whole=whole,
    )


def _plane_and_upward_axes(plane: list[Floats], targets: Floats) -> Floats:
    """Three columns, of which the last points towards y. Coordinate axes fill any gaps."""
    axes = _gram_schmidt(plane, [targets], _MAX_AXES)
    upward = axes[len(plane) :]
    coordinate_axes = (np.eye(1, len(targets), k)[0] for k in range(_MAX_AXES + 1))
    fillers = _gram_schmidt(axes, coordinate_axes, _MAX_AXES)[len(axes) :]
    return np.array(plane + fillers + upward).T


def _gram_schmidt(axes: list[Floats], vectors: Iterable[Floats], max_axes: int) -> list[Floats]:
    """The orthonormal `axes`, and a new one for each vector that leaves their span."""
    axes = list(axes)
    for vector in vectors:
        if len(axes) >= max_axes:
            break
        remainder = vector / (np.abs(vector).max() or 1.0)  # so that no square overflows
        length = np.linalg.norm(remainder)
        # The second pass removes what rounding left behind in the first.
        for _ in range(2):
            for axis in axes:
                remainder -= (axis @ remainder) * axis
        remaining_length = np.linalg.norm(remainder)
        if remaining_length > _NEW_AXIS_TOLERANCE * length:
            axes.append(remainder / remaining_length)
    return axes


def _lies_in(vector: Floats, coordinates: Floats, basis: Floats) -> bool:
    """Whether the vector's coordinates in the picture account for all of it."""
    outside = vector - basis @ coordinates
    return bool(np.abs(outside).max() <= _IN_PICTURE_TOLERANCE * np.abs(vector).max())
