"""Least squares as a picture in Rⁿ, drawn in at most three dimensions with true lengths."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats

# A part of a vector that is smaller than this share of it is taken for rounding.
DUST = 1e-13


@dataclass(frozen=True, eq=False)
class Picture:
    """Coordinates along the columns of `basis`, which are orthonormal vectors of Rⁿ."""

    basis: Floats
    literal: bool  # the axes are the points themselves
    features: Floats  # a row a feature
    shown: tuple[int, ...]  # the features that lie wholly in the picture
    target: Floats
    foot: Floats
    span: Floats  # orthonormal rows that span the drawn feature space
    whole: bool  # False if the plane is only that of the prediction and the chosen feature


def rn_picture(design: Floats, targets: Floats, predicted: Floats, chosen: int = 0) -> Picture:
    """Past three points, the first two axes span the plane and the third rises towards y."""
    design, targets = np.asarray(design, dtype=float), np.asarray(targets, dtype=float)
    n, d = design.shape
    literal, whole = n <= 3, n <= 3 or d <= 2
    if not whole and not 0 <= chosen < d:
        raise ValueError(f"The chosen feature must be one of the {d} that there are.")
    plane = _extend([], design.T if whole else [design[:, chosen], predicted], min(n, 3))
    if literal:
        basis: Floats = np.eye(n, max(n, 2))
        span = np.reshape(plane, (len(plane), n)) @ basis
    else:
        basis = _axes(plane, targets)
        span = np.eye(3)[: len(plane)]
    features = design.T @ basis
    shown = tuple(j for j in range(d) if whole or _lies_in(design[:, j], features[j], basis))
    return Picture(basis, literal, features, shown, targets @ basis, predicted @ basis, span, whole)


def _axes(plane: list[Floats], targets: Floats) -> Floats:
    """The plane's axes, then the upward one. Coordinate axes fill in where either is missing."""
    known = _extend(plane, [targets], 3)
    spare = _extend(known, (np.eye(1, len(targets), k)[0] for k in range(4)), 3)[len(known) :]
    return np.array(plane + spare + known[len(plane) :]).T


def _extend(axes: list[Floats], vectors: Iterable[Floats], most: int) -> list[Floats]:
    """Gram–Schmidt: the axes, and a new one for each vector that leaves their span."""
    axes = list(axes)
    remaining = iter(vectors)
    while len(axes) < most and (vector := next(remaining, None)) is not None:
        rest = vector / (np.abs(vector).max() or 1.0)
        length = np.linalg.norm(rest)
        # The second pass removes what rounding left behind in the first.
        for axis in axes * 2:
            rest -= (axis @ rest) * axis
        if (left := np.linalg.norm(rest)) > DUST * length:
            axes.append(rest / left)
    return axes


def _lies_in(vector: Floats, coordinates: Floats, basis: Floats) -> bool:
    return bool(np.abs(vector - basis @ coordinates).max() <= 1e-9 * np.abs(vector).max())
