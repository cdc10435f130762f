"""Least squares as a projection in Rⁿ.

With n points, the targets y and each feature are vectors of Rⁿ. The prediction ŷ = Xw is the point
of the features' span that is nearest to y, so the residual y − ŷ is at right angles to that span.
This file finds at most three orthonormal axes in which to draw that, with true lengths and angles.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays

MAX_AXES = 3
# As shares of a vector, the parts that are taken for rounding.
_NEW_AXIS_TOLERANCE = 1e-13
_IN_PICTURE_TOLERANCE = 1e-11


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
    orientation: float = 0.0  # ±1 for the side of the span that is up, if it has just two


def rn_picture(
    design: Floats, targets: Floats, predicted: Floats, chosen: int = 0
) -> ProjectionPicture:
    """The picture of an (n, d) design, with its (n,) targets and predictions.

    Up to three points have an axis each. Past that, it is the `level_picture`. If there are also
    more than two features, its plane is that of ŷ and the `chosen` feature.
    """
    design = np.asarray(design, dtype=float)
    targets = np.asarray(targets, dtype=float)
    n, d = design.shape
    if n <= MAX_AXES:
        return _literal_picture(design, targets, predicted)
    if d < MAX_AXES:
        return level_picture(design, targets, predicted, range(d))
    if not 0 <= chosen < d:
        raise ValueError(f"The chosen feature must be one of the {d} that there are.")
    return level_picture(design, targets, predicted, [chosen])


def level_picture(
    design: Floats,
    targets: Floats,
    predicted: Floats,
    floor_features: Sequence[int],
    earlier: ProjectionPicture | None = None,
) -> ProjectionPicture:
    """For any n, two axes that span a level floor, and a third that rises towards y.

    The floor is that of the two `floor_features`, or of ŷ and one feature out of several. Given an
    `earlier` picture of the same n points, y may sink through the floor instead of flipping it.
    With fewer than three points, the axes that Rⁿ has no room for are zero.
    """
    d = design.shape[1]
    spanning = [design[:, j] for j in floor_features]
    whole = len(spanning) == min(d, 2)
    if not whole:
        spanning.append(predicted)

    if earlier is not None and _still_holds(earlier, spanning, targets):
        basis = earlier.basis
        span = earlier.span
    else:
        floor = _gram_schmidt([], spanning, max_axes=2)
        basis = _level_basis(floor, _upward_axis(floor, design, targets), len(targets))
        span = np.eye(MAX_AXES)[: len(floor)]
    orientation = _orientation(design, basis[:, 2])
    if earlier is not None and orientation * earlier.orientation < 0:
        basis = basis * [1, 1, -1]
        orientation = earlier.orientation

    features = design.T @ basis
    shown = [j for j in range(d) if j in floor_features or _lies_in(design[:, j], basis[:, :2])]
    return ProjectionPicture(
        basis=basis,
        literal=False,
        features=features,
        shown=tuple(shown),
        target=targets @ basis,
        foot=predicted @ basis,
        span=span,
        whole=whole,
        orientation=orientation,
    )


def _literal_picture(design: Floats, targets: Floats, predicted: Floats) -> ProjectionPicture:
    n, d = design.shape
    basis: Floats = np.eye(n, max(n, 2))
    span = _gram_schmidt([], design.T, max_axes=n)
    return ProjectionPicture(
        basis=basis,
        literal=True,
        features=design.T @ basis,
        shown=tuple(range(d)),
        target=targets @ basis,
        foot=predicted @ basis,
        span=np.reshape(span, (len(span), n)) @ basis,
        whole=True,
    )


def _still_holds(picture: ProjectionPicture, spanning: list[Floats], targets: Floats) -> bool:
    """Whether a level picture's floor holds the spanning vectors, and its space holds y."""
    floor = picture.basis[:, : len(picture.span)]
    on_floor = all(_lies_in(vector, floor) for vector in spanning)
    return on_floor and _lies_in(targets, np.column_stack([floor, picture.basis[:, 2]]))


def _upward_axis(floor: list[Floats], design: Floats, targets: Floats) -> list[Floats]:
    """The residual's direction or, for an exact fit, one that it could take. There may be none."""
    upward = _gram_schmidt(floor, [targets], MAX_AXES)[len(floor) :]
    if upward:
        return upward
    n = len(targets)
    span = _gram_schmidt(floor, design.T, max_axes=n)
    leverages = np.square(np.reshape(span, (len(span), n))).sum(axis=0)
    freest_axis = np.eye(1, n, int(leverages.argmin()))[0]
    return _gram_schmidt(span, [freest_axis], max_axes=n)[len(span) :]


def _level_basis(floor: list[Floats], upward: list[Floats], n: int) -> Floats:
    """Three columns, with the floor's first and the upward one last. Coordinate axes fill gaps."""
    known = floor + upward
    coordinate_axes = (np.eye(1, n, k)[0] for k in range(MAX_AXES + 1))
    fillers = _gram_schmidt(known, coordinate_axes, min(n, MAX_AXES))[len(known) :]
    zeros = [np.zeros(n)] * max(MAX_AXES - n, 0)
    return np.array(floor + fillers + zeros + upward).T


def _orientation(design: Floats, upward: Floats) -> float:
    """Which side of the span is up, as ±1. It has two sides only if n = d + 1; otherwise 0."""
    n, d = design.shape
    if n != d + 1:
        return 0.0
    return float(np.linalg.slogdet(np.column_stack([design, upward])).sign)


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


def _lies_in(vector: Floats, axes: Floats) -> bool:
    """Whether the vector is a combination of the orthonormal columns."""
    outside = vector - axes @ (vector @ axes)
    return bool(np.abs(outside).max() <= _IN_PICTURE_TOLERANCE * np.abs(vector).max())
