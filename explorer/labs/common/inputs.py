"""The X and the y that points give to a model."""

from typing import Any

from numpy.typing import NDArray

from explorer.core.points import Points, Target
from explorer.maths.numerics.arrays import Floats


def inputs_of(points: Points, predicts: Target) -> Floats:
    """The X that a model is given, with shape (n, 1) or (n, 2). It is a copy."""
    return points.xy[:, : input_count(points, predicts)].copy()


def input_count(points: Points, predicts: Target) -> int:
    return 1 if predicts == "height" or (predicts == "class" and points.one_feature) else 2


def targets_of(points: Points, predicts: Target) -> NDArray[Any]:
    """Heights, values or the indices of classes."""
    if predicts == "class":
        return points.classes
    return points.xy[:, 1] if predicts == "height" else points.values
